//go:build !purego

package deflate

import "golang.org/x/sys/cpu"

// Every processor with these has LZCNT too, for which package cpu has no flag.
var useAssembly = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// lead is how far chooseAVX2 reads before its index. It leaves so many positions to Go.
const lead = 3

//go:noescape
func hashAMD64(f *pathfinder, end int)

//go:noescape
func chooseAVX2(f *pathfinder, i int) int

//go:noescape
func walkBMI2(f *pathfinder, tokens []token, counts *tally) (made, covered int)

//go:noescape
func tokensBMI2(w *bitWriter, tokens []token, book *codebook)

func (f *pathfinder) hash(end int) {
	if useAssembly {
		hashAMD64(f, end)
	} else {
		f.hashPortable(end)
	}
}

func (f *pathfinder) choose(i int) int {
	if useAssembly && i >= lead {
		if i = chooseAVX2(f, i); i >= lead {
			return i
		}
	}
	return f.choosePortable(i)
}

func (f *pathfinder) walk(tokens []token, counts *tally) (made, covered int) {
	if useAssembly {
		return walkBMI2(f, tokens, counts)
	}
	return f.walkPortable(tokens, counts)
}

func (w *bitWriter) tokens(tokens []token, book *codebook) {
	if useAssembly {
		tokensBMI2(w, tokens, book)
	} else {
		w.tokensPortable(tokens, book)
	}
}
