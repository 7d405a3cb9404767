package tnt_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
	"testing"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/testkit"
)

var (
	codec   = testkit.Codec[tnt.Map]{Decode: tnt.Decode, Encode: tnt.Encode}
	words   = testkit.Words
	tile    = testkit.Noise(1, 1024)
	feature = slices.Concat(words(0), []byte("Tree"), make([]byte, 124))
	minimap = append(words(2, 1), 7, 8)
	picture = &image.Paletted{Pix: []byte{7, 8}, Stride: 2, Rect: image.Rect(0, 0, 2, 1)}

	// Each is a map of 2 x 2 cells.
	ta = slices.Concat(words(0x2000, 2, 2, 64, 80, 96, 1, 1, 1120, 9, 1252, 1, 0, 0, 0, 0), make([]byte, 16),
		[]byte{1, 0, 0, 0, 2, 0xfe, 0xff, 0, 3, 0xfc, 0xff, 0, 4, 0xff, 0xff, 0}, tile, feature, minimap)
	early = slices.Concat(words(0x1020, 2, 2, 64, 80, 112, 1, 1, 1136, 9, 0, 0, 0, 0, 1268, 1), make([]byte, 16),
		words(0x000501, 6, 0xfe0002, 0, 0xfc0003, 0, 0xff0004, 0), tile, feature, minimap)
	kingdoms = slices.Concat(words(0x4000, 2, 2, 9, 52, 56, 64, 1, 196, 200, 201, 202, 212), []byte{1, 2, 3, 4},
		words(0xfffe0000, 0xfffffffc), feature, words(0xabcdef01), []byte{5, 6}, minimap, minimap)
)

func small(version int) *tnt.Map {
	return &tnt.Map{
		Header:  tnt.Header{Version: version, Width: 2, Height: 2, SeaLevel: 9, Features: []string{"Tree"}},
		Cells:   []tnt.Cell{{1, 0}, {2, tnt.Covered}, {3, tnt.Void}, {4, tnt.None}},
		TileMap: []uint16{0}, Tiles: tile, Minimap: picture,
	}
}

func TestLayouts(t *testing.T) {
	t.Parallel()
	codec.Pin(t, ta, small(tnt.VersionTA))

	m := small(tnt.VersionEarly)
	m.Reserved = append([]byte{5, 0, 6}, make([]byte, 21)...)
	codec.Pin(t, early, m)

	m = small(tnt.VersionKingdoms)
	m.TileMap, m.Tiles, m.Blocks, m.Overview = nil, nil, []tnt.Block{{Key: 0xabcdef01, Column: 5, Row: 6}}, picture
	codec.Pin(t, kingdoms, m)
}

type countingReader struct {
	*bytes.Reader
	read int
}

func (c *countingReader) ReadAt(p []byte, at int64) (int, error) {
	c.read += len(p)
	return c.Reader.ReadAt(p, at)
}

func TestReaderLeavesTheGroundUnread(t *testing.T) {
	t.Parallel()
	src := &countingReader{Reader: bytes.NewReader(ta)}
	r := testkit.Must(tnt.NewReader(src, src.Size()))
	if !slices.Equal(r.Features, []string{"Tree"}) || src.read != 64+132 {
		t.Errorf("got %q from %d bytes", r.Features, src.read)
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	for want, data := range map[string][]byte{
		"out of range":  testkit.Patched(ta, 4, 60000),
		"impossible":    testkit.Patched(ta, 8, 1<<31),
		"tile number 9": testkit.Patched(ta, 64, 9),
		"version":       testkit.Patched(ta, 0, 7),
	} {
		_, err := tnt.Decode(data)
		testkit.WantError(t, err, want)
	}
	m := small(tnt.VersionEarly)
	m.Cells[0].Feature = 300
	_, err := tnt.Encode(m)
	testkit.WantError(t, err, "300 does not fit")
}

func TestPlacedFeaturesAreLimited(t *testing.T) {
	t.Parallel()
	m := small(tnt.VersionTA)
	m.Width, m.Height = 2048, 2050
	m.Cells, m.TileMap = make([]tnt.Cell, 2048*2050), make([]uint16, 1024*1025)
	_, err := tnt.Encode(m)
	testkit.WantError(t, err, "limit of 4194304")

	for i := range 2 * m.Width {
		m.Cells[i].Feature = tnt.None
	}
	data := testkit.Must(tnt.Encode(m))
	testkit.Must(tnt.Decode(data))
	firstCell := binary.LittleEndian.Uint32(data[16:])
	clear(data[firstCell:][:4])
	_, err = tnt.Decode(data)
	testkit.WantError(t, err, "4194305 placed features")
}

func FuzzTNT(f *testing.F) { codec.Fuzz(f, ta, early, kingdoms) }
