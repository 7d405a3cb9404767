//go:build !purego

package wordwise

import "golang.org/x/sys/cpu"

// Each function here handles the whole vectors at the start of b, and returns
// how many bytes those are. The portable loops take the rest.

const vectorSize = 32

func wholeVectors(b []byte) int {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return len(b) &^ (vectorSize - 1)
}

//go:noescape
func positionAVX2(b []byte, ramp *[32]byte, key byte)

//go:noescape
func scrambleAVX2(b []byte, ramp *[32]byte)

//go:noescape
func unscrambleAVX2(b []byte, ramp *[32]byte)

//go:noescape
func sumAVX2(b []byte, ramp *[32]byte, out *laneSums)

func positionVectors(b []byte, pos int64, key byte) int {
	n := wholeVectors(b)
	if n > 0 {
		positionAVX2(b[:n], rampAt(int(pos)), key)
	}
	return n
}

func scrambleVectors(b []byte, pos int64) int {
	n := wholeVectors(b)
	if n > 0 {
		scrambleAVX2(b[:n], rampAt(int(pos)))
	}
	return n
}

func unscrambleVectors(b []byte, pos int64) int {
	n := wholeVectors(b)
	if n > 0 {
		unscrambleAVX2(b[:n], rampAt(int(pos)))
	}
	return n
}

// laneSums holds sums that are yet to be added across their vectors.
type laneSums struct {
	plain   [4]uint64
	earlier [4]uint64 // of plain as it stood before each vector
	within  [8]uint32 // of each byte times its distance from its vector's end
}

// sumVectors also returns the sum of the n bytes, and that of each times its
// distance from their end. b must be at most [longestRun], or a lane could overflow.
func sumVectors(b []byte) (n int, sum, weighted uint64) {
	n = wholeVectors(b)
	if n == 0 {
		return 0, 0, 0
	}
	var l laneSums
	sumAVX2(b[:n], rampAt(0), &l)
	for i := range l.plain {
		sum += l.plain[i]
		weighted += vectorSize*l.earlier[i] + uint64(l.within[2*i]) + uint64(l.within[2*i+1])
	}
	return n, sum, weighted
}
