package fnt_test

import (
	"slices"
	"testing"

	"github.com/hapi/hapi/asset/fnt"
	"github.com/hapi/hapi/internal/testkit"
)

var codec = testkit.Codec[fnt.Font]{Decode: fnt.Decode, Encode: fnt.Encode}

// font has one glyph, A, whose nine bits cross from one byte into the next.
var font = slices.Concat([]byte{3, 0, 2, 0}, make([]byte, 2*'A'), []byte{5, 2}, make([]byte, 2*(255-'A')), []byte{7, 3, 0b010_111_10, 0b1_0000000})

func TestLayout(t *testing.T) {
	t.Parallel()
	ink := []bool{false, true, false, true, true, true, true, false, true}
	codec.Pin(t, font, &fnt.Font{Height: 3, Spare: []byte{7}, Reserved: [3]byte{0, 2, 0}, Glyphs: [256]*fnt.Glyph{'A': {Width: 3, Ink: ink}}})
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	_, err := fnt.Decode(font[:len(font)-1])
	testkit.WantError(t, err, "character 65", "out of range")
	huge := fnt.Font{Height: 255}
	for i := range 10 {
		huge.Glyphs[i] = &fnt.Glyph{Width: 255 - uint8(i), Ink: make([]bool, (255-i)*255)}
	}
	_, err = fnt.Encode(&huge)
	testkit.WantError(t, err, "64 KiB")
}

func FuzzFNT(f *testing.F) { codec.Fuzz(f, font) }
