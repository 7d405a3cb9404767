package mapedit

import (
	"fmt"
	"image"
	"slices"

	"golang.org/x/image/draw"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/ground"
)

// MaxTiles is how many a file can number.
const MaxTiles = 1 << 16

// Written says what became of a map's tiles in a file.
type Written struct {
	Tiles int `json:"tiles"`
	// Merged counts the tiles that gave way to a similar one, and Squares the places where they were.
	Merged  int `json:"merged_tiles"`
	Squares int `json:"changed_squares"`
	// Error is the root mean square by which red, green and blue changed in those squares, out of 255. Worst is that of one tile.
	Error float64 `json:"mean_error"`
	Worst float64 `json:"worst_error"`
}

// Notes says what merging cost, if anything.
func (w Written) Notes() []string {
	if w.Merged == 0 {
		return nil
	}
	return []string{fmt.Sprintf("a file holds at most %s, so %s gave way to similar ones in %s; colours there are off by %.1f of 255 (root mean square), and by %.1f in the worst tile",
		words.Count(MaxTiles, "tile"), words.Count(w.Merged, "tile"), words.Count(w.Squares, "square"), w.Error, w.Worst)}
}

// Encode writes a map's .tnt, with each tile once and no tile or feature that is unused.
// It makes the minimap unless the picture is still that of the one that was read.
func (l *Library) Encode(m *Map) ([]byte, Written, error) { return l.encode(m, m.Cells()) }

// EncodeWhole is [Library.Encode], but keeps the names of the features that are not placed.
func (l *Library) EncodeWhole(m *Map) ([]byte, Written, error) {
	return l.encode(m, m.cells(slices.Repeat([]int{1}, len(m.Features))))
}

func (l *Library) encode(m *Map, t *tnt.Map) (data []byte, written Written, err error) {
	t.Minimap, t.Overview = m.Minimap, m.Overview
	if m.Kingdoms {
		t.Blocks = m.blocks()
		data, err = tnt.Encode(t)
		return data, written, err
	}
	edited := m
	if m.Style != nil {
		m = l.baked(m, m.SquareBounds())
	}
	t.TileMap, t.Tiles, written, err = l.tiles(m, MaxTiles)
	if err != nil {
		return nil, written, err
	}
	if t.Minimap == nil || !slices.Equal(m.Squares, m.Pictured) {
		const side, margin = 252, 0x64
		t.Minimap, err = l.thumbnail(m, m.Playable(), side, margin)
		if err != nil {
			return nil, written, err
		}
	}
	data, err = tnt.Encode(t)
	if err != nil {
		return nil, written, err
	}
	data, err = edited.appendRecipe(data)
	return data, written, err
}

// Outline writes a .tnt with one blank tile for its picture, which is all that a check of the ground needs.
func (m *Map) Outline() ([]byte, error) {
	t := m.Cells()
	t.Minimap = m.Minimap
	if m.Kingdoms {
		t.Blocks = m.blocks()
		return tnt.Encode(t)
	}
	t.TileMap, t.Tiles = make([]uint16, len(m.Squares)), make([]byte, tileBytes)
	t.Minimap = image.NewPaletted(image.Rect(0, 0, 252, 252), nil)
	return tnt.Encode(t)
}

func (m *Map) blocks() []tnt.Block {
	blocks := make([]tnt.Block, len(m.Squares))
	for i, n := range m.Squares {
		blocks[i] = m.Blocks[n]
	}
	return blocks
}

// tiles numbers the tiles that are in use, in the order of their first squares.
func (l *Library) tiles(m *Map, most int) (tileMap []uint16, pixels []byte, written Written, err error) {
	uses := make([]int, len(m.Tiles))
	for _, n := range m.Squares {
		if uses[n] == 0 {
			written.Tiles++
		}
		uses[n]++
	}
	var standIn []uint32
	if written.Tiles > most {
		if l.Colors(m) == nil {
			return nil, nil, written, fmt.Errorf("the map has %s and a file holds %d; merging similar ones needs the game's palette", words.Count(written.Tiles, "tile"), most)
		}
		standIn, written = l.Painter(m).merge(m, uses, most)
	}
	tileMap, pixels = make([]uint16, len(m.Squares)), make([]byte, 0, written.Tiles*tileBytes)
	numbers := make([]uint32, len(m.Tiles)) // each 1 more than it is, or 0
	for i, n := range m.Squares {
		if standIn != nil {
			n = standIn[n]
		}
		if numbers[n] == 0 {
			pixels = append(pixels, m.Tiles[n][:]...)
			numbers[n] = uint32(len(pixels) / tileBytes)
		}
		tileMap[i] = uint16(numbers[n] - 1)
	}
	return tileMap, pixels, written, nil
}

// thumbnail shrinks the map's north-west part of so many pixels into the same corner of a square.
func (l *Library) thumbnail(m *Map, part image.Point, side int, margin uint8) (*image.Paletted, error) {
	longest := max(part.X, part.Y)
	shown := image.Rect(0, 0, max(1, part.X*side/longest), max(1, part.Y*side/longest))
	img := &image.Paletted{Pix: slices.Repeat([]uint8{margin}, side*side), Stride: side, Rect: image.Rect(0, 0, side, side)}
	colors := l.Colors(m)
	if colors == nil {
		// Indices cannot be averaged, so each pixel is a sample.
		for p := range ground.Cells(shown) {
			at := image.Pt(p.X*part.X/shown.Dx(), p.Y*part.Y/shown.Dy())
			if at.In(pixelsOf(m.SquareBounds())) {
				img.SetColorIndex(p.X, p.Y, m.indexAt(at))
			}
		}
		return img, nil
	}
	large, small := l.Painter(m).Fit(m, m.SquareBounds(), 4*side), image.NewRGBA(shown)
	covered := image.Rectangle{Max: part.Mul(large.Rect.Dx()).Div(m.SquareBounds().Dx() * tnt.TileSize)}
	draw.BiLinear.Scale(small, shown, large, covered, draw.Src, nil)
	indices, err := (&convert.Converter{Renderer: l.Renderer}).Indices(small, colors)
	if err != nil {
		return nil, err
	}
	for y := range shown.Dy() {
		copy(img.Pix[y*side:], indices.Pix[y*indices.Stride:][:shown.Dx()])
	}
	return img, nil
}
