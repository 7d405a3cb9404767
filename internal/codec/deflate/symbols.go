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

// noDist is the distance symbol of a literal. With it, the loops over tokens
// can treat both kinds alike, and need no branch.
const noDist = numDist

func literalToken(c byte) token { return token(c)<<stepBits | noDist<<lengthBits | 1 }

func matchToken(length, dist int) token {
	return token((dist-1)<<stepBits | distSymbol(dist)<<lengthBits | length)
}

func (t token) length() int     { return int(t & (1<<lengthBits - 1)) }
func (t token) distSymbol() int { return int(t >> lengthBits & 31) }
func (t token) value() int      { return int(t >> stepBits) }

// head numbers a token's first symbol with its extra bits: a byte, or 256 plus a length.
func (t token) head() int {
	// The compiler would turn an if into a branch here, which no processor could predict.
	isLiteral := (t.length() - 2) >> lengthBits
	return (endOfBlock + t.length() + (t.value()-endOfBlock-1)&isLiteral) & (numHeads - 1)
}

// numHeads is a power of two, which spares tables of that size a bounds check.
const numHeads = 1024

func (t token) withLength(n int) token { return t&^(1<<lengthBits-1) | token(n) }

func distSymbol(dist int) int {
	d := uint32(dist - 1)
	extra := (bits.Len32(d|2) - 2) & 15
	return 2*extra + int(d>>extra)
}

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

var lengthSymbols = func() (table [maxMatch + 1]uint16) {
	for n := minMatch; n <= maxMatch; n++ {
		table[n] = uint16(lengthSymbol(n))
	}
	return table
}()

// A histogram counts a block's literal and length symbols, then its distance symbols.
type histogram [numLitLen + numDist]uint32

var alphabets = [2]struct{ from, to int }{{0, numLitLen}, {numLitLen, numLitLen + numDist}}

func total(counts []uint32) (sum uint32) {
	for _, n := range counts {
		sum += n
	}
	return sum
}

// A tally counts tokens in the form that is quickest to count.
type tally struct {
	heads [numHeads]uint32
	dists [32]uint32
}

func (c *tally) add(tokens []token) {
	for _, t := range tokens {
		c.heads[t.head()]++
		c.dists[t.distSymbol()]++
	}
}

func (h *histogram) addTally(c *tally) {
	for s, n := range c.heads[:endOfBlock] {
		h[s] += n
	}
	for length := minMatch; length <= maxMatch; length++ {
		h[lengthSymbols[length]] += c.heads[endOfBlock+length]
	}
	for s, n := range c.dists[:numDist] {
		h[numLitLen+s] += n
	}
}

func (h *histogram) add(tokens []token) {
	// A tally takes as long to clear and to add up as so many tokens to count.
	const few = 200
	if len(tokens) < few {
		for _, t := range tokens {
			if t.length() == 1 {
				h[t.value()]++
			} else {
				h[lengthSymbols[t.length()]]++
				h[numLitLen+t.distSymbol()]++
			}
		}
		return
	}
	var c tally
	c.add(tokens)
	h.addTally(&c)
}

func countBlock(tokens []token) (h histogram) {
	h.add(tokens)
	h[endOfBlock] = 1
	return h
}

// codeLengths gives each symbol of a histogram the length of its code.
type codeLengths [numLitLen + numDist]uint8

// extraBits counts the bits that follow each symbol of a histogram.
var extraBits = func() (extra codeLengths) {
	for s := 265; s < 285; s++ {
		extra[s] = uint8((s - 261) / 4)
	}
	for s := 2; s < numDist; s++ {
		extra[numLitLen+s] = uint8(s/2 - 1)
	}
	return extra
}()

// dataBits is the size of the block's symbols and their extra bits.
func (h *histogram) dataBits(lengths *codeLengths) (total int) {
	for s, n := range h {
		total += int(n) * int(lengths[s]+extraBits[s])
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
