package sample

import "github.com/hapi/hapi/internal/asset"

// COB encodes a script's tables, with no code.
func COB(scripts, pieces []string) []byte {
	var b asset.Builder
	b.Words(4, uint32(len(scripts)), uint32(len(pieces)), 0, 0, 0, 0, 0, 0, 0, 0)
	b.Set(0x18, b.Zeros(4*len(scripts)))
	for i, list := range [][]string{scripts, pieces} {
		var offsets []uint32
		for _, name := range list {
			offsets = append(offsets, b.Bytes([]byte(name+"\x00")...))
		}
		b.Set(0x1c+4*uint32(i), b.Words(offsets...))
	}
	return must(b.Finish())
}
