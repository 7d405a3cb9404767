package deflate

import (
	"encoding/binary"
	"slices"
)

// bitWriter packs bits from the low end of each byte.
type bitWriter struct {
	out      []byte
	pending  uint64
	count    uint
	thorough bool // it searches for the shortest header
}

// put writes the low n bits of value, 16 at most.
func (w *bitWriter) put(value, n int) {
	pending, count := w.pending|uint64(value&(1<<(n&31)-1))<<(w.count&7), w.count+uint(n)
	w.out = binary.LittleEndian.AppendUint32(w.out, uint32(pending))[:len(w.out)+int(count>>3)]
	w.pending, w.count = pending>>(count&24), count&7
}

func (w *bitWriter) align() { w.put(0, int(-w.count&7)) }

// The block types of RFC 1951.
const (
	storedBlock = iota
	fixedBlock
	dynamicBlock
)

func (w *bitWriter) open(kind int, final bool) {
	if final {
		w.put(kind<<1|1, blockTypeBits)
	} else {
		w.put(kind<<1, blockTypeBits)
	}
}

func storedBits(n int) int { return 8 * (n + 5*(n/maxStored+1)) }

func (w *bitWriter) stored(data []byte, final bool) {
	for more := true; more; {
		n := min(len(data), maxStored)
		more = n < len(data)
		w.open(storedBlock, final && !more)
		w.align()
		w.put(n, 16)
		w.put(^n, 16)
		w.out, data = append(w.out, data[:n]...), data[n:]
	}
}

func (w *bitWriter) header(h *header) {
	w.put(h.litLens-257, 5)
	w.put(h.dists-1, 5)
	w.put(h.numLengths-4, 4)
	for _, s := range headerOrder[:h.numLengths] {
		w.put(int(h.lengths[s]), 3)
	}
	var codes [numHeader]uint16
	canonicalCodes(codes[:], h.lengths[:])
	for _, r := range h.runs[:h.numRuns] {
		length, extra := int(h.lengths[r.symbol]), int(r.count)-3
		if r.symbol == repeatZeroLong {
			extra = int(r.count) - 11
		}
		w.put(int(codes[r.symbol])|extra<<length, length+headerExtra[r.symbol])
	}
}

// block writes b, which lies in src, coded or else stored.
func (w *bitWriter) block(b *block, src []byte, final bool) {
	if b.bits() < b.code.bits {
		w.stored(src[b.from:b.to], final)
	} else {
		w.coded(b.tokens, &b.code, final)
	}
}

// finish ends on a byte boundary, with an empty block if the stream stays open.
func (w *bitWriter) finish(last bool) []byte {
	if !last {
		w.stored(nil, false)
	}
	w.align()
	return w.out
}

func (w *bitWriter) coded(tokens []token, c *code, final bool) {
	var codes [numLitLen + 2 + numDist]uint16
	litLens := c.lengths[:numLitLen:numLitLen]
	if c.fixed {
		w.open(fixedBlock, final)
		litLens = append(litLens, 8, 8) // two symbols that never occur still take up codes
	} else {
		if w.thorough {
			c.header.improve(&c.lengths)
		}
		w.open(dynamicBlock, final)
		w.header(&c.header)
	}
	canonicalCodes(codes[:], litLens)
	canonicalCodes(codes[numLitLen:], c.lengths[numLitLen:])
	var book codebook
	book.fill(codes[:], &c.lengths)
	const longestToken = 6 // bytes
	w.out = slices.Grow(w.out, longestToken*len(tokens)+8)
	w.tokens(tokens, &book)
	w.put(int(codes[endOfBlock]), int(c.lengths[endOfBlock]))
}

// A codebook has the bits of both halves of every token.
type codebook struct {
	heads [numHeads]uint32 // the bits, above 8 that hold their count
	dists [32]distCode
}

type distCode struct {
	code              uint32
	extraMask         uint16
	length, withExtra uint8
}

func (b *codebook) fill(codes []uint16, lengths *codeLengths) {
	for c := range endOfBlock {
		b.heads[c] = uint32(codes[c])<<8 | uint32(lengths[c])
	}
	for n := minMatch; n <= maxMatch; n++ {
		s := int(lengthSymbols[n])
		extra := extraBits[s]
		value := uint32(n-minMatch) & (1<<extra - 1)
		b.heads[endOfBlock+n] = (uint32(codes[s])|value<<lengths[s])<<8 | uint32(lengths[s]+extra)
	}
	for s := range numDist {
		d, extra := &b.dists[s], extraBits[numLitLen+s]
		d.code, d.extraMask = uint32(codes[numLitLen+s]), 1<<extra-1
		d.length = lengths[numLitLen+s]
		d.withExtra = d.length + extra
	}
}

// tokensPortable stores a whole word for each token, so w.out must have room for the
// result and eight bytes more.
func (w *bitWriter) tokensPortable(tokens []token, book *codebook) {
	out, at := w.out[:cap(w.out)], len(w.out)
	pending, count := w.pending, w.count
	for _, t := range tokens {
		head, d := book.heads[t.head()], &book.dists[t.distSymbol()]
		tail := uint64(d.code) | uint64(uint16(t.value())&d.extraMask)<<(d.length&63)
		pending |= (uint64(head>>8) | tail<<(head&63)) << (count & 63)
		count += uint(uint8(head) + d.withExtra)
		binary.LittleEndian.PutUint64(out[at:at+8:at+8], pending)
		at += int(count >> 3)
		pending >>= count & 56
		count &= 7
	}
	w.out, w.pending, w.count = out[:at], pending, count
}
