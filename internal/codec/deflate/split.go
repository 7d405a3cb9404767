package deflate

import (
	"slices"
	"sync"
)

const (
	// Cuts are first sought on a grid of this many cells.
	gridCells = 32
	// A header takes about this much, and this much more for each symbol in use.
	headerBase      = 60 * oneBit
	headerPerSymbol = 2 * oneBit
)

// estimate guesses the cost of the block between two running totals: its
// entropy, and a header that grows with the symbols in use.
func estimate(before, after *histogram) int64 {
	table, weights := logTable(), symbolWeights()
	cost := int64(headerBase)
	for _, alphabet := range alphabets {
		var total uint32
		earlier := before[alphabet.from:alphabet.to]
		for s, n := range after[alphabet.from:alphabet.to] {
			n -= earlier[s]
			total += n
			if n < uint32(len(weights)) {
				cost += int64(weights[n])
			} else {
				cost += symbolWeight(table, n)
			}
		}
		cost += int64(total) * log2(table, total)
	}
	return cost
}

// symbolWeight is what a symbol that occurs n times adds to an estimate.
func symbolWeight(table *[1 << logTableBits]uint16, n uint32) int64 {
	return int64(min(n, 1))*headerPerSymbol - int64(n)*log2(table, n)
}

var symbolWeights = sync.OnceValue(func() *[1 << logTableBits]int32 {
	var weights [1 << logTableBits]int32
	for n := range weights {
		weights[n] = int32(symbolWeight(logTable(), uint32(n)))
	}
	return &weights
})

// split returns the token indexes at which blocks should end.
func (z *Encoder) split(tokens []token) []int {
	step := max(32, (len(tokens)+gridCells-1)/gridCells)
	cells := (len(tokens) + step - 1) / step
	edge := func(cell int) int { return min(cell*step, len(tokens)) }
	z.totals = slices.Grow(z.totals[:0], cells+1)[:cells+1]
	z.totals[0] = histogram{}
	cost, previous := make([]int64, cells+1), make([]int, cells+1)
	for to := 1; to <= cells; to++ {
		z.totals[to] = z.totals[to-1]
		z.totals[to].add(tokens[edge(to-1):edge(to)])
		for from := range to {
			if c := cost[from] + estimate(&z.totals[from], &z.totals[to]); from == 0 || c < cost[to] {
				cost[to], previous[to] = c, from
			}
		}
	}
	var ends []int
	for cell := cells; cell > 0; cell = previous[cell] {
		ends = append(ends, edge(cell))
	}
	slices.Reverse(ends)

	// The grid and the estimate are rough: slide each edge, and drop it if real codes gain nothing by it.
	kept, from := ends[:0], 0
	for i, end := range ends[:len(ends)-1] {
		if cut, ok := bestCut(tokens[from:ends[i+1]], end-from, step); ok {
			from += cut
			kept = append(kept, from)
		}
	}
	return append(kept, len(tokens))
}

// bestCut moves a cut by up to about reach tokens, and reports whether two
// blocks are then smaller than one.
func bestCut(tokens []token, cut, reach int) (int, bool) {
	var none, left histogram
	whole := countBlock(tokens)
	left.add(tokens[:cut])
	cost := estimate(&none, &left) + estimate(&left, &whole)
	for step := reach / 4; step > 0; step /= 4 {
		from := max(1, cut-3*step)
		var h, gone histogram
		gone.add(tokens[from:cut])
		for s := range h {
			h[s] = left[s] - gone[s]
		}
		for at, last := from, min(cut+3*step, len(tokens)-1); at <= last; at += step {
			if c := estimate(&none, &h) + estimate(&h, &whole); c < cost {
				cost, cut, left = c, at, h
			}
			h.add(tokens[at:min(at+step, len(tokens))])
		}
	}
	right := whole
	for s := range right {
		right[s] -= left[s]
	}
	left[endOfBlock] = 1
	return cut, quickCode(&left).bits+quickCode(&right).bits < quickCode(&whole).bits
}
