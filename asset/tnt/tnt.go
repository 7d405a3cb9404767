// Package tnt reads and writes the terrain files of both games.
package tnt

import (
	"encoding/binary"
	"fmt"
	"image"

	"github.com/hapi/hapi/internal/codec/asset"
)

// The versions. TA also reads an early one, which none of its own maps has.
const (
	VersionEarly    = 0x1020
	VersionTA       = 0x2000
	VersionKingdoms = 0x4000
)

// Sizes in pixels.
const (
	CellSize = 16
	TileSize = asset.TileSize
)

const (
	featureRecordSize = 132
	longestSide       = 1 << 16
)

var le = binary.LittleEndian

// Header is what is known of a map without reading its ground.
type Header struct {
	Version int
	// Width and Height count cells.
	Width, Height int
	SeaLevel      int
	// Features names what the cells may hold. TA needs each, placed or not.
	Features []string
}

// Bounds returns the map's size in pixels.
func (h *Header) Bounds() image.Rectangle {
	return image.Rect(0, 0, h.Width*CellSize, h.Height*CellSize)
}

// Map is a whole file.
type Map struct {
	Header
	// Cells are by rows.
	Cells []Cell
	// Reserved holds the other bytes of each of TA's cells: 1, or 6 in the early
	// version. It is nil if all are zero, as they are in every known map.
	Reserved []byte

	// TileMap numbers the tile of each square of four cells, by rows. Only TA has it.
	TileMap []uint16
	// Tiles holds 32 x 32 palette indices for each tile.
	Tiles []byte
	// Blocks takes the place of TileMap and Tiles in Kingdoms.
	Blocks []Block

	// Minimap is as stored, with any margin, or nil. Overview is a larger picture
	// that only Kingdoms has. Neither has a palette.
	Minimap, Overview *image.Paletted
}

// Cell is a square of 16 pixels.
type Cell struct {
	// Height is that of the north-west corner.
	Height uint8
	// Feature is an index into [Header.Features], or a marker. The markers of the
	// early version are bytes from 0xFC up, and are given here with 0xFF00 added.
	Feature uint16
}

// The markers of [Cell.Feature].
const (
	None = 0xffff
	// Covered marks the rest of a large feature's footprint. TA works that out for itself.
	Covered = 0xfffe
	// Void is ground that nothing can cross.
	Void = 0xfffc
	// Road is in Kingdoms only.
	Road = 0xfffb
)

// earlyMarker is the lowest marker of the early version.
const earlyMarker = 0xfc

// Block is a square of 32 pixels of a picture that Kingdoms keeps in its terrain folder.
type Block struct {
	// Key is the picture's name, written as eight hexadecimal digits.
	Key uint32
	// Column and Row count squares within it.
	Column, Row uint8
}

// cellSize checks the version and the size, and returns the length of a cell's record.
func (h *Header) cellSize() (int, error) {
	size, known := map[int]int{VersionEarly: 8, VersionTA: 4, VersionKingdoms: 2}[h.Version]
	if !known {
		return 0, fmt.Errorf("unknown TNT version %#x", uint32(h.Version))
	}
	if min(h.Width, h.Height) < 2 || max(h.Width, h.Height) > longestSide {
		return 0, fmt.Errorf("a map of %d x %d cells is impossible", uint32(h.Width), uint32(h.Height))
	}
	return size, nil
}

// squares counts the places for a tile or a block.
func (h *Header) squares() int64 { return int64(h.Width/2) * int64(h.Height/2) }
