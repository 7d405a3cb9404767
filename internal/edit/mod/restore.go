package mod

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// isNew reports whether a unit of the source is one that the carrier has added.
func (c *carrier) isNew(unit string) bool {
	it := c.items[thingCalled(catalog.Unit, unit)]
	return it != nil && it.fate == added
}

// newUnits returns the units that the carrier has added.
func (c *carrier) newUnits() []*item {
	return slices.DeleteFunc(slices.Clone(c.order), func(it *item) bool { return it.node.Kind != catalog.Unit || it.fate != added })
}

// restoreButtons gives the draft each button of the source that builds a new unit,
// or is on one. A new unit for which builders are named goes on those and no others.
func (c *carrier) restoreButtons(b *buttons) error {
	for _, button := range c.outside.buttons {
		onNew, ofNew := c.isNew(button.builder), c.isNew(button.unit)
		keepsBuilders := ofNew && len(c.items[thingCalled(catalog.Unit, button.unit)].builders) == 0
		if !onNew && !keepsBuilders && !button.isAddOns {
			continue
		}
		err := c.addButton(b, c.renames.of(catalog.Unit, button.builder), button.unit, button.slot)
		if errors.Is(err, errNoRoom) {
			c.draft.Notef("%s gets no button there, since %v", c.renames.of(catalog.Unit, button.unit), err)
		} else if err != nil {
			return err
		}
	}
	for _, it := range c.newUnits() {
		for _, builder := range it.builders {
			if err := c.addButton(b, builder, it.name, catalog.Slot{}); err != nil {
				return err
			}
		}
	}
	return nil
}

// addButton puts a unit of the source on a builder of the draft, if the draft has both.
func (c *carrier) addButton(b *buttons, builder, unit string, wanted catalog.Slot) error {
	maker, product := b.cat.Find(catalog.Unit, builder), b.cat.Find(catalog.Unit, c.renames.of(catalog.Unit, unit))
	if maker == nil || product == nil || !b.cat.CanBuild(maker) || b.has(maker.Name, product.Name) {
		return nil
	}
	if err := b.add(maker.Name, product.Name, wanted); err != nil || b.cat.Kingdoms() {
		return err
	}
	return c.restoreButtonPicture(b.cat, unit, product.Name)
}

// restoreButtonPicture makes the file that a download entry's picture must be in, from a page that has the picture.
func (c *carrier) restoreButtonPicture(now *catalog.Catalog, unit, newName string) error {
	own := now.ButtonPicture(newName)
	if own.Usable() || c.has(own.Name) {
		return nil
	}
	for _, file := range names.Lookup(c.outside.pictures, unit) {
		if s := c.sprites.find(file, unit); s != nil {
			s.Name = newName
			return c.putSprites(own.Name, &gaf.File{Sequences: []gaf.Sequence{*s}})
		}
	}
	return nil
}

// emptyUnknownButtons clears, on the pages that it has written, the buttons of units that the draft lacks.
func (c *carrier) emptyUnknownButtons(now *catalog.Catalog) error {
	for _, it := range c.newUnits() {
		menu := now.Menus().Of(it.newName)
		if menu == nil || now.Kingdoms() {
			continue
		}
		var lacking []string
		for _, page := range menu.Pages {
			for _, button := range page.Buttons {
				if button.Name == "" || button.Unit != nil || button.Stockpile() || button.Offered || !c.written[names.Fold(button.Doc.File.Path())] {
					continue
				}
				doc, err := c.draft.Edit(button.Doc.File.Path(), "")
				if err != nil {
					return err
				}
				gadget := doc.Root().Sections[game.FirstButton+button.Button]
				if err := doc.Set(gadget.Child(game.GadgetSection), game.GadgetName.Name, game.EmptyButton); err != nil {
					return err
				}
				lacking = append(lacking, button.Name)
			}
		}
		if len(lacking) > 0 {
			c.draft.Notef("%s has empty buttons for the units that are not there: %s", it.newName, strings.Join(lacking, ", "))
		}
	}
	return nil
}

// restorePagePictures adds to the pictures of a new builder's pages those that the source kept in a file for all pages.
func (c *carrier) restorePagePictures(now *catalog.Catalog) error {
	for _, it := range c.newUnits() {
		ours, theirs := c.from.Menus().Of(it.name), now.Menus().Of(it.newName)
		if ours == nil || theirs == nil || now.Kingdoms() {
			continue
		}
		for _, page := range theirs.Pages {
			var lacking []gaf.Sequence
			for i := range page.Buttons {
				button, was := &page.Buttons[i], ours.At(page.Buttons[i].Slot)
				if button.Name == "" || button.Offered || was == nil || c.sprites.find(now.PictureOf(button), button.Name) != nil {
					continue
				}
				if s := c.sprites.find(c.from.PictureOf(was), was.Name); s != nil {
					s.Name = button.Name
					lacking = append(lacking, *s)
				}
			}
			if err := c.addSequences(game.Anims.Path(c.draft.Profile, game.PageName(it.newName, page.Number)), lacking); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *carrier) addSequences(path string, sequences []gaf.Sequence) error {
	if len(sequences) == 0 {
		return nil
	}
	f, err := spritesAt(c.draft, path)
	if err != nil {
		return err
	}
	f.Sequences = append(f.Sequences, sequences...)
	return c.putSprites(path, f)
}

// restoreDamage makes each weapon hurt a new unit as it did in the source. Unless
// anywhere is set, it changes only the weapons that the carrier has written.
func (c *carrier) restoreDamage(now *catalog.Catalog, anywhere bool) error {
	if now.Kingdoms() {
		return nil
	}
	for _, it := range c.newUnits() {
		var left int64
		for _, hit := range c.outside.hits[it] {
			theirs, damage := now.Played(catalog.Weapon, c.renames.of(catalog.Weapon, hit.weapon)), hit.damage
			if theirs == nil || damage == theirs.Damage(it.newName) {
				continue
			}
			if !anywhere && !c.written[names.Fold(theirs.Doc.File.Path())] {
				left++
				continue
			}
			if err := c.setDamage(theirs, it.newName, damage); err != nil {
				return err
			}
		}
		if left > 0 {
			c.draft.Notef("%s of the source did other damage to %s than to most units; those of the same names here are left as they are", words.Count(left, "weapon"), it.name)
		}
	}
	return nil
}

func (c *carrier) setDamage(weapon *catalog.Def, unit string, damage int) error {
	doc, s, err := editSection(c.draft, weapon.Doc, weapon.Section, "damage to "+unit)
	if err != nil {
		return err
	}
	table := s.Child(game.DamageSection)
	if table == nil {
		if table, err = doc.AddSection(s, game.DamageSection); err != nil {
			return err
		}
	}
	return doc.Set(table, unit, strconv.Itoa(damage))
}

// restore restores what lies outside the files of a clone or a port, and says which of its units nobody can build.
func (c *carrier) restore(now *catalog.Catalog, damageAnywhere bool) error {
	if err := c.lookOutside(c.from.Menus()); err != nil {
		return err
	}
	b := newButtons(c.draft, now)
	if err := c.restoreButtons(b); err != nil {
		return err
	}
	given := slices.Concat(slices.Collect(maps.Values(b.given))...)
	for _, it := range c.newUnits() {
		if len(now.Menus().ButtonsFor(it.newName)) == 0 && !slices.Contains(given, names.Fold(it.newName)) {
			c.draft.Notef("nobody can build %s; give it a button with %s", it.newName, hint.Flag("unit port", "builder", "a builder of your choice"))
		}
	}
	return c.restoreDamage(now, damageAnywhere)
}

// dropKingdomsMenus keeps the units that get other builders off the menus that they were on, each of which is a file of theirs.
func (c *carrier) dropKingdomsMenus() {
	for _, it := range c.newUnits() {
		if len(it.builders) > 0 {
			it.files = slices.DeleteFunc(it.files, func(l vfs.Layer) bool { return game.CanBuild.Holds(c.from.FS.Profile(), l.Path()) })
		}
	}
}
