package pcx_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/pcx"
	"github.com/hapi/hapi/internal/testkit"
)

var codec = testkit.Codec[pcx.Picture]{Decode: pcx.Decode, Encode: pcx.Encode}

// header is that of a picture of 3 x 2 at 1, 1.
func header(planes, lineSize byte) []byte {
	return slices.Concat([]byte{10, 5, 1, 8, 1, 0, 1, 0, 3, 0, 2, 0, 72, 0, 96, 0, 0xee}, make([]byte, 48), []byte{planes, lineSize, 0, 0xdd}, make([]byte, 59))
}

var (
	colors  = append([]byte{12}, bytes.Repeat([]byte{1, 2, 3}, 256)...)
	indexed = slices.Concat(header(1, 3), []byte{0xc2, 1, 0xc1, 200, 4, 5, 6}, colors)
	planar  = slices.Concat(header(3, 4), bytes.Repeat([]byte{0xc4, 10, 0xc4, 20, 0xc4, 30}, 2))
)

func TestLayout(t *testing.T) {
	t.Parallel()
	want := &pcx.Picture{
		Header:  pcx.Header{Width: 3, Height: 2, Version: 5, Planes: 1, LineSize: 3, Origin: image.Pt(1, 1), DPI: [2]uint16{72, 96}, Reserved: [109]byte{0: 0xee, 49: 0xdd}},
		Pix:     []byte{1, 1, 200, 4, 5, 6},
		Palette: (*pal.Palette)(slices.Repeat([]color.NRGBA{{1, 2, 3, 255}}, 256)),
	}
	codec.Pin(t, indexed, want)
}

func TestThreePaddedPlanes(t *testing.T) {
	t.Parallel()
	if got := testkit.Must(pcx.Decode(planar)).Image().At(2, 1); got != (color.NRGBA{10, 20, 30, 255}) {
		t.Errorf("got %v", got)
	}
	if !testkit.Must(codec.RoundTrip(t, "planar", planar)) {
		t.Error("the bytes differ")
	}
}

func TestRunIsClippedAtTheRowsEnd(t *testing.T) {
	t.Parallel()
	p := testkit.Must(pcx.Decode(slices.Concat(header(1, 3), []byte{0xc5, 1, 0xc3, 2}, colors)))
	if !bytes.Equal(p.Pix, []byte{1, 1, 1, 2, 2, 2}) {
		t.Errorf("got %v", p.Pix)
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	for want, data := range map[string][]byte{
		"16 million pixels": testkit.Patched(indexed, 8, 0xfffefffe),
		"too short":         testkit.Patched(indexed, 8, 0x10001000),
		"it is a BMP":       []byte("BM4("),
		"it is a PNG":       []byte("\x89PNG\r\n"),
		"4 bits":            testkit.Patched(indexed, 0, 0x0401050a),
	} {
		_, err := pcx.Decode(data)
		testkit.WantError(t, err, want)
	}
	_, err := pcx.Encode(&pcx.Picture{Header: pcx.Header{Width: 2, Height: 2}, Pix: []byte{1}, Palette: new(pal.Palette)})
	testkit.WantError(t, err, "calls for 4")
}

func FuzzPCX(f *testing.F) { codec.Fuzz(f, indexed, planar) }

func TestCheckAgreesWithDecodeOnEachCut(t *testing.T) {
	t.Parallel()
	for _, whole := range [][]byte{indexed, planar} {
		for size := range len(whole) + 1 {
			p, want := pcx.Decode(whole[:size])
			h, got := pcx.Check(whole[:size])
			if fmt.Sprint(got) != fmt.Sprint(want) || got == nil && h != p.Header {
				t.Fatalf("at %d bytes Check gives %+v, %v, and Decode %v", size, h, got, want)
			}
		}
	}
}

// Check counts whole words of pixels, so it must find the same row ends as Decode, whichever bytes look like runs.
func TestCheckNeedsExactlyTheDataThatDecodeDoes(t *testing.T) {
	t.Parallel()
	for seed := range byte(100) {
		body := testkit.Noise(seed, 400)
		for i, b := range testkit.Noise(seed+100, len(body)) {
			if b&1 == 0 {
				body[i] |= 0xc0
			}
			if seed%2 == 0 {
				body[i] &= 0xc3
			}
		}
		for size := range len(body) {
			data := slices.Concat(header(1, 255), body[:size], colors)
			_, want := pcx.Decode(data)
			if _, got := pcx.Check(data); (got == nil) != (want == nil) {
				t.Fatalf("seed %d, %d bytes: Check gives %v, and Decode %v", seed, size, got, want)
			}
		}
	}
}
