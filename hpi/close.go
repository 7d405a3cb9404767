package hpi

import (
	"context"
	"io/fs"

	"github.com/hapi/hapi/internal/codec/sqsh"
)

// Stats describes a finished archive.
type Stats struct {
	Files    int
	Unpacked int64 // the files' bytes
	Size     int64 // the archive's
	Shared   int   // files that use another's data
	Kept     int   // files that Recompress could not shrink
}

// Stats is complete once the Writer is closed.
func (w *Writer) Stats() Stats { return w.stats }

// Close writes the archive. It does not close the destination, whose contents
// are of no use after an error.
func (w *Writer) Close() error { return w.CloseContext(context.Background()) }

// CloseContext is [Writer.Close], but gives up when ctx ends.
func (w *Writer) CloseContext(ctx context.Context) error {
	if w.closed {
		return fs.ErrClosed
	}
	w.closed = true
	items := w.root.items(nil)
	w.stats.Files = len(items)
	for _, it := range items {
		w.stats.Unpacked += it.in.Size
	}
	if w.options.Method == Store && w.tooLargeToStore(items) {
		return errTooLarge
	}
	if err := prepare(ctx, items); err != nil {
		return err
	}
	out := &output{dst: w.dst, cipher: cipherFor(uint32(w.options.Key)), start: headerSizeV2, pending: make([]byte, 0, pieceSize)}
	if w.options.Version == V1 {
		if out.start = int64(len(encodeV1(&w.root, 0))); out.start > maxDirectorySize {
			return errBigDirectory
		}
	}
	p := packer{ctx: ctx, options: &w.options, out: out, stats: &w.stats}
	if err := p.run(items); err != nil {
		return err
	}
	out.seek(out.pos())
	out.cipher = 0
	var head []byte
	if w.options.Version == V1 {
		head = encodeV1(&w.root, w.options.Key)
	} else {
		head = w.writeBlocks(out)
	}
	out.write([]byte(w.options.Trailer))
	w.stats.Size = out.pos()
	out.seek(0)
	out.putAt(head, 0)
	return out.err
}

// tooLargeToStore spares the wait when files that cannot be equal, for their
// sizes differ, already pass the limit.
func (w *Writer) tooLargeToStore(items []*item) bool {
	var total int64
	seen := map[int64]bool{}
	for _, it := range items {
		if it.how == packedAnew && !seen[it.in.Size] {
			seen[it.in.Size] = true
			total += it.in.Size
		}
	}
	return total > maxArchiveSize
}

// writeBlocks writes version 2's names and directory, and returns its header.
func (w *Writer) writeBlocks(out *output) []byte {
	z := sqsh.Encoder{Method: sqsh.Zlib, Level: sqsh.BestLevel - 1}
	write := func(block []byte) (offset, size uint32) {
		chunk, err := z.AppendChunk(nil, block, true)
		switch {
		case len(block) > maxDirectorySize:
			out.err = errBigDirectory
		case err != nil:
			out.err = err
		case len(chunk) < len(block):
			block = chunk
		}
		offset = uint32(out.pos())
		out.write(block)
		return offset, uint32(len(block))
	}
	block, names := encodeV2(&w.root)
	namesAt, namesSize := write(names)
	blockAt, blockSize := write(block)
	head := []byte(magic)
	for _, field := range []uint32{uint32(V2) << 16, blockAt, blockSize, namesAt, namesSize, headerSizeV2, 0} {
		head = le.AppendUint32(head, field)
	}
	return head
}
