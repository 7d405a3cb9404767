package op

import (
	"cmp"
	"context"
	"errors"

	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
)

// FileIn is the input of an operation that only looks at a file.
type FileIn struct {
	Path string `json:"path" arg:"FILE"`
	Reading
}

var Describe = define(Info{
	Command: "describe", Tool: "describe", Group: Art,
	Short:    "Summarise a sprite file, picture, map, model, palette, sound, script or text",
	Examples: []string{"describe scripts/armcom.cob", "describe armcom.3do"},
}, func(ctx context.Context, e *Env, in FileIn) (*describe.Summary, error) {
	s, err := in.asset(ctx, e, in.Path)
	if err != nil {
		return nil, err
	}
	return describe.File(s.Renderer, s.file)
})

type PreviewIn struct {
	Path     string `json:"path" help:"a file, or a definition's name"`
	View     string `json:"view,omitempty" help:"sheet for all frames of a sprite; map, minimap or heightmap for a .tnt"`
	Sequence string `json:"sequence,omitempty" help:"a sprite's sequence, by name or number"`
	Reading
}

type PreviewOut struct {
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Notes  []string `json:"notes"`
	shown
}

const previewSide = 768

var Preview = define(Info{
	Tool: "preview", Group: Art,
	Short: "Draw a sprite, picture, map, model or palette, or a definition by name, as a PNG",
}, func(ctx context.Context, e *Env, in PreviewIn) (*PreviewOut, error) {
	picture, err := in.draw(ctx, e)
	if err != nil {
		return nil, err
	}
	picture = picture.Fit(previewSide)
	size := picture.Image.Bounds().Size()
	out := &PreviewOut{Width: size.X, Height: size.Y, Notes: append([]string{}, picture.Notes...)}
	return out, out.show(picture.Image)
})

func (in PreviewIn) draw(ctx context.Context, e *Env) (*render.Picture, error) {
	s, noFile := in.asset(ctx, e, in.Path)
	if noFile == nil {
		if in.Sequence != "" {
			in.View = cmp.Or(in.View, "sheet")
		}
		return s.Renderer.Draw(ctx, s.file, render.Request{As: in.View, Sequence: in.Sequence, Side: previewSide})
	}
	if _, ambiguous := errors.AsType[*names.AmbiguousError](noFile); ambiguous {
		return nil, noFile
	}
	l, err := in.open(ctx, e)
	if err != nil {
		return nil, noFile
	}
	c, err := l.Catalog()
	if err != nil {
		return nil, err
	}
	if nodes, err := c.Resolve(in.Path); err == nil && nodes[0].Def != nil {
		return l.Renderer.Portrait(ctx, nodes[0].Def)
	}
	return nil, noFile
}
