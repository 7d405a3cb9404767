package op

// What the operations share that make a file of another.

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"io"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/vfs"
)

// Colours says how colours are mapped.
type Colours struct {
	Dither  bool   `json:"dither,omitempty" flag:"dither" evident:"true" help:"mix pixels for colours that the palette lacks"`
	Palette string `json:"palette,omitempty" flag:"palette" path:"read" evident:"true" help:"take the colours from this .pal, .pcx or .gpl <file>"`
}

// palette returns nil if none is named.
func (c Colours) palette() (*pal.Palette, error) {
	if c.Palette == "" {
		return nil, nil
	}
	return render.LoadPalette(c.Palette)
}

func (c Colours) converter(ctx context.Context, l *loadout.Loadout) (*convert.Converter, error) {
	palette, err := c.palette()
	r := l.Renderer
	if palette != nil { // other operations may share the loadout's renderer
		r = render.New(ctx, l.FS)
		r.Catalog, r.MaxPixels, r.Palette = l.Catalog, l.Renderer.MaxPixels, palette
	}
	return &convert.Converter{Renderer: r, Dither: c.Dither}, err
}

// Converting is the input of an operation that makes a file of another.
type Converting struct {
	Output
	Colours
	Reading
}

// Written is the result of one.
type Written struct {
	change.Converted
	// Width and Height are a picture's.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
}

// A conversion makes files that are not yet saved.
type conversion func(c *convert.Converter, target string) (*convert.Output, error)

// target returns the path to write. usual is empty if one must be named.
func (o Output) target(ctx context.Context, e *Env, usual string) (string, error) {
	if o.Output == "" && usual == "" {
		return "", Usagef("the path to write is empty")
	}
	return e.Path(ctx, Write, cmp.Or(o.Output, usual))
}

// named names an output after the file that it is made of.
func (s asset) named(suffix string) string {
	return names.ForWindows(names.Stem(s.file.Name()) + suffix)
}

// convert runs a conversion, and saves its files.
func (in Converting) convert(ctx context.Context, e *Env, l *loadout.Loadout, usual string, run conversion) (*Written, error) {
	target, err := in.target(ctx, e, usual)
	if err != nil {
		return nil, err
	}
	c, err := in.converter(ctx, l)
	if err != nil {
		return nil, err
	}
	out, err := run(c, target)
	if err != nil {
		return nil, err
	}
	// Some lie outside the target, such as a model's textures.
	for _, file := range out.Files {
		if _, err := e.Path(ctx, Write, file.Path); err != nil {
			return nil, err
		}
	}
	saved, err := change.SaveOutput(ctx, out, c.Notes, in.saving(e))
	if err != nil {
		return nil, err
	}
	return &Written{Converted: *saved}, nil
}

// convertSource converts a file or a folder on disk that is not in the game's formats.
func (in Converting) convertSource(ctx context.Context, e *Env, path, usual string,
	run func(c *convert.Converter, source convert.Source, target string) (*convert.Output, error),
) (*Written, error) {
	source, err := convert.FromDisk(ctx, path, e.mayRead)
	if err != nil {
		return nil, err
	}
	l, err := in.openOptional(ctx, e)
	if err != nil {
		return nil, err
	}
	return in.convert(ctx, e, l, usual, func(c *convert.Converter, target string) (*convert.Output, error) { return run(c, source, target) })
}

// A drawing makes a picture of a file.
type drawing func(*render.Renderer, vfs.Layer) (*render.Picture, error)

// drawFile is [Converting.draw] for the file that a user has named, perhaps without its extension.
func (in Converting) drawFile(ctx context.Context, e *Env, typed, extension, suffix string, draw drawing) (*Written, error) {
	s, err := in.asset(ctx, e, typed, extension)
	if err != nil {
		return nil, err
	}
	return in.draw(ctx, e, s, suffix, draw)
}

// draw saves a picture of a file, in the format that the target's extension names.
func (in Converting) draw(ctx context.Context, e *Env, s asset, suffix string, draw drawing) (*Written, error) {
	target, err := in.target(ctx, e, s.named(suffix))
	if err != nil {
		return nil, err
	}
	c, err := in.converter(ctx, s.Loadout)
	if err != nil {
		return nil, err
	}
	picture, err := draw(c.Renderer, s.file)
	if err != nil {
		return nil, err
	}
	c.Notes = picture.Notes
	return in.stream(ctx, e, target, picture.Image.Bounds().Size(), &c.Notes, func(w io.Writer) error { return c.WritePicture(w, picture.Image, target) })
}

// stream saves a picture that may be too large to hold encoded. encode may add to the notes.
func (o Output) stream(ctx context.Context, e *Env, target string, size image.Point, notes *render.Notes, encode func(io.Writer) error) (*Written, error) {
	mods, err := change.SaveStream(ctx, target, o.saving(e), encode)
	if err != nil {
		return nil, err
	}
	saved := change.Converted{Target: target, Summary: fmt.Sprintf("%d x %d", size.X, size.Y), Files: []string{target}, Notes: append([]string{}, *notes...), Mods: mods}
	return &Written{Converted: saved, Width: size.X, Height: size.Y}, nil
}

// shown is a picture that comes with a result.
type shown struct{ png []byte }

// PNG returns the picture, or nil.
func (s shown) PNG() []byte { return s.png }

func (s *shown) show(img image.Image) error {
	const side = 1024
	var b bytes.Buffer
	err := (&render.Picture{Image: img}).Fit(side).WritePNG(&b)
	s.png = b.Bytes()
	return err
}
