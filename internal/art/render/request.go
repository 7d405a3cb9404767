package render

import (
	"context"
	"fmt"

	"github.com/hapi/hapi/vfs"
)

// Request says how a server's client wants a file drawn.
type Request struct {
	// As is "sheet" for a sprite file; "map", "minimap" or "heightmap" for a
	// terrain; or empty for what [Renderer.Picture] draws.
	As       string
	Sequence string
	// Side is the most pixels a side that a map is drawn with.
	Side int
	// Schema is a map's; see [MapView].
	Schema int
}

// Draw draws a file as asked.
func (p *Renderer) Draw(ctx context.Context, l vfs.Layer, r Request) (*Picture, error) {
	switch r.As {
	case "":
		return p.Picture(ctx, l)
	case "map":
		return p.Map(ctx, l, MapView{Side: r.Side, Schema: r.Schema})
	case "minimap":
		return p.Minimap(l)
	case "heightmap":
		return p.Heightmap(l)
	case "sheet":
		a, err := p.Animation(l, r.Sequence)
		if err != nil {
			return nil, err
		}
		return a.Sheet(), nil
	}
	return nil, fmt.Errorf("unknown view %q; use sheet, map, minimap or heightmap", r.As)
}
