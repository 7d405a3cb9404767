package sqsh

import (
	"bytes"
	stdflate "compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/flate"

	"github.com/hapi/hapi/internal/codec/deflate"
	"github.com/hapi/hapi/internal/codec/lz77"
	"github.com/hapi/hapi/internal/codec/wordwise"
)

// Levels run from 1 to 9 as zlib's do. From DefaultLevel on, zlib takes
// [deflate.Quick], whose output is smaller than that of klauspost's level 9.
// BestLevel selects the optimal parsers.
const (
	DefaultLevel = 6
	BestLevel    = 10
)

// History is how much of the preceding input a segment can refer to.
const History = 32 << 10

// Encoder compresses with one method and level, reusing its tables. It is not
// safe for concurrent use.
type Encoder struct {
	Method byte
	Level  int

	lz77    *lz77.Encoder
	flate   *flate.Writer
	quick   *deflate.Quick
	optimal *deflate.Encoder
	sink    bytes.Buffer
	checker io.ReadCloser
	echo    bytes.Buffer
}

// AppendChunk appends src to dst as one whole chunk.
func (z *Encoder) AppendChunk(dst, src []byte, scrambled bool) ([]byte, error) {
	at := len(dst)
	dst = append(dst, make([]byte, HeaderSize)...)
	if z.Method == Zlib {
		dst = append(dst, zlibHeader...)
	}
	dst, err := z.AppendSegment(dst, src, 0, true)
	if err != nil {
		return nil, err
	}
	if z.Method == Zlib {
		dst = binary.BigEndian.AppendUint32(dst, wordwise.Adler32(1, src))
	}
	h := Header{Method: z.Method, Scrambled: scrambled, Size: uint32(len(src))}
	h.Seal(dst[at+HeaderSize:])
	h.Put(dst[at:])
	return dst, nil
}

// AppendSegment compresses src[start:] as one part of a large chunk, for a
// [Joiner]. src[:start] is the input just before it: [History] bytes, or none
// for the first segment.
func (z *Encoder) AppendSegment(dst, src []byte, start int, last bool) ([]byte, error) {
	switch {
	case z.Method == LZ77:
		return z.appendLZ77(dst, src, start)
	case z.Level == BestLevel:
		return z.appendOptimal(dst, src, start, last)
	case z.Level >= DefaultLevel:
		if z.quick == nil {
			z.quick = new(deflate.Quick)
		}
		return z.quick.Encode(dst, src, start, last), nil
	}
	z.sink.Reset()
	if z.flate == nil {
		var err error
		if z.flate, err = flate.NewWriter(&z.sink, z.Level); err != nil {
			return nil, err
		}
	}
	z.flate.ResetDict(&z.sink, src[:start])
	_, err := z.flate.Write(src[start:])
	if last {
		err = errors.Join(err, z.flate.Close())
	} else {
		err = errors.Join(err, z.flate.Flush())
	}
	return append(dst, z.sink.Bytes()...), err
}

var errSelfCheck = errors.New("the compressed data does not decode to the input; please report this as a bug")

func (z *Encoder) appendLZ77(dst, src []byte, start int) ([]byte, error) {
	if z.lz77 == nil {
		z.lz77 = new(lz77.Encoder)
	}
	switch {
	case z.Level <= 3:
		return z.lz77.Encode(dst, src, start, lz77.Fast), nil
	case z.Level < BestLevel:
		return z.lz77.Encode(dst, src, start, lz77.Default), nil
	}
	out := z.lz77.Encode(dst, src, start, lz77.Best)
	z.sink.Reset()
	// A stream of literals for the history puts the decoder in the right state.
	for i := 0; i < start; i += 8 {
		z.sink.WriteByte(0)
		z.sink.Write(src[i : i+8])
	}
	z.sink.Write(out[len(dst):])
	z.echo.Grow(len(src))
	echo := z.echo.AvailableBuffer()[:len(src)]
	if n, err := lz77.Decode(echo, z.sink.Bytes()); err != nil || !bytes.Equal(echo[:n], src) {
		return nil, fmt.Errorf("LZ77: %w", errSelfCheck)
	}
	return out, nil
}

// appendOptimal has the standard library, which shares nothing with our
// encoder, decode each stream before it is accepted.
func (z *Encoder) appendOptimal(dst, src []byte, start int, last bool) ([]byte, error) {
	if z.optimal == nil {
		z.optimal, z.checker = new(deflate.Encoder), stdflate.NewReader(&z.sink)
	}
	out := z.optimal.Encode(dst, src, start, last)
	z.sink.Reset()
	z.sink.Write(out[len(dst):])
	if !last {
		z.sink.WriteString(emptyFinalBlock)
	}
	if err := z.checker.(stdflate.Resetter).Reset(&z.sink, src[:start]); err != nil {
		return nil, err
	}
	z.echo.Reset()
	if _, err := z.echo.ReadFrom(z.checker); err != nil || !bytes.Equal(z.echo.Bytes(), src[start:]) {
		return nil, fmt.Errorf("zlib: %w", errSelfCheck)
	}
	return out, nil
}

const (
	zlibHeader      = "\x78\x9c"
	adlerSize       = 4
	emptyFinalBlock = "\x03\x00"
)

// Joiner builds the payload of one chunk from its segments, in order. Set
// Method and Scrambled first; the rest of Header is complete after the last.
type Joiner struct {
	Header Header
	adler  uint32
	lz77   lz77.Joiner
}

// Append adds to dst the payload for segment, the compressed form of plain.
func (j *Joiner) Append(dst, segment, plain []byte, last bool) []byte {
	at := len(dst)
	if j.Header.Method == LZ77 {
		dst = j.lz77.Append(dst, segment, last)
	} else {
		if j.Header.Size == 0 {
			dst, j.adler = append(dst, zlibHeader...), 1
		}
		dst, j.adler = append(dst, segment...), wordwise.Adler32(j.adler, plain)
		if last {
			dst = binary.BigEndian.AppendUint32(dst, j.adler)
		}
	}
	j.Header.Size += uint32(len(plain))
	j.Header.Seal(dst[at:])
	return dst
}
