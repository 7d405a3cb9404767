//go:build !purego

package grep

import "golang.org/x/sys/cpu"

const vectorSize = 32

//go:noescape
func skipAVX2(starts, ends []byte, first, last byte) int

// skipVectors is [skipWords] for 32 places at once.
func skipVectors(starts, ends []byte, first, last byte) int {
	whole := len(ends) &^ (vectorSize - 1)
	if whole == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	return skipAVX2(starts[:whole], ends[:whole], first, last)
}
