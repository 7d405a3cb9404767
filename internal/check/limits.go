package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

func exceeds(count, limit int) bool { return limit > 0 && count > limit }

func engineLimits(p *pass) {
	limits, units := p.profile.Limits, p.All(catalog.Unit)
	if room := limits.UnitTypes - 1; exceeds(len(units), room) {
		blamed := units[room]
		if i := slices.IndexFunc(units, func(d *catalog.Def) bool { return d.Doc.File.Source.Mod }); i >= 0 {
			blamed = units[i]
		}
		p.at(limit, blamed.Doc.File, 0, fmt.Sprintf("there are %d unit types and the engine has room for %d; the rest overwrite other memory", len(units), room),
			"remove units, or install the 3.9.02 patch (profile ta-3.9.02)")
	}
	for _, d := range units {
		cutName(p, d, "UnitName", game.Units)
		cutName(p, d, "ObjectName", game.Models)
	}
	for _, d := range loadedWeapons.of(p) {
		if exceeds(utf8.RuneCountInString(d.Name), limits.NameLength) {
			p.on(limit, d, "", fmt.Sprintf("the game has room for %d characters of a weapon's name, so no unit finds %s", limits.NameLength, brief(d.Name)), "use a shorter name")
		}
	}
	for _, doc := range p.Downloads() {
		if sections := doc.Text.Sections; exceeds(len(sections), limits.DownloadSections) {
			p.at(limit, doc.File, sections[limits.DownloadSections].Line,
				fmt.Sprintf("the file has %d menu entries and the engine has room for %d a file; the rest overwrite other memory", len(sections), limits.DownloadSections),
				"split the entries over several files").Cause = TooManySections
		}
	}
	if doc := p.GameData(game.MoveInfo); doc != nil && limits.MovementClasses > 0 {
		if s := doc.Text.Child("CLASS" + strconv.Itoa(limits.MovementClasses)); s != nil {
			p.at(limit.as(Warning), doc.File, s.Line, fmt.Sprintf("the game reads only %d movement classes, so it ignores this one and any after it", limits.MovementClasses), "merge or remove classes")
		}
	}
}

// cutName reports a key whose value is too long for the game to find the file of that name in a folder.
func cutName(p *pass, d *catalog.Def, key string, folder *game.Folder) {
	name, room := d.Section.Value(key), p.profile.Limits.NameLength
	if !exceeds(utf8.RuneCountInString(name), room) || strings.Contains(name, "=") {
		return
	}
	missed := folder.Path(p.profile, string([]rune(name)[:room]))
	p.at(limit, d.Doc.File, d.LineOf(key), fmt.Sprintf("the game cuts %s to %d characters, and then misses %s", key, room, missed), "use a shorter name")
}
