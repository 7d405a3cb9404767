package tnt

import (
	"errors"
	"fmt"
	"image"

	"github.com/hapi/hapi/internal/codec/asset"
)

// Encode writes a map, in the layout of Cavedog's own.
func Encode(m *Map) ([]byte, error) {
	cellSize, err := m.cellSize()
	if err != nil {
		return nil, err
	}
	if int64(len(m.Cells)) != int64(m.Width)*int64(m.Height) {
		return nil, fmt.Errorf("there are %d cells in a map of %d x %d", len(m.Cells), m.Width, m.Height)
	}
	if err := checkPlaced(m.Cells, len(m.Features)); err != nil {
		return nil, err
	}
	var out asset.Builder
	if m.Version == VersionKingdoms {
		err = encodeKingdoms(&out, m)
	} else {
		err = encodeTA(&out, m, cellSize)
	}
	if err != nil {
		return nil, err
	}
	return out.Finish()
}

func encodeTA(out *asset.Builder, m *Map, cellSize int) error {
	const headerSize, alignment = 64, 16
	if len(m.Blocks) > 0 || m.Overview != nil {
		return errors.New("only a Kingdoms map has blocks and an overview")
	}
	if err := asset.CheckTiles(m.TileMap, m.Tiles, int(m.squares())); err != nil {
		return err
	}
	const forTheRest = 1 << 17 // the header, a usual minimap, and padding
	out.Grow(2*len(m.TileMap) + cellSize*len(m.Cells) + len(m.Tiles) + featureRecordSize*len(m.Features) + forTheRest)
	out.Zeros(headerSize)
	tileMap := out.Shorts(m.TileMap...)
	out.Zeros(int(-out.Len() % alignment))
	cells := out.Len()
	if err := encodeCells(out, m, cellSize); err != nil {
		return err
	}
	tiles := out.Bytes(m.Tiles...)
	features := out.Len()
	if err := encodeFeatures(out, m.Features); err != nil {
		return err
	}
	out.Set(0, uint32(m.Version), uint32(m.Width), uint32(m.Height), tileMap, cells,
		tiles, uint32(len(m.Tiles)/asset.TileBytes), uint32(len(m.Features)), features, uint32(m.SeaLevel))
	if minimap := encodePicture(out, m.Minimap); minimap != 0 {
		out.Set(4*uint32(minimapWord(m.Version)), minimap, 1)
	}
	return nil
}

func encodeCells(out *asset.Builder, m *Map, cellSize int) error {
	each := 1
	if m.Version == VersionEarly {
		each = cellSize - 2
	}
	reserved := m.Reserved
	if reserved == nil {
		reserved = make([]byte, each*len(m.Cells))
	}
	if err := asset.CheckCount("reserved bytes", len(reserved), each*len(m.Cells)); err != nil {
		return err
	}
	for i, c := range m.Cells {
		other := reserved[i*each:][:each]
		switch {
		case m.Version == VersionTA:
			out.Bytes(c.Height, byte(c.Feature), byte(c.Feature>>8), other[0])
		case c.Feature >= earlyMarker && c.Feature < 0xff00|earlyMarker:
			return fmt.Errorf("feature number %d does not fit in the early version", c.Feature)
		default:
			out.Bytes(c.Height, other[0], byte(c.Feature))
			out.Bytes(other[1:]...)
		}
	}
	return nil
}

func encodeKingdoms(out *asset.Builder, m *Map) error {
	const headerSize = 52
	if len(m.TileMap) > 0 || len(m.Tiles) > 0 || len(m.Reserved) > 0 {
		return errors.New("a Kingdoms map has no tiles and no reserved bytes")
	}
	if err := asset.CheckCount("blocks", len(m.Blocks), int(m.squares())); err != nil {
		return err
	}
	out.Zeros(headerSize)
	heights := out.Len()
	for _, c := range m.Cells {
		out.Bytes(c.Height)
	}
	cells := out.Len()
	for _, c := range m.Cells {
		out.Shorts(c.Feature)
	}
	features := out.Len()
	if err := encodeFeatures(out, m.Features); err != nil {
		return err
	}
	keys := out.Len()
	for _, b := range m.Blocks {
		out.Words(b.Key)
	}
	columns := out.Len()
	for _, b := range m.Blocks {
		out.Bytes(b.Column)
	}
	rows := out.Len()
	for _, b := range m.Blocks {
		out.Bytes(b.Row)
	}
	minimap := encodePicture(out, m.Minimap)
	overview := encodePicture(out, m.Overview)
	out.Set(0, VersionKingdoms, uint32(m.Width), uint32(m.Height), uint32(m.SeaLevel), heights, cells,
		features, uint32(len(m.Features)), keys, columns, rows, minimap, overview)
	return nil
}

func encodeFeatures(out *asset.Builder, features []string) error {
	for i, name := range features {
		out.Words(uint32(i))
		if err := out.PaddedName(name, featureRecordSize-4); err != nil {
			return err
		}
	}
	return nil
}

// encodePicture returns the picture's offset, or 0 if there is none.
func encodePicture(out *asset.Builder, img *image.Paletted) uint32 {
	if img == nil || img.Rect.Empty() {
		return 0
	}
	at := out.Words(uint32(img.Rect.Dx()), uint32(img.Rect.Dy()))
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		out.Bytes(img.Pix[img.PixOffset(img.Rect.Min.X, y):][:img.Rect.Dx()]...)
	}
	return at
}
