package lz77

import (
	"errors"
	"io"
)

// Reader expands a stream of any length through a real ring, as the game does.
// It is also the plain version that [Decode] is tested against.
type Reader struct {
	src    io.ByteReader
	ring   [Window]byte
	cursor int
	tag    uint
	from   int // the slot that the current match reads next
	left   int // bytes still owed by the current match
	err    error
}

// NewReader returns a Reader of the stream in src.
func NewReader(src io.ByteReader) *Reader { return &Reader{src: src, cursor: 1, tag: 1} }

// Read returns io.EOF at the end mark.
func (r *Reader) Read(p []byte) (n int, err error) {
	for n < len(p) && r.err == nil {
		if r.left == 0 {
			r.nextItem()
			continue
		}
		c := r.ring[r.from]
		r.ring[r.cursor], p[n] = c, c
		r.from, r.cursor = (r.from+1)%Window, (r.cursor+1)%Window
		r.left--
		n++
	}
	return n, r.err
}

// nextItem treats a literal as a one-byte match from the slot it is about to fill.
func (r *Reader) nextItem() {
	if r.tag == 1 {
		r.tag = uint(r.next()) | 0x100
	}
	if r.tag&1 == 0 {
		r.ring[r.cursor] = r.next()
		r.from, r.left = r.cursor, 1
	} else {
		v := int(r.next())
		v |= int(r.next()) << 8
		r.from, r.left = v>>4, v&15+minMatch
		if r.from == 0 && r.err == nil {
			r.err = io.EOF
		}
	}
	r.tag >>= 1
}

func (r *Reader) next() byte {
	c, err := r.src.ReadByte()
	if errors.Is(err, io.EOF) {
		err = errUnterminated
	}
	if err != nil {
		r.err = err
	}
	return c
}
