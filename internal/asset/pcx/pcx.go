// Package pcx reads PCX pictures of 256 colours, and of 24 bits.
package pcx

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"

	"github.com/hapi/hapi/internal/asset"
	"github.com/hapi/hapi/internal/asset/pal"
)

const (
	headerSize  = 128
	paletteSize = 768
	runMark     = 0xc0
	longestRun  = 63
)

// Header describes a picture.
type Header struct {
	Width, Height, Planes int
	// LineSize is the bytes in one plane of one row. TA assumes that it is
	// Width, so it shears a picture whose rows are padded.
	LineSize int
}

// ParseHeader reads and checks the header.
func ParseHeader(data []byte) (h Header, err error) {
	b, err := asset.InMemory(data).Range("the PCX header", 0, 1, headerSize)
	if err != nil {
		return h, err
	}
	field := func(at int) int { return int(binary.LittleEndian.Uint16(b[at:])) }
	h = Header{Width: field(8) - field(4) + 1, Height: field(10) - field(6) + 1, Planes: int(b[65])}
	h.LineSize = max(h.Width, field(66))
	switch {
	case b[0] != 0x0a:
		return h, fmt.Errorf("not a PCX picture: it starts with %q", b[:4])
	case b[3] != 8 || h.Planes != 1 && h.Planes != 3:
		return h, fmt.Errorf("a PCX of %d bits in %d planes is not supported; the game needs 256 colours", b[3], h.Planes)
	case h.Width < 1 || h.Height < 1:
		return h, fmt.Errorf("a picture of %d x %d is impossible", h.Width, h.Height)
	}
	return h, asset.CheckSize(int64(h.Width), int64(h.Height), asset.MaxPixels)
}

// Palette returns the palette of a 256-colour picture.
func Palette(data []byte) (*pal.Palette, error) {
	h, err := ParseHeader(data)
	if err != nil {
		return nil, err
	}
	if h.Planes != 1 || len(data) < headerSize+paletteSize {
		return nil, errors.New("the picture has no palette: it is cut off, or not of 256 colours")
	}
	return pal.FromRGB(data[len(data)-paletteSize:], 3), nil
}

// Decode returns the picture.
func Decode(data []byte) (image.Image, error) {
	h, err := ParseHeader(data)
	if err != nil {
		return nil, err
	}
	bounds, body := image.Rect(0, 0, h.Width, h.Height), data[headerSize:]
	if h.Planes == 1 {
		p, err := Palette(data)
		if err != nil {
			return nil, err
		}
		pixels, err := expand(body[:len(body)-paletteSize], h)
		return &image.Paletted{Pix: pixels, Stride: h.LineSize, Rect: bounds, Palette: p.Colors()}, err
	}
	planes, err := expand(body, h)
	if err != nil {
		return nil, err
	}
	img := image.NewNRGBA(bounds)
	for y := range h.Height {
		row := planes[3*y*h.LineSize:]
		for x := range h.Width {
			copy(img.Pix[img.PixOffset(x, y):], []byte{row[x], row[h.LineSize+x], row[2*h.LineSize+x], 0xff})
		}
	}
	return img, nil
}

// expand undoes the run-length coding, clipping each run at its row's end as TA does.
func expand(body []byte, h Header) ([]byte, error) {
	cutOff := fmt.Errorf("the data is too short for a picture of %d x %d", h.Width, h.Height)
	rowSize := h.LineSize * h.Planes
	if int64(rowSize)*int64(h.Height) > int64(len(body))*longestRun/2 {
		return nil, cutOff
	}
	out := make([]byte, rowSize*h.Height)
	for y := range h.Height {
		for row := out[y*rowSize:][:rowSize]; len(row) > 0; body = body[1:] {
			n := 1
			if len(body) > 0 && body[0] >= runMark {
				n, body = min(int(body[0]&longestRun), len(row)), body[1:]
			}
			if len(body) == 0 {
				return nil, cutOff
			}
			for i := range n {
				row[i] = body[0]
			}
			row = row[n:]
		}
	}
	return out, nil
}
