package deflate

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

const (
	// span is the most input that a pathfinder takes at once.
	span = 4096

	// Each way gives a position one candidate: the latest position whose first
	// bytes, three or six of them, have the same hash.
	ways    = 2
	wayBits = 14
	// Shifting the multiplier drops the later bytes of a word from the product.
	multiplier  = 0x9e3779b97f4a7c15
	shortFactor = multiplier << (64 - 3*8) & math.MaxUint64
	longFactor  = multiplier << (64 - 6*8) & math.MaxUint64

	// Candidates are compared this far at once. Only a match that gets there is followed further.
	glance = 32
)

// A step is, from the low bits up, a length (1 for a literal), the way that
// gave the match, and the cost in quarter bits of the path from there on. The
// least of several steps is thus the cheapest, and names its choice.
const (
	choiceBits = lengthBits + 1
	choiceMask = 1<<choiceBits - 1
	quarterBit = 1 << choiceBits
	// never is dearer than any path, and two of it and a path do not overflow.
	never = 1 << 30
)

// A pathfinder chooses the tokens of [Quick]. Where a hash chain is walked with
// a branch at every link, it looks at just two candidates for every position,
// and takes the cheapest path through them. That has next to no branch for a
// processor to mispredict, and the path more than makes up for the shallow search.
type pathfinder struct {
	prices prices

	text   []byte // the input, padded so that any candidate can be compared, and a match followed past the end
	size   int    // of the input
	hashed int    // where hashing has got to
	from   int    // the start of the span, to which the tables below latest refer

	// Positions are kept modulo 65,536. One that is older than that gives a
	// wrong candidate, which does no harm, since every candidate is compared.
	latest  [ways][1 << wayBits]uint16
	offsets [span][ways]int16 // from a position to its candidates; one that is not negative is out of reach
	costs   [span + maxMatch + 1]uint32
	choices [span]uint16 // the low half of each step
}

func (f *pathfinder) reset(src []byte) {
	var padding [maxMatch + glance]byte
	f.text = append(append(f.text[:0], src...), padding[:]...)
	f.text = slices.Grow(f.text, window)[:len(f.text)+window]
	f.size, f.hashed = len(src), 0
	clear(f.latest[:])
}

// find chooses a step at each position of [from, to). Spans come in order and
// do not overlap. Input before or between them is history.
func (f *pathfinder) find(from, to int) {
	for f.hashed < from {
		f.hash(min(from, f.hashed+span))
	}
	f.hash(to)
	f.from = from

	// A match may reach past the span, and earns two bits for each byte of input that it covers there.
	beyond, left := f.costs[to-from:][:maxMatch+1], min(f.size-to, maxMatch)
	for i := range beyond {
		beyond[i] = uint32(max(0, left-i)) * 8 * quarterBit
	}
	for i := to - from - 1; i >= 0; i-- {
		i = f.choose(i)
		if i >= 0 {
			i = f.chooseLong(i)
		}
	}
}

// hashPortable lists the candidates of the positions up to end.
func (f *pathfinder) hashPortable(end int) {
	for p := f.hashed; p < end; p++ {
		word := binary.LittleEndian.Uint64(f.text[p:])
		short, long := &f.latest[0][word*shortFactor>>(64-wayBits)], &f.latest[1][word*longFactor>>(64-wayBits)]
		f.offsets[p-f.hashed] = [ways]int16{int16(*short - uint16(p)), int16(*long - uint16(p))}
		*short, *long = uint16(p), uint16(p)
	}
	f.hashed = end
}

// choosePortable works backwards from index i of the span. It returns -1 at the
// start, or sooner an index whose last candidate is longer than a glance shows.
func (f *pathfinder) choosePortable(i int) int {
	for ; i >= 0; i-- {
		p := f.from + i
		best := f.costs[i+1] + f.prices.literal[f.text[p]]
		length := 0
		for way, offset := range f.offsets[i] {
			length = commonLength(f.text, p+int(offset), p, 0, glance)
			best = min(best, f.costs[i+length]+f.prices.length[length]+f.prices.ofOffset(offset, way))
		}
		f.take(i, best)
		if length == glance {
			break
		}
	}
	return i
}

// chooseLong follows the last candidate at index i to its end, and then back
// for as long as it stays the candidate, with no look at others on the way. It
// returns the last index that it chose for.
func (f *pathfinder) chooseLong(i int) int {
	const way = ways - 1
	offset := f.offsets[i][way]
	price := f.prices.ofOffset(offset, way)
	if price >= never {
		return i
	}
	p := f.from + i
	length := commonLength(f.text, p+int(offset), p, glance, maxMatch)
	f.take(i, min(f.costs[i]|uint32(f.choices[i]&choiceMask), f.costs[i+length]+f.prices.length[length]+price))
	text := f.text
	for p--; i > 0 && f.offsets[i-1][way] == offset && text[p] == text[p+int(offset)]; p-- {
		i--
		length = min(length+1, maxMatch)
		f.take(i, f.costs[i+length]+f.prices.length[length]+price)
	}
	return i
}

func (f *pathfinder) take(i int, step uint32) {
	f.costs[i], f.choices[i] = step&^choiceMask, uint16(step)
}

// walkPortable follows the path from the start of the span, which is as long
// as tokens. It returns how many tokens it made and counted, and the bytes that
// they cover: the last may reach past the span, and even past the input.
func (f *pathfinder) walkPortable(tokens []token, counts *tally) (made, covered int) {
	for ; covered < len(tokens); made++ {
		choice := f.choices[covered]
		t := literalToken(f.text[f.from+covered])
		if length := token(choice).length(); length > 1 {
			t = matchToken(length, -int(f.offsets[covered][choice>>lengthBits&1]))
		}
		tokens[made] = t
		covered += t.length()
	}
	counts.add(tokens[:made])
	return made, covered
}

// prices has what each part of a token adds to a step.
type prices struct {
	literal  [256]uint32
	length   [maxMatch + 1]uint32
	distance [33][ways]uint32 // by the leading zeros of the distance less one
}

func (p *prices) ofOffset(offset int16, way int) uint32 {
	return p.distance[bits.LeadingZeros32(uint32(^offset))][way]
}

// set prices symbols by how often they were used.
func (p *prices) set(h *histogram) {
	var ofSymbol histogram
	for _, alphabet := range alphabets {
		priceAll(ofSymbol[alphabet.from:alphabet.to], h[alphabet.from:alphabet.to])
	}
	for s := endOfBlock; s < len(h); s++ {
		ofSymbol[s] += uint32(extraBits[s]) * 4 * quarterBit
	}

	for c := range p.literal {
		p.literal[c] = ofSymbol[c] | 1
	}
	for n := range minMatch {
		p.length[n] = never
	}
	for n := minMatch; n <= maxMatch; n++ {
		p.length[n] = ofSymbol[lengthSymbols[n]] | uint32(n)
	}
	setDistance := func(zeros int, price uint32) { p.distance[zeros] = [ways]uint32{price, price | 1<<lengthBits} }
	dists := ofSymbol[numLitLen:]
	setDistance(0, never)
	setDistance(32, dists[0])
	setDistance(31, dists[1])
	// Further out two symbols share a price, in which the more frequent weighs more.
	for s := 2; s < numDist; s += 2 {
		cheaper, dearer := min(dists[s], dists[s+1]), max(dists[s], dists[s+1])
		setDistance(31-s/2, (3*cheaper+dearer)/4&^choiceMask)
	}
}

func priceAll(prices, counts []uint32) {
	const unseen = 2 // added to each count
	table := logTable()
	whole := log2(table, total(counts)+unseen*uint32(len(counts)))
	prices = prices[:len(counts)]
	for s, n := range counts {
		cost := max(oneBit, whole-log2(table, n+unseen))
		prices[s] = uint32(4*cost+oneBit/2) >> fractionBits * quarterBit
	}
}
