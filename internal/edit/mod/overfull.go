package mod

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
)

// shortenList ends an overfull list of products. A download entry takes a place in that list, and
// a button that is written in a page takes none, so the last entries become such buttons.
func (m *mender) shortenList(ctx context.Context, f check.Finding) error {
	menu := m.cat.Menus().Of(f.About.Other.Name)
	if f.About.Cause == check.TooManyListed {
		return m.cutList(ctx, menu)
	}
	isFixed := func(slot catalog.Slot) bool {
		return slot.Page <= len(menu.Pages) && !menu.Pages[slot.Page-1].Template && !m.draft.Owns(menu.Pages[slot.Page-1].Doc.File)
	}
	free := slices.DeleteFunc(m.cat.Menus().Free(menu.Builder.Name), isFixed)
	blocked := obstaclef("%s has no room left on a page that the target can write", menu.Builder.Name)
	moved, surplus := 0, menu.Listed()-m.draft.Profile.Limits.BuildList
	for _, b := range slices.Backward(slices.Collect(menu.Buttons())) {
		// An entry that it covers would take its place.
		if moved == surplus || !b.Offered || slices.ContainsFunc(b.Covers, func(covered catalog.Button) bool { return covered.Offered }) {
			continue
		}
		slot := b.Slot
		if isFixed(slot) {
			if len(free) == 0 {
				continue
			}
			slot, free = free[0], free[1:]
		}
		err := m.entryToPage(ctx, b, slot)
		if isObstacle(err) {
			blocked = err
		} else if err != nil {
			return err
		} else {
			moved++
		}
	}
	if moved == 0 {
		return blocked
	}
	return nil
}

// cutList ends a builder's section of [CANBUILD] after the last product that the engine has room for.
func (m *mender) cutList(ctx context.Context, menu *catalog.BuildMenu) error {
	sides := menu.List[0].Doc
	doc, lists, err := m.edit(ctx, sides, sides.Text.Child(game.BuildLists), "the computer player's list for "+menu.Builder.Name+" is cut to what the engine holds")
	if err != nil {
		return err
	}
	room := m.draft.Profile.Limits.BuildList
	for n, product := range menu.List {
		if room == 0 && !product.Offered {
			if err := doc.Remove(lists.Child(menu.Builder.Name), game.BuildListKey+strconv.Itoa(n+1)); err != nil {
				return err
			}
		} else if product.Unit != nil {
			room--
		}
	}
	return nil
}

// entryToPage turns off the download entry of a button, and writes the button into a page.
func (m *mender) entryToPage(ctx context.Context, b *catalog.Button, slot catalog.Slot) error {
	template := m.cat.Template(b.Builder)
	if !template.Usable() {
		return obstaclef("a new page of %s is made of %s, which is %s", b.Builder.Name, template.Name, m.cat.Absence(template, "missing"))
	}
	if m.cat.Doc(template.File).Err != nil {
		return obstaclef("a new page of %s is made of %s, which does not parse", b.Builder.Name, template.Name)
	}
	offers := m.cat.OffersOf(b.Name)
	offer := offers[slices.IndexFunc(offers, func(o catalog.Offer) bool { return names.Equal(o.Builder, b.Builder.Name) && o.Slot() == b.Slot })]
	reason := b.Name + " is written into a page of " + b.Builder.Name + ", whose list is full"
	doc, entry, err := m.edit(ctx, offer.Doc, offer.Section, reason)
	if err != nil {
		return err
	}
	if err := doc.Set(entry, "UNITMENU", game.NoUnit); err != nil {
		return err
	}
	blank, err := tree.Read(template.File)
	if err != nil {
		return err
	}
	// The game counts a builder's pages up to the first that has no file.
	for n := 1; n <= slot.Page; n++ {
		path := game.GUIs.Path(m.draft.Profile, game.PageName(b.Builder.Name, n))
		if m.draft.Exists(path) {
			continue
		}
		m.draft.Write(path, blank, reason)
		if err := m.patch.note(path, offer.Doc.File); err != nil {
			return err
		}
	}
	page := game.PageName(b.Builder.Name, slot.Page)
	if err := m.nameGadget(game.GUIs.Path(m.draft.Profile, page), game.FirstButton+slot.Button, b.Name, reason); err != nil {
		return err
	}
	return m.addPicture(game.Anims.Path(m.draft.Profile, page), b, reason)
}

// nameGadget does to a gadget what the game does for a download entry.
func (m *mender) nameGadget(path string, index int, unit, reason string) error {
	doc, err := m.draft.Edit(path, reason)
	if err != nil {
		return err
	}
	gadget := doc.Root().Sections[index]
	common := gadget.Child(game.GadgetSection)
	return errors.Join(doc.Set(common, game.GadgetName.Name, unit), doc.Set(common, "commonattribs", "4"), doc.Set(gadget, "grayedout", "0"))
}

// addPicture copies the picture of a download entry's button, if it has one, into a page's file of pictures.
func (m *mender) addPicture(path string, b *catalog.Button, reason string) error {
	picture := sprites{}.find(m.cat.PictureOf(b), b.Name)
	if picture == nil {
		return nil
	}
	file, err := spritesAt(m.draft, path)
	if err != nil {
		return err
	}
	file.Sequences = append(file.Sequences, *picture)
	if err := writeSprites(m.draft, path, file, reason); err != nil {
		return err
	}
	return m.patch.note(path, b.Doc.File)
}
