package hpi

import (
	"context"
	"io"

	"github.com/hapi/hapi/internal/codec/sqsh"
	"github.com/hapi/hapi/internal/codec/wordwise"
)

// Packing describes how a file is stored.
type Packing struct {
	// Method is that of the first chunk, which is what the game goes by.
	Method Method
	// Size is the room that the file takes in the archive.
	Size int64
}

// Packing reads the few bytes of file data that tell how the file is stored.
func (e *Entry) Packing() (Packing, error) {
	f, err := e.Open()
	if err != nil {
		return Packing{}, err
	}
	first, size := int64(e.offset), int64(e.stored)
	switch c := f.content.(type) {
	case span:
		return Packing{Store, e.Size}, nil
	case *chunks:
		first, size = c.bounds[0], c.bounds[len(c.bounds)-1]-first
	}
	var head [sqsh.HeaderSize]byte
	if err := e.archive.readAt(head[:], first); err != nil {
		return Packing{}, e.blame(err)
	}
	h, err := sqsh.ParseHeader(head[:], size)
	return Packing{Method(h.Method), size}, e.blame(chunkFault(0, err))
}

// Quirks are oddities of a file that do no harm in the games.
type Quirks struct {
	// NoAdler is set if a zlib stream ends without its Adler-32.
	NoAdler bool
	// WrongAdler is set if a zlib stream has the right length and byte sum, but the wrong Adler-32.
	WrongAdler bool
	// NoChecksum is set if a version 2 file has 0 for its checksum.
	NoChecksum bool
}

// Verify goes through the whole file and checks every sum. Ordinary reads do too,
// except for version 2's checksum of the file, which the game ignores.
func (e *Entry) Verify(ctx context.Context) (Quirks, error) {
	quirks, _, err := e.verify(ctx)
	return quirks, err
}

func (e *Entry) verify(ctx context.Context) (quirks Quirks, checksum uint32, err error) {
	f, err := e.Open()
	if err != nil {
		return quirks, 0, err
	}
	if c, ok := f.content.(*chunks); ok {
		c.expand = sqsh.Check // these are version 1's, which has no sum of the whole file to need the bytes
	}
	var pos int64
	_, err = f.WriteTo(sink{ctx, func(p []byte) {
		if e.archive.Version() == V2 {
			checksum = wordwise.FileSum(checksum, p, pos)
			pos += int64(len(p))
		}
	}})
	quirks = Quirks{NoAdler: f.adlers.missing.Load(), WrongAdler: f.adlers.wrong.Load(), NoChecksum: e.checksum == 0 && checksum != 0}
	if err == nil && e.checksum != 0 && e.checksum != checksum {
		err = e.blame(damaged("bad checksum: the file sums to %#08x, the directory says %#08x", checksum, e.checksum))
	}
	return quirks, checksum, err
}

// sink hands what is written to a function, until its context ends.
type sink struct {
	ctx  context.Context
	take func([]byte)
}

func (s sink) Write(p []byte) (int, error) {
	s.take(p)
	return len(p), s.ctx.Err()
}

// checkSums checks each chunk's header and byte sum without decoding it, and
// returns the file's version 2 checksum, computing that only where it must.
func (e *Entry) checkSums(ctx context.Context) (checksum uint32, err error) {
	f, err := e.Open()
	if err != nil {
		return 0, err
	}
	b := getBuffer()
	defer buffers.Put(b)
	switch c := f.content.(type) {
	case *chunks:
		return 0, e.blame(c.checkSums(ctx, b))
	case *stream:
		if e.checksum != 0 {
			return e.checksum, e.blame(c.checkSums(ctx, b))
		}
	}
	if e.archive.Version() == V2 {
		_, checksum, err = e.verify(ctx)
	}
	return checksum, err
}

func (c *chunks) checkSums(ctx context.Context, b *buffer) error {
	for i := 0; i+1 < len(c.bounds) && ctx.Err() == nil; i++ {
		h, payload, err := c.load(b, i)
		if err == nil {
			err = chunkFault(i, h.CheckSum(wordwise.Sum(payload)))
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (s *stream) checkSums(ctx context.Context, b *buffer) error {
	for s.chunkEnd < s.entry.Size {
		h, payload, err := s.nextChunk()
		if err != nil {
			return err
		}
		var sum uint32
		if _, err := io.CopyBuffer(sink{ctx, func(p []byte) { sum += wordwise.Sum(p) }}, payload, b[:]); err != nil {
			return err
		}
		if err := h.CheckSum(sum); err != nil {
			return chunkFault(s.index-1, err)
		}
	}
	return nil
}
