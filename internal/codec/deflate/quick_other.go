//go:build !amd64 || purego

package deflate

func (f *pathfinder) hash(end int) { f.hashPortable(end) }

func (f *pathfinder) choose(i int) int { return f.choosePortable(i) }

func (f *pathfinder) walk(tokens []token, counts *tally) (made, covered int) {
	return f.walkPortable(tokens, counts)
}

func (w *bitWriter) tokens(tokens []token, book *codebook) { w.tokensPortable(tokens, book) }
