package deflate

import (
	"slices"
	"sync"
)

const (
	// A cell of the grid has at least this many tokens.
	leastCell = 100
	// A header takes about this much, and this much more for each symbol in use.
	headerBase      = 80 * oneBit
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

// split joins the blocks and cuts them anew. It seeks the cuts among the old ones and on a grid of so many cells.
func (z *Encoder) split(blocks []block, cells int) (next []block) {
	var tokens []token
	var grid []int
	for i := range blocks {
		grid = append(grid, len(tokens))
		tokens = append(tokens, blocks[i].tokens...)
	}
	step := max(leastCell, (len(tokens)+cells-1)/cells)
	for at := 0; at < len(tokens); at += step {
		grid = append(grid, at)
	}
	slices.Sort(grid)
	grid = append(slices.Compact(grid), len(tokens))
	ends := z.cheapestEnds(tokens, grid)

	// The grid and the estimate are rough: slide each cut, and drop it if real codes gain nothing by it.
	first, from, open := 0, blocks[0].from, z.totals[ends[0]]
	for i, end := range ends[1:] {
		c := cut{tokens: tokens[first:grid[end]], at: grid[ends[i]] - first, left: open}
		for s := range open {
			c.right[s] = z.totals[end][s] - z.totals[ends[i]][s]
			open[s] += c.right[s]
		}
		c.slide(step)
		left := newBlock(from, c.tokens[:c.at:c.at], c.left)
		if left.code.bits+closedBits(c.right) < closedBits(open) {
			next = append(next, left)
			first, from, open = first+c.at, left.to, c.right
		}
	}
	return append(next, newBlock(from, tokens[first:], open))
}

// closedBits is the size of a block with these tokens.
func closedBits(h histogram) int {
	h[endOfBlock] = 1
	return quickCode(&h).bits
}

// cheapestEnds returns the indexes into grid at which blocks should end. It leaves the counts up to each line of the grid in z.totals.
func (z *Encoder) cheapestEnds(tokens []token, grid []int) (ends []int) {
	z.totals = resized(z.totals, len(grid))
	z.totals[0] = histogram{}
	cost, previous := make([]int64, len(grid)), make([]int, len(grid))
	for to := 1; to < len(grid); to++ {
		z.totals[to] = z.totals[to-1]
		z.totals[to].add(tokens[grid[to-1]:grid[to]])
		for from := range to {
			if c := cost[from] + estimate(&z.totals[from], &z.totals[to]); from == 0 || c < cost[to] {
				cost[to], previous[to] = c, from
			}
		}
	}
	for end := len(grid) - 1; end > 0; end = previous[end] {
		ends = append(ends, end)
	}
	slices.Reverse(ends)
	return ends
}

// A cut parts some tokens in two, and has the counts of each side.
type cut struct {
	tokens      []token
	at          int
	left, right histogram
}

func (c *cut) moveTo(at int) {
	var moved histogram
	moved.add(c.tokens[min(at, c.at):max(at, c.at)])
	giver, taker := &c.left, &c.right
	if at > c.at {
		giver, taker = taker, giver
	}
	for s, n := range moved {
		giver[s] -= n
		taker[s] += n
	}
	c.at = at
}

// slide moves the cut to the place within reach that is cheapest by [estimate]. It follows the change from token to token.
func (c *cut) slide(reach int) {
	last := min(c.at+reach, len(c.tokens)-1)
	c.moveTo(max(1, c.at-reach))
	table := logTable()
	// shift moves one count from right to left, and returns what that does to the weights.
	shift := func(left, right *uint32) int64 {
		l, r := *left, *right
		*left, *right = l+1, r-1
		return symbolWeight(table, l+1) - symbolWeight(table, l) + symbolWeight(table, r-1) - symbolWeight(table, r)
	}
	left, right := c.left, c.right
	leftHeads, rightHeads := total(left[:numLitLen]), total(right[:numLitLen])
	leftDists, rightDists := total(left[numLitLen:]), total(right[numLitLen:])
	var cost, least int64
	best := c.at
	for i := c.at; i < last; i++ {
		t := c.tokens[i]
		head := t.value()
		if t.length() > 1 {
			head = int(lengthSymbols[t.length()])
			dist := numLitLen + t.distSymbol()
			cost += shift(&left[dist], &right[dist]) - shift(&leftDists, &rightDists)
		}
		cost += shift(&left[head], &right[head]) - shift(&leftHeads, &rightHeads)
		if cost < least {
			least, best = cost, i+1
		}
	}
	c.moveTo(best)
}
