// Package pal reads and writes palettes.
package pal

import (
	"fmt"
	"image/color"

	"github.com/hapi/hapi/internal/codec/asset"
)

// Palette is 256 colours. Files hold no transparency: [Decode] makes every
// colour opaque, and [Encode] ignores alpha.
type Palette [256]color.NRGBA

// FileSize is the length of a .pal file: red, green, blue and a byte of padding for each colour.
const FileSize = 1024

// Decode reads a .pal file.
func Decode(data []byte) (*Palette, error) {
	switch {
	case len(data) == 0:
		return nil, asset.ErrEmpty
	case len(data) != FileSize:
		return nil, fmt.Errorf("a palette has %d bytes, and this has %d", FileSize, len(data))
	}
	var p Palette
	for i := range p {
		p[i] = color.NRGBA{R: data[4*i], G: data[4*i+1], B: data[4*i+2], A: 0xff}
	}
	return &p, nil
}

// Encode writes a .pal file.
func Encode(p *Palette) []byte {
	data := make([]byte, 0, FileSize)
	for _, c := range p {
		data = append(data, c.R, c.G, c.B, 0)
	}
	return data
}

// Colors returns the palette as package image takes it.
func (p *Palette) Colors() color.Palette {
	colors := make(color.Palette, len(p))
	for i, c := range p {
		colors[i] = c
	}
	return colors
}
