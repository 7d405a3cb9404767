//go:build !purego

package lz77

import (
	"golang.org/x/sys/cpu"

	"github.com/hapi/hapi/internal/codec/wordwise"
)

//go:noescape
func groupsSSSE3(dst, src []byte, d, s int, repeat *[16][16]byte) (nextD, nextS int)

func decodeGroups(dst, src []byte, d, s int) (nextD, nextS int) {
	if !cpu.X86.HasSSSE3 {
		return groupsPortable(dst, src, d, s)
	}
	return groupsSSSE3(dst, src, d, s, &wordwise.Repeat)
}
