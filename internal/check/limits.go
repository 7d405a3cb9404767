package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/catalog"
)

// menus reports two units on one build button.
func (c *checker) menus() {
	type button struct {
		builder      string
		menu, button int32
	}
	taken := map[button]catalog.Offer{}
	for _, offer := range c.Offers() {
		if c.Find(catalog.Unit, offer.Unit) == nil && !c.alone() {
			continue // the game skips an unknown unit
		}
		key := button{names.Fold(offer.Builder), offer.Menu, offer.Button}
		first, ok := taken[key]
		if !ok {
			taken[key] = offer
		} else if !names.Equal(first.Unit, offer.Unit) {
			if first.Doc.File.Source.Mod && !offer.Doc.File.Source.Mod {
				first, offer = offer, first
			}
			c.at(buildSlot, offer.Doc.File, offer.Line,
				fmt.Sprintf("%s and %s (%s) are both on button %d of %s's menu %d, so only one can be built", offer.Unit, first.Unit, catalog.Where(first.Doc.File), offer.Button, offer.Builder, offer.Menu),
				"change MENU or BUTTON for one of them")
		}
	}
}

func exceeds(count, limit int) bool { return limit > 0 && count > limit }

func (c *checker) limits() {
	limits, units := c.profile.Limits, c.All(catalog.Unit)
	if room := limits.UnitTypes - 1; exceeds(len(units), room) {
		blamed := units[room]
		if i := slices.IndexFunc(units, func(d *catalog.Def) bool { return d.Doc.File.Source.Mod }); i >= 0 {
			blamed = units[i]
		}
		c.at(limit, blamed.Doc.File, 0, fmt.Sprintf("there are %d unit types and the engine has room for %d; the rest overwrite other memory", len(units), room),
			"remove units, or install the 3.9.02 patch (profile ta-3.9.02)")
	}
	for _, d := range units {
		for _, key := range []string{"UnitName", "ObjectName"} {
			if exceeds(utf8.RuneCountInString(d.Section.Value(key)), limits.NameLength) && !strings.Contains(d.Section.Value(key), "=") {
				c.at(limit, d.Doc.File, d.LineOf(key), fmt.Sprintf("the game cuts %s to %d characters, and then misses the unit's files", key, limits.NameLength), "use a shorter name")
			}
		}
	}
	for _, doc := range c.Downloads() {
		if sections := doc.Text.Sections; exceeds(len(sections), limits.DownloadSections) {
			c.at(limit, doc.File, sections[limits.DownloadSections].Line,
				fmt.Sprintf("the file has %d menu entries and the engine has room for %d a file; the rest overwrite other memory", len(sections), limits.DownloadSections),
				"split the entries over several files")
		}
	}
	if doc := c.GameData("moveinfo.tdf"); doc != nil && limits.MovementClasses > 0 {
		if s := doc.Text.Child("CLASS" + strconv.Itoa(limits.MovementClasses)); s != nil {
			c.at(limit, doc.File, s.Line, fmt.Sprintf("the game reads only %d movement classes, so it ignores this one and any after it", limits.MovementClasses), "merge or remove classes")
		}
	}
	if doc := c.GameData("sidedata.tdf"); doc != nil && doc.Text.Child("CANBUILD") != nil {
		for _, builder := range doc.Text.Child("CANBUILD").Sections {
			n := 0
			for n <= limits.BuildList && builder.Value("canbuild"+strconv.Itoa(n+1)) != "" {
				n++
			}
			if exceeds(n, limits.BuildList) {
				c.at(limit, doc.File, builder.Line, fmt.Sprintf("%s's build list is longer than the %d that the engine has room for; the rest overwrite other memory", builder.Name, limits.BuildList), "shorten the list")
			}
		}
	}
}
