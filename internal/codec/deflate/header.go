package deflate

// The symbols that code a dynamic block's code lengths.
const (
	repeatLast     = 16 // 3 to 6 times
	repeatZero     = 17 // 3 to 10 times
	repeatZeroLong = 18 // 11 to 138 times
	numHeader      = 19
	maxHeaderLen   = 7
)

var (
	headerOrder = [numHeader]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	headerExtra = [numHeader]int{repeatLast: 2, repeatZero: 3, repeatZeroLong: 7}
)

// A run is one header symbol and the number of code lengths that it stands for.
type run struct{ symbol, count uint8 }

// A header describes a dynamic block's two codes.
type header struct {
	litLens, dists int
	runs           [numLitLen + numDist]run
	numRuns        int
	lengths        [numHeader]uint8
	numLengths     int
	bits           int
}

// sequence lists the code lengths as the header sends them.
func (h *header) sequence(room *codeLengths, lengths *codeLengths) []uint8 {
	for h.litLens = numLitLen; h.litLens > 257 && lengths[h.litLens-1] == 0; {
		h.litLens--
	}
	for h.dists = numDist; h.dists > 1 && lengths[numLitLen+h.dists-1] == 0; {
		h.dists--
	}
	return append(append(room[:0], lengths[:h.litLens]...), lengths[numLitLen:][:h.dists]...)
}

// planQuick takes the longest run at each step.
func (h *header) planQuick(lengths *codeLengths) {
	var room codeLengths
	seq := h.sequence(&room, lengths)
	h.numRuns = 0
	for i := 0; i < len(seq); {
		r := run{seq[i], 1}
		n := 1
		// Two equal lengths are common, and cannot be predicted. Three are not.
		if i+2 < len(seq) && (seq[i]^seq[i+1])|(seq[i]^seq[i+2]) == 0 {
			for n = 3; i+n < len(seq) && seq[i+n] == seq[i]; {
				n++
			}
		}
		switch {
		case n < 3:
		case seq[i] == 0 && n > 10:
			r = run{repeatZeroLong, uint8(min(n, 138))}
		case seq[i] == 0:
			r = run{repeatZero, uint8(n)}
		case i > 0 && seq[i-1] == seq[i]:
			r = run{repeatLast, uint8(min(n, 6))}
		}
		h.runs[h.numRuns] = r
		h.numRuns++
		i += int(r.count)
	}
	h.price()
}

// improve goes on from planQuick to the cheapest header: it alternates between the best runs for the
// header's own code and the best code for those runs.
func (h *header) improve(lengths *codeLengths) {
	var room codeLengths
	seq := h.sequence(&room, lengths)
	descend := func(next header) {
		for {
			before := next.bits
			if next.chooseRuns(seq); next.bits < h.bits {
				*h = next
			}
			if next.bits >= before {
				return
			}
		}
	}
	descend(*h)
	// A symbol that is used a few times may cost more than it saves.
	for _, symbol := range []int{repeatLast, repeatZero} {
		without := *h
		without.lengths[symbol] = 0
		descend(without)
	}
}

func (h *header) chooseRuns(seq []uint8) {
	var price [numHeader]int
	for s, n := range h.lengths {
		if price[s] = int(n) + headerExtra[s]; n == 0 {
			price[s] += 2 * maxHeaderLen
		}
	}
	var cost [len(h.runs) + 1]int
	var choice [len(h.runs)]run
	same := 0
	for i := len(seq) - 1; i >= 0; i-- {
		if same++; i+1 < len(seq) && seq[i+1] != seq[i] {
			same = 1
		}
		cost[i], choice[i] = cost[i+1]+price[seq[i]], run{seq[i], 1}
		try := func(symbol uint8, shortest, longest int) {
			for n := min(same, longest); n >= shortest; n-- {
				if c := cost[i+n] + price[symbol]; c < cost[i] {
					cost[i], choice[i] = c, run{symbol, uint8(n)}
				}
			}
		}
		if i > 0 && seq[i-1] == seq[i] {
			try(repeatLast, 3, 6)
		}
		if seq[i] == 0 {
			try(repeatZero, 3, 10)
			try(repeatZeroLong, max(11, min(same, 138)-10), 138)
		}
	}
	h.numRuns = 0
	for i := 0; i < len(seq); i += int(choice[i].count) {
		h.runs[h.numRuns] = choice[i]
		h.numRuns++
	}
	h.price()
}

// price builds the code for the runs and adds up the header's size.
func (h *header) price() {
	var counts [numHeader]uint32
	for _, r := range h.runs[:h.numRuns] {
		counts[r.symbol]++
	}
	buildLengths(h.lengths[:], counts[:], maxHeaderLen)
	for h.numLengths = numHeader; h.numLengths > 4 && h.lengths[headerOrder[h.numLengths-1]] == 0; {
		h.numLengths--
	}
	h.bits = 5 + 5 + 4 + 3*h.numLengths
	for s, n := range counts {
		h.bits += int(n) * (int(h.lengths[s]) + headerExtra[s])
	}
}
