package mapedit

import (
	"hash/maphash"
	"image"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game/ground"
)

const tileBytes = tnt.TileSize * tnt.TileSize

// Tile holds the palette indices of a square, by rows. It never changes once a map has it.
type Tile [tileBytes]byte

var tileSeed = maphash.MakeSeed()

// tileNumber returns a tile's index into [Map.Tiles], and adds the tile if it is new.
func (m *Map) tileNumber(tile *Tile) uint32 {
	if m.tileIndex == nil {
		m.tileIndex = make(map[uint64]uint32, len(m.Tiles))
	}
	// Tiles that were stored with a draft are indexed on first need.
	for n := len(m.tileIndex); n < len(m.Tiles); n++ {
		key := maphash.Bytes(tileSeed, m.Tiles[n][:])
		for _, taken := m.tileIndex[key]; taken; _, taken = m.tileIndex[key] {
			key++
		}
		m.tileIndex[key] = uint32(n)
	}
	for key := maphash.Bytes(tileSeed, tile[:]); ; key++ {
		n, taken := m.tileIndex[key]
		if !taken {
			n = uint32(len(m.Tiles))
			m.tileIndex[key] = n
			m.Tiles = append(m.Tiles, tile)
			return n
		}
		if *m.Tiles[n] == *tile {
			return n
		}
	}
}

func (m *Map) tileAt(square image.Point) *Tile { return m.Tiles[m.Squares[m.square(square)]] }

// indexAt returns the palette index of a pixel of the picture.
func (m *Map) indexAt(pixel image.Point) uint8 {
	return m.tileAt(pixel.Div(tnt.TileSize))[pixel.Y%tnt.TileSize*tnt.TileSize+pixel.X%tnt.TileSize]
}

// takeTiles fills the squares from a file's tile map, and keeps pixels.
func (m *Map) takeTiles(tileMap []uint16, pixels []byte) {
	numbers := make([]uint32, len(pixels)/tileBytes) // each 1 more than it is, or 0
	for i, stored := range tileMap {
		if numbers[stored] == 0 {
			numbers[stored] = 1 + m.tileNumber((*Tile)(pixels[int(stored)*tileBytes:]))
		}
		m.Squares[i] = numbers[stored] - 1
	}
}

// Cut gives tiles to the squares of an area, from a picture whose corner lies at the area's.
// Past the picture's edge, its last row and column are repeated.
func (m *Map) Cut(squares image.Rectangle, picture *image.Paletted) {
	size, tile := picture.Rect.Size(), new(Tile)
	for p := range ground.Cells(squares) {
		corner := p.Sub(squares.Min).Mul(tnt.TileSize)
		for y := range tnt.TileSize {
			row := picture.Pix[min(corner.Y+y, size.Y-1)*picture.Stride:][:size.X]
			line := tile[y*tnt.TileSize:][:tnt.TileSize]
			for x := copy(line, row[min(corner.X, size.X):]); x < len(line); x++ {
				line[x] = row[size.X-1]
			}
		}
		n := m.tileNumber(tile)
		m.Squares[m.square(p)] = n
		if m.Tiles[n] == tile {
			tile = new(Tile)
		}
	}
}

// Picture returns the palette indices of an area of squares. It has no palette, and starts at 0, 0.
func (m *Map) Picture(squares image.Rectangle) *image.Paletted {
	img := image.NewPaletted(image.Rectangle{Max: squares.Size().Mul(tnt.TileSize)}, nil)
	for p := range ground.Cells(squares) {
		tile, corner := m.tileAt(p), p.Sub(squares.Min).Mul(tnt.TileSize)
		for y := range tnt.TileSize {
			copy(img.Pix[img.PixOffset(corner.X, corner.Y+y):], tile[y*tnt.TileSize:][:tnt.TileSize])
		}
	}
	return img
}
