package hpi

import (
	"errors"
	"io"
	"sync"

	"github.com/hapi/hapi/internal/codec/sqsh"
)

var errChanged = errors.New("the file changed size while it was being packed")

// readPiece fills p from r. For the last piece it also checks that r has ended.
func readPiece(r io.Reader, p []byte, last bool) error {
	_, err := io.ReadFull(r, p)
	if err == nil && last {
		var extra [1]byte
		if _, err = io.ReadFull(r, extra[:]); errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			return errChanged
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errChanged
	}
	return err
}

func (it *item) readWhole(p []byte) error {
	r, err := it.in.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	return readPiece(r, p, true)
}

// feed hands the pieces of one large file to the workers. It reads them in
// order, since not every file can seek, whichever worker asks first.
type feed struct {
	item    *item
	history int // how much of the piece before to put in front of each

	mu     sync.Mutex
	src    io.ReadCloser
	err    error
	next   int
	recent []byte
	ready  map[int]*buffer
}

func newFeed(it *item, version Version) *feed {
	f := &feed{item: it, ready: map[int]*buffer{}}
	if version == V2 {
		f.history = sqsh.History
	}
	return f
}

func (f *feed) pieces() int { return int((f.item.in.Size + pieceSize - 1) / pieceSize) }

// bounds returns where piece i lies in its buffer.
func (f *feed) bounds(i int) (start, end int) {
	start = min(i, 1) * f.history
	return start, start + int(min(pieceSize, f.item.in.Size-int64(i)*pieceSize))
}

func (f *feed) take(i int) (*buffer, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.next == 0 && f.err == nil {
		src, err := f.item.in.Open()
		if f.err = err; err == nil {
			f.src = src
		}
	}
	for ; f.next <= i && f.err == nil; f.next++ {
		b := getBuffer()
		start, end := f.bounds(f.next)
		last := f.next == f.pieces()-1
		copy(b[:start], f.recent)
		f.err = readPiece(f.src, b[start:end], last)
		f.ready[f.next] = b
		if last {
			f.close()
		} else {
			f.recent = append(f.recent[:0], b[end-f.history:end]...)
		}
	}
	b := f.ready[i]
	delete(f.ready, i)
	return b, f.err
}

func (f *feed) close() {
	if f.src != nil {
		_ = f.src.Close() // it was only read
	}
	f.src, f.recent = nil, nil
}
