package cli

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

// Only the commands on saved games use this file. It goes when they become operations.

// asset is a file to look at, and the install around it.
type asset struct {
	*render.Renderer
	file vfs.Layer
}

// assetCommand makes a command whose argument is a file on disk, a path in the
// install, or a name that is unique there, with or without one of the extensions.
func (a *app) assetCommand(u usage, extensions []string, run func(context.Context, asset) error) *cobra.Command {
	u.min, u.max = 1, 1
	return a.command(u, func(ctx context.Context, args []string) error { return a.withAsset(ctx, args[0], extensions, run) })
}

func (a *app) withAsset(ctx context.Context, typed string, extensions []string, run func(context.Context, asset) error) error {
	f, l, err := a.openAsset(ctx, typed, extensions)
	if f != nil {
		defer f.Close()
	}
	if err != nil {
		return err
	}
	p, err := a.renderer(ctx, f)
	if err != nil {
		return err
	}
	return run(ctx, asset{p, l})
}

func (a *app) openAsset(ctx context.Context, typed string, extensions []string) (f *vfs.FS, l vfs.Layer, err error) {
	spec, err := a.resolveOptional()
	switch {
	case err != nil:
		return nil, l, err
	case install.IsFile(typed):
		if f, l, err = install.OpenDisk(ctx, spec, nil, typed, func(string) bool { return true }); err == nil {
			a.warnOfDoubts(install.Doubts(f))
		}
		return f, l, err
	case spec.Path == "":
		return nil, l, fmt.Errorf("%s: no such file on disk, and %w", typed, install.ErrNone)
	}
	if f, err = a.mount(ctx, spec, vfs.Options{}); err == nil {
		l, err = install.Locate(f, typed, extensions...)
	}
	return f, l, err
}

func (a *app) paletteFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.palette, "palette", "", "take the colours from this .pal, .pcx or .gpl `file`")
}

// loadPalette returns the palette that --palette names, or nil.
func (a *app) loadPalette() (*pal.Palette, error) {
	if a.palette == "" {
		return nil, nil
	}
	return render.LoadPalette(a.palette)
}

func (a *app) renderer(ctx context.Context, f *vfs.FS) (p *render.Renderer, err error) {
	p = render.New(ctx, f)
	p.Palette, err = a.loadPalette()
	return p, err
}

// saved is the result of a command that writes a picture.
type saved struct {
	Target string   `json:"target"`
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Notes  []string `json:"notes"`
	Mods   []string `json:"mods,omitempty"`
}

// save writes a picture. It reads notes after encode has run, which may add to them.
func (a *app) save(ctx context.Context, to output, size image.Point, notes *render.Notes, encode func(io.Writer) error) error {
	result := saved{Target: to.target, Width: size.X, Height: size.Y}
	var err error
	result.Mods, err = change.SaveStream(ctx, to.target, change.SaveOptions{Overwrite: to.force}, encode)
	if err != nil {
		return err
	}
	result.Notes = append([]string{}, *notes...)
	a.notes(result.Notes)
	return show(a, result, func() {
		a.linef("Wrote %s (%d x %d)", result.Target, result.Width, result.Height)
		a.offerUndo(result.Mods)
	})
}

// savePicture writes a picture in the format that the target's extension names.
func (a *app) savePicture(ctx context.Context, p *render.Renderer, to output, picture *render.Picture) error {
	c := convert.Converter{Renderer: p, Notes: picture.Notes}
	return a.save(ctx, to, picture.Image.Bounds().Size(), &c.Notes, func(w io.Writer) error { return c.WritePicture(w, picture.Image, to.target) })
}

// defaultName names an output after the file that it shows.
func defaultName(l vfs.Layer, suffix string) string {
	return names.ForWindows(names.Stem(l.Name()) + suffix)
}

// pictureCommand makes an asset command that writes a picture.
func (a *app) pictureCommand(u usage, extensions []string, suffix string, draw func(context.Context, asset) (*render.Picture, error)) *cobra.Command {
	var to output
	cmd := a.assetCommand(u, extensions, func(ctx context.Context, s asset) error {
		picture, err := draw(ctx, s)
		if err != nil {
			return err
		}
		to.target = cmp.Or(to.target, defaultName(s.file, suffix))
		return a.savePicture(ctx, s.Renderer, to, picture)
	})
	to.flags(cmd, "the picture `file` to write (default: NAME"+suffix+")")
	a.paletteFlag(cmd)
	return cmd
}
