package deflate

import (
	"cmp"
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
	length  [maxMatch + 1]int64
	dist    [32]int64
}

// set takes the cost of each symbol, to which it adds the extra bits.
func (m *model) set(costs *[len(histogram{})]int64) {
	for s := endOfBlock; s < len(costs); s++ {
		costs[s] += int64(extraBits[s]) * oneBit
	}
	for c := range m.literal {
		m.literal[c] = costs[c]<<stepBits | 1
	}
	for n := range minMatch {
		m.length[n] = noWay
	}
	for n := minMatch; n <= maxMatch; n++ {
		m.length[n] = costs[lengthSymbols[n]]<<stepBits | int64(n)
	}
	for s := range numDist {
		m.dist[s] = costs[numLitLen+s]<<stepBits | int64(s)<<lengthBits
	}
}

// rareSurcharge is what a symbol that was used no more than twice pays for its place in the header.
var rareSurcharge = [...]int64{2 * oneBit, oneBit, oneBit / 3, 0}

// setEntropy prices symbols by how often they were used. Unlike code lengths,
// these prices move smoothly from one parse to the next.
func (m *model) setEntropy(h *histogram) {
	table := logTable()
	var costs [len(h)]int64
	for _, alphabet := range alphabets {
		whole := log2(table, max(8, total(h[alphabet.from:alphabet.to])))
		for s := alphabet.from; s < alphabet.to; s++ {
			costs[s] = max(oneBit, whole-log2(table, h[s])+rareSurcharge[min(h[s], 3)])
		}
	}
	m.set(&costs)
}

// setLengths prices symbols by a real code.
func (m *model) setLengths(lengths *codeLengths) {
	var costs [len(lengths)]int64
	for s, n := range lengths {
		costs[s] = int64(cmp.Or(n, maxCodeLen)) * oneBit
	}
	m.set(&costs)
}
