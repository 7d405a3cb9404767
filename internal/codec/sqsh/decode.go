package sqsh

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/hapi/hapi/internal/codec/inflate"
	"github.com/hapi/hapi/internal/codec/lz77"
	"github.com/hapi/hapi/internal/codec/wordwise"
)

var errTooLong = errors.New("wrong length: the data is longer than its header says")

func errTooShort(got int64, h Header) error {
	return fmt.Errorf("wrong length: the data gives %d bytes, its header says %d", got, h.Size)
}

// Adler is the state of the sum that ends a zlib stream. The game never looks at it.
type Adler int

const (
	// AdlerSound is a right sum, or a method that has none.
	AdlerSound Adler = iota
	// AdlerMissing is what early versions of HPIZ wrote.
	AdlerMissing
	// AdlerWrong does not match the data.
	AdlerWrong
)

// Decode checks payload, which it overwrites, and expands it into dst, which must be h.Size long.
func Decode(dst []byte, h Header, payload []byte) (Adler, error) {
	return decode(dst, h, payload, lz77.Decode)
}

// Check finds the faults that [Decode] would, but may leave nothing of use in dst.
func Check(dst []byte, h Header, payload []byte) (Adler, error) {
	return decode(dst, h, payload, lz77.Measure)
}

func decode(dst []byte, h Header, payload []byte, expandLZ77 func(dst, src []byte) (int, error)) (Adler, error) {
	if err := h.CheckSum(wordwise.Sum(payload)); err != nil {
		return AdlerSound, err
	}
	if h.Scrambled {
		wordwise.Unscramble(payload, 0)
	}
	if h.Method == Zlib {
		return decodeZlib(dst, h, payload)
	}
	n, err := expandLZ77(dst, payload)
	switch {
	case errors.Is(err, lz77.ErrOverrun):
		return AdlerSound, errTooLong
	case err == nil && n < len(dst):
		return AdlerSound, errTooShort(int64(n), h)
	}
	return AdlerSound, err
}

var inflaters = sync.Pool{New: func() any { return new(inflate.Decoder) }}

func decodeZlib(dst []byte, h Header, payload []byte) (Adler, error) {
	if err := checkZlibHeader(payload); err != nil {
		return AdlerSound, err
	}
	z := inflaters.Get().(*inflate.Decoder)
	defer inflaters.Put(z)
	n, rest, err := z.Decode(dst, payload[len(zlibHeader):])
	switch {
	case errors.Is(err, inflate.ErrOverrun):
		return AdlerSound, errTooLong
	case err != nil:
		return AdlerSound, brokenStream(err, h)
	case n < len(dst):
		return AdlerSound, errTooShort(int64(n), h)
	}
	return checkAdler(rest, wordwise.Adler32(1, dst)), nil
}

func checkZlibHeader(b []byte) error {
	const presetDictionary = 0x20
	if len(b) < len(zlibHeader) || b[0]&0x0f != 8 || b[0]>>4 > 7 || b[1]&presetDictionary != 0 || binary.BigEndian.Uint16(b)%31 != 0 {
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

func checkAdler(b []byte, sum uint32) Adler {
	switch {
	case len(b) < adlerSize:
		return AdlerMissing
	case binary.BigEndian.Uint32(b) != sum:
		return AdlerWrong
	}
	return AdlerSound
}
