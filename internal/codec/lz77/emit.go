package lz77

import "slices"

// emitter writes items into room reserved in advance.
type emitter struct {
	out   []byte
	n     int
	tagAt int
	bit   byte // the next item's bit in the tag; 0 when a new tag is due
}

func newEmitter(dst []byte, size int) emitter {
	dst = slices.Grow(dst, size+size/8+groupIn+4)
	return emitter{out: dst[:cap(dst)], n: len(dst)}
}

func (e *emitter) openGroup() {
	if e.bit == 0 {
		e.tagAt, e.bit = e.n, 1
		e.out[e.n] = 0
		e.n++
	}
}

func (e *emitter) literal(c byte) {
	e.openGroup()
	e.out[e.n] = c
	e.n++
	e.bit <<= 1
}

func (e *emitter) match(code uint16) {
	e.openGroup()
	e.out[e.tagAt] |= e.bit
	e.out[e.n], e.out[e.n+1] = byte(code), byte(code>>8)
	e.n += 2
	e.bit <<= 1
}

func (e *emitter) finish() []byte {
	e.match(0)
	return e.out[:e.n]
}

// matchCode encodes a copy of n bytes from input position from.
func matchCode(from, n int) uint16 { return uint16((from+1)<<4 | (n - minMatch)) }

// usable reports whether a match may start at input position p: slot 0 is the end mark.
func usable(p int) bool { return (p+1)%Window != 0 }

// Joiner splices the streams of consecutive segments into one. Segments are
// encoded apart, in parallel, and rarely end on a whole group of eight items.
type Joiner struct {
	open []byte // the unfinished group
	bit  byte
}

// Append adds the items of segment, an output of [Encoder.Encode], to dst.
func (j *Joiner) Append(dst, segment []byte, last bool) []byte {
	e := newEmitter(dst, len(segment)+len(j.open))
	e.tagAt, e.bit = e.n, j.bit
	e.n += copy(e.out[e.n:], j.open)
	for s, tag := 0, uint(1); ; tag >>= 1 {
		if tag == 1 {
			tag = uint(segment[s]) | 0x100
			s++
		}
		if tag&1 == 0 {
			e.literal(segment[s])
			s++
			continue
		}
		code := le.Uint16(segment[s:])
		if code == 0 {
			break
		}
		e.match(code)
		s += 2
	}
	if last {
		*j = Joiner{}
		return e.finish()
	}
	whole := e.n
	if e.bit != 0 {
		whole = e.tagAt
	}
	j.open, j.bit = append(j.open[:0], e.out[whole:e.n]...), e.bit
	return e.out[:whole]
}
