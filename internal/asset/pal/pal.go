// Package pal reads palettes.
package pal

import (
	"fmt"
	"image/color"

	"github.com/hapi/hapi/internal/asset"
)

// Palette is 256 opaque colours.
type Palette [256]color.NRGBA

// FileSize is the length of a .pal file.
const FileSize = 1024

// Parse reads a .pal file.
func Parse(data []byte) (*Palette, error) {
	switch {
	case len(data) == 0:
		return nil, asset.ErrEmpty
	case len(data) != FileSize:
		return nil, fmt.Errorf("a palette has %d bytes, and this has %d", FileSize, len(data))
	}
	return FromRGB(data, 4), nil
}

// FromRGB reads 256 colours that lie stride bytes apart.
func FromRGB(data []byte, stride int) *Palette {
	var p Palette
	for i := range p {
		c := data[i*stride:]
		p[i] = color.NRGBA{c[0], c[1], c[2], 0xff}
	}
	return &p
}

// Grey returns the palette that shows each index as a shade.
func Grey() *Palette {
	var p Palette
	for i := range p {
		p[i] = color.NRGBA{uint8(i), uint8(i), uint8(i), 0xff}
	}
	return &p
}

// Colors returns the palette as package image takes it.
func (p *Palette) Colors() color.Palette {
	colors := make(color.Palette, len(p))
	for i, c := range p {
		colors[i] = c
	}
	return colors
}
