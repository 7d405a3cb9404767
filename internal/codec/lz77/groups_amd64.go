//go:build !purego

package lz77

import (
	"golang.org/x/sys/cpu"

	"github.com/hapi/hapi/internal/codec/wordwise"
)

// shuffleOf[Window-d] is half the offset from the last of [wordwise.Repeat],
// which changes nothing, to the shuffle for a match at distance d.
//
//nolint:unused // The assembly reads it.
var shuffleOf = [Window]int8{Window - 15: -8, -16, -24, -32, -40, -48, -56, -64, -72, -80, -88, -96, -104, -112, -120}

//go:noescape
func groupsSSSE3(dst, src []byte, d, s int, repeat *[16][16]byte) (nextD, nextS int)

func decodeGroups(dst, src []byte, d, s int) (nextD, nextS int) {
	if !cpu.X86.HasSSSE3 {
		return groupsPortable(dst, src, d, s)
	}
	return groupsSSSE3(dst, src, d, s, &wordwise.Repeat)
}
