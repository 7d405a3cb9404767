package mod

import (
	"slices"
	"sync"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/ai"
	"github.com/hapi/hapi/internal/game/catalog"
)

// outside is what the source says of a carrier's units in files that are not theirs. It is
// all that restoring needs, so a merge can let go of each source's catalogue.
type outside struct {
	buttons []sourceButton
	// pictures holds, by a unit's folded name, the files that may have its button's picture.
	pictures map[string][]catalog.Node
	hits     map[*item][]hit
	// profiles holds, by a profile's folded path in the draft, what its lines give each unit that they name.
	profiles map[string]map[*item][]ai.Setting
}

type sourceButton struct {
	builder, unit string
	slot          catalog.Slot
	// isAddOns is set if it is written in the add-on that is carried.
	isAddOns bool
}

// hit is a weapon's damage to one unit, where that is not its default.
type hit struct {
	weapon string
	damage int
}

// lookOutside fills in c.outside. menus must have each builder that has to do with the carrier's units or its add-on.
func (c *carrier) lookOutside(menus *catalog.Menus) error {
	units := slices.DeleteFunc(slices.Clone(c.order), func(it *item) bool { return it.node.Kind != catalog.Unit })
	c.lookAtButtons(menus, units)
	if c.from.Kingdoms() {
		return nil
	}
	c.outside.hits = map[*item][]hit{}
	for _, weapon := range c.from.AllPlayed(catalog.Weapon) {
		usual := weapon.Damage("")
		for _, it := range units {
			if damage := weapon.Damage(it.name); damage != usual {
				c.outside.hits[it] = append(c.outside.hits[it], hit{weapon: weapon.Name, damage: damage})
			}
		}
	}
	return c.lookAtProfiles(units)
}

func (c *carrier) lookAtButtons(menus *catalog.Menus, units []*item) {
	c.outside.pictures = map[string][]catalog.Node{}
	findPictures := func(unit string) {
		if names.Lookup(c.outside.pictures, unit) != nil {
			return
		}
		files := []catalog.Node{c.from.ButtonPicture(unit)}
		for _, b := range menus.ButtonsFor(unit) {
			files = append(files, c.from.PictureOf(b))
		}
		c.outside.pictures[names.Fold(unit)] = slices.DeleteFunc(files, func(n catalog.Node) bool { return !n.Usable() })
	}
	isCarried := func(unit string) bool { return c.items[thingCalled(catalog.Unit, unit)] != nil }
	for _, it := range units {
		findPictures(it.name)
	}
	for _, menu := range menus.All {
		for b := range menu.Buttons() {
			if b.Unit == nil || b.Stockpile() || !c.from.CanBuild(menu.Builder) {
				continue
			}
			isAddOns := c.addOn != nil && c.takes(b.Doc.File)
			if isAddOns || isCarried(menu.Builder.Name) || isCarried(b.Name) {
				c.outside.buttons = append(c.outside.buttons, sourceButton{builder: menu.Builder.Name, unit: b.Unit.Name, slot: b.Slot, isAddOns: isAddOns})
				findPictures(b.Name)
			}
		}
	}
}

func (c *carrier) lookAtProfiles(units []*item) error {
	roster := sync.OnceValue(func() *ai.Roster { return ai.NewRoster(c.from) })
	c.outside.profiles = map[string]map[*item][]ai.Setting{}
	for _, l := range ai.Files(c.from) {
		p, err := ai.Read(c.from, l)
		if err != nil {
			return err
		}
		settings := map[*item][]ai.Setting{}
		for _, it := range units {
			if p.Names(it.name) {
				settings[it] = roster().OwnSettings(p, it.name)
			}
		}
		c.outside.profiles[names.Fold(c.translate(l.Path()))] = settings
	}
	return nil
}
