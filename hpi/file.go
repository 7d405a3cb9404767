package hpi

import (
	"context"
	"io"
	"io/fs"
	"sync"

	"github.com/hapi/hapi/internal/base/fsview"
	"github.com/hapi/hapi/internal/base/parallel"
)

// pieceSize is how much of a file is handled at a time: four chunks.
const pieceSize = 4 * chunkSize

// buffer has room for a piece, its history, and LZ77's worst expansion.
type buffer [pieceSize + pieceSize/4]byte

var buffers = sync.Pool{New: func() any { return new(buffer) }}

func getBuffer() *buffer { return buffers.Get().(*buffer) }

// content gives the unpacked bytes of one file.
type content interface {
	// fill reads p, which lies wholly inside the file, from offset off.
	fill(p []byte, off int64) error
}

// File is an open file of an archive. In version 1 it decodes only the chunks
// that are read. In version 2 a packed file is one stream, so in a file over
// 4 MiB a step backwards decodes again from the start.
//
// ReadAt may be called concurrently; the other methods may not.
type File struct {
	entry   *Entry
	content content
	pos     int64
	adlers  adlers
}

// Open opens the file, even if it is hidden.
func (e *Entry) Open() (*File, error) {
	f := &File{entry: e}
	err := e.checkPlace()
	switch {
	case err != nil:
	case !e.packed || e.Size == 0:
		f.content = span{e.archive, int64(e.offset)}
	case e.archive.Version() == V1:
		f.content, err = openChunks(e, &f.adlers)
	default:
		f.content = &stream{entry: e, adlers: &f.adlers}
	}
	if err != nil {
		return nil, e.blame(err)
	}
	return f, nil
}

// span is the archive's own bytes from an offset on, deciphered.
type span struct {
	archive *Reader
	start   int64
}

func (s span) fill(p []byte, off int64) error { return s.archive.readAt(p, s.start+off) }

func (s span) ReadAt(p []byte, off int64) (int, error) {
	if err := s.fill(p, off); err != nil {
		return 0, err
	}
	return len(p), nil
}

// Stat returns the file's description.
func (f *File) Stat() (fs.FileInfo, error) { return f.entry.info(), nil }

// Close never fails.
func (f *File) Close() error {
	if c, ok := f.content.(*chunks); ok {
		c.release()
	}
	return nil
}

// ReadAt implements [io.ReaderAt].
func (f *File) ReadAt(p []byte, off int64) (int, error) {
	if off < 0 {
		return 0, f.entry.blame(fs.ErrInvalid)
	}
	n := int(max(0, min(int64(len(p)), f.entry.Size-off)))
	if n > 0 {
		if err := f.content.fill(p[:n], off); err != nil {
			return 0, f.entry.blame(err)
		}
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// Read implements [io.Reader].
func (f *File) Read(p []byte) (int, error) {
	n, err := f.ReadAt(p, f.pos)
	f.pos += int64(n)
	if n > 0 {
		return n, nil
	}
	return 0, err
}

// Seek implements [io.Seeker].
func (f *File) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekStart:
	case io.SeekCurrent:
		offset += f.pos
	case io.SeekEnd:
		offset += f.entry.Size
	default:
		offset = -1
	}
	if offset < 0 {
		return 0, f.entry.blame(fs.ErrInvalid)
	}
	f.pos = offset
	return offset, nil
}

// WriteTo writes the rest of the file to w. It decodes the chunks of a large
// version 1 file on all idle cores, and is what [io.Copy] uses.
func (f *File) WriteTo(w io.Writer) (int64, error) {
	start, size := f.pos, f.entry.Size
	pieces := int((max(0, size-start) + pieceSize - 1) / pieceSize)
	length := func(i int) int64 { return min(pieceSize, size-start-int64(i)*pieceSize) }
	decode := func(i int) (*buffer, error) {
		b := getBuffer()
		return b, f.entry.blame(f.content.fill(b[:length(i)], start+int64(i)*pieceSize))
	}
	write := func(i int, b *buffer) error {
		defer buffers.Put(b)
		n, err := w.Write(b[:length(i)])
		f.pos += int64(n)
		return err
	}
	if pieces == 1 { // as most files are
		b, err := decode(0)
		if err == nil {
			err = write(0, b)
		}
		return f.pos - start, err
	}
	workers := 1
	if _, sequential := f.content.(*stream); pieces > 1 && !sequential {
		extra, giveBack := parallel.Borrow(pieces - 1)
		defer giveBack()
		workers += extra
	}
	err := parallel.Ordered(context.Background(), pieces, workers, 2*workers, decode, write)
	return f.pos - start, err
}

// checkPlace refuses what the directory alone shows to be impossible.
func (e *Entry) checkPlace() error {
	header, length := int64(headerSizeV1), e.Size
	if e.archive.Version() == V2 {
		header = headerSizeV2
	}
	switch {
	case e.IsDir:
		return fsview.ErrIsDir
	case e.Size == 0:
		return nil
	case int64(e.offset) < header:
		return damaged("its data offset %d is out of range: it lies in the header", e.offset)
	case e.packed && e.archive.Version() == V1:
		length = 4 * chunkCount(e.Size)
	case e.packed:
		if length = int64(e.stored); e.Size > length*maxRatio {
			return damaged("wrong length: %d stored bytes cannot hold %d", length, e.Size)
		}
	}
	return e.archive.within("its data", int64(e.offset), length)
}
