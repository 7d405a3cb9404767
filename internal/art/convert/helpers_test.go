package convert_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// colors is a cube of 6 x 6 x 6 from index 16, and black in every other place but the key's.
var colors = func() *pal.Palette {
	var p pal.Palette
	for i := range p {
		p[i] = color.NRGBA{A: 255}
		if n := i - 16; n >= 0 && n < 216 {
			p[i] = color.NRGBA{uint8(n / 36 * 51), uint8(n / 6 % 6 * 51), uint8(n % 6 * 51), 255}
		}
	}
	p[9] = color.NRGBA{84, 84, 252, 255}
	return &p
}()

const red, green, blue, white = 16 + 5*36, 16 + 5*6, 16 + 5, 231

func mount(t testing.TB, dir string) *convert.Converter {
	f := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: install.Spec{Context: config.Context{Path: dir, Game: "totala"}}})).FS
	t.Cleanup(func() { testkit.Check(f.Close()) })
	return &convert.Converter{Renderer: render.New(t.Context(), f)}
}

// inGame returns a converter for an install of the palette and these pairs of path and content.
func inGame(t testing.TB, pairs ...string) *convert.Converter {
	return mount(t, testkit.Folder(t, append(pairs, "palettes/palette.pal", string(pal.Encode(colors)))...))
}

func layer(c *convert.Converter, name string) vfs.Layer {
	return testkit.Must(install.Locate(c.Renderer.FS, name))
}

// folder is a source in memory.
type folder map[string][]byte

func (f folder) source(name string) convert.Source {
	return convert.Source{
		Name: name,
		Read: func(path string) ([]byte, error) {
			if _, ok := f[path]; !ok {
				return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
			}
			return f[path], nil
		},
		List: func() ([]string, error) { return slices.Sorted(maps.Keys(f)), nil },
	}
}

// alone is a source with no other file around it.
func alone(name string, data []byte) convert.Source { return folder{name: data}.source(name) }

func filesOf(out *convert.Output) folder {
	f := folder{}
	for _, file := range out.Files {
		f[filepath.Base(file.Path)] = file.Data
	}
	return f
}

func pngOf(img image.Image) []byte {
	var b bytes.Buffer
	testkit.Check(png.Encode(&b, img))
	return b.Bytes()
}

// row returns a true-colour picture one pixel high.
func row(pixels ...color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, len(pixels), 1))
	for x, c := range pixels {
		img.SetNRGBA(x, 0, c)
	}
	return img
}

func indexedRow(p color.Palette, pixels ...byte) *image.Paletted {
	return &image.Paletted{Pix: pixels, Stride: len(pixels), Rect: image.Rect(0, 0, len(pixels), 1), Palette: p}
}
