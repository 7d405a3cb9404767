// Package sct reads and writes sections: the pieces of ground from which editors put TA's maps together.
package sct

import (
	"encoding/binary"
	"fmt"

	"github.com/hapi/hapi/internal/codec/asset"
)

// PreviewSize is the side of a section's preview in pixels.
const PreviewSize = 128

const (
	headerSize   = 28
	previewBytes = PreviewSize * PreviewSize
	cellsPerTile = 4
	longestSide  = 1 << 14
)

// Section is a whole file.
type Section struct {
	// Version is 2 or 3.
	Version int
	// Width and Height count tiles of 32 pixels.
	Width, Height int
	// TileMap numbers the tile of each square, by rows.
	TileMap []uint16
	// Tiles holds 32 x 32 palette indices for each tile.
	Tiles []byte
	// Heights has one for each cell of 16 pixels, by rows.
	Heights []uint8
	// Reserved holds the bytes that follow each height: 7 in version 2, and 3
	// in version 3. If it is nil, zeros are written.
	Reserved []byte
	// Preview is a square of palette indices, by rows.
	Preview []byte
}

// cellSize checks the version and the size, and returns the length of a cell's record.
func (s *Section) cellSize() (int, error) {
	switch {
	case s.Version != 2 && s.Version != 3:
		return 0, fmt.Errorf("unknown SCT version %d", s.Version)
	case min(s.Width, s.Height) < 1 || max(s.Width, s.Height) > longestSide:
		return 0, fmt.Errorf("a section of %d x %d tiles is impossible", s.Width, s.Height)
	case s.Version == 2:
		return 8, nil
	}
	return 4, nil
}

// Decode reads a section. Every number of its TileMap names a tile.
func Decode(data []byte) (*Section, error) {
	d := asset.InMemory(data)
	head, err := d.Range("the SCT header", 0, 1, headerSize)
	if err != nil {
		return nil, err
	}
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(head[4*i:]) }
	previewAt, tileCount, tilesAt, mapAt := word(1), word(2), word(3), word(6)
	s := &Section{Version: int(word(0)), Width: int(word(4)), Height: int(word(5))}
	cellSize, err := s.cellSize()
	if err != nil {
		return nil, err
	}
	squares := int64(s.Width * s.Height)
	numbers, err := d.Range("the tile map", mapAt, squares, 2)
	if err != nil {
		return nil, err
	}
	cells, err := d.Range("the heights", mapAt+uint32(len(numbers)), cellsPerTile*squares, int64(cellSize))
	if err != nil {
		return nil, err
	}
	s.Tiles, err = d.Copy("the tiles", tilesAt, int64(tileCount), asset.TileBytes)
	if err != nil {
		return nil, err
	}
	s.Preview, err = d.Copy("the preview", previewAt, 1, previewBytes)
	if err != nil {
		return nil, err
	}
	s.TileMap = asset.Shorts(numbers)
	if err := asset.CheckTileMap(s.TileMap, int(tileCount)); err != nil {
		return nil, err
	}
	for ; len(cells) > 0; cells = cells[cellSize:] {
		s.Heights = append(s.Heights, cells[0])
		s.Reserved = append(s.Reserved, cells[1:cellSize]...)
	}
	return s, nil
}

// Encode writes a section.
func Encode(s *Section) ([]byte, error) {
	cellSize, err := s.cellSize()
	if err != nil {
		return nil, err
	}
	if err := asset.CheckTiles(s.TileMap, s.Tiles, s.Width*s.Height); err != nil {
		return nil, err
	}
	if err := asset.CheckCount("heights", len(s.Heights), cellsPerTile*len(s.TileMap)); err != nil {
		return nil, err
	}
	if err := asset.CheckCount("pixels in the preview", len(s.Preview), previewBytes); err != nil {
		return nil, err
	}
	reserved, each := s.Reserved, cellSize-1
	if reserved == nil {
		reserved = make([]byte, each*len(s.Heights))
	}
	if err := asset.CheckCount("reserved bytes", len(reserved), each*len(s.Heights)); err != nil {
		return nil, err
	}
	var b asset.Builder
	b.Zeros(headerSize)
	tilesAt := b.Bytes(s.Tiles...)
	mapAt := b.Shorts(s.TileMap...)
	for i, height := range s.Heights {
		b.Bytes(height)
		b.Bytes(reserved[i*each:][:each]...)
	}
	previewAt := b.Bytes(s.Preview...)
	b.Set(0, uint32(s.Version), previewAt, uint32(len(s.Tiles)/asset.TileBytes), tilesAt, uint32(s.Width), uint32(s.Height), mapAt)
	return b.Finish()
}
