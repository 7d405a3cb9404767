package deflate

import (
	"math/bits"
	"slices"
)

const symbolBits = 9

// buildLengths fills lengths with the shortest code for counts that has no
// code longer than limit. It codes at least two symbols, as zlib's encoder
// does: decoders of the games' age refuse an incomplete code.
func buildLengths(lengths []uint8, counts []uint32, limit int) {
	var room [numLitLen]uint32
	used := 0
	for s, n := range counts {
		room[used] = n<<symbolBits | uint32(s)
		if n > 0 {
			used++
		}
	}
	leaves := room[:used] // count above symbol
	for s := 0; len(leaves) < 2; s++ {
		if counts[s] == 0 {
			leaves = append(leaves, uint32(s))
		}
	}
	sortLeaves(leaves)
	var depths [numLitLen]uint8
	if huffmanDepths(&depths, leaves); int(depths[0]) > limit {
		packageMerge(&depths, leaves, limit)
	}
	clear(lengths)
	for i, leaf := range leaves {
		lengths[leaf&(1<<symbolBits-1)] = depths[i]
	}
}

// sortLeaves sorts leaves that come in the order of their symbols. Most counts
// are small, and a counting sort places those without a comparison.
func sortLeaves(leaves []uint32) {
	const large = 255
	if len(leaves) <= numDist {
		slices.Sort(leaves)
		return
	}
	var unsorted [numLitLen]uint32
	var next [large + 2]int
	for i, leaf := range leaves {
		unsorted[i] = leaf
		next[min(leaf>>symbolBits, large)+1]++
	}
	for count := range large {
		next[count+1] += next[count]
	}
	firstLarge := next[large]
	for _, leaf := range unsorted[:len(leaves)] {
		at := &next[min(leaf>>symbolBits, large)]
		leaves[*at] = leaf
		*at++
	}
	slices.Sort(leaves[firstLarge:])
}

// huffmanDepths merges from two queues: the sorted leaves, and the inner
// nodes, which come into being already sorted.
func huffmanDepths(depths *[numLitLen]uint8, leaves []uint32) {
	var weights [numLitLen]uint32
	var leafParent, innerParent [numLitLen]uint16
	leaf, inner, root := 0, 0, len(leaves)-2
	for made := 0; made <= root; made++ {
		for range 2 {
			if leaf < len(leaves) && (inner == made || leaves[leaf]>>symbolBits <= weights[inner]) {
				weights[made] += leaves[leaf] >> symbolBits
				leafParent[leaf] = uint16(made)
				leaf++
			} else {
				weights[made] += weights[inner]
				innerParent[inner] = uint16(made)
				inner++
			}
		}
	}
	var innerDepth [numLitLen]uint8
	for i := root - 1; i >= 0; i-- {
		innerDepth[i] = innerDepth[innerParent[i]] + 1
	}
	for i := range leaves {
		depths[i] = innerDepth[leafParent[i]] + 1
	}
}

// packageMerge is the length-limited construction of Larmore and Hirschberg.
func packageMerge(depths *[numLitLen]uint8, leaves []uint32, limit int) {
	var isLeaf [maxCodeLen][2 * numLitLen]bool
	var lists [2][2 * numLitLen]uint32
	var below []uint32
	for level := range limit {
		list := lists[level&1][:0]
		for leaf := 0; leaf < len(leaves) || len(below) >= 2; {
			if leaf < len(leaves) && (len(below) < 2 || leaves[leaf]>>symbolBits <= below[0]+below[1]) {
				isLeaf[level][len(list)] = true
				list = append(list, leaves[leaf]>>symbolBits)
				leaf++
			} else {
				list, below = append(list, below[0]+below[1]), below[2:]
			}
		}
		below = list
	}
	clear(depths[:])
	for level, take := limit-1, 2*len(leaves)-2; level >= 0; level-- {
		leaf := 0
		for _, is := range isLeaf[level][:take] {
			if is {
				depths[leaf]++
				leaf++
			}
		}
		take = 2 * (take - leaf)
	}
}

// canonicalCodes assigns the codes of RFC 1951 3.2.2, reversed for writing.
func canonicalCodes(codes []uint16, lengths []uint8) {
	var count, next [maxCodeLen + 1]int
	for _, n := range lengths {
		count[n]++
	}
	for n := 2; n <= maxCodeLen; n++ {
		next[n] = (next[n-1] + count[n-1]) << 1
	}
	for s, n := range lengths {
		codes[s] = bits.Reverse16(uint16(next[n])) >> (16 - n)
		next[n]++
	}
}
