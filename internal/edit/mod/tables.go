package mod

import (
	"context"
	"errors"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
)

// ColourTables gives the mod the blending, shading and light tables of a palette. If that is nil, it is the one that the game would load.
func ColourTables(colors *pal.Palette) change.Operation {
	return func(ctx context.Context, d *change.Draft) error {
		c, err := d.Catalog(ctx)
		if err != nil {
			return err
		}
		if c.Kingdoms() {
			return errors.New("only the colour tables of Total Annihilation are known, and this install is Kingdoms")
		}
		loaded, err := render.ForCatalog(c).MainPalette()
		switch {
		case colors == nil && err != nil:
			return err
		case colors == nil:
			colors = loaded
		case err == nil && *loaded != *colors:
			d.Warnf("the game would load another palette than this one; give the mod it too, as %s", game.Palettes.Path(d.Profile, "palette"))
		}
		for _, t := range game.ColourTables {
			d.Write(t.Path, t.Make(colors), "the "+t.Name+" table")
		}
		return nil
	}
}
