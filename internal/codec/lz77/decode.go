// Package lz77 codes the LZ77 variant of SQSH chunks. A match names a slot of
// a 4,096-byte ring, not a distance; docs/format.md has the layout.
package lz77

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

const (
	// Window is the size of the ring.
	Window   = 4096
	minMatch = 2
	maxMatch = 17
	// groupIn and groupOut are the most that one tag's eight items take and give.
	groupIn  = 1 + 8*2
	groupOut = 8 * maxMatch
)

var le = binary.LittleEndian

var (
	errUnterminated = errors.New("the LZ77 stream has no end mark")
	// ErrOverrun reports a stream that yields more than its declared length.
	ErrOverrun = errors.New("the LZ77 stream is longer than its declared length")
)

// distance turns a ring slot into a distance back from output position d.
func distance(d, slot int) int { return (d-slot)&(Window-1) + 1 }

// Decode expands src into dst and returns the number of bytes produced. Bytes
// after the end mark are ignored, as Cavedog's own encoder leaves one.
func Decode(dst, src []byte) (int, error) {
	d, s := 0, 0
	// Whole words are copied past each item's end, hence the spare room.
	for s+groupIn+8 <= len(src) && d+groupOut+8 <= len(dst) {
		tag := uint(src[s]) | 0x100
		s++
		for {
			run := bits.TrailingZeros(tag)
			le.PutUint64(dst[d:d+8], le.Uint64(src[s:s+8]))
			d, s = d+run, s+run
			tag >>= uint(run+1) & 15
			if tag == 0 {
				break
			}
			v := int(le.Uint16(src[s : s+2]))
			s += 2
			if v < 16 {
				return d, nil
			}
			n, dist := v&15+minMatch, distance(d, v>>4)
			switch {
			case dist > d:
				copyBytes(dst, d, dist, n)
			case dist >= n:
				to, from := (*[maxMatch]byte)(dst[d:]), (*[maxMatch]byte)(dst[d-dist:])
				a, b, c := le.Uint64(from[:]), le.Uint64(from[8:]), from[16]
				le.PutUint64(to[:], a)
				le.PutUint64(to[8:], b)
				to[16] = c
			case dist == 1:
				to, w := (*[maxMatch]byte)(dst[d:]), uint64(dst[d-1])*0x0101010101010101
				le.PutUint64(to[:], w)
				le.PutUint64(to[8:], w)
				to[16] = byte(w)
			default:
				copyBytes(dst, d, dist, n)
			}
			d += n
		}
	}
	return decodeTail(dst, src, d, s)
}

// copyBytes copies a match that overlaps itself or reads the ring's first zeros.
func copyBytes(dst []byte, d, dist, n int) {
	for end := d + n; d < end; d++ {
		if d < dist {
			dst[d] = 0
		} else {
			dst[d] = dst[d-dist]
		}
	}
}

// decodeTail finishes a stream from a tag byte on, checking every bound.
func decodeTail(dst, src []byte, d, s int) (int, error) {
	for tag := uint(1); s < len(src); {
		switch {
		case tag == 1:
			tag = uint(src[s]) | 0x100
			s++
			continue
		case tag&1 == 0:
			if d == len(dst) {
				return d, ErrOverrun
			}
			dst[d] = src[s]
			d, s = d+1, s+1
		default:
			if s+2 > len(src) {
				return d, errUnterminated
			}
			v := int(le.Uint16(src[s:]))
			if v < 16 {
				return d, nil
			}
			n := v&15 + minMatch
			if d+n > len(dst) {
				return d, ErrOverrun
			}
			copyBytes(dst, d, distance(d, v>>4), n)
			d, s = d+n, s+2
		}
		tag >>= 1
	}
	return d, errUnterminated
}
