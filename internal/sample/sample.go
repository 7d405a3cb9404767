// Package sample writes small files in the games' asset formats, for the demo and for tests.
package sample

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/hapi/hapi/internal/asset/pal"
)

var le = binary.LittleEndian

// file is a growing file whose offsets are filled in as they become known.
type file []byte

// words appends 32-bit values and returns where they start.
func (f *file) words(values ...int) int {
	at := len(*f)
	for _, v := range values {
		*f = le.AppendUint32(*f, uint32(v))
	}
	return at
}

func (f *file) shorts(values ...int) int {
	at := len(*f)
	for _, v := range values {
		*f = le.AppendUint16(*f, uint16(v))
	}
	return at
}

func (f *file) bytes(b ...byte) int {
	*f = append(*f, b...)
	return len(*f) - len(b)
}

func (f *file) text(s string) int { return f.bytes([]byte(s + "\x00")...) }

func (f *file) padded(s string, size int) {
	f.bytes(append([]byte(s), make([]byte, size)...)[:size]...)
}

func (f *file) set(at, value int) { le.PutUint32((*f)[at:], uint32(value)) }

// PAL encodes a palette.
func PAL(p *pal.Palette) (out []byte) {
	for _, c := range p {
		out = append(out, c.R, c.G, c.B, 0)
	}
	return out
}

// PCX encodes a picture.
func PCX(img *image.Paletted, p *pal.Palette) []byte {
	f := file{0x0a, 5, 1, 8}
	f.shorts(0, 0, img.Rect.Dx()-1, img.Rect.Dy()-1)
	f.padded("", 65-len(f))
	f.bytes(1)
	f.shorts(img.Rect.Dx())
	f.padded("", 128-len(f))
	for row := range slices.Chunk(img.Pix, img.Stride) {
		for len(row) > 0 {
			n := 1
			for n < min(len(row), 63) && row[n] == row[0] {
				n++
			}
			if n > 1 || row[0] >= 0xc0 {
				f.bytes(0xc0 | byte(n))
			}
			f.bytes(row[0])
			row = row[n:]
		}
	}
	f.bytes(0x0c)
	for _, c := range p {
		f.bytes(c.R, c.G, c.B)
	}
	return f
}

// Clear is the index that a sprite does not draw.
const Clear = 9

// Frame is a picture whose coordinates count from its anchor, or else a stack of layers.
type Frame struct {
	Image  *image.Paletted
	Layers []Frame
	// Packed selects run-length coding.
	Packed, Translucent bool
}

// Sequence is an animation.
type Sequence struct {
	Name   string
	Ticks  int
	Frames []Frame
}

// GAF encodes sequences.
func GAF(sequences ...Sequence) []byte {
	var f file
	f.words(0x10100, len(sequences), 0)
	list := f.words(make([]int, len(sequences))...)
	for i, s := range sequences {
		f.set(list+4*i, f.shorts(len(s.Frames), 1, 0, 0))
		f.padded(s.Name, 32)
		table := f.words(slices.Repeat([]int{0, s.Ticks}, len(s.Frames))...)
		for k, frame := range s.Frames {
			f.set(table+8*k, f.frame(frame))
		}
	}
	return f
}

func flag(on bool) byte {
	if on {
		return 1
	}
	return 0
}

func (f *file) frame(frame Frame) int {
	var bounds image.Rectangle
	var layers []int
	for _, layer := range frame.Layers {
		layers = append(layers, f.frame(layer))
	}
	data := f.words(layers...)
	if img := frame.Image; img != nil {
		bounds = img.Rect
		for row := range slices.Chunk(img.Pix, img.Stride) {
			if frame.Packed {
				row = packRow(row)
				f.shorts(len(row))
			}
			f.bytes(row...)
		}
	}
	at := f.shorts(bounds.Dx(), bounds.Dy(), -bounds.Min.X, -bounds.Min.Y)
	f.bytes(Clear, flag(frame.Packed), byte(len(layers)), flag(frame.Translucent))
	f.words(0, data, 0)
	return at
}

func packRow(row []byte) (out []byte) {
	for len(row) > 0 {
		n := 1
		for n < min(len(row), 64) && row[n] == row[0] {
			n++
		}
		switch {
		case row[0] == Clear:
			out = append(out, byte(n<<1|1))
		case n == 1:
			out = append(out, 0, row[0])
		default:
			out = append(out, byte((n-1)<<2|2), row[0])
		}
		row = row[n:]
	}
	return out
}

// Map is a TA terrain.
type Map struct {
	// Picture's sides are multiples of 32.
	Picture  *image.Paletted
	SeaLevel int
	Features []string
	// Cell gives a cell's height and its feature's index, or 0xFFFF for none.
	Cell func(x, y int) (height uint8, feature uint16)
}

// TNT encodes a map, with a minimap.
func TNT(m Map) []byte {
	const tile, cell, minimap = 32, 16, 252
	size := m.Picture.Rect.Size()
	var f, tiles file
	f.words(0x2000, size.X/cell, size.Y/cell, 0, 0, 0, 0, len(m.Features), 0, m.SeaLevel, 0, 1, 0, 0, 0, 0)
	f.set(0x0c, len(f))
	for y := 0; y < size.Y; y += tile {
		for x := 0; x < size.X; x += tile {
			f.shorts(len(tiles) / (tile * tile))
			for row := range tile {
				tiles.bytes(m.Picture.Pix[m.Picture.PixOffset(x, y+row):][:tile]...)
			}
		}
	}
	f.set(0x10, len(f))
	for i := range size.X / cell * (size.Y / cell) {
		height, feature := m.Cell(i%(size.X/cell), i/(size.X/cell))
		f.bytes(height, byte(feature), byte(feature>>8), 0)
	}
	f.set(0x14, f.bytes(tiles...))
	f.set(0x18, len(tiles)/(tile*tile))
	f.set(0x20, len(f))
	for i, name := range m.Features {
		f.words(i)
		f.padded(name, 128)
	}
	side := min(minimap, max(size.X, size.Y))
	f.set(0x28, f.words(side, side))
	for i := range side * side {
		if at := image.Pt(i%side, i/side).Mul(max(size.X, size.Y)).Div(side); at.In(m.Picture.Rect) {
			f.bytes(m.Picture.ColorIndexAt(at.X, at.Y))
		} else {
			f.bytes(0x64)
		}
	}
	return f
}

// Box is a model's piece: a block from Low to High whose top is narrowed by Taper.
type Box struct {
	Name, Texture string
	Color         uint8 // if there is no texture
	Low, High     [3]int
	Taper         int
}

// Model encodes a 3DO whose first box is the root, and the others its children.
func Model(boxes ...Box) []byte {
	const pieceWords = 13
	var f file
	f.words(make([]int, pieceWords*len(boxes))...)
	for i, b := range boxes {
		vertices := len(f)
		for corner := range 8 {
			for axis := range 3 {
				v, inward := b.Low[axis], b.Taper*(corner>>1&1)*(^axis&1)
				if corner>>axis&1 == 1 {
					v, inward = b.High[axis], -inward
				}
				f.words((v + inward) << 16)
			}
		}
		corners, texture := f.shorts(2, 3, 1, 0, 7, 6, 4, 5, 6, 2, 0, 4, 3, 7, 5, 1, 6, 7, 3, 2, 0, 1, 5, 4), 0
		if b.Texture != "" {
			texture = f.text(b.Texture)
		}
		faces := len(f)
		for side := range 6 {
			f.words(int(b.Color), 4, 0, corners+8*side, texture, 0, 0, int(flag(texture == 0)))
		}
		var sibling, child int
		if next := 4 * pieceWords * (i + 1); i == 0 && len(boxes) > 1 {
			child = next
		} else if i+1 < len(boxes) {
			sibling = next
		}
		for k, v := range []int{1, 8, 6, -1, 0, 0, 0, f.text(b.Name), 0, vertices, faces, sibling, child} {
			f.set(4*(pieceWords*i+k), v)
		}
	}
	return f
}

// COB encodes a script's tables, with no code.
func COB(scripts, pieces []string) []byte {
	var f file
	f.words(4, len(scripts), len(pieces), 0, 0, 0, 0, 0, 0, 0, 0)
	f.set(0x18, f.words(make([]int, len(scripts))...))
	for i, list := range [][]string{scripts, pieces} {
		var offsets []int
		for _, name := range list {
			offsets = append(offsets, f.text(name))
		}
		f.set(0x1c+4*i, f.words(offsets...))
	}
	return f
}

// SampleRate is that of [WAV].
const SampleRate = 11025

// WAV encodes 8-bit mono samples.
func WAV(samples []byte) []byte {
	f := file("RIFF")
	f.words(36 + len(samples))
	f.bytes([]byte("WAVEfmt ")...)
	f.words(16, 1<<16|1, SampleRate, SampleRate, 8<<16|1)
	f.bytes([]byte("data")...)
	f.words(len(samples))
	return append(f, samples...)
}
