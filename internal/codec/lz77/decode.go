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
func Decode(dst, src []byte) (int, error) { return decode(dst, src, decodeGroups) }

func decode(dst, src []byte, quick func(dst, src []byte, d, s int) (nextD, nextS int)) (int, error) {
	for d, s := 0, 0; ; {
		// The quick loop stops at a group that is unusual or near either end.
		if d, s = quick(dst, src, d, s); s == len(src) {
			return d, errUnterminated
		}
		tag := uint(src[s]) | 0x100
		for s++; tag != 1; tag >>= 1 {
			if s+int(tag&1) >= len(src) {
				return d, errUnterminated
			}
			if tag&1 == 0 {
				if d == len(dst) {
					return d, ErrOverrun
				}
				dst[d] = src[s]
				d, s = d+1, s+1
				continue
			}
			v := int(le.Uint16(src[s:]))
			if v>>4 == 0 {
				return d, nil
			}
			n := v&15 + minMatch
			if d+n > len(dst) {
				return d, ErrOverrun
			}
			copyBytes(dst, d, distance(d, v>>4), n)
			d, s = d+n, s+2
		}
	}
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

// groupsPortable decodes whole groups from output position d and input position
// s, and returns where it stopped. It copies words past each item's end.
func groupsPortable(dst, src []byte, d, s int) (nextD, nextS int) {
	for s+groupIn+8 <= len(src) && d+groupOut+8 <= len(dst) {
		groupD, groupS := d, s
		tag := uint(src[s]) | 0x100
		for s++; ; s += 2 {
			run := bits.TrailingZeros(tag)
			le.PutUint64(dst[d:d+8], le.Uint64(src[s:s+8]))
			d, s = d+run, s+run
			if tag >>= uint(run+1) & 15; tag == 0 {
				break
			}
			v := int(le.Uint16(src[s : s+2]))
			n, dist := v&15+minMatch, distance(d, v>>4)
			switch {
			case v>>4 == 0:
				return groupD, groupS
			case dist > d || dist < n:
				copyBytes(dst, d, dist, n)
			default:
				to, from := (*[maxMatch]byte)(dst[d:]), (*[maxMatch]byte)(dst[d-dist:])
				a, b, c := le.Uint64(from[:]), le.Uint64(from[8:]), from[16]
				le.PutUint64(to[:], a)
				le.PutUint64(to[8:], b)
				to[16] = c
			}
			d += n
		}
	}
	return d, s
}
