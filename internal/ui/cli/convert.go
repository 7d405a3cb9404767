package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/vfs"
)

func (a *app) ditherFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.dither, "dither", false, "mix neighbouring pixels to come nearer to colours that the palette lacks")
}

// conversion makes files that are not yet saved.
type conversion func(*convert.Converter) (*convert.Output, error)

// convert runs a conversion, saves its files and says so.
func (a *app) convert(ctx context.Context, p *render.Renderer, overwrite bool, run conversion) error {
	c := &convert.Converter{Renderer: p, Dither: a.dither}
	out, err := run(c)
	if err != nil {
		return err
	}
	r, err := change.SaveOutput(ctx, out, c.Notes, change.SaveOptions{Overwrite: overwrite})
	if err != nil {
		return err
	}
	a.notes(r.Notes)
	return show(a, r, func() {
		a.linef("Wrote %s (%s)", r.Target, r.Summary)
		a.offerUndo(r.Mods)
	})
}

func (a *app) offerUndo(mods []string) {
	for _, mod := range mods {
		a.linef("%s takes it back", undoCommandFor(mod))
	}
}

// withRenderer runs use on the install, or on an empty one if none is named.
func (a *app) withRenderer(ctx context.Context, use func(*render.Renderer) error) error {
	spec, err := a.resolveOptional()
	if err != nil {
		return err
	}
	f, err := a.mount(ctx, spec, vfs.Options{})
	if err != nil {
		return err
	}
	defer f.Close()
	p, err := a.renderer(ctx, f)
	if err != nil {
		return err
	}
	return use(p)
}

// convertSource is [app.convert] for a file or folder on disk that is not in the game's formats.
func (a *app) convertSource(ctx context.Context, typed string, overwrite bool, run func(*convert.Converter, convert.Source) (*convert.Output, error)) error {
	source, err := convert.FromDisk(ctx, typed, convert.Anywhere)
	if err != nil {
		return err
	}
	return a.withRenderer(ctx, func(p *render.Renderer) error {
		return a.convert(ctx, p, overwrite, func(c *convert.Converter) (*convert.Output, error) { return run(c, source) })
	})
}
