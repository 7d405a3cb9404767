package deflate

import "math/bits"

// The constants of RFC 1951.
const (
	minMatch   = 3
	maxMatch   = 258
	window     = 32768
	endOfBlock = 256
	numLitLen  = 286
	numDist    = 30
	maxCodeLen = 15
	maxStored  = 65535
)

// A token is a literal or a match: from the low bits up, its length (1 for a
// literal), its distance symbol, and its byte or its distance less one.
type token uint32

const (
	lengthBits = 9
	stepBits   = lengthBits + 5 // length and distance symbol together
)

func literalToken(c byte) token { return token(c)<<stepBits | 1 }

func matchToken(length, dist int) token {
	return token((dist-1)<<stepBits | distSymbol(dist)<<lengthBits | length)
}

func (t token) length() int     { return int(t & (1<<lengthBits - 1)) }
func (t token) distSymbol() int { return int(t >> lengthBits & 31) }
func (t token) value() int      { return int(t >> stepBits) }

func (t token) withLength(n int) token { return t&^(1<<lengthBits-1) | token(n) }

func distSymbol(dist int) int {
	d := uint(dist - 1)
	if d < 4 {
		return int(d)
	}
	top := bits.Len(d) - 1
	return 2*top + int(d>>(top-1)&1)
}

func distExtra(symbol int) int { return max(0, symbol/2-1) }

func lengthSymbol(length int) int {
	n := uint(length - minMatch)
	switch {
	case length == maxMatch:
		return 285
	case n < 8:
		return 257 + int(n)
	}
	extra := bits.Len(n) - 3
	return 257 + 4*extra + int(n>>extra)
}

func lengthExtra(symbol int) int {
	if symbol < 265 || symbol == 285 {
		return 0
	}
	return (symbol - 261) / 4
}

// A histogram counts a block's literal and length symbols, then its distance symbols.
type histogram [numLitLen + numDist]uint32

func (h *histogram) add(tokens []token) {
	for _, t := range tokens {
		if n := t.length(); n == 1 {
			h[byte(t.value())]++
		} else {
			h[lengthSymbol(n)]++
			h[numLitLen+t.distSymbol()]++
		}
	}
}

func countBlock(tokens []token) (h histogram) {
	h.add(tokens)
	h[endOfBlock] = 1
	return h
}

// codeLengths gives each symbol of a histogram the length of its code.
type codeLengths [numLitLen + numDist]uint8

func symbolExtra(symbol int) int {
	if symbol >= numLitLen {
		return distExtra(symbol - numLitLen)
	}
	return lengthExtra(symbol)
}

// dataBits is the size of the block's symbols and their extra bits.
func (h *histogram) dataBits(lengths *codeLengths) (total int) {
	for s, n := range h {
		total += int(n) * int(lengths[s])
	}
	for s := 265; s < len(h); s++ {
		total += int(h[s]) * symbolExtra(s)
	}
	return total
}

var fixedLengths = func() (l codeLengths) {
	for s := range l {
		switch {
		case s >= numLitLen:
			l[s] = 5
		case s < 144 || s >= 280:
			l[s] = 8
		case s < 256:
			l[s] = 9
		default:
			l[s] = 7
		}
	}
	return l
}()
