// Package deflate has two DEFLATE (RFC 1951) encoders for inputs of up to a few
// hundred kilobytes, which they hold whole. [Quick] makes one pass. [Encoder]
// spends time to save bytes: it finds all matches once, starts from Quick's
// tokens, and takes turns at choosing the cheapest tokens for the current codes,
// the best codes for those tokens, and the places where new codes pay for their header.
package deflate

import "slices"

// Encoder compresses one input after another, reusing its tables. The zero
// value is ready. It is not safe for concurrent use.
type Encoder struct {
	text    []byte
	quick   Quick
	matches matchTable
	costs   []int64
	steps   []uint16
	totals  []histogram
	trial   []token
	model   model
}

// A block is a stretch of the input and the best way found so far to code it.
type block struct {
	from, to int
	tokens   []token
	counts   histogram
	code     code
}

func (b *block) bits() int { return min(b.code.bits, storedBits(b.to-b.from)) }

// The search stops at these counts, or sooner once a step gains too small a
// share of the size.
const (
	maxSplits  = 4
	splitShare = 150
	maxPasses  = 12
	passShare  = 400
)

// Encode appends the blocks for src[start:] to dst; src[:start] is history that
// matches may use. len(src) must be under 512 KiB, or the counts overflow.
// Unless last is set the stream stays open, on a byte boundary.
func (z *Encoder) Encode(dst, src []byte, start int, last bool) []byte {
	w := bitWriter{out: dst, thorough: true}
	blocks := z.plan(src, start)
	for i := range blocks {
		w.block(&blocks[i], src, last && i == len(blocks)-1)
	}
	return w.finish(last)
}

func (z *Encoder) plan(src []byte, start int) []block {
	if start == len(src) {
		return []block{newBlock(start, nil)}
	}
	var padding [8]byte
	z.text = append(append(z.text[:0], src...), padding[:]...)
	z.costs = slices.Grow(z.costs[:0], len(src)+1)[:len(src)+1]
	z.steps = slices.Grow(z.steps[:0], len(src))[:len(src)]
	z.matches.find(z.text, start, len(src))

	blocks := []block{newBlock(start, z.quick.tokensOf(src, start))}
	for range maxSplits {
		next := z.resplit(blocks)
		for i := range next {
			z.iterate(&next[i], maxPasses)
		}
		before, after := totalBits(blocks), totalBits(next)
		if after < before {
			blocks = next
		}
		if before-after <= before/splitShare {
			break
		}
	}
	for i := range blocks {
		z.polish(&blocks[i])
	}
	return blocks
}

func newBlock(from int, tokens []token) block {
	b := block{from: from, to: from, tokens: tokens, counts: countBlock(tokens)}
	for _, t := range tokens {
		b.to += t.length()
	}
	b.code = quickCode(&b.counts)
	return b
}

func totalBits(blocks []block) (total int) {
	for i := range blocks {
		total += blocks[i].bits()
	}
	return total
}

func (z *Encoder) resplit(blocks []block) (next []block) {
	var tokens []token
	for i := range blocks {
		tokens = append(tokens, blocks[i].tokens...)
	}
	at, from := blocks[0].from, 0
	for _, end := range z.split(tokens) {
		next = append(next, newBlock(at, tokens[from:end:end]))
		at, from = next[len(next)-1].to, end
	}
	return next
}

// try parses b under the current model and keeps the result if it is smaller.
func (z *Encoder) try(b *block, codeFor func(*histogram) code) (counts histogram) {
	z.trial = z.parse(z.trial[:0], b.from, b.to, &z.model)
	counts = countBlock(z.trial)
	c := codeFor(&counts)
	if c.bits < b.code.bits {
		b.tokens, b.counts, b.code = append(b.tokens[:0], z.trial...), counts, c
	}
	return counts
}

// iterate parses b again and again under the statistics of its last parse.
// Those drift slowly and in one direction, so each pass runs ahead of the
// drift by twice the last change, which saves most of the passes.
func (z *Encoder) iterate(b *block, passes int) {
	counts, previous := b.counts, b.counts
	for range passes {
		var guess histogram
		for s, n := range counts {
			guess[s] = uint32(max(int(n+1)/2, 3*int(n)-2*int(previous[s])))
		}
		z.model.setEntropy(&guess)
		before := b.code.bits
		previous = counts
		if counts = z.try(b, quickCode); before-b.code.bits <= before/passShare {
			break
		}
	}
}

// polish fits the tokens to the very code lengths that will be written.
func (z *Encoder) polish(b *block) {
	b.code = bestCode(&b.counts)
	z.model.setLengths(&b.code.lengths)
	z.try(b, bestCode)
}
