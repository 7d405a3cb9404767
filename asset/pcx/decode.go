package pcx

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/bits"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/codec/wordwise"
)

// DecodeHeader reads and checks the header, for which the first 128 bytes are enough.
func DecodeHeader(data []byte) (Header, error) {
	if len(data) > 0 && data[0] != magic {
		return Header{}, notPCX(data)
	}
	b, err := asset.InMemory(data).Range("the PCX header", 0, 1, headerSize)
	if err != nil {
		return Header{}, err
	}
	field := func(at int) int { return int(binary.LittleEndian.Uint16(b[at:])) }
	h := Header{
		Width:   field(8) - field(4) + 1,
		Height:  field(10) - field(6) + 1,
		Version: b[1],
		Planes:  int(b[65]),
		Origin:  image.Pt(field(4), field(6)),
		DPI:     [2]uint16{uint16(field(12)), uint16(field(14))},
	}
	h.LineSize = max(h.Width, field(66))
	n := copy(h.Reserved[:], b[16:65])
	copy(h.Reserved[n:], b[68:])
	switch {
	case b[3] != 8 || h.Planes != 1 && h.Planes != 3:
		return h, fmt.Errorf("a PCX of %d bits in %d planes is not supported; the game needs 256 colours", b[3], h.Planes)
	case h.Width < 1 || h.Height < 1:
		return h, fmt.Errorf("a picture of %d x %d is impossible", h.Width, h.Height)
	}
	return h, asset.CheckSize(int64(h.Width), int64(h.Height), asset.MaxPixels)
}

// notPCX names what the file is instead: paint programs keep a file's format when only its extension is changed.
func notPCX(data []byte) error {
	for _, other := range []struct{ name, start string }{{"BMP", "BM"}, {"PNG", "\x89PNG"}, {"JPEG", "\xff\xd8\xff"}, {"GIF", "GIF8"}} {
		if bytes.HasPrefix(data, []byte(other.start)) {
			return fmt.Errorf("not a PCX picture: it is a %s under another name", other.name)
		}
	}
	if len(data) == pal.FileSize {
		return errors.New("not a PCX picture: by its size, it is a palette under another name")
	}
	return fmt.Errorf("not a PCX picture: it starts with %q", data[:min(4, len(data))])
}

// DecodePalette returns the palette of a 256-colour picture, without decoding its pixels.
func DecodePalette(data []byte) (*pal.Palette, error) {
	h, err := DecodeHeader(data)
	if err != nil {
		return nil, err
	}
	if h.Planes != 1 || len(data) < headerSize+paletteSize {
		return nil, errors.New("the picture has no palette: it is cut off, or not of 256 colours")
	}
	var p pal.Palette
	rgb := data[len(data)-paletteSize:]
	for i := range p {
		p[i] = color.NRGBA{R: rgb[3*i], G: rgb[3*i+1], B: rgb[3*i+2], A: 0xff}
	}
	return &p, nil
}

// Decode reads a picture.
func Decode(data []byte) (*Picture, error) { return decode(data, false) }

// Check fails where [Decode] does, and keeps no pixels.
func Check(data []byte) (Header, error) {
	p, err := decode(data, true)
	if err != nil {
		return Header{}, err
	}
	return p.Header, nil
}

func decode(data []byte, checkOnly bool) (*Picture, error) {
	h, err := DecodeHeader(data)
	if err != nil {
		return nil, err
	}
	p, body := &Picture{Header: h}, data[headerSize:]
	if h.Planes == 1 {
		p.Palette, err = DecodePalette(data)
		if err != nil {
			return nil, err
		}
		body = body[:len(body)-paletteSize]
	}
	p.Pix, err = expand(body, h, checkOnly)
	if err != nil {
		return nil, err
	}
	return p, nil
}

const word, ones = 8, wordwise.Ones

// expand undoes the run-length coding, clipping each run at its row's end as TA does. With checkOnly, all rows go into one.
func expand(body []byte, h Header, checkOnly bool) ([]byte, error) {
	cutOff := func() error { return fmt.Errorf("the data is too short for a picture of %d x %d", h.Width, h.Height) }
	rowSize := h.LineSize * h.Planes
	if int64(rowSize)*int64(h.Height) > int64(len(body))*longestRun/2 {
		return nil, cutOff()
	}
	// Whole words are written. What one puts past its place is overwritten, or falls in the spare word.
	stride := rowSize
	if checkOnly {
		stride = 0
	}
	size := stride*(h.Height-1) + rowSize
	out := make([]byte, size+word)
	for y := range h.Height {
		at, end := y*stride, y*stride+rowSize
		if checkOnly {
			at, body = skim(body, rowSize)
		}
		for at < end {
			switch {
			case len(body) >= 2 && body[0] >= runMark:
				n := min(int(body[0]&longestRun), end-at)
				for i := 0; i < n; i += word {
					binary.LittleEndian.PutUint64(out[at+i:], uint64(body[1])*ones)
				}
				at, body = at+n, body[2:]
			case len(body) >= word:
				pixels := binary.LittleEndian.Uint64(body)
				binary.LittleEndian.PutUint64(out[at:], pixels)
				runMarks := pixels & (pixels << 1) & (0x80 * ones)
				n := min(bits.TrailingZeros64(runMarks)/8, end-at)
				at, body = at+n, body[n:]
			case len(body) > 0 && body[0] < runMark:
				out[at] = body[0]
				at, body = at+1, body[1:]
			default:
				return nil, cutOff()
			}
		}
	}
	return out[:size:size], nil
}

// skim counts pixels a word at a time, and stops short of the most. It has no branch that depends on where the runs are.
func skim(body []byte, most int) (pixels int, rest []byte) {
	const evenBytes, evenOnes = 0x00ff00ff00ff00ff, 0x0001000100010001
	for len(body) > word {
		w := binary.LittleEndian.Uint64(body)
		high := (w & (w << 1) & (0x80 * ones)) >> 7 * 0xff
		// In a row of high bytes, the first and every other one start a run. A carry picks out the rows that start at an even place.
		fromEven := high &^ (high + high&^(high<<8)&evenOnes)
		marks := fromEven&evenBytes | high&^fromEven&^evenBytes
		lengths := w & marks & (longestRun * ones) // at most four
		size := word + int(marks>>63)
		next := pixels + size - 2*wordwise.SumOfWord(marks&ones) + wordwise.SumOfWord(lengths)
		if next >= most {
			break
		}
		pixels, body = next, body[size:]
	}
	return pixels, body
}
