// Package inflate decodes a DEFLATE (RFC 1951) stream whose input and output
// are both in memory, as a chunk's are. With no window to maintain and no
// reader to call, that is several times quicker than a streaming decoder.
package inflate

import (
	"encoding/binary"
	"errors"
)

var (
	// ErrOverrun reports a stream that yields more than there is room for.
	ErrOverrun  = errors.New("the stream is longer than its declared length")
	errCutOff   = errors.New("it is cut off")
	errSymbol   = errors.New("a code stands for no symbol")
	errDistance = errors.New("a match starts before the data")
)

// Decoder holds the tables. The zero value is ready. It is not safe for concurrent use.
type Decoder struct {
	state
	code   code
	tables [tablesEnd + 4]entry // the assembly reads a vector from an entry
}

// state is how far decoding has got. The assembly reads and writes it.
type state struct {
	dst, src []byte
	d, s     int
	input    uint64 // the next bits; those past count are either right or zero
	count    int    // negative once more has been taken than src holds
}

// refill makes 56 bits available, or as many as remain.
func (z *state) refill() {
	if z.s+8 <= len(z.src) {
		z.input |= binary.LittleEndian.Uint64(z.src[z.s:]) << (z.count & 63)
		z.s, z.count = z.s+(63-z.count)>>3, z.count|56
		return
	}
	for ; z.count < 56 && z.s < len(z.src); z.s, z.count = z.s+1, z.count+8 {
		z.input |= uint64(z.src[z.s]) << z.count
	}
}

func (z *state) drop(n entry) { z.input, z.count = z.input>>(n&63), z.count-int(n&63) }

func (z *state) take(n entry) int {
	z.refill()
	v := int(z.input & (1<<n - 1))
	z.drop(n)
	return v
}

// align gives back the whole bytes that were read ahead.
func (z *state) align() { z.s, z.input, z.count = z.s-z.count>>3, 0, 0 }

// Decode expands src into dst. It returns the count of bytes produced, and what follows the stream.
func (z *Decoder) Decode(dst, src []byte) (n int, rest []byte, err error) {
	z.state = state{dst: dst, src: src}
	defer func() { z.state = state{} }()
	for final := false; !final && err == nil; {
		final = z.take(1) == 1
		switch z.take(2) {
		case 0:
			err = z.stored()
		case 1:
			err = z.fixed()
		case 2:
			err = z.dynamic()
		default:
			err = errors.New("a block is of an unknown type")
		}
		if z.count < 0 {
			return z.d, nil, errCutOff
		}
	}
	z.align()
	return z.d, src[z.s:], err
}

func (z *Decoder) stored() error {
	if z.count < 0 {
		return errCutOff
	}
	if z.align(); z.s+4 > len(z.src) {
		return errCutOff
	}
	n, check := binary.LittleEndian.Uint16(z.src[z.s:]), binary.LittleEndian.Uint16(z.src[z.s+2:])
	switch z.s += 4; {
	case n != ^check:
		return errors.New("a stored block's two lengths disagree")
	case z.s+int(n) > len(z.src):
		return errCutOff
	case z.d+int(n) > len(z.dst):
		return ErrOverrun
	}
	z.d += copy(z.dst[z.d:], z.src[z.s:][:n])
	z.s += int(n)
	return nil
}

func (z *Decoder) fixed() error {
	var lengths [numLitLen + numDist]uint8
	at := 0
	for _, run := range [...]struct{ end, length int }{{144, 8}, {256, 9}, {280, 7}, {numLitLen, 8}, {len(lengths), 5}} {
		for ; at < run.end; at++ {
			lengths[at] = uint8(run.length)
		}
	}
	return z.coded(lengths[:numLitLen], lengths[numLitLen:])
}

func (z *Decoder) dynamic() error {
	const headerBits = 7
	litLens, dists, headers := z.take(5)+257, z.take(5)+1, z.take(4)+4
	var headerLengths [len(headerSymbols)]uint8
	for _, s := range []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}[:headers] {
		headerLengths[s] = uint8(z.take(3))
	}
	if litLens > 286 || dists > 30 || z.code.assign(headerLengths[:]) != nil {
		return errBadCode
	}
	z.code.fill(z.tables[:], headerSymbols[:], headerBits, 0, false)
	var room [numLitLen + numDist]uint8
	lengths := room[:litLens+dists]
	for i := 0; i < len(lengths); {
		if z.count < 2*headerBits {
			z.refill()
		}
		e := z.tables[z.input&(1<<headerBits-1)]
		length := uint8(e >> valueAt)
		if length < 16 && e&isSpecial == 0 {
			z.drop(e)
			lengths[i] = length
			i++
			continue
		}
		repeat := value(e, z.input) - int(length)
		switch z.drop(e); {
		case e&isSpecial != 0 || length == 16 && i == 0:
			return errBadCode
		case length == 16:
			length, repeat = lengths[i-1], repeat+3
		case length == 17:
			length, repeat = 0, repeat+3
		default:
			length, repeat = 0, repeat+11
		}
		if i+repeat > len(lengths) {
			return errBadCode
		}
		for end := i + repeat; i < end; i++ {
			lengths[i] = length
		}
	}
	return z.coded(lengths[:litLens], lengths[litLens:])
}

func (z *Decoder) coded(litLens, dists []uint8) error {
	const pairsPayFrom = 1000 // bytes of input
	if err := z.code.assign(dists); err != nil {
		return err
	}
	z.code.fill(z.tables[:], distSymbols[:], distWidth, distSeconds, false)
	if err := z.code.assign(litLens); err != nil {
		return err
	}
	table := z.tables[litLenStart:]
	z.code.fill(table, litLenSymbols[:], litLenWidth, litLenSeconds-litLenStart, len(z.src)-z.s >= pairsPayFrom)
	for z.count >= 0 {
		length := z.quickSymbols()
		z.refill()
		if length == 0 {
			e := lookup(table, litLenWidth, z.input)
			length = value(e, z.input)
			switch z.drop(e); {
			case e&isSpecial != 0 && length != 0:
				return errSymbol
			case e&isSpecial != 0:
				return nil
			case length <= 2 && z.d+length > len(z.dst):
				return ErrOverrun
			case length <= 2: // no match is so short
				z.dst[z.d+length-1] = byte(e >> (literalsAt + 8)) // a lone literal overwrites this
				z.dst[z.d] = byte(e >> literalsAt)
				z.d += length
				continue
			}
		}
		if err := z.match(length); err != nil {
			return err
		}
	}
	return errCutOff
}

func (z *Decoder) match(length int) error {
	e := lookup(z.tables[:], distWidth, z.input)
	from := z.d - value(e, z.input)
	switch z.drop(e); {
	case z.d+length > len(z.dst):
		return ErrOverrun
	case e&isSpecial != 0:
		return errSymbol
	case from < 0:
		return errDistance
	}
	// A match that overlaps itself doubles with each copy.
	for end := z.d + length; z.d < end; {
		z.d += copy(z.dst[z.d:end], z.dst[from:z.d])
	}
	return nil
}
