package deflate

// A code is a way to code a block, and what the block then takes.
type code struct {
	lengths codeLengths
	header  header // unless it is fixed
	fixed   bool
	bits    int
}

const blockTypeBits = 3

// dynamicCode builds the code that suits shape, and prices h under it.
func dynamicCode(h, shape *histogram) code {
	var c code
	buildLengths(c.lengths[:numLitLen], shape[:numLitLen], maxCodeLen)
	buildLengths(c.lengths[numLitLen:], shape[numLitLen:], maxCodeLen)
	c.header.planQuick(&c.lengths)
	c.bits = blockTypeBits + c.header.bits + h.dataBits(&c.lengths)
	return c
}

func (c *code) keepIfSmaller(other code) {
	if other.bits < c.bits {
		*c = other
	}
}

// quickCode is the better of the fixed code and the plain Huffman code.
func quickCode(h *histogram) code {
	c := dynamicCode(h, h)
	c.keepIfSmaller(code{lengths: fixedLengths, fixed: true, bits: blockTypeBits + h.dataBits(&fixedLengths)})
	return c
}

// bestCode also tries codes that are a little worse for the data but whose
// lengths repeat, which makes the header shorter.
func bestCode(h *histogram) code {
	c := quickCode(h)
	for _, worth := range [...]int64{5 * oneBit / 2, 9 * oneBit / 2} {
		shape := *h
		level(shape[:numLitLen], worth)
		level(shape[numLitLen:], worth)
		c.keepIfSmaller(dynamicCode(h, &shape))
	}
	return c
}

// level replaces stretches of like counts by their mean, and scales all counts
// by 8 to keep the fractions. A shortest path picks the stretches: each costs
// the bits that the data loses, and earns worth for every header symbol saved.
func level(counts []uint32, worth int64) {
	const longest, mostZeros = 13, 3
	table := logTable()
	var cost, weight [numLitLen + 1]int64
	var span [numLitLen]uint8
	for i := len(counts) - 1; i >= 0; i-- {
		cost[i], span[i], weight[i] = cost[i+1], 1, int64(counts[i])*log2(table, counts[i])
		var sum uint32
		var own int64
		zeros := 0
		for n := 1; n <= min(longest, len(counts)-i) && zeros <= mostZeros; n++ {
			sum, own = sum+counts[i+n-1], own+weight[i+n-1]
			if zeros++; counts[i+n-1] != 0 {
				zeros = 0
			}
			if n < 4 || zeros > mostZeros {
				continue
			}
			loss := own - int64(sum)*(log2(table, sum)-int64(table[n]))
			repeats := (n + 4) / 6 // each is priced as two symbols
			if total := cost[i+n] + loss - int64(n-1-2*repeats)*worth; total < cost[i] {
				cost[i], span[i] = total, uint8(n)
			}
		}
	}
	for i := 0; i < len(counts); i += int(span[i]) {
		stretch := counts[i:][:span[i]]
		sum := total(stretch)
		for k := range stretch {
			stretch[k] = (8*sum + uint32(len(stretch)) - 1) / uint32(len(stretch))
		}
	}
}
