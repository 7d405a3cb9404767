package grep

import (
	"encoding/binary"
	"math/bits"

	"github.com/hapi/hapi/internal/base/names"
)

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
	// caseBit is that by which a capital differs from its small letter.
	caseBit  = 0x20
	caseBits = caseBit * ones
)

// A needle is an ASCII string that is not empty.
type needle struct {
	text string
	fold bool
}

// index returns where the needle first occurs in hay, or len(hay). It tries
// many places at once, by their first and last bytes. bytes.Index would need a
// copy of hay in lower case, and slows down where the first byte is common.
func (n needle) index(hay []byte) int {
	gap := len(n.text) - 1
	first, last := n.text[0], n.text[gap]
	at := 0
	for at+gap < len(hay) {
		at += skipVectors(hay[at:], hay[at+gap:], first, last)
		at += skipWords(hay[at:], hay[at+gap:], uint64(first)*ones, uint64(last)*ones)
		if at+gap < len(hay) && n.is(hay[at:][:len(n.text)]) {
			return at
		}
		at++
	}
	return len(hay)
}

func (n needle) is(b []byte) bool {
	if n.fold {
		return names.Equal(string(b), n.text)
	}
	return string(b) == n.text
}

// skipWords counts the places in which starts and ends cannot hold first and last, in either case.
func skipWords(starts, ends []byte, first, last uint64) int {
	const stride = 16
	le := binary.LittleEndian
	at := 0
	for ; at+stride <= len(ends); at += stride {
		a, b := (*[stride]byte)(starts[at:at+stride]), (*[stride]byte)(ends[at:at+stride])
		low := zeroBytes(((le.Uint64(a[:]) ^ first) | (le.Uint64(b[:]) ^ last)) &^ caseBits)
		high := zeroBytes(((le.Uint64(a[8:]) ^ first) | (le.Uint64(b[8:]) ^ last)) &^ caseBits)
		if low != 0 {
			return at + bits.TrailingZeros64(low)/8
		}
		if high != 0 {
			return at + 8 + bits.TrailingZeros64(high)/8
		}
	}
	return at
}

// zeroBytes sets the high bit of the lowest byte of w that is zero, and of none below it.
func zeroBytes(w uint64) uint64 { return (w - ones) &^ w & highs }
