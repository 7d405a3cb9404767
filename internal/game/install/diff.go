package install

import (
	"context"

	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Diff compares what two mounts load, or the paths that the patterns pick.
func Diff(ctx context.Context, before, after *vfs.FS, o compare.Options, patterns ...string) (*compare.Differences, error) {
	sides := [2][]vfs.Layer{before.List(".", true), after.List(".", true)}
	problems := append(before.Problems(), after.Problems()...)
	if len(patterns) > 0 {
		var err error
		if sides, err = selectFromBoth(sides, patterns); err != nil {
			return nil, err
		}
	}
	d, err := compare.Diff(ctx, sides[0], sides[1], o)
	d.Failures = append(d.Failures, tree.Failures(problems, func(int) string { return "" })...)
	return d, err
}

// selectFromBoth narrows two lists together, since a pattern need only match on one side.
func selectFromBoth(sides [2][]vfs.Layer, patterns []string) (narrowed [2][]vfs.Layer, err error) {
	type place struct{ side, index int32 }
	all := make([]place, 0, len(sides[0])+len(sides[1]))
	for side, layers := range sides {
		for i := range layers {
			all = append(all, place{side: int32(side), index: int32(i)})
		}
	}
	picked, err := pattern.Select(all, func(p place) string { return sides[p.side][p.index].Path() }, patterns...)
	for _, p := range picked {
		narrowed[p.side] = append(narrowed[p.side], sides[p.side][p.index])
	}
	return narrowed, err
}
