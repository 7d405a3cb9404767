package deflate

// bitWriter packs bits from the low end of each byte.
type bitWriter struct {
	out     []byte
	pending uint64
	count   uint
}

// put writes the low n bits of value.
func (w *bitWriter) put(value, n int) {
	w.pending |= uint64(value&(1<<n-1)) << w.count
	for w.count += uint(n); w.count >= 8; w.count -= 8 {
		w.out = append(w.out, byte(w.pending))
		w.pending >>= 8
	}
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
		w.put(int(codes[r.symbol]), int(h.lengths[r.symbol]))
		if r.symbol == repeatZeroLong {
			w.put(int(r.count)-11, headerExtra[r.symbol])
		} else {
			w.put(int(r.count)-3, headerExtra[r.symbol])
		}
	}
}

func (w *bitWriter) coded(tokens []token, c *code, final bool) {
	var codes [numLitLen + 2 + numDist]uint16
	litLens := c.lengths[:numLitLen:numLitLen]
	if c.fixed {
		w.open(fixedBlock, final)
		litLens = append(litLens, 8, 8) // two symbols that never occur still take up codes
	} else {
		var h header
		h.plan(&c.lengths)
		w.open(dynamicBlock, final)
		w.header(&h)
	}
	canonicalCodes(codes[:], litLens)
	canonicalCodes(codes[numLitLen:], c.lengths[numLitLen:])
	symbol := func(s int) { w.put(int(codes[s]), int(c.lengths[s])) }
	for _, t := range tokens {
		if t.length() == 1 {
			symbol(t.value())
			continue
		}
		s := lengthSymbol(t.length())
		symbol(s)
		w.put(t.length()-minMatch, lengthExtra(s))
		symbol(numLitLen + t.distSymbol())
		w.put(t.value(), distExtra(t.distSymbol()))
	}
	symbol(endOfBlock)
}
