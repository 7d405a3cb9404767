package asset_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/hapi/hapi/internal/asset"
	"github.com/hapi/hapi/internal/asset/cob"
	"github.com/hapi/hapi/internal/asset/gaf"
	"github.com/hapi/hapi/internal/asset/model"
	"github.com/hapi/hapi/internal/asset/pal"
	"github.com/hapi/hapi/internal/asset/pcx"
	"github.com/hapi/hapi/internal/asset/tnt"
	"github.com/hapi/hapi/internal/asset/wav"
	"github.com/hapi/hapi/internal/sample"
	"github.com/hapi/hapi/internal/testkit"
)

var le = binary.LittleEndian

func picture(bounds image.Rectangle, pixels ...byte) *image.Paletted {
	img := image.NewPaletted(bounds, nil)
	for i := range img.Pix {
		img.Pix[i] = pixels[i%len(pixels)]
	}
	return img
}

func patched(data []byte, at int, value uint32) []byte {
	data = bytes.Clone(data)
	le.PutUint32(data[at:], value)
	return data
}

const gap = sample.Clear

var (
	strip   = picture(image.Rect(-2, -1, 3, 0), 10, gap, 20, 20, 30)
	sprites = sample.GAF(sample.Sequence{Name: "walk", Ticks: 3, Frames: []sample.Frame{
		{Image: strip}, {Image: strip, Packed: true},
		{Layers: []sample.Frame{{Image: strip}, {Image: picture(image.Rect(2, -1, 4, 0), 100), Translucent: true}}},
	}})
	bitmap  = sample.PCX(picture(image.Rect(0, 0, 3, 2), 1, 1, 200, 4), pal.Grey())
	terrain = sample.TNT(sample.Map{Picture: picture(image.Rect(0, 0, 64, 32), 1, 2, 3), SeaLevel: 5, Features: []string{"Tree"}, Cell: func(x, y int) (uint8, uint16) {
		return uint8(10*x + y), []uint16{0, 0xfffc, 0xfffe, 7}[x]
	}})
	shape  = sample.Model(sample.Box{Name: "base", Texture: "steel", High: [3]int{2, 3, 4}}, sample.Box{Name: "gun", Color: 7, High: [3]int{1, 1, 1}})
	script = sample.COB([]string{"Create"}, []string{"base", "gun"})
)

// The readers below describe a file in a line, touching all of it on the way.

func readGAF(data []byte) (out string, err error) {
	sequences, err := gaf.Parse(asset.InMemory(data))
	for _, s := range sequences[:min(len(sequences), 4)] {
		for i := range min(s.Frames, 4) {
			f, err := s.Frame(i)
			if err != nil || f.Pixels() > 1<<18 || f.Bounds.Dx()*f.Bounds.Dy() > 1<<18 {
				return "", err
			}
			img, err := f.Image(pal.Grey())
			if err != nil {
				return "", err
			}
			out += fmt.Sprint(s.Name, f.Ticks, img.Rect)
			for k := 0; k < min(len(img.Pix), 24); k += 4 {
				out += fmt.Sprintf(" %d/%d", img.Pix[k], img.Pix[k+3])
			}
			out += "\n"
		}
	}
	return out, err
}

func readPCX(data []byte) (string, error) {
	img, err := pcx.Decode(data)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(img.Bounds(), img.At(0, 0), img.At(img.Bounds().Dx()-1, 0), img.At(0, img.Bounds().Dy()-1)), nil
}

func readTNT(data []byte) (string, error) {
	m, err := tnt.Parse(asset.InMemory(data))
	if err != nil {
		return "", err
	}
	cells, err1 := m.Cells()
	minimap, err2 := m.Minimap()
	if err := cmp.Or(err1, err2); err != nil {
		return "", err
	}
	out := fmt.Sprint(m.Bounds(), m.SeaLevel, m.Features, cells[:4], minimap.Rect)
	if m.Kingdoms() {
		return out, nil
	}
	tiles, err := m.Terrain()
	if err != nil {
		return "", err
	}
	img := image.NewPaletted(m.Bounds(), nil)
	tiles.Draw(img)
	return fmt.Sprintf("%s%v", out, img.Pix[30:34]), nil
}

func read3DO(data []byte) (string, error) {
	m, err := model.Parse(data)
	if err != nil {
		return "", err
	}
	faces, err := m.Faces()
	last := m.Pieces[len(m.Pieces)-1]
	return fmt.Sprint(last.Name, last.Depth, m.Textures, len(faces), faces[:min(len(faces), 1)]), err
}

func readCOB(data []byte) (string, error) {
	s, err := cob.Parse(data)
	return fmt.Sprint(s), err
}

func readWAV(data []byte) (string, error) {
	s, err := wav.Parse(data)
	return fmt.Sprint(s), err
}

func words(values ...uint32) (b []byte) {
	for _, v := range values {
		b = le.AppendUint32(b, v)
	}
	return b
}

func taf(format byte, pixels uint32) []byte {
	data := sample.GAF(sample.Sequence{Name: "t", Frames: []sample.Frame{{Image: picture(image.Rect(0, 0, 4, 1), words(pixels)...)}}})
	data[len(data)-24], data[len(data)-15] = 2, format
	return data
}

// kingdoms is a map of 2 x 2 cells with a minimap of one pixel.
var kingdoms = slices.Concat(words(0x4000, 2, 2, 9, 52, 56, 0, 0, 0, 0, 0, 64, 0), []byte{1, 2, 3, 4}, words(0xffffffff, 0xffffffff, 1, 1, 7))

func TestDecoding(t *testing.T) {
	const plain = "walk3 (-2,-1)-(3,0) 10/255 0/0 20/255 20/255 30/255\n"
	for _, c := range []struct {
		read func([]byte) (string, error)
		data []byte
		want string
	}{
		{readGAF, sprites, plain + plain + "walk3 (-2,-1)-(4,0) 10/255 0/0 20/255 20/255 65/255 100/127\n"},
		{readGAF, taf(4, 0x0fff_8f00), "t0 (0,0)-(2,1) 255/136 0/0\n"},
		{readGAF, taf(5, 0x7c00_fc00), "t0 (0,0)-(2,1) 255/255 0/0\n"},
		{readPCX, bitmap, "(0,0)-(3,2) {1 1 1 255} {200 200 200 255} {4 4 4 255}"},
		{readTNT, terrain, "(0,0)-(64,32) 5 [Tree] [{0 0} {10 -2} {20 -1} {30 -1}] (0,0)-(64,32)[1 2 3 1]"},
		{readTNT, kingdoms, "(0,0)-(32,32) 9 [] [{1 -1} {2 -1} {3 -1} {4 -1}] (0,0)-(1,1)"},
		{read3DO, shape, "gun1 [steel] 12 [{[[0 3 0] [2 3 0] [2 0 0] [0 0 0]] steel 0}]"},
		{readCOB, script, "&{4 0 0 [Create] [base gun] []}"},
		{readWAV, sample.WAV(make([]byte, 2205)), "&{1 1 11025 8 200ms}"},
	} {
		if got, err := c.read(c.data); got != c.want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, c.want)
		}
		if _, err := c.read(nil); !errors.Is(err, asset.ErrEmpty) {
			t.Errorf("an empty file gives %v", err)
		}
		if _, err := c.read(c.data[:20]); err == nil {
			t.Errorf("no error for the start of %q", c.want)
		}
	}
}

func TestDamage(t *testing.T) {
	lastFrame := len(sprites) - 24
	for _, c := range []struct {
		read func([]byte) (string, error)
		data []byte
		want string
	}{
		{readGAF, patched(sprites, 12, 1<<31), "out of range"},
		{readGAF, patched(sprites, lastFrame-8, uint32(lastFrame)), "cycle"},
		{readGAF, patched(sprites, lastFrame, 0xffffffff), "33 million pixels"},
		{readPCX, patched(bitmap, 8, 0xfffefffe), "33 million pixels"},
		{readPCX, patched(bitmap, 8, 0x10001000), "too short"},
		{readTNT, patched(terrain, 4, 60000), "out of range"},
		{readTNT, patched(terrain, 8, 1<<31), "impossible"},
		{readTNT, patched(terrain, 64, 9), "tile number 9"},
		{readTNT, patched(terrain, 0, 7), "version"},
		{read3DO, patched(shape, 52+44, 52), "cycle"},
		{read3DO, patched(shape, 52+48, 52), "cycle"},
		{read3DO, patched(shape, 4, 1), "vertex 2 is out of range"},
		{readCOB, patched(script, 4, 1<<30), "out of range"},
	} {
		_, err := c.read(c.data)
		testkit.WantError(t, err, c.want)
	}
}

func fuzz(f *testing.F, read func([]byte) (string, error), seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := bytes.Clone(data)
		if _, _ = read(data); !bytes.Equal(data, before) {
			t.Error("the decoder changed its input")
		}
	})
}

func FuzzGAF(f *testing.F) { fuzz(f, readGAF, sprites, taf(4, 1), taf(5, 1)) }
func FuzzPCX(f *testing.F) { fuzz(f, readPCX, bitmap) }
func FuzzTNT(f *testing.F) { fuzz(f, readTNT, terrain, kingdoms) }
func Fuzz3DO(f *testing.F) { fuzz(f, read3DO, shape) }
func FuzzCOB(f *testing.F) { fuzz(f, readCOB, script, patched(script, 0, 6)) }
func FuzzWAV(f *testing.F) { fuzz(f, readWAV, sample.WAV([]byte{1, 2, 3})) }
