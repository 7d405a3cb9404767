package install

import (
	"context"

	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/internal/tree/compare"
	"github.com/hapi/hapi/vfs"
)

// Diff compares what two installs load, or the paths that the patterns pick. Either may be a lone archive or a plain folder.
func Diff(ctx context.Context, before, after Spec, withPatch bool, patterns ...string) (*compare.Differences, error) {
	type sided struct {
		side int
		file tree.File
	}
	var all []sided
	var problems []error
	for side, spec := range []Spec{before, after} {
		f, err := spec.Mount(ctx, vfs.Options{})
		if err != nil {
			return nil, err
		}
		defer f.Close()
		for _, l := range f.List(".", true) {
			all = append(all, sided{side: side, file: tree.FromLayer(l)})
		}
		problems = append(problems, f.Problems()...)
	}
	// A pattern need only match on one side.
	picked, err := pattern.Select(all, func(s sided) string { return s.file.Path }, patterns...)
	if err != nil {
		return nil, err
	}
	var sides [2][]tree.File
	for _, s := range picked {
		sides[s.side] = append(sides[s.side], s.file)
	}
	d, err := compare.Diff(ctx, sides[0], sides[1], withPatch)
	d.Failures = append(d.Failures, tree.Failures(problems, func(int) string { return "" })...)
	return d, err
}
