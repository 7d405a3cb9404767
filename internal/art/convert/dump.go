package convert

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

const dumpedPalette = "palette.pal"

// DumpSprites turns a GAF or TAF into a folder of PNGs and a manifest, from which [Converter.Sprites] makes the same frames.
func (c *Converter) DumpSprites(ctx context.Context, l vfs.Layer, dir string) (*Output, error) {
	file, err := tree.Decode(l, func(data []byte) (*gaf.File, error) {
		if r, err := gaf.NewReader(bytes.NewReader(data), int64(len(data))); err == nil && r.Cut {
			c.Notes.Addf(render.CutNote)
		}
		return gaf.Decode(data)
	})
	if err != nil {
		return nil, err
	}
	d := dumper{taken: map[string]bool{}, files: map[*byte]string{}}
	var m manifest
	for _, s := range file.Sequences {
		sequence := manifestSequence{Name: s.Name, Loops: &s.Loops}
		for i, frame := range s.Frames {
			described := d.describe(frame.Image, fmt.Sprintf("%s_%03d", s.Name, i))
			described.Ticks = &frame.Ticks
			sequence.Frames = append(sequence.Frames, described)
			if d.records > mostRecords {
				return nil, tree.Blame(l, errTooManyRecords)
			}
		}
		m.Sequences = append(m.Sequences, sequence)
	}
	out := &Output{Target: dir, Summary: summarise(file), Files: make([]File, len(d.pictures))}
	var colors *pal.Palette
	if slices.ContainsFunc(d.pictures, func(p dumpedPicture) bool { return p.image.Format.Indexed() }) {
		colors = c.Renderer.PaletteFor(l, &c.Notes)
		if !showsIndices(colors) {
			m.Palette = dumpedPalette
			out.Files = append(out.Files, File{Path: filepath.Join(dir, dumpedPalette), Data: pal.Encode(colors)})
		}
	}
	err = parallel.Each(ctx, len(d.pictures), func(i int) error {
		data, err := render.SmallPNG(pictureOf(d.pictures[i].image, colors))
		out.Files[i] = File{Path: filepath.Join(dir, d.pictures[i].name), Data: data}
		return err
	})
	out.Files = append(out.Files, File{Path: filepath.Join(dir, ManifestName), Data: m.encode()})
	return out, err
}

// mostRecords stops a small file whose frames share their layers from filling memory.
const mostRecords = 1 << 20

var errTooManyRecords = errors.New("more than the limit of a million frames and layers")

func summarise(file *gaf.File) string {
	frames := 0
	for _, s := range file.Sequences {
		frames += len(s.Frames)
	}
	return words.Count(len(file.Sequences), "sequence") + ", " + words.Count(frames, "frame")
}

type dumper struct {
	pictures []dumpedPicture
	// files names the picture of each slice of pixels, which images may share.
	files map[*byte]string
	// taken holds the folded names in use.
	taken   map[string]bool
	records int
}

type dumpedPicture struct {
	name  string
	image *gaf.Image
}

func (d *dumper) describe(img *gaf.Image, stem string) manifestImage {
	d.records++
	out := manifestImage{Anchor: &[2]int{img.Anchor.X, img.Anchor.Y}, Format: formatNames[img.Format], Blend: img.Blend}
	if img.Key != render.UsualKey {
		out.Key = &img.Key
	}
	for i, layer := range img.Layers {
		out.Layers = append(out.Layers, d.describe(layer, fmt.Sprintf("%s_%d", stem, i)))
	}
	if len(img.Pix) == 0 {
		out.Size = &[2]int{img.Width, img.Height}
		return out
	}
	out.File = d.files[&img.Pix[0]]
	if out.File == "" {
		out.File = freeName(d.taken, stem, ".png")
		d.files[&img.Pix[0]] = out.File
		d.pictures = append(d.pictures, dumpedPicture{out.File, img})
	}
	return out
}

// freeName makes a file name that any disk takes, and that is not yet taken.
func freeName(taken map[string]bool, stem, ext string) string {
	stem = strings.Map(func(r rune) rune {
		if r < 0x80 && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-') {
			return r
		}
		return '_'
	}, stem)
	name := names.ForWindows(stem + ext)
	if taken[names.Fold(name)] {
		name = fmt.Sprintf("%s~%d%s", stem, len(taken), ext)
	}
	taken[names.Fold(name)] = true
	return name
}

// pictureOf returns an image's pixels, indexed wherever an index is free to stand for the clear ones.
func pictureOf(img *gaf.Image, colors *pal.Palette) image.Image {
	bounds := image.Rect(0, 0, img.Width, img.Height)
	if img.Format.Indexed() {
		if clearIndex, ok := freeIndex(img.Pix, func(i int) bool { return render.IsClear(img, i) }, img.Key); ok {
			return indexedPicture(img, colors, clearIndex)
		}
		if !slices.Contains(img.Clear, true) {
			return &image.Paletted{Pix: img.Pix, Stride: img.Width, Rect: bounds, Palette: opaque(colors).Colors()}
		}
	}
	out := image.NewNRGBA(bounds)
	for i := range img.Width * img.Height {
		out.SetNRGBA(i%img.Width, i/img.Width, render.PixelOf(img, i, colors))
	}
	return out
}

func indexedPicture(img *gaf.Image, colors *pal.Palette, clearIndex uint8) *image.Paletted {
	own := opaque(colors)
	own[clearIndex].A = 0
	out := image.NewPaletted(image.Rect(0, 0, img.Width, img.Height), own.Colors())
	for i, index := range img.Pix {
		out.Pix[i] = index
		if render.IsClear(img, i) {
			out.Pix[i] = clearIndex
		}
	}
	return out
}

// opaque returns a copy of a palette, less the transparency that Kingdoms gives one index of its textures.
func opaque(colors *pal.Palette) *pal.Palette {
	own := *colors
	for i := range own {
		own[i].A = 0xff
	}
	return &own
}

// freeIndex returns an index that no drawn pixel has: the preferred one if it can.
func freeIndex(pix []byte, isClear func(i int) bool, preferred uint8) (uint8, bool) {
	var used [256]bool
	for i, index := range pix {
		if !isClear(i) {
			used[index] = true
		}
	}
	for step := range len(used) {
		if index := preferred + uint8(step); !used[index] {
			return index, true
		}
	}
	return 0, false
}
