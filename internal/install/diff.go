package install

import (
	"context"

	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/internal/tree/compare"
	"github.com/hapi/hapi/vfs"
)

// Diff compares what two installs load. Either may be a lone archive or a plain folder.
func Diff(ctx context.Context, before, after Spec, withPatch bool) (*compare.Differences, error) {
	var sides [2][]tree.File
	var problems []error
	for i, spec := range []Spec{before, after} {
		f, err := spec.Mount(ctx, vfs.Options{})
		if err != nil {
			return nil, err
		}
		defer f.Close()
		sides[i], problems = tree.FromLayers(f.List(".", true)), append(problems, f.Problems()...)
	}
	d, err := compare.Diff(ctx, sides[0], sides[1], withPatch)
	d.Failures = append(d.Failures, tree.Failures(problems, func(int) string { return "" })...)
	return d, err
}
