package deflate

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// For each of these lengths, a hash chain leads to the nearest position that matches so far.
// A match of a length in between is mostly one of the next position, made a byte longer.
var chainLengths = [...]int{3, 4, 5, 6, 8, 12, 20, 32, 64, 128}

const (
	mostHashBits = 16
	// chainDepth is how many links are followed. Only a clash of hashes needs more than one.
	chainDepth = 3
)

// chainAbove gives the first chain for matches that are longer than its index.
var chainAbove = func() (table [maxMatch]uint8) {
	for n := range table {
		chain, _ := slices.BinarySearch(chainLengths[:], n+1)
		table[n] = uint8(chain)
	}
	return table
}()

// matchTable holds the matches at every position, found once and then read by
// each of the many parses. It is filled from the last position to the first.
type matchTable struct {
	ends []uint32 // where each position's matches end in all
	all  []token  // for one position, by rising length and distance

	sums   []uint64                    // the hash of the text before each position
	latest [1 << mostHashBits]uint16   // positions modulo 65,536, which is safe since every candidate is compared
	chains [len(chainLengths)][]uint16 // the distance from each position to the last one with its hash, or 0
}

func (m *matchTable) at(p int) []token { return m.all[m.ends[p+1]:m.ends[p]] }

// find fills the table for text[start:end]. text has eight spare bytes after end.
func (m *matchTable) find(text []byte, start, end int) {
	m.sums = resized(m.sums, end+1)
	m.sums[0] = 0
	for p, c := range text[:end] {
		m.sums[p+1] = (m.sums[p] + uint64(c)) * multiplier
	}
	for i, length := range chainLengths {
		m.chains[i] = resized(m.chains[i], end)
		m.link(m.chains[i], length)
	}
	m.all, m.ends = m.all[:0], resized(m.ends, end+2)
	m.ends[end], m.ends[end+1] = 0, 0
	for p := end - 1; p >= start; p-- {
		m.search(text, p, min(maxMatch, end-p))
		m.ends[p] = uint32(len(m.all))
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// link fills the chain for one length. The hash of any stretch is a difference of two sums.
func (m *matchTable) link(chain []uint16, length int) {
	hashBits := min(mostHashBits, bits.Len(uint(len(chain)))+2)
	clear(m.latest[:1<<hashBits])
	factor := uint64(1)
	for range length {
		factor *= multiplier
	}
	after := m.sums[min(length, len(m.sums)):]
	clear(chain[len(after):])
	before, shift := m.sums[:len(after)], (64-hashBits)&63
	for p, sum := range after {
		slot := &m.latest[uint16((sum-before[p]*factor)>>shift)]
		chain[p], *slot = uint16(p)-*slot, uint16(p)
	}
}

// search adds the matches at p. Each is the nearest known one that is longer than the one before.
func (m *matchTable) search(text []byte, p, limit int) {
	first, later := len(m.all), m.at(p+1)
	for longest := minMatch - 1; longest < limit; {
		for len(later) > 0 && (later[0].length() < longest || !later[0].extendsTo(text, p)) {
			later = later[1:]
		}
		length, dist := 0, window+1
		if len(later) > 0 {
			length, dist = min(later[0].length()+1, limit), later[0].value()+1
		}
		if above := int(chainAbove[longest]); above < len(m.chains) {
			chain, d := m.chains[above], 0
			for range chainDepth {
				step := int(chain[p-d])
				if d += step; step == 0 || d >= dist {
					break
				}
				if n := commonLength(text, p-d, p, 0, limit); n > longest {
					length, dist = n, d
					break
				}
			}
		}
		if length == 0 {
			return
		}
		t := matchToken(length, dist)
		// The longer match replaces one whose distance costs no less.
		if last := len(m.all) - 1; last >= first && m.all[last].distSymbol() >= t.distSymbol() {
			m.all = m.all[:last]
		}
		m.all, longest = append(m.all, t), length
	}
}

// extendsTo reports whether a match that starts just after p could start at p.
func (t token) extendsTo(text []byte, p int) bool {
	source := p - t.value() - 1
	return source >= 0 && text[source] == text[p]
}

func commonLength(text []byte, a, b, n, limit int) int {
	for ; n < limit; n += 8 {
		if x := binary.LittleEndian.Uint64(text[a+n:]) ^ binary.LittleEndian.Uint64(text[b+n:]); x != 0 {
			return min(limit, n+bits.TrailingZeros64(x)>>3)
		}
	}
	return limit
}
