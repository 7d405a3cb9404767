// Package compare says whether and how two sets of files differ.
package compare

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/tree"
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

// Diff compares two lists of files by path, in any letter case, and by content.
func Diff(ctx context.Context, before, after []tree.File, withPatch bool) (*Differences, error) {
	type pair struct{ before, after tree.File }
	index := make(map[string]int, len(before))
	pairs := make([]pair, len(before))
	for i, f := range before {
		pairs[i].before, index[names.Fold(f.Path)] = f, i
	}
	for _, f := range after {
		if i, ok := index[names.Fold(f.Path)]; ok {
			pairs[i].after = f
		} else {
			pairs = append(pairs, pair{after: f})
		}
	}
	errs := make([]error, len(pairs))
	changes, err := parallel.Map(ctx, len(pairs), func(i int) Change {
		a, b := pairs[i].before, pairs[i].after
		c := Change{Path: cmp.Or(b.Path, a.Path), Status: Changed, OldSize: a.Size, NewSize: b.Size, OldSource: a.Source, NewSource: b.Source}
		var same bool
		switch {
		case a.Open == nil:
			c.Status = Added
		case b.Open == nil:
			c.Status = Removed
		default:
			if same, errs[i] = Equal(ctx, a, b); same || errs[i] != nil {
				c.Status = ""
			}
		}
		if withPatch && c.Status != "" {
			c.Patch, errs[i] = Patch(a, b, "a/"+c.Path, "b/"+c.Path)
		}
		return c
	})
	d := &Differences{Changes: []Change{}, Failures: tree.Failures(errs, func(i int) string { return changes[i].Path })}
	counts := map[string]*int{Added: &d.Added, Removed: &d.Removed, Changed: &d.Changed}
	for i, c := range changes {
		if c.Status != "" {
			d.Changes = append(d.Changes, c)
			*counts[c.Status]++
		} else if errs[i] == nil {
			d.Unchanged++
		}
	}
	slices.SortFunc(d.Changes, func(a, b Change) int { return names.Compare(a.Path, b.Path) })
	return d, cmp.Or(err, ctx.Err())
}
