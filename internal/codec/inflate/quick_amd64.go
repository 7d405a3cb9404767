//go:build !purego

package inflate

import (
	"golang.org/x/sys/cpu"

	"github.com/hapi/hapi/internal/codec/wordwise"
)

// wholeRepeats[d-1] is the largest multiple of d that fits a vector.
var wholeRepeats = [16]byte{16, 16, 15, 16, 15, 12, 14, 16, 9, 10, 11, 12, 13, 14, 15, 16}

//go:noescape
func symbolsAVX2(z *Decoder, repeat *[16][16]byte, steps *[16]byte) (length int)

// quickSymbols stops before any symbol that is unusual or near either end. If that is a distance, it returns the match's length.
func (z *Decoder) quickSymbols() (length int) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 {
		return 0
	}
	z.refill()
	return symbolsAVX2(z, &wordwise.Repeat, &wholeRepeats)
}
