package check

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
)

// Since returns the findings of r that an earlier report of the same install
// lacks. A finding stays the same when its file moves to another source or its line shifts.
func (r *Report) Since(earlier *Report) *Report {
	var sources []string
	for _, f := range slices.Concat(r.Findings, earlier.Findings) {
		sources = append(sources, f.Source)
	}
	slices.Sort(sources)
	var pairs []string
	for _, source := range slices.Backward(slices.Compact(sources)) {
		pairs = append(pairs, " in "+source, "")
	}
	withoutSources := strings.NewReplacer(pairs...)
	type identity struct{ rule, path, message string }
	identify := func(f Finding) identity {
		return identity{rule: f.Rule, path: names.Fold(f.Path), message: names.Fold(withoutSources.Replace(f.Message))}
	}
	known := map[identity]int{}
	for _, f := range earlier.Findings {
		known[identify(f)]++
	}
	var added []Finding
	for _, f := range r.Findings {
		id := identify(f)
		if known[id] == 0 {
			added = append(added, f)
		} else {
			known[id]--
		}
	}
	since := &Report{NotChecked: r.NotChecked}
	since.set(added)
	return since
}
