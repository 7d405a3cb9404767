package hpi

import (
	"cmp"
	"context"
	"io"
	"runtime"

	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/codec/sqsh"
	"github.com/hapi/hapi/internal/codec/wordwise"
)

// packer writes the data of all files. Workers read and compress jobs, and the
// results are appended in order.
type packer struct {
	ctx      context.Context
	options  *WriterOptions
	out      *output
	stats    *Stats
	encoders chan *sqsh.Encoder
	done     int64

	// The file being appended.
	table    []byte // version 1's chunk lengths
	joiner   sqsh.Joiner
	joined   []byte
	overflow bool // it has not shrunk
}

// A job is about a piece's worth of work: several small files, or one piece of a large one.
type job struct {
	items []*item
	feed  *feed
	piece int
}

// A part is a whole small file or one piece, read and compressed.
type part struct {
	item          *item
	offset        int64 // in the file
	plain, packed []byte
}

type result struct {
	parts   []part
	buffers [2]*buffer
}

func (p *packer) plan(items []*item) (jobs []job, feeds []*feed) {
	// The count bounds the chunk headers that one buffer must hold.
	const mostFiles = 128
	var load int64
	for _, it := range items {
		size := it.in.Size
		if it.twin != nil || it.how == copied {
			size = 0
		}
		if size > pieceSize {
			f := newFeed(it, p.options.Version)
			for i := range f.pieces() {
				jobs = append(jobs, job{feed: f, piece: i})
			}
			feeds = append(feeds, f)
			continue
		}
		if last := len(jobs) - 1; last < 0 || jobs[last].feed != nil || load+size > pieceSize || len(jobs[last].items) == mostFiles {
			jobs, load = append(jobs, job{}), 0
		}
		j := &jobs[len(jobs)-1]
		j.items, load = append(j.items, it), load+size
	}
	return jobs, feeds
}

func (p *packer) run(items []*item) error {
	jobs, feeds := p.plan(items)
	defer func() {
		for _, f := range feeds {
			f.close()
		}
	}()
	workers := runtime.GOMAXPROCS(0)
	p.encoders = make(chan *sqsh.Encoder, workers)
	for range workers {
		p.encoders <- &sqsh.Encoder{Method: byte(p.options.Method), Level: cmp.Or(int(p.options.Level), sqsh.DefaultLevel)}
	}
	produce := func(i int) (result, error) {
		z := <-p.encoders
		defer func() { p.encoders <- z }()
		if jobs[i].feed != nil {
			return p.packPiece(z, jobs[i].feed, jobs[i].piece)
		}
		return p.packFiles(z, jobs[i].items)
	}
	return parallel.Ordered(p.ctx, len(jobs), workers, 2*workers+4, produce, p.consume)
}

func (p *packer) packFiles(z *sqsh.Encoder, items []*item) (result, error) {
	r := result{buffers: [2]*buffer{getBuffer(), getBuffer()}}
	free, packed := r.buffers[0][:], r.buffers[1][:0]
	for _, it := range items {
		next := part{item: it}
		if it.twin == nil && it.how != copied {
			next.plain, free = free[:it.in.Size], free[it.in.Size:]
			err := it.readWhole(next.plain)
			if err == nil {
				next.packed, err = p.compress(z, packed, next.plain)
			}
			if err != nil {
				return r, it.blame(err)
			}
			packed = next.packed[len(next.packed):]
		}
		r.parts = append(r.parts, next)
	}
	return r, nil
}

func (p *packer) packPiece(z *sqsh.Encoder, f *feed, i int) (result, error) {
	in, err := f.take(i)
	if err != nil {
		return result{}, f.item.blame(err)
	}
	out := getBuffer()
	start, end := f.bounds(i)
	piece := part{item: f.item, offset: int64(i) * pieceSize, plain: in[start:end]}
	if p.options.Version == V2 && p.options.Method != Store {
		piece.packed, err = z.AppendSegment(out[:0], in[:end], start, i == f.pieces()-1)
	} else {
		piece.packed, err = p.compress(z, out[:0], piece.plain)
	}
	return result{[]part{piece}, [2]*buffer{in, out}}, f.item.blame(err)
}

// compress appends plain as whole chunks. It heeds a cancellation between them, since at the best level a whole job is slow.
func (p *packer) compress(z *sqsh.Encoder, dst, plain []byte) (_ []byte, err error) {
	for len(plain) > 0 && p.options.Method != Store && err == nil {
		if err := p.ctx.Err(); err != nil {
			return nil, err
		}
		n := len(plain)
		if p.options.Version == V1 {
			n = min(n, chunkSize)
		}
		dst, err = z.AppendChunk(dst, plain[:n], p.options.Scramble)
		plain = plain[n:]
	}
	return dst, err
}

func (p *packer) consume(_ int, r result) error {
	for _, next := range r.parts {
		it := next.item
		advance := it.in.Size
		var err error
		switch {
		case it.twin != nil:
			p.stats.Shared += int(min(it.in.Size, 1))
		case it.how == copied:
			it.offset = uint32(p.out.pos())
			err = p.copyOld(it)
		default:
			advance, err = int64(len(next.plain)), p.appendPart(next)
		}
		if err != nil {
			return it.blame(err)
		}
		p.done += advance
	}
	buffers.Put(r.buffers[0])
	buffers.Put(r.buffers[1])
	if p.options.Progress != nil {
		p.options.Progress(p.done, p.stats.Unpacked)
	}
	return p.out.err
}

// ceiling is the size that it must be packed below, and whether that is the
// size of its old bytes rather than of its plain ones.
func (it *item) ceiling() (size int64, old bool) {
	if it.how == packedIfSmaller && it.old.Size < it.in.Size {
		return it.old.Size, true
	}
	return it.in.Size, false
}

func (p *packer) appendPart(next part) error {
	it := next.item
	first, last := next.offset == 0, next.offset+int64(len(next.plain)) == it.in.Size
	if first {
		it.offset, it.method = uint32(p.out.pos()), p.options.Method
		p.table, p.overflow = p.table[:0], false
		p.joiner = sqsh.Joiner{Header: sqsh.Header{Method: byte(it.method), Scrambled: p.options.Scramble}}
	}
	if p.options.Version == V2 {
		it.checksum = wordwise.FileSum(it.checksum, next.plain, next.offset)
	}
	ceiling, old := it.ceiling()
	if it.method == Store && !old {
		p.out.write(next.plain)
		return nil
	}
	if !p.overflow {
		p.overflow = it.method == Store || !p.appendPacked(next, first, last, ceiling)
	}
	if !last || !p.overflow {
		return nil
	}
	if !first {
		p.out.seek(int64(it.offset))
	}
	if old {
		p.stats.Kept++
		return p.copyOld(it)
	}
	it.method = Store
	if first {
		p.out.write(next.plain)
		return nil
	}
	r, err := it.in.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	return p.out.copyFrom(p.ctx, r, it.in.Size)
}

// appendPacked writes a part unless that would bring its file up to the
// ceiling. Stopping short of it means that the fallback overwrites all of it.
func (p *packer) appendPacked(next part, first, last bool, ceiling int64) bool {
	it, body := next.item, next.packed
	// The front is known only after the last part: a table, or a chunk header.
	var front []byte
	var frontSize int64
	switch {
	case p.options.Version == V1:
		for rest := body; len(rest) > 0; {
			h, _ := sqsh.ParseHeader(rest, int64(len(rest)))
			p.table = le.AppendUint32(p.table, sqsh.HeaderSize+h.Packed)
			rest = rest[sqsh.HeaderSize+h.Packed:]
		}
		front, frontSize = p.table, 4*chunkCount(it.in.Size)
	case !first || !last:
		p.joined = p.joiner.Append(p.joined[:0], body, next.plain, last)
		body, front, frontSize = p.joined, make([]byte, sqsh.HeaderSize), sqsh.HeaderSize
		p.joiner.Header.Put(front)
	}
	start := int64(it.offset)
	if max(p.out.pos()-start, frontSize)+int64(len(body)) >= ceiling {
		return false
	}
	if first && last {
		p.out.write(front)
	} else if first {
		p.out.seek(start + frontSize)
	}
	p.out.write(body)
	if last && !first {
		p.out.putAt(front, start)
	}
	if last {
		it.stored = uint32(p.out.pos() - start)
	}
	return true
}

func (p *packer) copyOld(it *item) error {
	if it.method = it.old.Method; it.method != Store {
		it.stored = uint32(it.old.Size)
	}
	data := span{it.origin.archive, int64(it.origin.offset)}
	return it.origin.blame(p.out.copyFrom(p.ctx, io.NewSectionReader(data, 0, it.old.Size), it.old.Size))
}
