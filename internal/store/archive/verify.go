package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/store/tree"
)

// Verified is the result of [Verify].
type Verified struct {
	Archive  string         `json:"archive"`
	OK       bool           `json:"ok"`
	Files    int            `json:"files"`
	Bytes    int64          `json:"bytes"`
	Notes    []string       `json:"notes"`
	Failures []tree.Failure `json:"failures"`
}

// verifyEach decodes each file, and returns its quirks or its fault.
func verifyEach(ctx context.Context, files []*hpi.Entry, progress tree.Progress) ([]hpi.Quirks, []error, error) {
	var total int64
	for _, e := range files {
		total += e.Size
	}
	var done atomic.Int64
	errs := make([]error, len(files))
	quirks, err := parallel.Map(ctx, len(files), func(i int) (q hpi.Quirks) {
		q, errs[i] = files[i].Verify(ctx)
		if progress != nil {
			progress(done.Add(files[i].Size), total)
		}
		return q
	})
	return quirks, errs, cmp.Or(err, ctx.Err())
}

// Verify decodes everything and checks every sum.
func Verify(ctx context.Context, r *hpi.Reader, progress tree.Progress) (*Verified, error) {
	files := Files(r)
	quirks, errs, err := verifyEach(ctx, files, progress)
	if err != nil {
		return nil, err
	}
	v := &Verified{Archive: r.Name(), Files: len(files), Notes: sizeWarnings(r.Size())}
	for i, e := range files {
		v.Bytes += e.Size
		if errs[i] == nil && !e.Safe() {
			errs[i] = &hpi.Error{Archive: r.Name(), Entry: e.FullPath(), Err: tree.ErrUnsafe}
		}
	}
	v.Failures = append(Damage(r), tree.Failures(errs, func(i int) string { return files[i].FullPath() })...)
	for _, err := range r.Warnings() {
		failure := tree.Failure{Error: err.Error() + "; " + hint.Repair.String() + " gives it a new sum"}
		if about, ok := errors.AsType[*hpi.Error](err); ok {
			failure.Path = about.Entry
		}
		v.Failures = append(v.Failures, failure)
	}
	v.OK = len(v.Failures) == 0
	note := func(what string, has func(i int) bool) {
		var found []*hpi.Entry
		for i, e := range files {
			if has(i) {
				found = append(found, e)
			}
		}
		if len(found) > 0 {
			v.Notes = append(v.Notes, fmt.Sprintf("%s %s; the first is %s", words.Count(len(found), "file"), what, found[0].FullPath()))
		}
	}
	note("without an Adler-32, which "+hint.Repair.String()+" adds", func(i int) bool { return quirks[i].NoAdler })
	note("without a checksum, which "+hint.Repair.String()+" adds", func(i int) bool { return quirks[i].NoChecksum })
	note("with date 0, which loses to any dated copy", func(i int) bool { return r.Version() == hpi.V2 && files[i].Modified().IsZero() })
	note("hidden by a later duplicate of the name", func(i int) bool { return files[i].Hidden() })
	if _, err := r.Trailer(); err != nil {
		v.Notes = append(v.Notes, fmt.Sprintf("the game will not mount it: %v; %s mends that", err, hint.Repair))
	}
	return v, nil
}
