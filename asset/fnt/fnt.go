// Package fnt reads and writes TA's one-colour bitmap fonts.
package fnt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/hapi/hapi/internal/codec/asset"
)

const headerSize = 4 + 2*256

// Font is a whole file.
type Font struct {
	// Height is that of every glyph.
	Height uint8
	// Reserved is the three bytes after the height. The second is 1 to 3 in the game's fonts.
	Reserved [3]byte
	// Glyphs is indexed by a character's byte in Windows-1252. It is nil where the font has none.
	Glyphs [256]*Glyph
	// Spare is what lies before the first glyph. The game's fonts have a glyph there that no character names.
	Spare []byte
}

// Glyph is the picture of one character, with the gap to the next.
type Glyph struct {
	Width uint8
	// Ink tells for each pixel, by rows from the top, whether it is drawn.
	Ink []bool
}

// Decode reads a font.
func Decode(data []byte) (*Font, error) {
	d := asset.InMemory(data)
	head, err := d.Range("the FNT header", 0, 1, headerSize)
	if err != nil {
		return nil, err
	}
	f := &Font{Height: head[0], Reserved: [3]byte(head[1:])}
	first := min(len(data), math.MaxUint16)
	for code := range f.Glyphs {
		at := uint32(binary.LittleEndian.Uint16(head[4+2*code:]))
		if at == 0 {
			continue
		}
		f.Glyphs[code], err = decodeGlyph(d, at, f.Height)
		if err != nil {
			return nil, fmt.Errorf("character %d: %w", code, err)
		}
		first = min(first, int(at))
	}
	if first > headerSize {
		f.Spare = bytes.Clone(data[headerSize:first])
	}
	return f, nil
}

func decodeGlyph(d *asset.Data, at uint32, height uint8) (*Glyph, error) {
	width, err := d.Range("a glyph", at, 1, 1)
	if err != nil {
		return nil, err
	}
	count := int(width[0]) * int(height)
	bits, err := d.Range("a glyph's pixels", at+1, int64(count+7)/8, 1)
	if err != nil {
		return nil, err
	}
	g := &Glyph{Width: width[0], Ink: make([]bool, count)}
	for i := range g.Ink {
		g.Ink[i] = bits[i/8]&(0x80>>(i%8)) != 0
	}
	return g, nil
}

// Encode writes a font.
func Encode(f *Font) ([]byte, error) {
	data := make([]byte, headerSize)
	data[0] = f.Height
	copy(data[1:], f.Reserved[:])
	data = append(data, f.Spare...)
	for code, g := range f.Glyphs {
		if g == nil {
			continue
		}
		if err := asset.CheckCount("pixels", len(g.Ink), int(g.Width)*int(f.Height)); err != nil {
			return nil, fmt.Errorf("character %d: %w", code, err)
		}
		if len(data) > math.MaxUint16 {
			return nil, errors.New("the glyphs take more than the 64 KiB that a font's offsets reach")
		}
		binary.LittleEndian.PutUint16(data[4+2*code:], uint16(len(data)))
		bits := make([]byte, (len(g.Ink)+7)/8)
		for i, on := range g.Ink {
			if on {
				bits[i/8] |= 0x80 >> (i % 8)
			}
		}
		data = append(data, g.Width)
		data = append(data, bits...)
	}
	return data, nil
}
