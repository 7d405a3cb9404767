package sct_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/hapi/hapi/asset/sct"
	"github.com/hapi/hapi/internal/testkit"
)

var codec = testkit.Codec[sct.Section]{Decode: sct.Decode, Encode: sct.Encode}

// section returns one of a single square, which shows the second of two tiles.
func section(version uint32, reserved ...byte) ([]byte, *sct.Section) {
	s := &sct.Section{
		Version: int(version), Width: 1, Height: 1, TileMap: []uint16{1}, Tiles: testkit.Noise(1, 2048),
		Heights: []byte{5, 6, 7, 8}, Reserved: bytes.Repeat(reserved, 4), Preview: testkit.Noise(2, 128*128),
	}
	var cells []byte
	for _, height := range s.Heights {
		cells = slices.Concat(cells, []byte{height}, reserved)
	}
	head := testkit.Words(version, uint32(28+2048+2+len(cells)), 2, 28, 1, 1, 28+2048)
	return slices.Concat(head, s.Tiles, []byte{1, 0}, cells, s.Preview), s
}

func TestLayout(t *testing.T) {
	t.Parallel()
	data, value := section(3, 1, 0, 0)
	codec.Pin(t, data, value)
	data, value = section(2, 1, 2, 3, 4, 5, 6, 7)
	codec.Pin(t, data, value)
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	data, value := section(3, 1, 0, 0)
	for want, damaged := range map[string][]byte{
		"version 4":     testkit.Patched(data, 0, 4),
		"tile number 1": testkit.Patched(data, 8, 1),
		"impossible":    testkit.Patched(data, 16, 1<<31),
		"out of range":  testkit.Patched(data, 16, 9000),
	} {
		_, err := sct.Decode(damaged)
		testkit.WantError(t, err, want)
	}
	value.Heights = value.Heights[1:]
	_, err := sct.Encode(value)
	testkit.WantError(t, err, "3 heights")
}

func FuzzSCT(f *testing.F) {
	data, _ := section(3, 1, 0, 0)
	codec.Fuzz(f, data)
}
