package mod

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

// buttons hands out places on the build menus of one catalogue.
type buttons struct {
	draft *change.Draft
	cat   *catalog.Catalog
	// free and given are by the builder's folded name.
	free  map[string][]catalog.Slot
	given map[string][]string
	// files holds the download file that each unit's next entry goes into.
	files map[string]string
}

func newButtons(d *change.Draft, c *catalog.Catalog) *buttons {
	return &buttons{draft: d, cat: c, free: map[string][]catalog.Slot{}, given: map[string][]string{}, files: map[string]string{}}
}

// errNoRoom matches the refusals of a menu that is full.
var errNoRoom = errors.New("has no room")

// take returns the wanted slot if it is free, or else the first that is.
func (b *buttons) take(builder string, wanted catalog.Slot) (catalog.Slot, error) {
	key := names.Fold(builder)
	free, known := b.free[key]
	if !known {
		free = b.cat.Menus().Free(builder)
	}
	if len(free) == 0 {
		return catalog.Slot{}, fmt.Errorf("the menu of %s %w: all %d pages are full", builder, errNoRoom, game.MaxPages)
	}
	i := slices.Index(free, wanted)
	// A slot on a page that the builder lacks would leave empty pages before it.
	if i < 0 || wanted.Page > max(len(b.cat.Menus().Of(builder).Pages), free[0].Page) {
		i = 0
	}
	slot := free[i]
	b.free[key] = slices.Delete(slices.Clone(free), i, i+1)
	return slot, nil
}

// has reports whether the builder has, or is being given, a button or an entry for the unit.
func (b *buttons) has(builder, unit string) bool {
	return slices.Contains(b.given[names.Fold(builder)], names.Fold(unit)) ||
		slices.ContainsFunc(b.cat.Menus().ButtonsFor(unit), func(button *catalog.Button) bool { return names.Equal(button.Builder.Name, builder) }) ||
		slices.ContainsFunc(b.cat.OffersOf(unit), func(o catalog.Offer) bool { return names.Equal(o.Builder, builder) })
}

// add lets a builder build a unit.
func (b *buttons) add(builder, unit string, wanted catalog.Slot) error {
	key, reason := names.Fold(builder), "a button on "+builder
	if b.cat.Kingdoms() {
		b.draft.Write(game.CanBuild.Path(b.draft.Profile, builder+"/"+unit), []byte("[Menu]\r\n{\r\n\tPriority=100;\r\n}\r\n"), reason)
		b.given[key] = append(b.given[key], names.Fold(unit))
		return nil
	}
	if limit := b.draft.Profile.Limits.BuildList; limit > 0 && b.cat.Menus().Of(builder).Listed()+len(b.given[key]) >= limit {
		return fmt.Errorf("the menu of %s %w: the engine's list holds %d products", builder, errNoRoom, limit)
	}
	slot, err := b.take(builder, wanted)
	if err != nil {
		return err
	}
	b.given[key] = append(b.given[key], names.Fold(unit))
	doc, err := b.fileFor(unit, reason)
	if err != nil {
		return err
	}
	entry, err := doc.AddSection(doc.Root(), "MENUENTRY"+strconv.Itoa(len(doc.Root().Sections)+1))
	if err != nil {
		return err
	}
	if err := doc.Set(entry, "UNITMENU", builder); err != nil {
		return err
	}
	if err := setSlot(doc, entry, slot); err != nil {
		return err
	}
	return doc.Set(entry, "UNITNAME", unit)
}

func setSlot(doc *tdf.Document, entry *tdf.Section, slot catalog.Slot) error {
	if err := doc.Set(entry, "MENU", strconv.Itoa(game.MenuOf(slot.Page))); err != nil {
		return err
	}
	return doc.Set(entry, "BUTTON", strconv.Itoa(slot.Button))
}

// fileFor opens a new download file for a unit's entries, and another when that is full.
func (b *buttons) fileFor(unit, reason string) (*tdf.Document, error) {
	if path := b.files[names.Fold(unit)]; path != "" {
		doc, err := b.draft.Edit(path, "")
		if err != nil {
			return nil, err
		}
		if limit := b.draft.Profile.Limits.DownloadSections; limit == 0 || len(doc.Root().Sections) < limit {
			return b.draft.Edit(path, reason)
		}
	}
	path := freePath(b.draft, game.Downloads.Path(b.draft.Profile, unit))
	b.files[names.Fold(unit)] = path
	return b.draft.Edit(path, reason)
}

// findBuilder returns a unit that can take another button.
func findBuilder(c *catalog.Catalog, typed string) (*catalog.Def, error) {
	d, err := findUnit(c, typed)
	if err != nil {
		return nil, fmt.Errorf("the builder: %w", err)
	}
	if !c.CanBuild(d) {
		return nil, fmt.Errorf("%s (%s) is no builder", d.Name, d.Title())
	}
	return d, nil
}
