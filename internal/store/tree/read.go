package tree

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/vfs"
)

// MaxRead is the largest file that is read into memory whole.
const MaxRead = 256 << 20

var errTooLarge = errors.New("larger than the limit of 256 MiB for a file to be looked into")

// Read returns the file's bytes.
func (f File) Read() ([]byte, error) {
	if f.Size > MaxRead {
		return nil, &hpi.Error{Archive: f.Source, Entry: f.Path, Err: errTooLarge}
	}
	return f.ReadRange(0, f.Size)
}

// Read returns the bytes of an install's file, or an error that names it.
func Read(l vfs.Layer) ([]byte, error) {
	data, err := FromLayer(l).Read()
	return data, Blame(l, err)
}

// ReadFile reads a file on disk, which errors call name.
func ReadFile(name, onDisk string) ([]byte, error) {
	info, err := os.Stat(onDisk)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, disk.Cause(err))
	}
	if !disk.IsFile(info) {
		return nil, fmt.Errorf("%s is not a file", name)
	}
	return FromDisk(name, onDisk, info).Read()
}

// Decode reads a file and parses it.
func Decode[T any](l vfs.Layer, parse func([]byte) (T, error)) (result T, err error) {
	data, err := FromLayer(l).Read()
	if err == nil && len(data) == 0 {
		err = asset.ErrEmpty
	}
	if err == nil {
		result, err = parse(data)
	}
	return result, Blame(l, err)
}

// WithMap parses a terrain file, of which only the parts in use are unpacked.
func WithMap[T any](l vfs.Layer, use func(*tnt.Reader) (T, error)) (result T, err error) {
	f, err := l.Open()
	if err != nil {
		return result, Blame(l, err)
	}
	defer f.Close()
	m, err := tnt.NewReader(f, l.Size())
	if err == nil {
		result, err = use(m)
	}
	return result, Blame(l, err)
}

// ReadRange returns up to n bytes from offset off.
func (f File) ReadRange(off, n int64) ([]byte, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if s, ok := r.(io.Seeker); ok && off > 0 {
		_, err = s.Seek(off, io.SeekStart)
	} else {
		_, err = io.CopyN(io.Discard, r, off)
	}
	if err != nil {
		return nil, err
	}
	data := make([]byte, max(0, min(n, f.Size-off)))
	_, err = io.ReadFull(r, data)
	return data, err
}

// Buffer is room for a part of a file.
type Buffer [256 << 10]byte

var buffers = sync.Pool{New: func() any { return new(Buffer) }}

// GetBuffer lends a buffer until [PutBuffer].
func GetBuffer() *Buffer { return buffers.Get().(*Buffer) }

// PutBuffer takes back what [GetBuffer] lent.
func PutBuffer(b *Buffer) { buffers.Put(b) }

// CopyTo writes the file to w, and stops early if ctx ends.
func (f File) CopyTo(ctx context.Context, w io.Writer) error {
	r, err := f.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	if entry, ok := r.(*hpi.File); ok {
		_, err = entry.WriteTo(cancelWriter{ctx, w})
		return err
	}
	b := GetBuffer()
	defer PutBuffer(b)
	// The wrapper hides os.File's WriteTo, which would allocate a buffer of its own.
	_, err = io.CopyBuffer(cancelWriter{ctx, w}, struct{ io.Reader }{r}, b[:])
	return err
}

// Sum returns the file's SHA-256 in hexadecimal, without holding all of it.
func (f File) Sum(ctx context.Context) (string, error) {
	h := sha256.New()
	if err := f.CopyTo(ctx, h); err != nil {
		return "", err
	}
	return hex.EncodeToString(h.Sum(nil)), nil
}

// Until returns a writer to w that fails once ctx ends.
func Until(ctx context.Context, w io.Writer) io.Writer { return cancelWriter{ctx, w} }

type cancelWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c cancelWriter) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}

// Blame names the file in err, unless the archive has already.
func Blame(l vfs.Layer, err error) error {
	_, named := errors.AsType[*hpi.Error](err)
	if err == nil || named || errors.Is(err, context.Canceled) {
		return err
	}
	if l.DiskPath() != "" {
		return fmt.Errorf("%s: %w", l.DiskPath(), err)
	}
	return &hpi.Error{Archive: l.Source.Name, Entry: l.Path(), Err: err}
}
