package lz77

import (
	"math/bits"
	"slices"
)

// Effort trades time for size.
type Effort int

// The efforts, from quickest to smallest.
const (
	Fast Effort = iota
	Default
	Best
)

const (
	hashBits     = 15
	defaultDepth = 32
)

// Encoder compresses one input after another, reusing its tables. The zero
// value is ready. It is not safe for concurrent use.
type Encoder struct {
	text []byte // the input, padded so that whole words can be read at its end

	// head holds positions plus base. Raising base by more than a window
	// retires every entry without clearing anything.
	base int32
	head [1 << hashBits]int32
	// chain has the last position with the same hash before each, or else one out of reach.
	chain []int32

	optimal *optimal
}

// Encode appends a whole stream for src[start:] to dst. The bytes before start
// are history that matches may use; src must begin at a multiple of [Window]
// within the file.
func (z *Encoder) Encode(dst, src []byte, start int, effort Effort) []byte {
	var padding [32]byte
	z.text = append(append(z.text[:0], src...), padding[:]...)
	e := newEmitter(dst, len(src)-start)
	switch effort {
	case Best:
		if z.optimal == nil {
			z.optimal = new(optimal)
		}
		z.optimal.encode(&e, z.text, start, len(src))
	case Fast:
		z.greedy(&e, start, len(src), 1)
	default:
		z.greedy(&e, start, len(src), defaultDepth)
	}
	return e.finish()
}

// nextBase returns the base for an input of n bytes, and whether the tables
// must be cleared first because positions would overflow.
func nextBase(base *int32, n int) (current int32, wrapped bool) {
	if wrapped = *base > 1<<30; wrapped {
		*base = 0
	}
	current = *base + Window
	*base = current + int32(n+Window)&^(Window-1)
	return current, wrapped
}

func hash3(w uint32) uint32 { return w << 8 * 0x9e3779b1 >> (32 - hashBits) }

// commonLength counts the equal leading bytes of a and b, up to maxMatch.
func commonLength(a, b *[maxMatch]byte) int {
	if x := le.Uint64(a[:]) ^ le.Uint64(b[:]); x != 0 {
		return bits.TrailingZeros64(x) >> 3
	}
	if x := le.Uint64(a[8:]) ^ le.Uint64(b[8:]); x != 0 {
		return 8 + bits.TrailingZeros64(x)>>3
	}
	if a[16] != b[16] {
		return 16
	}
	return maxMatch
}

// greedy takes the longest match among the newest depth candidates.
func (z *Encoder) greedy(e *emitter, start, end, depth int) {
	base, wrapped := nextBase(&z.base, end)
	if wrapped {
		clear(z.head[:])
	}
	z.chain = slices.Grow(z.chain[:0], end)[:end]
	z.fillChain(base, z.link)
	z.greedyPortable(e, z.greedyGroups(e, start, end, depth), end, depth)
}

// fillChain links every position ahead of the search. That spares a loop,
// of a length that cannot be predicted, over the bytes of each match.
func (z *Encoder) fillChain(base int32, link func(base int32, from, to int)) {
	for from := 0; from < len(z.chain); from += Window {
		to := min(from+Window, len(z.chain))
		link(base, from, to)
		if last := to - 1; !usable(last) {
			z.head[hash3(le.Uint32(z.text[last:]))] = base + z.chain[last] // so that nothing links to it
		}
	}
}

func (z *Encoder) linkPortable(base int32, from, to int) {
	for p := from; p < to; p++ {
		head := &z.head[hash3(le.Uint32(z.text[p:]))]
		z.chain[p], *head = *head-base, base+int32(p)
	}
}

func (z *Encoder) greedyPortable(e *emitter, start, end, depth int) {
	text, chain := z.text, z.chain
	for p := start; p < end; {
		here := (*[maxMatch]byte)(text[p:])
		best, from := 0, 0
		for c, tries := int(chain[p]), depth; p-c < Window; c = int(chain[c]) {
			if n := commonLength(here, (*[maxMatch]byte)(text[c:])); n > best {
				best, from = n, c
			}
			if tries--; tries == 0 || best == maxMatch {
				break
			}
		}
		best = min(best, end-p)
		if best < 3 {
			e.literal(here[0])
			p++
			continue
		}
		e.match(matchCode(from, best))
		p += best
	}
}
