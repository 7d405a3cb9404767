package sqsh

import (
	"bufio"
	"io"

	"github.com/klauspost/compress/flate"

	"github.com/hapi/hapi/internal/codec/lz77"
	"github.com/hapi/hapi/internal/codec/wordwise"
)

// Reader expands a chunk that is too large to hold in memory. The sums can
// only be checked at the end, so the Read that reaches it may fail.
type Reader struct {
	// Adler is known once all has been read.
	Adler Adler

	h       Header
	payload payloadReader
	src     *bufio.Reader
	plain   io.Reader
	done    int64
	adler   uint32
	err     error
}

// payloadReader sums and unscrambles a payload as it passes.
type payloadReader struct {
	src       io.Reader
	scrambled bool
	pos       int64
	sum       uint32
}

func (p *payloadReader) Read(b []byte) (int, error) {
	n, err := p.src.Read(b)
	p.sum += wordwise.Sum(b[:n])
	if p.scrambled {
		wordwise.Unscramble(b[:n], p.pos)
	}
	p.pos += int64(n)
	return n, err
}

// NewReader returns a Reader of the chunk whose payload is all of src.
func NewReader(h Header, src io.Reader) *Reader {
	r := &Reader{h: h, payload: payloadReader{src: src, scrambled: h.Scrambled}, adler: 1}
	r.src = bufio.NewReaderSize(&r.payload, 64<<10)
	if h.Method == LZ77 {
		r.plain = lz77.NewReader(r.src)
		return r
	}
	r.plain = flate.NewReader(r.src)
	head, _ := r.src.Peek(len(zlibHeader))
	if err := checkZlibHeader(head); err != nil {
		r.err = r.blameSum(err)
	}
	_, _ = r.src.Discard(len(head))
	return r
}

func (r *Reader) Read(p []byte) (int, error) {
	if r.err != nil {
		return 0, r.err
	}
	p = p[:min(int64(len(p)), int64(r.h.Size)-r.done)]
	if err := readExactly(r.plain, p, r.done, r.h); err != nil {
		r.err = r.blameSum(err)
		return 0, r.err
	}
	r.done += int64(len(p))
	if r.h.Method == Zlib {
		r.adler = wordwise.Adler32(r.adler, p)
	}
	if r.done == int64(r.h.Size) {
		if r.err = r.blameSum(r.finish()); r.err != nil {
			return 0, r.err
		}
		r.err = io.EOF
	}
	return len(p), nil
}

func (r *Reader) finish() (err error) {
	if err = expectEnd(r.plain, r.h); err == nil && r.h.Method == Zlib {
		rest, _ := r.src.Peek(adlerSize)
		r.Adler = checkAdler(rest, r.adler)
	}
	return err
}

// blameSum reads the rest of the payload and reports a wrong sum before err,
// which is then only a consequence.
func (r *Reader) blameSum(err error) error {
	if _, readErr := io.Copy(io.Discard, &r.payload); readErr != nil {
		return readErr
	}
	if sumErr := r.h.CheckSum(r.payload.sum); sumErr != nil {
		return sumErr
	}
	return err
}
