package hpi

import (
	"context"
	"crypto/sha256"
	"errors"
	"io"

	"github.com/hapi/hapi/internal/base/parallel"
)

type treatment uint8

const (
	packedAnew treatment = iota
	packedIfSmaller
	copied
)

// item is a file of the archive being built.
type item struct {
	name   string
	in     Input
	origin *Entry // the entry that it comes from, if any
	how    treatment
	old    Packing // origin's, unless packed anew
	twin   *item   // an earlier item with the same bytes

	method Method
	place
}

// holder returns the item whose data this one uses.
func (it *item) holder() *item {
	for it.twin != nil {
		it = it.twin
	}
	return it
}

// blame names the item in err, unless err already names a file.
func (it *item) blame(err error) error {
	if _, named := errors.AsType[*Error](err); named || err == nil {
		return err
	}
	return &Error{Entry: it.name, Err: err}
}

// prepare inspects the entries that may be copied, and links each item to the
// first one with the same bytes.
func prepare(ctx context.Context, items []*item) error {
	type extent struct {
		archive *Reader
		size    int64
		packed  bool
		how     treatment
		place
	}
	shared := map[extent]*item{}
	ofSize := map[int64]int{}
	for _, it := range items {
		if e := it.origin; e != nil {
			key := extent{e.archive, e.Size, e.packed, it.how, place{e.offset, e.stored, 0, e.checksum}}
			if it.twin = shared[key]; it.twin != nil {
				continue
			}
			shared[key] = it
		}
		if it.how != copied {
			ofSize[it.in.Size]++
		}
	}
	mayRepeat := func(it *item) bool {
		return it.twin == nil && it.how != copied && it.in.Size > 0 && ofSize[it.in.Size] > 1
	}
	digests := make([][sha256.Size]byte, len(items))
	err := parallel.Each(ctx, len(items), func(i int) error {
		err := items[i].inspect(ctx)
		if err == nil && mayRepeat(items[i]) {
			digests[i], err = items[i].digest(ctx)
		}
		return items[i].blame(err)
	})
	if err != nil {
		return err
	}
	first := map[[sha256.Size]byte]*item{}
	for i, it := range items {
		if mayRepeat(it) {
			if it.twin = first[digests[i]]; it.twin == nil {
				first[digests[i]] = it
			}
		}
	}
	return nil
}

func (it *item) inspect(ctx context.Context) (err error) {
	if it.twin != nil || it.how == packedAnew {
		return nil
	}
	if it.old, err = it.origin.Packing(); err == nil && it.how == copied {
		it.checksum, err = it.origin.checkSums(ctx)
	}
	return err
}

func (it *item) digest(ctx context.Context) (digest [sha256.Size]byte, err error) {
	r, err := it.in.Open()
	if err != nil {
		return digest, err
	}
	defer r.Close()
	b, h := getBuffer(), sha256.New()
	defer buffers.Put(b)
	// The wrapper hides os.File's WriteTo, which would allocate a buffer of its own.
	_, err = io.CopyBuffer(sink{ctx, func(p []byte) { h.Write(p) }}, struct{ io.Reader }{r}, b[:pieceSize])
	h.Sum(digest[:0])
	return digest, err
}
