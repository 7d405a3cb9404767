package convert_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/asset/pcx"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/testkit"
)

func toPCX(c *convert.Converter, data []byte) *pcx.Picture {
	out := testkit.Must(c.Picture(alone("in", data), "out.pcx"))
	return testkit.Must(pcx.Decode(out.Files[0].Data))
}

func TestColoursMapToTheNearest(t *testing.T) {
	t.Parallel()
	var random pal.Palette
	for i, rgb := range slices.Collect(slices.Chunk(testkit.Noise(1, 768), 3)) {
		random[i] = color.NRGBA{rgb[0], rgb[1], rgb[2], 255}
	}
	img := &image.NRGBA{Pix: testkit.Noise(2, 4*101*50), Stride: 4 * 101, Rect: image.Rect(0, 0, 101, 50)}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	for _, p := range []*pal.Palette{colors, &random} {
		c := inGame(t)
		c.Renderer.Palette = p
		got := toPCX(c, pngOf(img))
		if got.LineSize != 101 || *got.Palette != *p {
			t.Fatalf("rows of %d bytes, or another palette", got.LineSize)
		}
		all := p.Colors()
		for i, index := range got.Pix {
			if want := all.Index(img.At(i%101, i/101)); int(index) != want {
				t.Fatalf("pixel %d is %d, want %d", i, index, want)
			}
		}
	}
}

func TestPictureInTheGamesPaletteKeepsItsIndices(t *testing.T) {
	t.Parallel()
	pixels := []byte{0, 10, 245, 9, red}
	c := inGame(t)
	for _, c.Dither = range []bool{false, true} {
		for _, format := range []string{"x.png", "x.gif", "x.bmp", "x.pcx"} {
			var b bytes.Buffer
			testkit.Check(c.WritePicture(&b, indexedRow(colors.Colors(), pixels...), format))
			if got := toPCX(c, b.Bytes()).Pix; !bytes.Equal(got, pixels) {
				t.Errorf("%s: got %v", format, got)
			}
		}
	}
	other := indexedRow(color.Palette{colors[blue], colors[red]}, 1, 0)
	if got := toPCX(inGame(t), pngOf(other)).Pix; !bytes.Equal(got, []byte{red, blue}) {
		t.Errorf("another palette gives %v", got)
	}
}

func TestDitheringKeepsTheAverage(t *testing.T) {
	t.Parallel()
	img := image.NewNRGBA(image.Rect(0, 0, 40, 40))
	draw.Draw(img, img.Rect, image.NewUniform(color.NRGBA{120, 0, 0, 255}), image.Point{}, draw.Src)
	c := inGame(t)
	for dither, want := range map[bool]int{false: 102, true: 120} {
		c.Dither = dither
		sum := 0
		for _, index := range toPCX(c, pngOf(img)).Pix {
			sum += int(colors[index].R)
		}
		if got := sum / 1600; got < want-1 || got > want+1 {
			t.Errorf("dither %v: the average is %d, want %d", dither, got, want)
		}
	}
}

func TestEachTargetGetsItsOwnFormat(t *testing.T) {
	t.Parallel()
	source := alone("in", pngOf(row(colors[red])))
	for target, start := range map[string]string{"a.PCX": "\x0a\x05", "a.png": "\x89PNG", "a": "\x89PNG", "a.bmp": "BM", "a.gif": "GIF", "a.jpg": "\xff\xd8"} {
		if out := testkit.Must(inGame(t).Picture(source, target)); !bytes.HasPrefix(out.Files[0].Data, []byte(start)) {
			t.Errorf("%s starts with %q", target, out.Files[0].Data[:4])
		}
	}
	_, err := inGame(t).Picture(source, "a.tga")
	testkit.WantError(t, err, "cannot be written as .tga")
}

func TestWithoutAPaletteNoColourIsGuessed(t *testing.T) {
	t.Parallel()
	c := mount(t, t.TempDir())
	_, err := c.Picture(alone("in", pngOf(row(colors[red]))), "a.pcx")
	testkit.WantError(t, err, "palette is needed")
	got := toPCX(c, pngOf(indexedRow(colors.Colors(), red)))
	if got.Pix[0] != red || *got.Palette != *colors || !strings.Contains(c.Notes[0], "keep their indices") {
		t.Errorf("got %v, %q", got.Pix, c.Notes)
	}
}

func TestProgressiveJPEGHasALowerLimit(t *testing.T) {
	t.Parallel()
	// A comment that holds a marker's bytes, then the frame of a grey picture of 3,000 x 3,000, and the start of a scan.
	const start, frame = "\xff\xd8\xff\xfe\x00\x04\xff\xc0", "\x00\x0b\x08\x0b\xb8\x0b\xb8\x01\x01\x11\x00\xff\xda\x00\x08"
	_, err := convert.ReadPicture([]byte(start + "\xff\xc2" + frame))
	testkit.WantError(t, err, "4 million pixels for a progressive JPEG")
	_, err = convert.ReadPicture([]byte(start + "\xff\xc0" + frame))
	if err == nil || strings.Contains(err.Error(), "limit") {
		t.Errorf("a baseline one that is cut short gives %v", err)
	}
}

func TestPalettesComeBackFromEachFormat(t *testing.T) {
	t.Parallel()
	for target, start := range map[string]string{"a.gpl": "GIMP Palette\n", "a.pal": "JASC-PAL\r\n0100\r\n256\r\n0 0 0\r\n", "palettes/a.pal": "\x00\x00\x00\x00", "a.pcx": "\x0a"} {
		data := testkit.Must(inGame(t).Palette(colors, target, "")).Files[0].Data
		if !bytes.HasPrefix(data, []byte(start)) || *testkit.Must(render.ParseAnyPalette(data)) != *colors {
			t.Errorf("%s: got %.40q", target, data)
		}
	}
	_, err := render.ParseAnyPalette([]byte("\xef\xbb\xbfGIMP Palette\r\n1 2 3\r\n1 2 300\r\n"))
	testkit.WantError(t, err, "line 3", "300")
}

func BenchmarkMapColours(b *testing.B) {
	img := &image.NRGBA{Pix: testkit.Noise(2, 4*640*480), Stride: 4 * 640, Rect: image.Rect(0, 0, 640, 480)}
	c := inGame(b)
	for b.Loop() {
		testkit.Must(c.PCX(img, "a.pcx"))
	}
}
