// Package sqsh reads and writes SQSH chunks, the unit of compression in both
// versions of the archive format.
package sqsh

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/hapi/hapi/internal/codec/wordwise"
)

// Magic opens every chunk.
const Magic = "SQSH"

// HeaderSize is the length of a chunk's header.
const HeaderSize = 19

// The methods that a chunk can have. There is no stored chunk.
const (
	LZ77 = 1
	Zlib = 2
)

// MaxRatio bounds how many bytes one payload byte can yield; it is DEFLATE's.
const MaxRatio = 1032

var le = binary.LittleEndian

// Header describes the payload that follows it.
type Header struct {
	Method    byte
	Scrambled bool
	Packed    uint32 // length of the payload
	Size      uint32 // length once decoded
	Sum       uint32 // of the payload's bytes, as scrambled
}

// ParseHeader reads the header at the start of b, for a chunk that has room
// bytes in all.
func ParseHeader(b []byte, room int64) (Header, error) {
	if len(b) < HeaderSize || room < HeaderSize {
		return Header{}, errors.New("too short for a chunk header")
	}
	if string(b[:4]) != Magic {
		return Header{}, fmt.Errorf("no SQSH mark: found % x", b[:4])
	}
	h := Header{Method: b[5], Scrambled: b[6] != 0, Packed: le.Uint32(b[7:]), Size: le.Uint32(b[11:]), Sum: le.Uint32(b[15:])}
	switch {
	case h.Method != LZ77 && h.Method != Zlib:
		return h, fmt.Errorf("unknown compression method %d", h.Method)
	case int64(h.Packed) > room-HeaderSize:
		return h, fmt.Errorf("wrong length: a payload of %d bytes does not fit the %d stored", h.Packed, room-HeaderSize)
	case int64(h.Size) > int64(h.Packed)*MaxRatio:
		return h, fmt.Errorf("wrong length: %d packed bytes cannot hold %d", h.Packed, h.Size)
	}
	return h, nil
}

// Put writes the header at the start of b.
func (h Header) Put(b []byte) {
	copy(b, Magic)
	b[4], b[5], b[6] = 2, h.Method, 0
	if h.Scrambled {
		b[6] = 1
	}
	le.PutUint32(b[7:], h.Packed)
	le.PutUint32(b[11:], h.Size)
	le.PutUint32(b[15:], h.Sum)
}

// CheckSum compares the header's sum with the one computed over the payload.
func (h Header) CheckSum(sum uint32) error {
	if sum != h.Sum {
		return fmt.Errorf("bad checksum: the bytes sum to %#x, the header says %#x", sum, h.Sum)
	}
	return nil
}

// Seal scrambles the next part of the payload in place, if the header asks for
// it, and counts it into Packed and Sum.
func (h *Header) Seal(part []byte) {
	if h.Scrambled {
		wordwise.Scramble(part, int64(h.Packed))
	}
	h.Packed += uint32(len(part))
	h.Sum += wordwise.Sum(part)
}
