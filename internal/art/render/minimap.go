package render

import (
	"errors"
	"image"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Minimap returns the minimap stored in a terrain file, without its margin.
func (p *Renderer) Minimap(l vfs.Layer) (*Picture, error) {
	return tree.WithMap(l, func(m *tnt.Reader) (*Picture, error) {
		img, err := m.Minimap()
		if err != nil {
			return nil, err
		}
		if img == nil {
			return nil, errors.New("the map has no minimap")
		}
		if m.Version != tnt.VersionKingdoms {
			img.Rect.Max = minimapExtent(&m.Header, img.Rect.Size())
		}
		picture := &Picture{Image: img}
		img.Palette = p.PaletteFor(l, &picture.Notes).Colors()
		return picture, nil
	})
}

// minimapExtent returns how much of a stored minimap shows the map. Editors
// differ on the margin's colour, so it goes by the playable area's proportions.
func minimapExtent(m *tnt.Header, stored image.Point) image.Point {
	playable := asset.Playable(m.Bounds().Size())
	side, longest := int64(max(stored.X, stored.Y)), int64(max(playable.X, playable.Y))
	scaled := func(length, most int) int { return min(most, max(1, int(int64(length)*side/longest))) }
	return image.Pt(scaled(playable.X, stored.X), scaled(playable.Y, stored.Y))
}
