package inflate

import (
	"errors"
	"math/bits"
)

// An entry of a decoding table, from the low bits up: how many bits the symbol
// takes with its extra bits (8), how many without (5), its kind (3), and its
// value (16). The assembly knows this layout.
type entry = uint32

const (
	isLiteral entry = 1 << 13
	isLink    entry = 1 << 14 // the value is the start of a second table
	isSpecial entry = 1 << 15 // the end of a block, or with a value of 1 no symbol at all
	invalid         = isSpecial | 1<<16
)

const (
	maxCodeLen = 15
	firstBits  = 11
	secondBits = maxCodeLen - firstBits
	numLitLen  = 288
	numDist    = 32
)

// A table is indexed by the next firstBits of input. A longer code goes on to a
// second table, of which there are fewer than there are symbols.
type table [1<<firstBits + numLitLen<<secondBits]entry

// lookup returns the entry for the code at the low end of input.
func (t *table) lookup(input uint64) entry {
	e := t[input&(1<<firstBits-1)]
	if e&isLink != 0 {
		e = t[e>>16+entry(input>>firstBits&(1<<secondBits-1))]
	}
	return e
}

// value adds the extra bits to the entry's value.
func value(e entry, input uint64) int { return int(e>>16) + int(input&(1<<(e&63)-1)>>(e>>8&31)) }

// The entries of each alphabet, before the code lengths are added in.
var litLenSymbols, distSymbols, headerSymbols = func() (litLen [numLitLen]entry, dist [numDist]entry, header [19]entry) {
	for s := range entry(256) {
		litLen[s] = s<<16 | isLiteral
	}
	base := entry(3)
	for s := entry(257); s < 285; s++ {
		extra := (max(s, 261) - 261) / 4
		litLen[s], base = base<<16|extra, base+1<<extra
	}
	litLen[256], litLen[285], litLen[286], litLen[287] = isSpecial, 258<<16, invalid, invalid
	base = 1
	for s := range entry(30) {
		extra := max(s, 2)/2 - 1
		dist[s], base = base<<16|extra, base+1<<extra
	}
	dist[30], dist[31] = invalid, invalid
	for s := range header {
		header[s] = entry(s) << 16
	}
	header[16], header[17], header[18] = 16<<16|2, 17<<16|3, 18<<16|7
	return litLen, dist, header
}()

var errBadCode = errors.New("a block's code lengths do not make a Huffman code")

// build fills the first width bits of the table, and all that longer codes need.
func (t *table) build(lengths []uint8, symbols []entry, width int) error {
	var count, next [maxCodeLen + 2]int
	for _, n := range lengths {
		count[n]++
	}
	room := 1
	for n := 1; n <= maxCodeLen; n++ {
		room, next[n+1] = 2*room-count[n], next[n]+count[n]
	}
	// zlib lets a code have gaps only if it has no symbol, or one of one bit.
	if used := len(lengths) - count[0]; room < 0 || room > 0 && (used > 1 || used != count[1]) {
		return errBadCode
	}
	var sorted [numLitLen]uint16
	next[0] = next[maxCodeLen+1] // the unused symbols go last, which spares a branch
	for s, n := range lengths {
		sorted[next[n]] = uint16(s)
		next[n]++
	}
	// The table doubles with each length, so a code is written once and copied from there.
	t[0] = invalid
	rest, code, linked, free := sorted[:], uint16(0), -1, 1<<firstBits
	for n := 1; n <= maxCodeLen; n++ {
		if n <= width {
			copy(t[1<<(n-1):1<<n], t[:])
		}
		for _, s := range rest[:count[n]] {
			e, at := symbols[s]+entry(n<<8|n), int(bits.Reverse16(code))
			if code += 1 << (16 - n); n <= firstBits {
				t[at] = e
				continue
			}
			if first := at & (1<<firstBits - 1); first != linked {
				linked, t[first] = first, entry(free)<<16|isLink
				free += 1 << secondBits
			}
			for i := free - 1<<secondBits + at>>firstBits; i < free; i += 1 << (n - firstBits) {
				t[i] = e
			}
		}
		rest = rest[count[n]:]
	}
	return nil
}
