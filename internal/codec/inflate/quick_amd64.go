//go:build !purego

package inflate

import (
	"golang.org/x/sys/cpu"

	"github.com/hapi/hapi/internal/codec/wordwise"
)

// wholeRepeats[d-1] is the largest multiple of d that fits a vector.
var wholeRepeats = [16]byte{16, 16, 15, 16, 15, 12, 14, 16, 9, 10, 11, 12, 13, 14, 15, 16}

//go:noescape
func symbolsBMI2(z *Decoder, repeat *[16][16]byte, steps *[16]byte)

func (z *Decoder) quickSymbols() {
	if cpu.X86.HasBMI2 && cpu.X86.HasSSSE3 {
		symbolsBMI2(z, &wordwise.Repeat, &wholeRepeats)
	}
}
