package mod

import (
	"context"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// growingPack takes a merge's sources one by one. Reading the pack again after each would cost the square
// of their number, so it keeps an older catalogue for as long as what came since is of no concern to the next.
type growingPack struct {
	draft *change.Draft
	// cat is nil if the pack must be read again.
	cat *catalog.Catalog
	// These came since cat was read: names, folded paths and weapon IDs.
	things map[thing]bool
	paths  map[string]bool
	ids    []int
}

func (p *growingPack) take(ctx context.Context, c *carrier) error {
	c.catchUp = func() (err error) {
		if p.cat == nil || len(p.paths) > 0 {
			p.cat, err = p.draft.Catalog(ctx)
			p.things, p.paths, p.ids = map[thing]bool{}, map[string]bool{}, nil
		}
		c.to, c.ids = p.cat, p.ids
		return err
	}
	c.to, c.ids = p.cat, p.ids
	if p.cat == nil || p.concerns(c) {
		if err := c.catchUp(); err != nil {
			return err
		}
	}
	if err := c.decideAll(); err != nil {
		return err
	}
	if err := c.write(); err != nil {
		return err
	}
	c.noteRenames(c.addOn.Name)
	if err := c.writeRest(); err != nil {
		return err
	}
	p.note(c)
	return nil
}

// concerns reports whether a source has a name or a path that came since the pack was read.
func (p *growingPack) concerns(c *carrier) bool {
	return slices.ContainsFunc(c.order, func(it *item) bool { return p.things[thingCalled(it.node.Kind, it.name)] }) ||
		slices.ContainsFunc(c.ownOffers(), func(o catalog.Offer) bool { return p.things[thingCalled(catalog.Unit, o.Unit)] }) ||
		slices.ContainsFunc(c.ownFiles(), func(l vfs.Layer) bool { return names.Lookup(p.paths, c.translate(l.Path())) })
}

// note records what a source has added. If it has done more than add, the catalogue is of no more use.
func (p *growingPack) note(c *carrier) {
	onlyAdds := !c.hasStrays
	for _, it := range c.order {
		onlyAdds = onlyAdds && it.fate != replacing
		if it.fate == added {
			p.things[thingCalled(it.node.Kind, it.newName)] = true
		}
	}
	for _, o := range c.ownOffers() {
		p.things[thingCalled(catalog.Unit, c.renames.of(catalog.Unit, o.Unit))] = true
	}
	for path := range c.written {
		_, wasThere := p.cat.FS.Winner(path)
		onlyAdds = onlyAdds && !wasThere
		p.paths[path] = true
	}
	p.ids = c.ids
	if !onlyAdds {
		p.cat = nil
	}
}

func definesThings(p *vfs.Profile, path string) bool {
	folders := []*game.Folder{game.Units, game.Weapons, game.Features, game.Maps, game.KingdomsMaps, game.Textures, game.GameData}
	return slices.ContainsFunc(folders, func(f *game.Folder) bool { return f.Holds(p, path) })
}
