// Package pcx reads and writes PCX pictures of 256 colours, and of 24 bits.
package pcx

import (
	"image"

	"github.com/hapi/hapi/asset/pal"
)

const (
	headerSize  = 128
	paletteSize = 768
	magic       = 0x0a
	paletteMark = 0x0c
	runMark     = 0xc0
	longestRun  = 63
)

// Header describes a picture. To write one as TA needs it, set only Width and Height:
// a zero LineSize means no padding, and then a zero Version means 5.
type Header struct {
	Width, Height int
	// Version is 5 in every picture that TA accepts.
	Version uint8
	// Planes is 1 for 256 colours, and 3 for red, green and blue. TA reads only 1, which zero also means.
	Planes int
	// LineSize is the bytes in one plane of one row. TA assumes that it is
	// Width, so it shears a picture whose rows are padded.
	LineSize int

	// The rest has no bearing on the pixels.

	Origin image.Point
	DPI    [2]uint16
	// Reserved is bytes 16 to 64 and 68 to 127 of the file: a palette for
	// 16-colour screens, and hints for paint programs.
	Reserved [109]byte
}

// Picture is a whole file.
type Picture struct {
	Header
	// Pix holds the rows from the top, each of Planes times LineSize bytes.
	Pix []byte
	// Palette is nil in a picture of three planes.
	Palette *pal.Palette
}

// Image returns a decoded picture as an [*image.Paletted] that shares its
// pixels, or as a new [*image.NRGBA] if it has three planes.
func (p *Picture) Image() image.Image {
	bounds, lineSize := image.Rect(0, 0, p.Width, p.Height), max(p.Width, p.LineSize)
	if p.Planes != 3 {
		return &image.Paletted{Pix: p.Pix, Stride: lineSize, Rect: bounds, Palette: p.Palette.Colors()}
	}
	img := image.NewNRGBA(bounds)
	for y := range p.Height {
		row := p.Pix[3*y*lineSize:]
		for x := range p.Width {
			copy(img.Pix[img.PixOffset(x, y):], []byte{row[x], row[lineSize+x], row[2*lineSize+x], 0xff})
		}
	}
	return img
}
