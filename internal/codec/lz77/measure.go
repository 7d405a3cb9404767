package lz77

import (
	"math/bits"

	"github.com/hapi/hapi/internal/codec/wordwise"
)

// Measure returns what [Decode] would, but leaves nothing of use in dst. Every slot of the
// ring may be copied from, so all that can be wrong with a stream is its length or its end.
func Measure(dst, src []byte) (int, error) { return decode(dst, src, skipGroups) }

// matchStarts has, for the sixteen bytes after each tag, a 1 in those where a match starts.
var matchStarts = func() (table [256][2]uint64) {
	for tag := range table {
		for item, at := 0, 0; item < 8; item++ {
			isMatch := tag >> item & 1
			table[tag][at/8] |= uint64(isMatch) << (at % 8 * 8)
			at += 1 + isMatch
		}
	}
	return table
}()

// skipGroups is [groupsPortable] without the copying.
func skipGroups(dst, src []byte, d, s int) (nextD, nextS int) {
	for s+groupIn+1 <= len(src) && d+groupOut <= len(dst) {
		group := (*[groupIn + 1]byte)(src[s:])
		starts := &matchStarts[group[0]]
		lengths1, marks1 := skipWord(le.Uint64(group[1:]), le.Uint64(group[2:]), starts[0])
		lengths2, marks2 := skipWord(le.Uint64(group[9:]), le.Uint64(group[10:]), starts[1])
		if marks1|marks2 != 0 {
			break
		}
		matches := bits.OnesCount8(group[0])
		d += 8 + matches*(minMatch-1) + wordwise.SumOfWord(lengths1+lengths2)
		s += 1 + 8 + matches
	}
	return d, s
}

// skipWord looks at eight places at once, given the first and the second byte of each. For those
// where a match starts, it returns the length less minMatch, and a bit if it is the end mark.
func skipWord(first, second, starts uint64) (lengths, marks uint64) {
	const low = 0x7f * wordwise.Ones
	slots := first&(0xf0*wordwise.Ones) | second
	return first & (starts * 15), ^(slots&low + low | slots) >> 7 & starts
}
