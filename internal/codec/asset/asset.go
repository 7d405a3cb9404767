// Package asset holds what the public packages under asset/ share: checked
// reading of offsets, and a builder for writing them.
package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/hapi/hapi/internal/base/names"
)

// ErrEmpty is the error for a file of no bytes.
var ErrEmpty = errors.New("the file is empty; mods ship empty files to hide lower copies")

// MaxPixels is the limit on a picture's size. Of 2 GB of address space, Go's runtime and its
// threads can leave as little as 250 MB, and a conversion takes up to 14 bytes a pixel.
const MaxPixels = 1 << 24

// MaxFilePixels is the limit on all the pictures of one sprite file together.
const MaxFilePixels = 1 << 27

// longestName is how much is read of a name that only its NUL ends.
const longestName = 256

// CheckSize refuses a picture of more than limit pixels.
func CheckSize(width, height, limit int64) error {
	if width > limit || height > limit || width*height > limit {
		return fmt.Errorf("a picture of %d x %d is past the limit of %d million pixels", width, height, limit/1e6)
	}
	return nil
}

// Data is a file whose offsets cannot be trusted.
type Data struct {
	src  io.ReaderAt
	held []byte
	Size int64
}

// InMemory returns Data whose ranges share b.
func InMemory(b []byte) *Data { return &Data{held: b, Size: int64(len(b))} }

// OnDemand returns Data that reads only the ranges asked for.
func OnDemand(src io.ReaderAt, size int64) *Data { return &Data{src: src, Size: size} }

// Check reports whether count records of the given size at off lie in the file.
func (d *Data) Check(what string, off uint32, count, size int64) error {
	switch {
	case d.Size == 0:
		return ErrEmpty
	case count != 0 && (count < 0 || count > d.Size || int64(off)+count*size > d.Size):
		return fmt.Errorf("%s at offset %d is out of range: the file has %d bytes", what, off, d.Size)
	}
	return nil
}

// Range returns count records of the given size at off.
func (d *Data) Range(what string, off uint32, count, size int64) ([]byte, error) {
	if err := d.Check(what, off, count, size); err != nil || count == 0 {
		return nil, err
	}
	if d.src == nil {
		return d.held[off:][:count*size], nil
	}
	b := make([]byte, count*size)
	if n, err := d.src.ReadAt(b, int64(off)); n < len(b) {
		return nil, err
	}
	return b, nil
}

// Copy is [Data.Range] for bytes that the caller keeps.
func (d *Data) Copy(what string, off uint32, count, size int64) ([]byte, error) {
	b, err := d.Range(what, off, count, size)
	if d.src == nil {
		b = bytes.Clone(b)
	}
	return b, err
}

// String returns the NUL-terminated name at off.
func (d *Data) String(what string, off uint32) (string, error) {
	b, err := d.Range(what, off, max(1, min(longestName, d.Size-int64(off))), 1)
	return Name(b), err
}

// Name returns the text of b up to its first NUL.
func Name(b []byte) string {
	b, _, _ = bytes.Cut(b, []byte{0})
	return names.CodePage{}.Decode(string(b))
}
