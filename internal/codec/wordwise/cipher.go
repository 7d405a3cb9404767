// Package wordwise holds the ciphers and sums of the archive formats, each
// worked eight bytes at a time in portable Go, and most of them 32 at a time on amd64.
package wordwise

import "encoding/binary"

const (
	// Ones has a 1 in each byte.
	Ones  = 0x0101010101010101
	highs = 0x8080808080808080
	evens = 0x00ff00ff00ff00ff
)

var le = binary.LittleEndian

// ramp[i] is i mod 256. It runs past 256 so that a word can start at any byte.
var ramp = func() (r [256 + 32]byte) {
	for i := range r {
		r[i] = byte(i)
	}
	return r
}()

func rampAt(i int) *[32]byte { return (*[32]byte)(ramp[i&255:]) }

// addBytes and subBytes work on eight separate bytes: no carry crosses a lane.
func addBytes(a, b uint64) uint64 { return ((a &^ highs) + (b &^ highs)) ^ ((a ^ b) & highs) }
func subBytes(a, b uint64) uint64 { return ((a | highs) - (b &^ highs)) ^ ((a ^ ^b) & highs) }

// Position applies the position cipher to b, whose first byte lies at offset
// pos of the archive. The cipher is its own inverse.
func Position(b []byte, pos int64, key byte) {
	done := positionVectors(b, pos, key)
	b = b[done:]
	i, k := int(pos&255)+done, uint64(key)*Ones
	for ; len(b) >= 32; b, i = b[32:], i+32 {
		r := rampAt(i)
		le.PutUint64(b, le.Uint64(b)^le.Uint64(r[:])^k)
		le.PutUint64(b[8:], le.Uint64(b[8:])^le.Uint64(r[8:])^k)
		le.PutUint64(b[16:], le.Uint64(b[16:])^le.Uint64(r[16:])^k)
		le.PutUint64(b[24:], le.Uint64(b[24:])^le.Uint64(r[24:])^k)
	}
	for j := range b {
		b[j] ^= byte(i+j) ^ key
	}
}

// Scramble applies the chunk scramble to b, which starts at index pos of a payload.
func Scramble(b []byte, pos int64) {
	done := scrambleVectors(b, pos)
	b = b[done:]
	i := int(pos&255) + done
	for ; len(b) >= 16; b, i = b[16:], i+16 {
		r := rampAt(i)
		r0, r1 := le.Uint64(r[:]), le.Uint64(r[8:])
		le.PutUint64(b, addBytes(le.Uint64(b)^r0, r0))
		le.PutUint64(b[8:], addBytes(le.Uint64(b[8:])^r1, r1))
	}
	for j := range b {
		b[j] = (b[j] ^ byte(i+j)) + byte(i+j)
	}
}

// Unscramble undoes [Scramble].
func Unscramble(b []byte, pos int64) {
	done := unscrambleVectors(b, pos)
	b = b[done:]
	i := int(pos&255) + done
	for ; len(b) >= 16; b, i = b[16:], i+16 {
		r := rampAt(i)
		r0, r1 := le.Uint64(r[:]), le.Uint64(r[8:])
		le.PutUint64(b, subBytes(le.Uint64(b), r0)^r0)
		le.PutUint64(b[8:], subBytes(le.Uint64(b[8:]), r1)^r1)
	}
	for j := range b {
		b[j] = (b[j] - byte(i+j)) ^ byte(i+j)
	}
}
