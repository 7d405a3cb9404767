// Package compare says whether and how two sets of files differ.
package compare

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Equal reports whether two files hold the same bytes.
func Equal(ctx context.Context, a, b tree.File) (bool, error) {
	if a.Size != b.Size {
		return false, nil
	}
	r, err := b.Open()
	if err != nil {
		return false, err
	}
	defer r.Close()
	buf := tree.GetBuffer()
	defer tree.PutBuffer(buf)
	if err = a.CopyTo(ctx, comparer{r, buf[:]}); errors.Is(err, errDiffers) {
		return false, nil
	}
	return err == nil, err
}

var errDiffers = errors.New("the files differ")

// comparer checks what is written against what r gives.
type comparer struct {
	r   io.Reader
	buf []byte
}

func (c comparer) Write(p []byte) (int, error) {
	for part := range slices.Chunk(p, len(c.buf)) {
		if _, err := io.ReadFull(c.r, c.buf[:len(part)]); err != nil {
			return 0, err
		}
		if !bytes.Equal(part, c.buf[:len(part)]) {
			return 0, errDiffers
		}
	}
	return len(p), nil
}

// Change is one path that differs between two file systems.
type Change struct {
	Path      string `json:"path"`
	Status    string `json:"status"` // Added, Removed or Changed
	OldSize   int64  `json:"old_size"`
	NewSize   int64  `json:"new_size"`
	OldSource string `json:"old_source,omitempty"`
	NewSource string `json:"new_source,omitempty"`
	Patch     string `json:"patch,omitempty"`
}

// The statuses of a [Change].
const (
	Added   = "added"
	Removed = "removed"
	Changed = "changed"
)

// Differences is the result of [Diff].
type Differences struct {
	Changes   []Change       `json:"changes"`
	Added     int            `json:"added"`
	Removed   int            `json:"removed"`
	Changed   int            `json:"changed"`
	Unchanged int            `json:"unchanged"`
	Failures  []tree.Failure `json:"failures"`
}

// A pair has the indexes of one path on both sides, or absent. There may be
// hundreds of thousands, so nothing more is kept of a file that is unchanged.
type pair struct {
	before, after int32
	differs       bool
}

const absent = -1

func pairUp(before, after []vfs.Layer) []pair {
	index := make(map[string]int32, len(before))
	pairs := make([]pair, len(before))
	for i, l := range before {
		pairs[i] = pair{before: int32(i), after: absent}
		index[names.Fold(l.Path())] = int32(i)
	}
	for i, l := range after {
		if at, ok := index[names.Fold(l.Path())]; ok {
			pairs[at].after = int32(i)
		} else {
			pairs = append(pairs, pair{before: absent, after: int32(i)})
		}
	}
	return pairs
}

// A comparison holds two sides, and the failures met between them.
type comparison struct {
	before, after []vfs.Layer

	mu       sync.Mutex
	failures []tree.Failure
}

// files gives the zero File for a side that lacks the path.
func (c *comparison) files(p pair) (a, b tree.File) {
	if p.before != absent {
		a = tree.FromLayer(c.before[p.before])
	}
	if p.after != absent {
		b = tree.FromLayer(c.after[p.after])
	}
	return a, b
}

func (c *comparison) fail(path string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.failures = append(c.failures, tree.Failure{Path: path, Error: err.Error()})
}

// differs is false for files that cannot be read.
func (c *comparison) differs(ctx context.Context, p pair) bool {
	if p.before == absent || p.after == absent {
		return true
	}
	a, b := c.files(p)
	same, err := Equal(ctx, a, b)
	if err != nil {
		c.fail(b.Path, err)
	}
	return !same && err == nil
}

func (c *comparison) change(p pair, withPatch bool) Change {
	a, b := c.files(p)
	change := Change{Path: cmp.Or(b.Path, a.Path), Status: Changed, OldSize: a.Size, NewSize: b.Size, OldSource: a.Source, NewSource: b.Source}
	if p.before == absent {
		change.Status = Added
	} else if p.after == absent {
		change.Status = Removed
	}
	if withPatch {
		var err error
		if change.Patch, err = Patch(a, b, "a/"+change.Path, "b/"+change.Path); err != nil {
			c.fail(change.Path, err)
		}
	}
	return change
}

// inPathOrder sorts pairs by the path that their change will have.
func (c *comparison) inPathOrder(pairs []pair) {
	type named struct {
		path string
		pair pair
	}
	list := make([]named, len(pairs))
	for i, p := range pairs {
		if p.after != absent {
			list[i] = named{path: c.after[p.after].Path(), pair: p}
		} else {
			list[i] = named{path: c.before[p.before].Path(), pair: p}
		}
	}
	slices.SortFunc(list, func(a, b named) int { return names.Compare(a.path, b.path) })
	for i := range list {
		pairs[i] = list[i].pair
	}
}

// Options adjusts [Diff].
type Options struct {
	// Patch asks for the changed lines of text files.
	Patch bool
	// Found, if set, gets the changes in order, and [Differences.Changes] stays
	// empty. Memory then does not grow with the patches.
	Found func(Change)
}

// Diff compares two lists of files by path, in any letter case, and by content.
func Diff(ctx context.Context, before, after []vfs.Layer, o Options) (*Differences, error) {
	c := comparison{before: before, after: after, failures: []tree.Failure{}}
	d := &Differences{Changes: []Change{}}
	pairs := pairUp(before, after)
	err := parallel.Each(ctx, len(pairs), func(i int) error {
		pairs[i].differs = c.differs(ctx, pairs[i])
		return nil
	})
	if err != nil {
		return d, err
	}
	paths := len(pairs)
	pairs = slices.DeleteFunc(pairs, func(p pair) bool { return !p.differs })
	d.Unchanged = paths - len(pairs) - len(c.failures)
	c.inPathOrder(pairs)

	if o.Found == nil {
		d.Changes = make([]Change, 0, len(pairs))
		o.Found = func(change Change) { d.Changes = append(d.Changes, change) }
	}
	workers := 1
	if o.Patch {
		workers = runtime.GOMAXPROCS(0)
	}
	describe := func(i int) (Change, error) { return c.change(pairs[i], o.Patch), nil }
	err = parallel.Ordered(ctx, len(pairs), workers, 8*workers, describe, func(_ int, change Change) error {
		d.count(change)
		o.Found(change)
		return nil
	})
	d.Failures = c.failures
	slices.SortFunc(d.Failures, func(a, b tree.Failure) int { return names.Compare(a.Path, b.Path) })
	return d, cmp.Or(err, ctx.Err())
}

func (d *Differences) count(c Change) {
	switch c.Status {
	case Added:
		d.Added++
	case Removed:
		d.Removed++
	case Changed:
		d.Changed++
	}
}
