// Package tnt reads the terrain files of both games.
package tnt

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"

	"github.com/hapi/hapi/internal/asset"
)

// The versions.
const (
	versionEarly    = 0x1020
	versionTA       = 0x2000
	versionKingdoms = 0x4000
)

// Sizes in pixels.
const (
	CellSize = 16
	TileSize = 32
)

const featureRecordSize = 132

var le = binary.LittleEndian

// Map is a terrain file. Its larger parts are read on demand.
type Map struct {
	Version       int
	Width, Height int // in cells
	SeaLevel      int
	TileCount     int
	Features      []string

	data                                      asset.Data
	tileMap, tiles, cells, heights, minimapAt uint32
}

// Kingdoms reports whether the map is for TA: Kingdoms, whose terrain pictures are kept elsewhere.
func (m *Map) Kingdoms() bool { return m.Version == versionKingdoms }

// Bounds returns the map's size in pixels.
func (m *Map) Bounds() image.Rectangle { return image.Rect(0, 0, m.Width*CellSize, m.Height*CellSize) }

// Parse reads the header and the feature names.
func Parse(d asset.Data) (*Map, error) {
	const shortHeader, longHeader = 13, 16
	head, err := d.Range("the TNT header", 0, max(shortHeader, min(longHeader, d.Size/4)), 4)
	if err != nil {
		return nil, err
	}
	var h [longHeader]uint32
	for i := range len(head) / 4 {
		h[i] = le.Uint32(head[4*i:])
	}
	m := &Map{Version: int(h[0]), Width: int(h[1]), Height: int(h[2]), data: d}
	var table, count uint32
	switch h[0] {
	case versionTA, versionEarly:
		m.tileMap, m.cells, m.tiles, m.TileCount, count, table, m.SeaLevel = h[3], h[4], h[5], int(h[6]), h[7], h[8], int(h[9])
		if m.minimapAt = h[10] * (h[11] & 1); h[0] == versionEarly {
			m.minimapAt = h[14] * (h[15] & 1)
		}
	case versionKingdoms:
		m.SeaLevel, m.heights, m.cells, table, count, m.minimapAt = int(h[3]), h[4], h[5], h[6], h[7], h[11]
	default:
		return nil, fmt.Errorf("unknown TNT version %#x", h[0])
	}
	if h[1] < 2 || h[2] < 2 || h[1] > 1<<16 || h[2] > 1<<16 {
		return nil, fmt.Errorf("a map of %d x %d cells is impossible", h[1], h[2])
	}
	if err := d.Check(fmt.Sprintf("the grid of %d x %d cells", h[1], h[2]), m.cells, int64(h[1])*int64(h[2]), m.cellSize()); err != nil {
		return nil, err
	}
	records, err := d.Range("the feature table", table, int64(count), featureRecordSize)
	for ; len(records) > 0; records = records[featureRecordSize:] {
		m.Features = append(m.Features, asset.Name(records[4:featureRecordSize]))
	}
	return m, err
}

func (m *Map) cellSize() int64 {
	return map[int]int64{versionEarly: 8, versionTA: 4, versionKingdoms: 2}[m.Version]
}

// Values of [Cell.Feature] that are no index.
const (
	None = -1
	Void = -2
)

// Cell is a square of 16 pixels.
type Cell struct {
	Height  uint8
	Feature int32 // an index into Features, None or Void
}

// Cells returns the cells, by rows.
func (m *Map) Cells() ([]Cell, error) {
	count, size := m.Width*m.Height, int(m.cellSize())
	b, err := m.data.Range("the cells", m.cells, int64(count), int64(size))
	var heights []byte
	if err == nil && m.Kingdoms() {
		heights, err = m.data.Range("the heights", m.heights, int64(count), 1)
	}
	if err != nil {
		return nil, err
	}
	cells := make([]Cell, count)
	for i := range cells {
		c, special := b[i*size:], int32(0xfffb)
		switch m.Version {
		case versionKingdoms:
			cells[i], special = Cell{heights[i], int32(le.Uint16(c))}, 0xff00
		case versionEarly:
			cells[i], special = Cell{c[0], int32(c[2])}, 0xfc
		default:
			cells[i] = Cell{c[0], int32(le.Uint16(c[1:]))}
		}
		if f := &cells[i].Feature; *f == 0xfffc && m.Version == versionTA {
			*f = Void
		} else if *f >= special || int(*f) >= len(m.Features) {
			*f = None
		}
	}
	return cells, nil
}

// Terrain is a TA map's picture.
type Terrain struct {
	columns, rows  int
	tileMap, tiles []byte
}

// Terrain reads the tiles.
func (m *Map) Terrain() (t *Terrain, err error) {
	if m.Kingdoms() {
		return nil, errors.New("a Kingdoms map holds no terrain picture; it has a minimap and a heightmap")
	}
	t = &Terrain{columns: m.Width / 2, rows: m.Height / 2}
	if t.tileMap, err = m.data.Range("the tile map", m.tileMap, int64(t.columns)*int64(t.rows), 2); err != nil {
		return nil, err
	}
	if t.tiles, err = m.data.Range("the tiles", m.tiles, int64(m.TileCount), TileSize*TileSize); err != nil {
		return nil, err
	}
	for i := 0; i < len(t.tileMap); i += 2 {
		if n := int(le.Uint16(t.tileMap[i:])); n >= m.TileCount {
			return nil, fmt.Errorf("tile number %d is out of range: there are %d", n, m.TileCount)
		}
	}
	return t, nil
}

// Draw fills dst, which is a band of whole rows of the map.
func (t *Terrain) Draw(dst *image.Paletted) {
	for y := dst.Rect.Min.Y; y < min(dst.Rect.Max.Y, t.rows*TileSize); y++ {
		row, numbers := dst.Pix[dst.PixOffset(0, y):], t.tileMap[2*(y/TileSize)*t.columns:]
		for column := range t.columns {
			tile := int(le.Uint16(numbers[2*column:]))
			*(*[TileSize]byte)(row[column*TileSize:]) = [TileSize]byte(t.tiles[(tile*TileSize+y%TileSize)*TileSize:])
		}
	}
}

// Minimap returns the stored minimap without its padding, and without a palette.
func (m *Map) Minimap() (*image.Paletted, error) {
	if m.minimapAt == 0 {
		return nil, errors.New("the map has no minimap")
	}
	head, err := m.data.Range("the minimap", m.minimapAt, 2, 4)
	if err != nil {
		return nil, err
	}
	width, height := int64(le.Uint32(head)), int64(le.Uint32(head[4:]))
	if err := asset.CheckSize(width, height, asset.MaxPixels); err != nil || width*height == 0 {
		return nil, cmp.Or(err, errors.New("the minimap is empty"))
	}
	pixels, err := m.data.Range("the minimap's pixels", m.minimapAt+8, height, width)
	if err != nil {
		return nil, err
	}
	img := &image.Paletted{Pix: pixels, Stride: int(width), Rect: image.Rect(0, 0, int(width), int(height))}
	if !m.Kingdoms() {
		trimPadding(img)
	}
	return img, nil
}

// trimPadding cuts off the filler that squares a long map's minimap.
func trimPadding(img *image.Paletted) {
	const filler = 0x64
	isFiller := func(from, step, n int) bool {
		for i := range n {
			if img.Pix[from+i*step] != filler {
				return false
			}
		}
		return true
	}
	size := &img.Rect.Max
	for size.X > 1 && isFiller(size.X-1, img.Stride, size.Y) {
		size.X--
	}
	for size.Y > 1 && isFiller((size.Y-1)*img.Stride, 1, size.X) {
		size.Y--
	}
}
