package asset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
)

// Builder is a growing little-endian file whose offsets are filled in as they
// become known. Each method that appends returns where its bytes start.
type Builder struct{ data []byte }

// Len returns the offset of whatever is appended next.
func (b *Builder) Len() uint32 { return uint32(len(b.data)) }

// Grow makes room for n more bytes, so that a large file is not copied as it grows.
func (b *Builder) Grow(n int) { b.data = slices.Grow(b.data, n) }

// Bytes appends bytes.
func (b *Builder) Bytes(values ...byte) uint32 {
	at := b.Len()
	b.data = append(b.data, values...)
	return at
}

// Zeros appends room for what is set later.
func (b *Builder) Zeros(n int) uint32 {
	at := b.Len()
	b.data = append(b.data, make([]byte, n)...)
	return at
}

// Shorts appends 16-bit values.
func (b *Builder) Shorts(values ...uint16) uint32 {
	at := b.Len()
	for _, v := range values {
		b.data = binary.LittleEndian.AppendUint16(b.data, v)
	}
	return at
}

// Words appends 32-bit values.
func (b *Builder) Words(values ...uint32) uint32 {
	at := b.Len()
	for _, v := range values {
		b.data = binary.LittleEndian.AppendUint32(b.data, v)
	}
	return at
}

// Set overwrites 32-bit values, the first of them at the given offset.
func (b *Builder) Set(at uint32, values ...uint32) {
	for i, v := range values {
		binary.LittleEndian.PutUint32(b.data[int(at)+4*i:], v)
	}
}

// Name appends a name and a NUL.
func (b *Builder) Name(name string) (uint32, error) {
	raw, err := StoredName(name, longestName)
	if err != nil {
		return 0, err
	}
	return b.Bytes(append([]byte(raw), 0)...), nil
}

// PaddedName appends a name in a field of the given size, which it may fill.
func (b *Builder) PaddedName(name string, size int) error {
	raw, err := StoredName(name, size)
	if err != nil {
		return err
	}
	b.Bytes([]byte(raw)...)
	b.Zeros(size - len(raw))
	return nil
}

// StoredName returns a name as a file holds it, and refuses one that would not read back.
func StoredName(name string, longest int) (string, error) {
	raw, err := names.CodePage{}.Encode(name)
	switch {
	case err != nil:
		return "", fmt.Errorf("the name %q: %w", name, err)
	case len(raw) > longest:
		return "", fmt.Errorf("the name %q is longer than the limit of %d characters", name, longest)
	case strings.Contains(raw, "\x00"):
		return "", fmt.Errorf("the name %q holds a NUL", name)
	}
	return raw, nil
}

// Finish returns the file.
func (b *Builder) Finish() ([]byte, error) {
	if int64(len(b.data)) > math.MaxUint32 {
		return nil, errors.New("the file would be larger than its offsets can reach, which is 4 GiB")
	}
	return b.data, nil
}

// Shorts reads 16-bit values.
func Shorts(b []byte) []uint16 {
	values := make([]uint16, len(b)/2)
	for i := range values {
		values[i] = binary.LittleEndian.Uint16(b[2*i:])
	}
	return values
}
