package inflate

import (
	"errors"
	"math/bits"
)

// An entry of a decoding table says all that follows from the next few bits of input, so the
// assembly can treat every kind of symbol alike. Its lowest byte counts the bits that it takes.
type entry = uint64

// Where an entry's other fields start.
const (
	nextWidthAt = 8  // how many bits index the table that the next symbol is in
	nextTableAt = 16 // where that table starts
	codeLenAt   = 24 // in five bits: how many of the bits taken are not extra bits
	valueAt     = 32 // a length, a distance, or a count of literals
	literalsAt  = 48 // one or two; in a link, where its second table starts, counted from the first
)

const (
	isLink     entry = 1 << 29 // the lowest two bytes tell which bits index the second table
	isDistance entry = 1 << 30
	isSpecial  entry = 1 << 31 // a link, the end of a block, or with a value of 1 no symbol at all
	invalid          = isSpecial | 1<<valueAt
)

const (
	maxCodeLen = 15
	numLitLen  = 288
	numDist    = 32
)

// Each code has a first table, and second tables for what is longer than that is wide.
// A second table holds two symbols at least.
const (
	distWidth     = 7
	litLenWidth   = 11
	litLenStart   = 1 << distWidth
	litLenSeconds = litLenStart + 1<<litLenWidth
	distSeconds   = litLenSeconds + numLitLen/2<<(maxCodeLen-litLenWidth)
	tablesEnd     = distSeconds + numDist/2<<(maxCodeLen-distWidth)

	thenLitLen = litLenWidth<<nextWidthAt | litLenStart<<nextTableAt
	thenDist   = distWidth << nextWidthAt
)

// lookup returns the entry for the code at the low end of input.
func lookup(table []entry, width int, input uint64) entry {
	e := table[input&(1<<width-1)]
	if e&isLink != 0 {
		e = table[e>>literalsAt+input>>width&(1<<(e>>nextWidthAt&15)-1)]
	}
	return e
}

// value adds the extra bits to the entry's value.
func value(e entry, input uint64) int {
	return int(uint16(e>>valueAt)) + int(input&(1<<(e&63)-1)>>(e>>codeLenAt&31))
}

// The entries of each alphabet, before the code lengths are added in.
var litLenSymbols, distSymbols, headerSymbols = func() (litLen [numLitLen]entry, dist [numDist]entry, header [19]entry) {
	for s := range entry(256) {
		litLen[s] = s<<literalsAt | 1<<valueAt | thenLitLen
	}
	base := entry(3)
	for s := entry(257); s < 285; s++ {
		extra := (max(s, 261) - 261) / 4
		litLen[s], base = base<<valueAt|thenDist|extra, base+1<<extra
	}
	litLen[256], litLen[285], litLen[286], litLen[287] = isSpecial, 258<<valueAt|thenDist, invalid, invalid
	base = 1
	for s := range entry(30) {
		extra := max(s, 2)/2 - 1
		dist[s], base = base<<valueAt|isDistance|thenLitLen|extra, base+1<<extra
	}
	dist[30], dist[31] = invalid, invalid
	for s := range header {
		header[s] = entry(s) << valueAt
	}
	header[16], header[17], header[18] = header[16]|2, header[17]|3, header[18]|7
	return litLen, dist, header
}()

var errBadCode = errors.New("a block's code lengths do not make a Huffman code")

// A coded is a symbol with its code, whose first bit is the lowest.
type coded struct{ symbol, code uint16 }

// A code is a Huffman code, whose symbols are listed by the lengths of their codes.
type code struct {
	count   [maxCodeLen + 1]int
	symbols [maxCodeLen + 1][numLitLen]coded
	longest int
}

func (c *code) ofLength(n int) []coded { return c.symbols[n][:c.count[n]] }

// assign gives each symbol the code that the lengths imply.
func (c *code) assign(lengths []uint8) error {
	const whole = 1 << 16
	clear(c.count[:])
	for s, n := range lengths {
		c.symbols[n][c.count[n]].symbol = uint16(s)
		c.count[n]++
	}
	next := 0 // the next code, from bit 15 down
	c.longest = 0
	for n := 1; n <= maxCodeLen; n++ {
		symbols := c.ofLength(n)
		for i := range symbols {
			symbols[i].code = bits.Reverse16(uint16(next))
			next, c.longest = next+whole>>n, n
		}
	}
	// zlib lets a code have gaps only if it has no symbol, or one of one bit.
	if next > whole || next < whole && c.longest > 1 {
		return errBadCode
	}
	return nil
}

// fill writes the first table at the start of t, and the second tables from t[seconds] on.
// With pairs, two literals that fit the first table together get one entry.
func (c *code) fill(t, symbols []entry, width, seconds int, pairs bool) {
	// The table doubles with each length, so a code is written once and copied from there.
	t[0] = invalid
	var literals [litLenWidth + 1][]coded
	for n := 1; n <= width; n++ {
		copy(t[1<<(n-1):1<<n], t)
		for _, s := range c.ofLength(n) {
			t[s.code] = symbols[s.symbol] + taking(n)
		}
		if pairs {
			literals[n] = onlyLiterals(c.ofLength(n))
			for short := 1; short <= n/2; short++ {
				pair(t, literals[short], literals[n-short], short, n-short)
			}
		}
	}
	linked, secondWidth := -1, c.longest-width
	for n := width + 1; n <= c.longest; n++ {
		for _, s := range c.ofLength(n) {
			if first := int(s.code) & (1<<width - 1); first != linked {
				t[first] = isSpecial | isLink | taking(width) | entry(secondWidth)<<nextWidthAt | entry(seconds)<<literalsAt
				linked = first
				seconds += 1 << secondWidth
			}
			for i := seconds - 1<<secondWidth + int(s.code)>>width; i < seconds; i += 1 << (n - width) {
				t[i] = symbols[s.symbol] + taking(n)
			}
		}
	}
}

// taking is what a code of n bits adds to its symbol's entry.
func taking(n int) entry { return entry(n<<codeLenAt | n) }

func onlyLiterals(symbols []coded) []coded {
	for len(symbols) > 0 && symbols[len(symbols)-1].symbol > 255 {
		symbols = symbols[:len(symbols)-1]
	}
	return symbols
}

// pair writes each literal of as with each of bs, in both orders.
func pair(t []entry, as, bs []coded, aLen, bLen int) {
	e := 2<<valueAt | thenLitLen | taking(aLen+bLen)
	for _, a := range as {
		for _, b := range bs {
			t[a.code|b.code<<(aLen&15)] = e | entry(a.symbol|b.symbol<<8)<<literalsAt
			t[b.code|a.code<<(bLen&15)] = e | entry(b.symbol|a.symbol<<8)<<literalsAt
		}
	}
}
