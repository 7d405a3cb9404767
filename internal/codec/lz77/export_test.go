package lz77

// EncodePortable is [Encoder.Encode] at the default effort, with no assembly.
func EncodePortable(src []byte, start int) []byte {
	z := Encoder{text: make([]byte, len(src)+32), chain: make([]int32, len(src))}
	copy(z.text, src)
	z.fillChain(Window, z.linkPortable)
	e := newEmitter(nil, len(src))
	z.greedyPortable(&e, start, len(src), defaultDepth)
	return e.finish()
}
