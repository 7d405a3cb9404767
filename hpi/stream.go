package hpi

import (
	"errors"
	"io"
	"sync"

	"github.com/hapi/hapi/internal/codec/sqsh"
)

// heldWhole is the largest version 2 file that is decoded in one go and kept.
const heldWhole = 4 << 20

// stream is the content of a packed version 2 file. That is one chunk of any
// size in every known archive, but the format allows several in a row.
type stream struct {
	entry  *Entry
	adlers *adlers

	mu    sync.Mutex
	whole []byte
	cursor
}

// cursor is how far decoding has got.
type cursor struct {
	chunk    *sqsh.Reader
	pos      int64 // in the unpacked file
	chunkEnd int64 // likewise
	next     int64 // where the next chunk starts, from the file's data offset
	index    int
}

func (s *stream) fill(p []byte, off int64) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	size := s.entry.Size
	if s.whole == nil && int64(len(p)) < size && size <= heldWhole {
		whole := make([]byte, size)
		if err := s.seekAndRead(whole, 0); err != nil {
			return err
		}
		s.whole = whole
	}
	if s.whole != nil {
		copy(p, s.whole[off:])
		return nil
	}
	return s.seekAndRead(p, off)
}

func (s *stream) seekAndRead(p []byte, off int64) (err error) {
	if off < s.pos {
		s.cursor = cursor{}
	}
	if s.pos < off {
		b := getBuffer()
		defer buffers.Put(b)
		for s.pos < off && err == nil {
			err = s.read(b[:min(off-s.pos, pieceSize)])
		}
	}
	if err == nil {
		err = s.read(p)
	}
	if err != nil {
		s.cursor = cursor{}
	}
	return err
}

func (s *stream) read(p []byte) error {
	for len(p) > 0 {
		if s.pos == s.chunkEnd {
			h, payload, err := s.nextChunk()
			if err != nil {
				return err
			}
			if int64(h.Size) <= int64(len(p)) && h.Packed <= pieceSize {
				if err := s.decodeSmall(p[:h.Size], h, payload); err != nil {
					return err
				}
				p, s.pos = p[h.Size:], s.chunkEnd
				continue
			}
			s.chunk = sqsh.NewReader(h, payload)
		}
		n, err := s.chunk.Read(p)
		if err != nil && !errors.Is(err, io.EOF) {
			return chunkFault(s.index-1, err)
		}
		s.adlers.note(s.entry, s.chunk.Adler)
		p, s.pos = p[n:], s.pos+int64(n)
	}
	return nil
}

// nextChunk reads a chunk's header and moves the cursor's bounds past it.
func (s *stream) nextChunk() (sqsh.Header, *io.SectionReader, error) {
	data := span{s.entry.archive, int64(s.entry.offset)}
	room := int64(s.entry.stored) - s.next
	if room < sqsh.HeaderSize {
		return sqsh.Header{}, nil, damaged("wrong length: the data gives %d bytes, the directory says %d", s.chunkEnd, s.entry.Size)
	}
	var head [sqsh.HeaderSize]byte
	if err := data.fill(head[:], s.next); err != nil {
		return sqsh.Header{}, nil, err
	}
	h, err := sqsh.ParseHeader(head[:], room)
	if err != nil {
		return h, nil, chunkFault(s.index, err)
	}
	if h.Size == 0 || s.chunkEnd+int64(h.Size) > s.entry.Size {
		return h, nil, damaged("chunk %d: wrong length: it holds %d bytes where the file needs %d", s.index+1, h.Size, s.entry.Size-s.chunkEnd)
	}
	payload := io.NewSectionReader(data, s.next+sqsh.HeaderSize, int64(h.Packed))
	s.next += sqsh.HeaderSize + int64(h.Packed)
	s.chunkEnd += int64(h.Size)
	s.index++
	return h, payload, nil
}

func (s *stream) decodeSmall(dst []byte, h sqsh.Header, payload io.Reader) error {
	b := getBuffer()
	defer buffers.Put(b)
	if _, err := io.ReadFull(payload, b[:h.Packed]); err != nil {
		return err
	}
	adler, err := sqsh.Decode(dst, h, b[:h.Packed])
	s.adlers.note(s.entry, adler)
	return chunkFault(s.index-1, err)
}
