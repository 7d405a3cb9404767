package render

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/fnt"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Text draws lines of text in a font, white on black, with each pixel so many times as large.
// With no text it draws every character that the font has.
func Text(l vfs.Layer, text string, zoom int) (*Picture, error) {
	const largestZoom = 64
	if zoom < 1 || zoom > largestZoom {
		return nil, fmt.Errorf("the scale must be from 1 to %d", largestZoom)
	}
	font, err := tree.Decode(l, fnt.Decode)
	if err != nil {
		return nil, err
	}
	picture := new(Picture)
	lines := specimen(font)
	if text != "" {
		lines = typeset(font, text, &picture.Notes)
	}
	width, height := 1, int(font.Height)
	for _, line := range lines {
		length := 0
		for _, g := range line {
			length += int(g.Width)
		}
		width = max(width, length)
	}
	if err := asset.CheckSize(int64(width)*int64(zoom), int64(len(lines))*int64(height*zoom), asset.MaxPixels); err != nil {
		return nil, err
	}
	img := image.NewPaletted(image.Rect(0, 0, width*zoom, max(1, len(lines)*height)*zoom), color.Palette{color.Black, color.White})
	for row, line := range lines {
		at := image.Pt(0, row*height)
		for _, g := range line {
			drawGlyph(img, g, at, zoom)
			at.X += int(g.Width)
		}
	}
	picture.Image = img
	return picture, nil
}

func drawGlyph(img *image.Paletted, g *fnt.Glyph, at image.Point, zoom int) {
	for i, ink := range g.Ink {
		if !ink {
			continue
		}
		corner := at.Add(image.Pt(i%int(g.Width), i/int(g.Width))).Mul(zoom)
		for k := range zoom * zoom {
			img.SetColorIndex(corner.X+k%zoom, corner.Y+k/zoom, 1)
		}
	}
}

func specimen(font *fnt.Font) [][]*fnt.Glyph {
	const perLine = 32
	glyphs := slices.DeleteFunc(slices.Clone(font.Glyphs[:]), func(g *fnt.Glyph) bool { return g == nil })
	return slices.Collect(slices.Chunk(glyphs, perLine))
}

func typeset(font *fnt.Font, text string, notes *Notes) (lines [][]*fnt.Glyph) {
	for line := range strings.Lines(names.Compose(text)) {
		var glyphs []*fnt.Glyph
		for _, r := range strings.TrimRight(line, "\r\n") {
			code, err := names.CodePage{}.Encode(string(r))
			if err != nil || font.Glyphs[code[0]] == nil {
				notes.Addf("the font has no %q, which is left out", r)
				continue
			}
			glyphs = append(glyphs, font.Glyphs[code[0]])
		}
		lines = append(lines, glyphs)
	}
	return lines
}
