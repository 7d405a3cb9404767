package tnt

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/hapi/hapi/internal/codec/asset"
)

// Reader reads the parts of a file that are asked for. It is safe for concurrent use if its source is.
type Reader struct {
	Header
	TileCount int

	data     *asset.Data
	cellSize int
	at       offsets
}

// offsets says where each part lies. A picture that is absent has 0.
type offsets struct {
	cells, features, minimap uint32
	// TA only.
	tileMap, tiles uint32
	// Kingdoms only.
	heights, keys, columns, rows, overview uint32
}

// NewReader reads the header and the features' names.
func NewReader(r io.ReaderAt, size int64) (*Reader, error) { return newReader(asset.OnDemand(r, size)) }

func newReader(d *asset.Data) (*Reader, error) {
	const shortHeader, longHeader = 13, 16
	head, err := d.Range("the TNT header", 0, max(shortHeader, min(longHeader, d.Size/4)), 4)
	if err != nil {
		return nil, err
	}
	var h [longHeader]uint32
	for i := range len(head) / 4 {
		h[i] = le.Uint32(head[4*i:])
	}
	r := &Reader{Header: Header{Version: int(h[0]), Width: int(h[1]), Height: int(h[2])}, data: d}
	r.cellSize, err = r.Header.cellSize()
	if err != nil {
		return nil, err
	}
	featureCount := h[7]
	if r.Version == VersionKingdoms {
		r.SeaLevel = int(h[3])
		r.at = offsets{heights: h[4], cells: h[5], features: h[6], keys: h[8], columns: h[9], rows: h[10], minimap: h[11], overview: h[12]}
	} else {
		r.TileCount, r.SeaLevel = int(h[6]), int(h[9])
		r.at = offsets{tileMap: h[3], cells: h[4], tiles: h[5], features: h[8]}
		if word := minimapWord(r.Version); h[word+1]&1 != 0 {
			r.at.minimap = h[word]
		}
	}
	grid := fmt.Sprintf("the grid of %d x %d cells", r.Width, r.Height)
	if err := d.Check(grid, r.at.cells, int64(r.Width)*int64(r.Height), int64(r.cellSize)); err != nil {
		return nil, err
	}
	records, err := d.Range("the feature table", r.at.features, int64(featureCount), featureRecordSize)
	if err != nil {
		return nil, err
	}
	for record := range slices.Chunk(records, featureRecordSize) {
		r.Features = append(r.Features, asset.Name(record[4:]))
	}
	return r, nil
}

// minimapWord returns which word of TA's header points at the minimap. The next says whether there is one.
func minimapWord(version int) int {
	if version == VersionEarly {
		return 14
	}
	return 10
}

func (r *Reader) cellRecords() ([]byte, error) {
	return r.data.Range("the cells", r.at.cells, int64(r.Width)*int64(r.Height), int64(r.cellSize))
}

// Cells returns [Map.Cells].
func (r *Reader) Cells() ([]Cell, error) {
	b, err := r.cellRecords()
	if err != nil {
		return nil, err
	}
	cells := make([]Cell, len(b)/r.cellSize)
	switch r.Version {
	case VersionKingdoms:
		heights, err := r.data.Range("the heights", r.at.heights, int64(len(cells)), 1)
		if err != nil {
			return nil, err
		}
		for i := range cells {
			cells[i] = Cell{Height: heights[i], Feature: le.Uint16(b[2*i:])}
		}
	case VersionEarly:
		for i := range cells {
			cells[i] = Cell{Height: b[8*i], Feature: uint16(b[8*i+2])}
			if cells[i].Feature >= earlyMarker {
				cells[i].Feature |= 0xff00
			}
		}
	default:
		for i := range cells {
			cells[i] = Cell{Height: b[4*i], Feature: le.Uint16(b[4*i+1:])}
		}
	}
	if err := checkPlaced(cells, len(r.Features)); err != nil {
		return nil, err
	}
	return cells, nil
}

// checkPlaced refuses more features than the largest map that the game reaches has cells.
// Each takes four bytes in the file, and over a hundred in whatever lays the map out.
func checkPlaced(cells []Cell, names int) error {
	const most = 2048 * 2048
	if len(cells) <= most {
		return nil
	}
	placed := 0
	for _, c := range cells {
		if int(c.Feature) < names {
			placed++
		}
	}
	if placed > most {
		return fmt.Errorf("%d placed features are more than the limit of %d", placed, most)
	}
	return nil
}

func (r *Reader) reserved() ([]byte, error) {
	b, err := r.cellRecords()
	if err != nil {
		return nil, err
	}
	var reserved []byte
	for record := range slices.Chunk(b, r.cellSize) {
		if r.Version == VersionEarly {
			reserved = append(reserved, record[1])
		}
		reserved = append(reserved, record[3:]...)
	}
	if slices.Max(reserved) == 0 {
		return nil, nil
	}
	return reserved, nil
}

var errNoTiles = errors.New("a Kingdoms map holds no terrain picture; it has a minimap and a heightmap")

// TileMap returns [Map.TileMap], having checked that the file holds each tile that it names.
func (r *Reader) TileMap() ([]uint16, error) {
	if r.Version == VersionKingdoms {
		return nil, errNoTiles
	}
	b, err := r.data.Range("the tile map", r.at.tileMap, r.squares(), 2)
	if err != nil {
		return nil, err
	}
	if err := r.data.Check("the tiles", r.at.tiles, int64(r.TileCount), asset.TileBytes); err != nil {
		return nil, err
	}
	numbers := asset.Shorts(b)
	if err := asset.CheckTileMap(numbers, r.TileCount); err != nil {
		return nil, err
	}
	return numbers, nil
}

// Tiles returns [Map.Tiles].
func (r *Reader) Tiles() ([]byte, error) {
	if r.Version == VersionKingdoms {
		return nil, errNoTiles
	}
	return r.data.Copy("the tiles", r.at.tiles, int64(r.TileCount), asset.TileBytes)
}

func (r *Reader) blocks() ([]Block, error) {
	keys, err := r.data.Range("the terrain's keys", r.at.keys, r.squares(), 4)
	if err != nil {
		return nil, err
	}
	columns, err := r.data.Range("the terrain's columns", r.at.columns, r.squares(), 1)
	if err != nil {
		return nil, err
	}
	rows, err := r.data.Range("the terrain's rows", r.at.rows, r.squares(), 1)
	if err != nil {
		return nil, err
	}
	blocks := make([]Block, len(rows))
	for i := range blocks {
		blocks[i] = Block{Key: le.Uint32(keys[4*i:]), Column: columns[i], Row: rows[i]}
	}
	return blocks, nil
}

// Minimap returns [Map.Minimap], which is nil if the map has none.
func (r *Reader) Minimap() (*image.Paletted, error) { return r.picture("the minimap", r.at.minimap) }

func (r *Reader) picture(what string, at uint32) (*image.Paletted, error) {
	if at == 0 {
		return nil, nil
	}
	head, err := r.data.Range(what, at, 2, 4)
	if err != nil {
		return nil, err
	}
	width, height := int64(le.Uint32(head)), int64(le.Uint32(head[4:]))
	if err := asset.CheckSize(width, height, asset.MaxPixels); err != nil {
		return nil, err
	}
	if width*height == 0 {
		return nil, nil
	}
	pixels, err := r.data.Copy(what+"'s pixels", at+8, height, width)
	if err != nil {
		return nil, err
	}
	return &image.Paletted{Pix: pixels, Stride: int(width), Rect: image.Rect(0, 0, int(width), int(height))}, nil
}

// Decode reads a whole file.
func Decode(data []byte) (*Map, error) {
	r, err := newReader(asset.InMemory(data))
	if err != nil {
		return nil, err
	}
	m := &Map{Header: r.Header}
	m.Cells, err = r.Cells()
	if err != nil {
		return nil, err
	}
	m.Minimap, err = r.Minimap()
	if err != nil {
		return nil, err
	}
	if r.Version == VersionKingdoms {
		err = r.decodeKingdoms(m)
	} else {
		err = r.decodeTA(m)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (r *Reader) decodeKingdoms(m *Map) (err error) {
	m.Blocks, err = r.blocks()
	if err != nil {
		return err
	}
	m.Overview, err = r.picture("the overview", r.at.overview)
	return err
}

func (r *Reader) decodeTA(m *Map) (err error) {
	m.TileMap, err = r.TileMap()
	if err != nil {
		return err
	}
	m.Tiles, err = r.Tiles()
	if err != nil {
		return err
	}
	m.Reserved, err = r.reserved()
	return err
}
