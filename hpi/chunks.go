package hpi

import (
	"sync"

	"github.com/hapi/hapi/internal/codec/sqsh"
)

const maxRatio = sqsh.MaxRatio

func chunkCount(size int64) int64 { return (size + chunkSize - 1) / chunkSize }

// chunks is the content of a packed version 1 file.
type chunks struct {
	entry  *Entry
	bounds []int64 // where each chunk starts, and the last one ends
	adlers *adlers
	expand func(dst []byte, h sqsh.Header, payload []byte) (sqsh.Adler, error)

	// The last chunk that was read in part, for the next small read.
	mu     sync.Mutex
	cached int
	cache  *[chunkSize]byte
}

func openChunks(e *Entry, adlers *adlers) (*chunks, error) {
	n := int(chunkCount(e.Size))
	table := make([]byte, 4*n)
	if err := e.archive.readAt(table, int64(e.offset)); err != nil {
		return nil, err
	}
	c := &chunks{entry: e, bounds: make([]int64, n+1), adlers: adlers, expand: sqsh.Decode, cached: -1}
	c.bounds[0] = int64(e.offset) + int64(len(table))
	for i := range n {
		length := int64(le.Uint32(table[4*i:]))
		if length <= sqsh.HeaderSize || c.size(i) > length*maxRatio {
			return nil, damaged("chunk %d: wrong length: %d stored bytes cannot hold %d", i+1, length, c.size(i))
		}
		c.bounds[i+1] = c.bounds[i] + length
	}
	return c, e.archive.within("its data", 0, c.bounds[n])
}

func (c *chunks) size(i int) int64 { return min(chunkSize, c.entry.Size-int64(i)*chunkSize) }

func (c *chunks) fill(p []byte, off int64) error {
	for len(p) > 0 {
		i, skip := int(off/chunkSize), off%chunkSize
		n := min(int64(len(p)), c.size(i)-skip)
		var err error
		if n == c.size(i) {
			err = c.decode(p[:n], i)
		} else {
			err = c.part(p[:n], i, skip)
		}
		if err != nil {
			return err
		}
		p, off = p[n:], off+n
	}
	return nil
}

func (c *chunks) part(p []byte, i int, skip int64) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cached != i {
		c.cached = -1
		if c.cache == nil {
			c.cache = caches.Get().(*[chunkSize]byte)
		}
		if err := c.decode(c.cache[:c.size(i)], i); err != nil {
			return err
		}
		c.cached = i
	}
	copy(p, c.cache[skip:])
	return nil
}

// load reads chunk i into b. Whatever of its slot does not fit can only be slack.
func (c *chunks) load(b *buffer, i int) (sqsh.Header, []byte, error) {
	slot := b[:min(c.bounds[i+1]-c.bounds[i], int64(len(b)))]
	if err := c.entry.archive.readAt(slot, c.bounds[i]); err != nil {
		return sqsh.Header{}, nil, err
	}
	h, err := sqsh.ParseHeader(slot, int64(len(slot)))
	switch {
	case err != nil:
		return h, nil, chunkFault(i, err)
	case int64(h.Size) != c.size(i):
		return h, nil, damaged("chunk %d: wrong length: it holds %d bytes where the file needs %d", i+1, h.Size, c.size(i))
	}
	return h, slot[sqsh.HeaderSize:][:h.Packed], nil
}

func (c *chunks) decode(dst []byte, i int) error {
	b := getBuffer()
	defer buffers.Put(b)
	h, payload, err := c.load(b, i)
	if err != nil {
		return err
	}
	adler, err := c.expand(dst, h, payload)
	c.adlers.note(c.entry, adler)
	return chunkFault(i, err)
}

func chunkFault(i int, err error) error {
	if err == nil {
		return nil
	}
	return damaged("chunk %d: %v", i+1, err)
}

var caches = sync.Pool{New: func() any { return new([chunkSize]byte) }}

func (c *chunks) release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cache != nil {
		caches.Put(c.cache)
	}
	c.cache, c.cached = nil, -1
}
