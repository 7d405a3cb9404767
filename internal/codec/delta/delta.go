// Package delta describes one file by the pieces of another, in bounded memory.
//
// A delta is a run of steps. Each is a length and that many new bytes, then a length
// and an offset to copy from the other file. The numbers are unsigned varints.
package delta

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
)

const (
	// keySize bytes must agree before two places are compared.
	keySize = 32
	// A shared piece is found if it spans one of the places that are indexed.
	leastStride = 256
	mostPlaces  = 1 << 20
	windowSize  = 1 << 20
)

func hash(b []byte) (h uint64) {
	for i := 0; i < keySize; i += 8 {
		h = bits.RotateLeft64(h^binary.LittleEndian.Uint64(b[i:]), 29) * 0x9e3779b97f4a7c15
	}
	return h
}

// index finds places in the base by their first bytes.
type index struct {
	stride int64
	slots  []slot
}

type slot struct {
	check uint32
	place uint32 // counted from 1; 0 is an empty slot
}

func newIndex(base *io.SectionReader) (*index, error) {
	x := &index{stride: leastStride}
	for base.Size()/x.stride > mostPlaces && x.stride < windowSize {
		x.stride *= 2
	}
	x.slots = make([]slot, 4<<bits.Len64(uint64(base.Size()/x.stride)))
	window := make([]byte, windowSize)
	for start := int64(0); start < base.Size(); start += windowSize {
		n, err := base.ReadAt(window, start)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		for at := 0; at+keySize <= n; at += int(x.stride) {
			s, check := x.slot(window[at:])
			if s.place == 0 {
				*s = slot{check: check, place: uint32((start+int64(at))/x.stride) + 1}
			}
		}
	}
	return x, nil
}

func (x *index) slot(b []byte) (_ *slot, check uint32) {
	h := hash(b)
	return &x.slots[int(h>>33)&(len(x.slots)-1)], uint32(h ^ h>>17)
}

// find returns where the base probably has the start of b.
func (x *index) find(b []byte) (offset int64, ok bool) {
	s, check := x.slot(b)
	return int64(s.place-1) * x.stride, s.place != 0 && s.check == check
}

type encoder struct {
	out     *bufio.Writer
	base    *io.SectionReader
	index   *index
	scratch []byte
}

// Encode writes to w what [Decode] needs to make wanted of base.
func Encode(w io.Writer, wanted io.Reader, base *io.SectionReader) error {
	x, err := newIndex(base)
	if err != nil {
		return err
	}
	e := &encoder{out: bufio.NewWriter(w), base: base, index: x, scratch: make([]byte, 64<<10)}
	window := make([]byte, windowSize)
	for {
		n, err := io.ReadFull(wanted, window)
		switch {
		case errors.Is(err, io.EOF):
			return e.out.Flush()
		case err != nil && !errors.Is(err, io.ErrUnexpectedEOF):
			return err
		}
		if err := e.encode(window[:n]); err != nil {
			return err
		}
	}
}

func (e *encoder) encode(rest []byte) error {
	for at := 0; at+keySize <= len(rest); {
		offset, ok := e.index.find(rest[at:])
		if !ok {
			at++
			continue
		}
		ahead, err := e.sameFrom(rest[at:], offset)
		if err != nil {
			return err
		}
		if ahead == 0 {
			at++
			continue
		}
		behind, err := e.sameBefore(rest[:at], offset)
		if err != nil {
			return err
		}
		e.step(rest[:at-behind], offset-int64(behind), behind+ahead)
		rest, at = rest[at+ahead:], 0
	}
	e.step(rest, 0, 0)
	return nil
}

// sameFrom counts the bytes at the start of b that the base has at offset.
func (e *encoder) sameFrom(b []byte, offset int64) (same int, err error) {
	// The reads grow, so that a short match costs little.
	for size := leastStride; same < len(b); size = min(2*size, len(e.scratch)) {
		size = min(size, len(b)-same)
		n, err := e.base.ReadAt(e.scratch[:size], offset+int64(same))
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		if !bytes.Equal(e.scratch[:n], b[same:same+size]) {
			for i := 0; i < n && e.scratch[i] == b[same]; i++ {
				same++
			}
			break
		}
		same += size
	}
	return same, nil
}

// sameBefore counts the bytes at the end of b that the base has before offset, as far back as a few indexed places.
func (e *encoder) sameBefore(b []byte, offset int64) (same int, err error) {
	before := e.scratch[:min(int64(len(b)), offset, 4*e.index.stride, int64(len(e.scratch)))]
	if _, err := e.base.ReadAt(before, offset-int64(len(before))); err != nil {
		return 0, err
	}
	for same < len(before) && before[len(before)-1-same] == b[len(b)-1-same] {
		same++
	}
	return same, nil
}

// step leaves its errors to the last Flush.
func (e *encoder) step(fresh []byte, offset int64, length int) {
	_, _ = e.out.Write(binary.AppendUvarint(nil, uint64(len(fresh))))
	_, _ = e.out.Write(fresh)
	_, _ = e.out.Write(binary.AppendUvarint(binary.AppendUvarint(nil, uint64(length)), uint64(offset)))
}

// Decode writes to w the file that delta describes. It cannot tell a wrong base: check a sum.
func Decode(w io.Writer, delta io.Reader, base io.ReaderAt) error {
	in := bufio.NewReader(delta)
	for {
		if _, err := in.Peek(1); errors.Is(err, io.EOF) {
			return nil
		}
		if err := decodeStep(w, in, base); err != nil {
			return err
		}
	}
}

func decodeStep(w io.Writer, in *bufio.Reader, base io.ReaderAt) error {
	fresh, err := binary.ReadUvarint(in)
	if err != nil {
		return err
	}
	if _, err := io.CopyN(w, in, int64(fresh)); err != nil {
		return err
	}
	length, err := binary.ReadUvarint(in)
	if err != nil {
		return err
	}
	offset, err := binary.ReadUvarint(in)
	if err != nil {
		return err
	}
	_, err = io.CopyN(w, io.NewSectionReader(base, int64(offset), int64(length)), int64(length))
	return err
}
