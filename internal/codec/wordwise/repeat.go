package wordwise

// Repeat[d-1] is the byte shuffle that fills a vector with its own first d
// bytes over and over, which is what a match at distance d produces.
var Repeat = func() (table [16][16]byte) {
	for d := range table {
		for i := range table[d] {
			table[d][i] = byte(i % (d + 1))
		}
	}
	return table
}()
