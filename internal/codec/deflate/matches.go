package deflate

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	hashBits    = 16
	searchDepth = 48
)

// matchTable holds the matches at every position, found once and then read by
// each of the many parses.
type matchTable struct {
	first []uint32 // where each position's matches begin in all
	all   []token  // for one position, by rising length

	roots [1 << hashBits]int32 // positions plus one
	links []int32              // the smaller and the larger child of each position
}

func (m *matchTable) at(p int) []token { return m.all[m.first[p]:m.first[p+1]] }

// find fills the table for text[start:end]. text has eight spare bytes after end.
func (m *matchTable) find(text []byte, start, end int) {
	clear(m.roots[:])
	m.first = slices.Grow(m.first[:0], end+1)[:end+1]
	m.links = slices.Grow(m.links[:0], 2*end)[:2*end]
	m.all = m.all[:0]
	for p := range end {
		if p == start {
			m.all = m.all[:0]
		}
		m.first[p] = uint32(len(m.all))
		if end-p >= minMatch {
			m.search(text, p, min(maxMatch, end-p))
		}
	}
	m.first[end] = uint32(len(m.all))
}

// search makes p the root of the binary search tree for its first three bytes.
// The nodes on the way down get ever older and include, for each length, the
// nearest position that matches so far.
func (m *matchTable) search(text []byte, p, limit int) {
	root := &m.roots[binary.LittleEndian.Uint32(text[p:])<<8*0x9e3779b1>>(32-hashBits)]
	node := *root
	*root = int32(p + 1)
	hooks := [2]int{2 * p, 2*p + 1} // the links that await a smaller and a larger node
	var known [2]int                // bytes shared with everything on either side
	from, longest := len(m.all), minMatch-1
	var previous token // the longest match one byte earlier
	if p > 0 && from > int(m.first[p-1]) {
		previous = m.all[from-1]
	}
	for depth := searchDepth; node != 0 && p-int(node-1) <= window && depth > 0; depth-- {
		c := int(node - 1)
		n := min(known[0], known[1])
		if p-c == previous.value()+1 { // in a long repeat, this saves comparing it all again
			n = max(n, previous.length()-1)
		}
		n = commonLength(text, c, p, n, limit)
		if n > longest {
			t := matchToken(n, p-c)
			// Distances with one symbol cost the same, so the longer match replaces the shorter.
			if last := len(m.all) - 1; last >= from && m.all[last].distSymbol() == t.distSymbol() {
				m.all = m.all[:last]
			}
			m.all, longest = append(m.all, t), n
		}
		if n == limit { // p replaces its equal
			m.links[hooks[0]], m.links[hooks[1]] = m.links[2*c], m.links[2*c+1]
			return
		}
		side := int(uint(int(text[p+n])-int(text[c+n])) >> (bits.UintSize - 1)) // 1 if c is the larger
		m.links[hooks[side]] = node
		hooks[side], known[side] = 2*c+1-side, n
		node = m.links[hooks[side]]
	}
	m.links[hooks[0]], m.links[hooks[1]] = 0, 0
}

func commonLength(text []byte, a, b, n, limit int) int {
	for ; n < limit; n += 8 {
		if x := binary.LittleEndian.Uint64(text[a+n:]) ^ binary.LittleEndian.Uint64(text[b+n:]); x != 0 {
			return min(limit, n+bits.TrailingZeros64(x)>>3)
		}
	}
	return limit
}
