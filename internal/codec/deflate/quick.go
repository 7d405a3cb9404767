package deflate

import "slices"

// Quick compresses in one pass. It parses a span at a time, at prices that
// follow the spans before, and starts a block where a span is unlike them. The
// zero value is ready. It is not safe for concurrent use.
type Quick struct {
	finder pathfinder
	tokens []token   // of the open block
	recent histogram // four times the last span's counts, twice those of the one before, and so on
}

const (
	// The first span is short, since its prices are a guess.
	firstSpan = 512
	// A new block must gain this much by [estimate], which is hopeful about short ones.
	leastGain = 236 * oneBit
)

// Encode is like [Encoder.Encode].
func (z *Quick) Encode(dst, src []byte, start int, last bool) []byte {
	w := bitWriter{out: dst}
	z.begin(src, start)
	open := block{from: start, to: start}
	var none histogram
	var openCost int64
	for size := firstSpan; open.to < len(src); size = span {
		held := len(z.tokens)
		counts, end := z.parse(src, open.to, min(len(src), open.to+size))
		joined := open.counts
		for s, n := range counts {
			joined[s] += n
		}
		cost := estimate(&none, &joined)
		if held > 0 {
			if alone := estimate(&none, &counts); openCost+alone+leastGain < cost {
				w.quickBlock(&open, z.tokens[:held], src, false)
				z.tokens = append(z.tokens[:0], z.tokens[held:]...)
				open.from, joined, cost = open.to, counts, alone
			}
		}
		open.to, open.counts, openCost = end, joined, cost
	}
	w.quickBlock(&open, z.tokens, src, last)
	return w.finish(last)
}

func (z *Quick) begin(src []byte, start int) {
	z.finder.reset(src)
	z.guess(src[start:min(len(src), start+span)])
	z.tokens = z.tokens[:0]
}

// tokensOf returns the tokens for src[start:], in no blocks. They last until the next call.
func (z *Quick) tokensOf(src []byte, start int) []token {
	z.begin(src, start)
	for size := firstSpan; start < len(src); size = span {
		_, start = z.parse(src, start, min(len(src), start+size))
	}
	return z.tokens
}

func (w *bitWriter) quickBlock(b *block, tokens []token, src []byte, final bool) {
	b.tokens, b.counts[endOfBlock] = tokens, 1
	b.code = quickCode(&b.counts)
	w.block(b, src, final)
}

// parse adds the tokens that start in src[from:to]. It returns their counts, and where the last one ends.
func (z *Quick) parse(src []byte, from, to int) (counts histogram, end int) {
	z.finder.prices.set(&z.recent)
	z.finder.find(from, to)
	held := len(z.tokens)
	z.tokens = slices.Grow(z.tokens, to-from)
	var seen tally
	made, covered := z.finder.walk(z.tokens[held:][:to-from], &seen)
	z.tokens = z.tokens[:held+made]
	if excess := from + covered - len(src); excess > 0 {
		z.cutLast(src, excess)
		counts.add(z.tokens[held:])
		return counts, len(src)
	}
	counts.addTally(&seen)
	for s, n := range counts {
		z.recent[s] = z.recent[s]/2 + 4*n
	}
	return counts, from + covered
}

// cutLast shortens the last match, which reaches past the end of src.
func (z *Quick) cutLast(src []byte, excess int) {
	last := &z.tokens[len(z.tokens)-1]
	length := last.length() - excess
	if length >= minMatch {
		*last = last.withLength(length)
		return
	}
	z.tokens = z.tokens[:len(z.tokens)-1]
	for _, c := range src[len(src)-length:] {
		z.tokens = append(z.tokens, literalToken(c))
	}
}

// guess makes up counts for the start of an input: its bytes as literals, and
// half as many matches, which are the rarer the longer they are.
func (z *Quick) guess(sample []byte) {
	z.recent = histogram{}
	for _, c := range sample {
		z.recent[c]++
	}
	matches := uint32(len(sample) / 2)
	for s := range uint32(numLitLen - endOfBlock - 1) {
		z.recent[endOfBlock+1+s] = 2 * matches / ((s + 2) * (s + 3))
	}
	for s := range numDist {
		z.recent[numLitLen+s] = matches / numDist
	}
}
