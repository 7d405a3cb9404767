// Package deflate has two DEFLATE (RFC 1951) encoders for inputs of up to a few
// hundred kilobytes, which they hold whole. [Quick] makes one pass. [Encoder]
// spends time to save bytes: it finds all matches once, starts from Quick's
// tokens, and takes turns at choosing the cheapest tokens for the current codes,
// the best codes for those tokens, and the places where new codes pay for their header.
package deflate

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

const (
	// The cells of the grid on which blocks are first cut, and of that on which they are cut again once their tokens are good.
	firstCells, secondCells = 32, 31
	// A block is parsed so many times, or until a pass gains too small a share of its size.
	maxPasses = 12
	passShare = 550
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
		return []block{newBlock(start, nil, histogram{})}
	}
	var padding [8]byte
	z.text = append(append(z.text[:0], src...), padding[:]...)
	z.costs, z.steps = resized(z.costs, len(src)+minMatch), resized(z.steps, len(src))
	z.matches.find(z.text, start, len(src))

	blocks := z.split([]block{{from: start, tokens: z.quick.tokensOf(src, start)}}, firstCells)
	for i := range blocks {
		z.iterate(&blocks[i])
	}
	if again := z.split(blocks, secondCells); totalBits(again) < totalBits(blocks) {
		blocks = again
	}
	for i := range blocks {
		z.polish(&blocks[i])
	}
	return blocks
}

func newBlock(from int, tokens []token, counts histogram) block {
	counts[endOfBlock] = 1
	b := block{from: from, to: from, tokens: tokens, counts: counts}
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
func (z *Encoder) iterate(b *block) {
	counts, previous := b.counts, b.counts
	for range maxPasses {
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
