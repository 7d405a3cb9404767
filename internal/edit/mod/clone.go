package mod

import (
	"context"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// Clone makes a unit that plays like another.
type Clone struct {
	Unit, Name string
	// Title is the name that players see, or empty for the original's.
	Title string
	// Builders get a button for it, and give it their side. If there are none, those of the original do.
	Builders []string
	// Own gives it copies of its weapons and its corpse, so that they can be changed for it alone.
	Own bool
}

// Draft is the operation.
func (o Clone) Draft(ctx context.Context, d *change.Draft) error {
	cat, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	original, err := findUnit(cat, o.Unit)
	if err != nil {
		return err
	}
	if err := CheckUnitName(cat, o.Name); err != nil {
		return err
	}
	c, err := newCarrier(d, cat, cat, "copied from "+original.Name, o.Name)
	if err != nil {
		return err
	}
	if err := c.gather(original.Node()); err != nil {
		return err
	}
	if err := c.shareOut([]*item{c.items[thingCalled(catalog.Unit, original.Name)]}, o.Builders); err != nil {
		return err
	}
	c.force(catalog.Unit, original.Name, o.Name)
	if o.Own {
		c.forceOwnWeapons(original, o.Name)
	}
	// A corpse is revived as the unit that its name starts with.
	canRevive := func(unit *catalog.Def) bool { return unit.Unit().CanResurrect }
	if o.Own || slices.ContainsFunc(cat.AllPlayed(catalog.Unit), canRevive) {
		c.forceOwnCorpse(original, o.Name)
	}
	if err := c.checkFilesAreFree(original.Name); err != nil {
		return err
	}
	// All else is the draft's own already.
	for _, it := range c.order {
		if it.fate == shared {
			it.newName = it.name
		}
	}
	c.dropKingdomsMenus()
	if err := c.write(); err != nil {
		return err
	}
	return o.finish(ctx, c, original)
}

func (o Clone) finish(ctx context.Context, c *carrier, original *catalog.Def) error {
	now, err := c.draft.Catalog(ctx)
	if err != nil {
		return err
	}
	for _, balance := range now.Balances() {
		if unit := balance.Find(catalog.Unit, o.Name); unit != nil && o.Title != "" {
			if err := retitle(c.draft, unit, o.Title); err != nil {
				return err
			}
		}
	}
	if err := c.restore(now, true); err != nil {
		return err
	}
	if err := copyBuildList(c.draft, now, original.Name, o.Name); err != nil {
		return err
	}
	if err := copyProfileLines(ctx, c.draft, now, original.Name, o.Name); err != nil {
		return err
	}
	return mendWritten(ctx, c.draft, c.written)
}

func (c *carrier) forceOwnWeapons(unit *catalog.Def, newName string) {
	for slot, name := range unit.Unit().Weapons {
		it := c.items[thingCalled(catalog.Weapon, name)]
		if it != nil && it.fate != added {
			c.forceFree(it, newName+"_"+names.Fold(game.SlotKeys[slot].Name))
		}
	}
}

// forceOwnCorpse names the copies of a unit's corpse and of what that decays to.
func (c *carrier) forceOwnCorpse(unit *catalog.Def, newName string) {
	for _, it := range c.order {
		if it.node.Kind != catalog.Feature {
			continue
		}
		// Heaps that many units share are not its own, but its corpse is whatever it is called.
		if names.HasPrefix(it.name, unit.Name+"_") {
			c.forceFree(it, newName+it.name[len(unit.Name):])
		} else if names.Equal(it.name, unit.Unit().Corpse) {
			c.forceFree(it, newName+"_dead")
		}
	}
}

func (c *carrier) forceFree(it *item, wanted string) {
	for n := 1; ; n++ {
		name := variant(it.node.Kind, wanted, n)
		if it.node.Kind == catalog.Feature && n > 1 {
			name = variant(catalog.Weapon, wanted, n) // it must still start with the unit's name
		}
		if !find(c.to, it.node.Kind, name).Found() && !c.isSpokenFor(it.node.Kind, name) {
			c.force(it.node.Kind, it.name, name)
			return
		}
	}
}

// retitle sets the name that players see, and drops its translations, which would still give the old one.
func retitle(d *change.Draft, unit *catalog.Def, title string) error {
	doc, info, err := editSection(d, unit.Doc, unit.Section, "")
	if err != nil {
		return err
	}
	keys := game.Keys(d.Profile.Engine, catalog.Unit)
	for _, f := range unit.Section.Fields {
		if !names.Equal(f.Key, "Name") && keys.Find(f.Key) == keys.Find("Name") {
			if err := doc.Remove(info, f.Key); err != nil {
				return err
			}
		}
	}
	return doc.Set(info, "Name", strings.TrimSpace(title))
}

// copyBuildList lets the computer player use a builder's clone as it does the original.
func copyBuildList(d *change.Draft, c *catalog.Catalog, builder, newName string) error {
	sides := c.GameData(game.SideData)
	if sides == nil || sides.Text.Child(game.BuildLists).Child(builder) == nil {
		return nil
	}
	doc, err := d.Edit(sides.File.Path(), "what the computer player builds with "+newName)
	if err != nil {
		return err
	}
	lists := doc.Root().Child(game.BuildLists)
	pasted, err := doc.PasteSection(lists, doc.SectionBytes(lists.Child(builder)))
	if err != nil {
		return err
	}
	return doc.RenameSection(pasted, newName)
}
