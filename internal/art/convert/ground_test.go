package convert_test

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"runtime"
	"testing"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/testkit"
)

// pngHeader returns the start of a PNG, which has no pixels.
func pngHeader(width, height uint32, depth, colorType, interlace byte) []byte {
	chunk := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), width), height)
	chunk = append(chunk, depth, colorType, 0, 0, interlace)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
	return append([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x0d"), chunk...)
}

// jpegHeader returns the start of a JFIF file of 16,384 pixels a side, in three colours.
func jpegHeader(frame string) []byte {
	return []byte("\xff\xd8\xff\xe0\x00\x07JFIF\x00\xff" + frame + "\x00\x11\x08\x40\x00\x40\x00\x03\x01\x11\x00\x02\x11\x00\x03\x11\x00")
}

func TestGroundIsLimitedByWhatDecodingTakes(t *testing.T) {
	t.Parallel()
	const side, grey, rgb = 16384, 0, 2
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"colour":            {pngHeader(side, side, 8, rgb, 0), ""},
		"deep grey":         {pngHeader(side, side, 16, grey, 1), ""},
		"baseline":          {jpegHeader("\xc0"), ""},
		"too many":          {pngHeader(side+1, side, 8, grey, 0), "limit of 268 million pixels"},
		"too long":          {pngHeader(1, 65537, 8, grey, 0), "limit of 65536 pixels a side"},
		"deep colour":       {pngHeader(side, side, 16, rgb, 0), "limit of 134 million pixels for its kind"},
		"interlaced colour": {pngHeader(side, side, 8, rgb, 1), "limit of 134 million pixels for its kind"},
		"progressive":       {jpegHeader("\xc2"), "limit of 44 million pixels for its kind"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			size, err := convert.GroundSize(c.data)
			if c.want != "" {
				testkit.WantError(t, err, c.want)
			} else if err != nil || size != image.Pt(side, side) {
				t.Errorf("got %v, %v", size, err)
			}
		})
	}
}

//nolint:paralleltest // it counts the bytes that the whole program allocates
func TestTallHeightsAreStretchedInLittleMemory(t *testing.T) {
	tall := image.NewGray(image.Rect(0, 0, 2, 60_000))
	for i := range tall.Pix {
		tall.Pix[i] = uint8(i / 60_000 * 200)
	}
	data, into := pngOf(tall), image.NewGray(image.Rect(0, 0, 128, 16))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	testkit.Must(convert.StretchShades(data, into))
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 16<<20 {
		t.Errorf("it took %d bytes", taken)
	}
	if north, south := into.GrayAt(100, 7).Y, into.GrayAt(100, 8).Y; north != 0 || south != 200 {
		t.Errorf("the halves meet at %d and %d, want 0 and 200", north, south)
	}
}
