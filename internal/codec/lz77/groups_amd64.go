//go:build !purego

package lz77

import (
	"golang.org/x/sys/cpu"

	"github.com/hapi/hapi/internal/codec/wordwise"
)

// A layout is where a tag puts its eight items, in the bytes that follow it.
type layout struct {
	// matches is the byte shuffle that gives each match its two bytes, and each literal 0.
	matches [16]byte
	// literals is 0 for a match. For a literal it is its place plus groupOut, where the assembly puts a copy of the input.
	literals [8]uint16
}

var layouts = func() (table [256]layout) {
	const zero = 0x80 // to a shuffle
	for tag := range table {
		l, at := &table[tag], byte(0)
		for item := range 8 {
			if tag>>item&1 == 0 {
				l.matches[2*item], l.matches[2*item+1] = zero, zero
				l.literals[item] = groupOut + uint16(at)
				at++
			} else {
				l.matches[2*item], l.matches[2*item+1] = at, at+1
				at += 2
			}
		}
	}
	return table
}()

//go:noescape
func groupsAVX2(dst, src []byte, d, s int, layouts *[256]layout, repeat *[16][16]byte) (nextD, nextS int)

func decodeGroups(dst, src []byte, d, s int) (nextD, nextS int) {
	if !cpu.X86.HasAVX2 {
		return groupsPortable(dst, src, d, s)
	}
	return groupsAVX2(dst, src, d, s, &layouts, &wordwise.Repeat)
}
