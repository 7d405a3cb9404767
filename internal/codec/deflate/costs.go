package deflate

import (
	"math/bits"
	"sync"
)

// Costs are fixed-point bits. They use no floating point, whose rounding
// differs between processors, so that every machine writes the same bytes.
const (
	fractionBits = 10
	oneBit       = 1 << fractionBits
	logTableBits = 12
)

var logTable = sync.OnceValue(func() *[1 << logTableBits]uint16 {
	var table [1 << logTableBits]uint16
	for n := 1; n < len(table); n++ {
		whole := bits.Len(uint(n)) - 1
		log, x := whole, uint64(n)<<(31-whole)
		for range fractionBits { // squaring the mantissa shifts the next bit out
			x, log = x*x>>31, log<<1
			if x >= 1<<32 {
				x, log = x>>1, log|1
			}
		}
		table[n] = uint16(log)
	}
	return &table
})

func log2(table *[1 << logTableBits]uint16, n uint32) int64 {
	if n < 1<<logTableBits {
		return int64(table[n])
	}
	shift := bits.Len32(n) - logTableBits
	return int64(table[n>>(shift&31)&(1<<logTableBits-1)]) + int64(shift)*oneBit
}

// A model prices each choice of the parser. A price sits above stepBits low
// bits that name the choice, so that min picks the price and the choice at once.
type model struct {
	literal [256]int64
	length  [1 << lengthBits]int64
	dist    [32]int64
}

func (m *model) set(symbolCost func(symbol int) int64) {
	price := func(symbol int) int64 { return (symbolCost(symbol) + int64(symbolExtra(symbol))*oneBit) << stepBits }
	for c := range m.literal {
		m.literal[c] = price(c) | 1
	}
	for n := minMatch; n <= maxMatch; n++ {
		m.length[n] = price(lengthSymbol(n)) | int64(n)
	}
	for s := range numDist {
		m.dist[s] = price(numLitLen+s) | int64(s)<<lengthBits
	}
}

// setEntropy prices symbols by how often they were used. Unlike code lengths,
// these prices move smoothly from one parse to the next.
func (m *model) setEntropy(h *histogram) {
	table := logTable()
	var litLens, dists uint32
	for _, n := range h[:numLitLen] {
		litLens += n
	}
	for _, n := range h[numLitLen:] {
		dists += n
	}
	m.set(func(s int) int64 {
		total := litLens
		if s >= numLitLen {
			total = max(dists, 8)
		}
		cost := log2(table, total) - log2(table, h[s])
		if h[s] == 0 {
			cost += oneBit
		}
		return max(oneBit, cost)
	})
}

// setLengths prices symbols by a real code.
func (m *model) setLengths(lengths *codeLengths) {
	m.set(func(s int) int64 {
		if lengths[s] == 0 {
			return maxCodeLen * oneBit
		}
		return int64(lengths[s]) * oneBit
	})
}
