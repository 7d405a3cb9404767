package mcp

import (
	"bytes"
	"cmp"
	"context"
	"errors"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/vfs"
)

func (s *Server) addDefinitionTools() {
	addTool(s, "preview", reads, "Draw a sprite, picture, map, model or palette, or a definition by name, as a PNG.", s.preview)
}

type previewArgs struct {
	Path     string `json:"path" jsonschema:"a file in the install or on disk, a bare name, or a definition's name"`
	View     string `json:"view,omitempty" jsonschema:"sheet for all frames of a sprite; map, minimap or heightmap for a .tnt"`
	Sequence string `json:"sequence,omitempty" jsonschema:"a sprite's sequence, by name or number"`
	Game
}

type previewResult struct {
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Notes  []string `json:"notes"`
	data   []byte
}

func (r previewResult) png() []byte { return r.data }

func (s *Server) preview(ctx context.Context, in previewArgs) (out previewResult, err error) {
	const side = 768
	var picture *render.Picture
	err = s.scope.withFile(ctx, in.Game, in.Path, func(p *render.Renderer, l vfs.Layer) (err error) {
		if in.Sequence != "" {
			in.View = cmp.Or(in.View, "sheet")
		}
		picture, err = p.Draw(ctx, l, render.Request{As: in.View, Sequence: in.Sequence, Side: side})
		return err
	})
	if errors.Is(err, errMissing) {
		picture, err = s.portrait(ctx, in, err)
	}
	if err != nil {
		return out, err
	}
	picture = picture.Fit(side)
	var b bytes.Buffer
	err = picture.WritePNG(&b)
	return previewResult{picture.Image.Bounds().Dx(), picture.Image.Bounds().Dy(), append([]string{}, few(picture.Notes)...), b.Bytes()}, err
}

// portrait draws the definition that a path names, or else returns missing.
func (s *Server) portrait(ctx context.Context, in previewArgs, missing error) (*render.Picture, error) {
	view, err := s.scope.view(ctx, in.Game)
	if err != nil {
		return nil, missing
	}
	c, err := view.Catalog()
	if err != nil {
		return nil, err
	}
	if nodes, err := c.Resolve(in.Path); err == nil && nodes[0].Def != nil {
		return view.Renderer.Portrait(ctx, nodes[0].Def)
	}
	return nil, missing
}
