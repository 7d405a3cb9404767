package lz77

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A literal is a tag bit and a byte; a match is a tag bit and two.
const (
	literalBits = 9
	matchBits   = 17
)

// optimal finds the shortest possible stream. Every match costs the same, so
// the longest match at each position describes all the choices there.
//
// Matches come from one binary search tree for each pair of first bytes. The
// newest position is the root and children are always older, so a search that
// meets a position outside the window has seen everything inside it.
type optimal struct {
	base  int32
	roots [1 << 16]int32
	links [2 * Window]int32 // the smaller and the larger child of each position

	lengths []uint8
	sources []uint16 // position mod Window
	costs   []uint32
}

func (o *optimal) encode(e *emitter, text []byte, start, end int) {
	base, wrapped := nextBase(&o.base, end)
	if wrapped {
		clear(o.roots[:])
	}
	o.lengths = slices.Grow(o.lengths[:0], end)[:end]
	o.sources = slices.Grow(o.sources[:0], end)[:end]
	for p := max(0, start-Window); p < end; p++ {
		n, from := o.longest(text, p, base)
		o.lengths[p], o.sources[p] = uint8(min(n, end-p)), uint16(from&(Window-1))
	}
	o.choose(start, end)
	for p := start; p < end; p += int(o.lengths[p]) {
		if n := int(o.lengths[p]); n == 1 {
			e.literal(text[p])
		} else {
			e.match(matchCode(int(o.sources[p]), n))
		}
	}
}

// tail returns bytes 2 to 16 at p as two words that compare as the bytes do.
func tail(text []byte, p int) (uint64, uint64) {
	b := text[p+2 : p+18]
	return binary.BigEndian.Uint64(b), binary.BigEndian.Uint64(b[8:]) | 0xff
}

// longest returns the longest match at p and makes p the root of its tree,
// unless no match may start at p.
func (o *optimal) longest(text []byte, p int, base int32) (best, from int) {
	root := &o.roots[le.Uint16(text[p:p+2])]
	node, insert := *root, usable(p)
	if insert {
		*root = base + int32(p)
	}
	// hooks are the links that await the next smaller and the next larger node.
	hooks := [2]int{2 * p, 2*p + 1}
	const mask = 2*Window - 1
	p0, p1 := tail(text, p)
	for c := int(node - base); p-c < Window; c = int(node - base) {
		c0, c1 := tail(text, c)
		n, a, b := minMatch, c0, p0
		if a == b {
			n, a, b = minMatch+8, c1, p1
			if a == b {
				if insert { // p replaces its equal
					o.links[hooks[0]&mask], o.links[hooks[1]&mask] = o.links[2*c&mask], o.links[(2*c+1)&mask]
				}
				return maxMatch, c
			}
		}
		if n += bits.LeadingZeros64(a^b) >> 3; n > best {
			best, from = n, c
		}
		_, larger := bits.Sub64(b, a, 0)
		next := 2*c + 1 - int(larger)
		if insert {
			o.links[hooks[larger&1]&mask], hooks[larger&1] = node, next
		}
		node = o.links[next&mask]
	}
	if insert {
		o.links[hooks[0]&mask], o.links[hooks[1]&mask] = 0, 0
	}
	return best, from
}

// choose replaces each longest length by the step that the cheapest path takes.
func (o *optimal) choose(start, end int) {
	o.costs = slices.Grow(o.costs[:0], end+1)[:end+1]
	// The low bits of a candidate carry its length, so min picks both at once.
	const shift = 5
	costs := o.costs
	costs[end] = 0
	for p := end - 1; p >= start; p-- {
		best := costs[p+1] + literalBits<<shift + 1
		for n := minMatch; n <= int(o.lengths[p]); n++ {
			best = min(best, costs[p+n]+matchBits<<shift+uint32(n))
		}
		o.lengths[p], costs[p] = uint8(best&(1<<shift-1)), best&^(1<<shift-1)
	}
}
