package convert_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"slices"
	"testing"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/testkit"
)

// withOrientation puts EXIF into a JPEG or a PNG.
func withOrientation(data []byte, value byte) []byte {
	exif := []byte{'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, value, 0, 0, 0, 0, 0, 0}
	if data[0] == 0xff {
		return slices.Concat(data[:2], []byte{0xff, 0xe1, 0, byte(8 + len(exif))}, []byte("Exif\x00\x00"), exif, data[2:])
	}
	const afterHeader = 33
	chunk := append([]byte("eXIf"), exif...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
	return slices.Concat(data[:afterHeader], []byte{0, 0, 0, byte(len(exif))}, chunk, data[afterHeader:])
}

func TestPicturesAreTurnedUpright(t *testing.T) {
	t.Parallel()
	// Six squares, abc above def, each a lighter grey than the last.
	const side, black, step = 8, 16, 43
	indexed := image.NewPaletted(image.Rect(0, 0, 3*side, 2*side), colors.Colors())
	for i := range indexed.Pix {
		indexed.Pix[i] = byte(black + step*(i/indexed.Stride/side*3+i%indexed.Stride/side))
	}
	var photo bytes.Buffer
	testkit.Check(jpeg.Encode(&photo, indexed, &jpeg.Options{Quality: 100}))
	squares := func(img image.Image) (text string) {
		for y := side / 2; y < img.Bounds().Dy(); y += side {
			for x := side / 2; x < img.Bounds().Dx(); x += side {
				level, _, _, _ := img.At(x, y).RGBA()
				text += string(rune('a' + (level>>8+25)/51))
			}
			text += "/"
		}
		return text
	}
	c := inGame(t)
	for value, want := range []string{"abc/def/", "abc/def/", "cba/fed/", "fed/cba/", "def/abc/", "ad/be/cf/", "da/eb/fc/", "fc/eb/da/", "cf/be/ad/"} {
		for _, plain := range [][]byte{photo.Bytes(), pngOf(indexed)} {
			data := withOrientation(plain, byte(value))
			ground := testkit.Must(c.GroundIndices(data, colors))
			ground.Palette = colors.Colors()
			heights := image.NewGray(image.Rectangle{Max: testkit.Must(convert.GroundSize(data))})
			testkit.Must(convert.StretchShades(data, heights))
			converted := testkit.Must(c.Picture(alone("a", data), "a.pcx")).Files[0].Data
			for use, img := range []image.Image{testkit.Must(convert.ReadPicture(converted)), ground, heights} {
				if got := squares(img); got != want {
					t.Errorf("orientation %d of %q, use %d: got %s, want %s", value, plain[:4], use, got, want)
				}
			}
		}
	}
}

func TestLargeGroundIsTurnedUpright(t *testing.T) {
	t.Parallel()
	stored := image.NewPaletted(image.Rect(0, 0, 4100, 1030), colors.Colors())
	stored.Pix[0] = red
	ground := testkit.Must(inGame(t).GroundIndices(withOrientation(pngOf(stored), 6), colors))
	if ground.Rect.Dx() != 1030 || ground.ColorIndexAt(1029, 0) != red {
		t.Errorf("got %v", ground.Rect)
	}
}
