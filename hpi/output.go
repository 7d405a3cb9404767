package hpi

import (
	"context"
	"io"
)

// output buffers the archive's bytes and applies the position cipher as they
// leave. Its first error sticks.
type output struct {
	dst     io.WriterAt
	cipher  cipher
	start   int64 // where pending belongs
	pending []byte
	err     error
}

func (o *output) pos() int64 { return o.start + int64(len(o.pending)) }

// putAt enciphers p in place and writes it, past the buffer.
func (o *output) putAt(p []byte, off int64) {
	if o.err == nil && off+int64(len(p)) > maxArchiveSize {
		o.err = errTooLarge
	}
	if o.err == nil && len(p) > 0 {
		o.cipher.apply(p, off)
		_, o.err = o.dst.WriteAt(p, off)
	}
}

// seek writes what is pending and goes on at off.
func (o *output) seek(off int64) {
	o.putAt(o.pending, o.start)
	o.start, o.pending = off, o.pending[:0]
}

// room returns the next bytes of the buffer to fill, at most n of them.
func (o *output) room(n int64) []byte {
	if len(o.pending) == cap(o.pending) {
		o.seek(o.pos())
	}
	used := len(o.pending)
	o.pending = o.pending[:used+int(min(n, int64(cap(o.pending)-used)))]
	return o.pending[used:]
}

func (o *output) write(p []byte) {
	for len(p) > 0 {
		p = p[copy(o.room(int64(len(p))), p):]
	}
}

// copyFrom reads n bytes straight into the buffer.
func (o *output) copyFrom(ctx context.Context, r io.Reader, n int64) error {
	for n > 0 && o.err == nil {
		p := o.room(n)
		n -= int64(len(p))
		if err := readPiece(r, p, n == 0); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
