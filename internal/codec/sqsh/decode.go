package sqsh

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/hapi/hapi/internal/codec/lz77"
	"github.com/hapi/hapi/internal/codec/wordwise"
)

var errTooLong = errors.New("wrong length: the data is longer than its header says")

func errTooShort(got int64, h Header) error {
	return fmt.Errorf("wrong length: the data gives %d bytes, its header says %d", got, h.Size)
}

// Decode checks payload, which it overwrites, and expands it into dst, which
// must be h.Size long. noAdler reports a zlib stream that ends without its
// Adler-32: early versions of HPIZ wrote those, and the game plays them.
func Decode(dst []byte, h Header, payload []byte) (noAdler bool, err error) {
	if err := h.CheckSum(wordwise.Sum(payload)); err != nil {
		return false, err
	}
	if h.Scrambled {
		wordwise.Unscramble(payload, 0)
	}
	if h.Method == Zlib {
		return inflate(dst, h, payload)
	}
	n, err := lz77.Decode(dst, payload)
	switch {
	case errors.Is(err, lz77.ErrOverrun):
		return false, errTooLong
	case err == nil && n < len(dst):
		return false, errTooShort(int64(n), h)
	}
	return false, err
}

type inflater struct {
	src   bytes.Reader
	flate io.ReadCloser
}

var inflaters = sync.Pool{New: func() any {
	z := new(inflater)
	z.flate = flate.NewReader(&z.src)
	return z
}}

func (z *inflater) reset(src flate.Reader) error { return z.flate.(flate.Resetter).Reset(src, nil) }

func inflate(dst []byte, h Header, payload []byte) (noAdler bool, err error) {
	z := inflaters.Get().(*inflater)
	defer inflaters.Put(z)
	z.src.Reset(payload)
	if err := readZlibHeader(&z.src); err != nil {
		return false, err
	}
	if err := z.reset(&z.src); err != nil {
		return false, err
	}
	if err := readExactly(z.flate, dst, 0, h); err != nil {
		return false, err
	}
	if err := expectEnd(z.flate, h); err != nil {
		return false, err
	}
	return checkAdler(&z.src, wordwise.Adler32(1, dst))
}

func readZlibHeader(src io.ByteReader) error {
	cmf, _ := src.ReadByte()
	flg, err := src.ReadByte()
	const presetDictionary = 0x20
	if err != nil || cmf&0x0f != 8 || cmf>>4 > 7 || flg&presetDictionary != 0 || (uint(cmf)<<8|uint(flg))%31 != 0 {
		return errors.New("broken zlib stream: bad header")
	}
	return nil
}

// readExactly fills dst from a decompressor that has given done bytes so far.
func readExactly(r io.Reader, dst []byte, done int64, h Header) error {
	for n := 0; n < len(dst); {
		k, err := r.Read(dst[n:])
		if n += k; n == len(dst) {
			break
		}
		if errors.Is(err, io.EOF) {
			return errTooShort(done+int64(n), h)
		}
		if err != nil {
			return brokenStream(err, h)
		}
	}
	return nil
}

func expectEnd(r io.Reader, h Header) error {
	var extra [1]byte
	switch n, err := io.ReadFull(r, extra[:]); {
	case n > 0:
		return errTooLong
	case !errors.Is(err, io.EOF):
		return brokenStream(err, h)
	}
	return nil
}

func brokenStream(err error, h Header) error {
	if h.Method == Zlib {
		return fmt.Errorf("broken zlib stream: %w", err)
	}
	return err
}

func checkAdler(src io.Reader, sum uint32) (missing bool, err error) {
	var b [4]byte
	if n, _ := io.ReadFull(src, b[:]); n < len(b) {
		return true, nil
	}
	if stored := binary.BigEndian.Uint32(b[:]); stored != sum {
		return false, fmt.Errorf("bad checksum: the Adler-32 is %#08x, the stream says %#08x", sum, stored)
	}
	return false, nil
}
