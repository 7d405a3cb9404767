package check

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
)

// identity tells a finding across two states of an install. It holds nothing
// that changes when a file is copied into a mod and edited elsewhere: no line,
// no source, and no letter case.
type identity struct {
	rule           string
	severity       Severity
	place, message string
}

func (r *Report) identities() []identity {
	longestFirst := slices.SortedFunc(slices.Values(r.subject.sources), func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, name := range longestFirst {
		pairs = append(pairs, " in "+name, "")
	}
	withoutSources := strings.NewReplacer(pairs...)
	list := make([]identity, len(r.Findings))
	for i, f := range r.Findings {
		list[i] = identity{rule: f.Rule, severity: f.Severity, place: names.Fold(f.Path)}
		switch {
		case f.Path == "":
			list[i].place = "/" + names.Fold(f.Source)
		case f.isOfTooMany():
			list[i].place = ""
		}
		if f.Rule != unitInfo.ID { // that counts the units lost, which any mod may change
			list[i].message = names.Fold(withoutSources.Replace(f.Message))
		}
	}
	return list
}

// isOfTooMany reports whether the finding is on a builder's products or on the count of all
// units. It lies in whichever of their files is easiest to change, which any mod may become.
func (f Finding) isOfTooMany() bool {
	return f.Rule == limit.ID && (f.About.Other.Kind == catalog.Unit || f.Line == 0 && names.Ext(f.Path) == ".fbi")
}

// match returns, for each finding, the one in before that is the same, or nil. None is matched twice.
func (r *Report) match(before *Report) []*Finding {
	known := map[identity][]*Finding{}
	for i, old := range before.identities() {
		known[old] = append(known[old], &before.Findings[i])
	}
	matches := make([]*Finding, len(r.Findings))
	for i, now := range r.identities() {
		if same := known[now]; len(same) > 0 {
			matches[i], known[now] = same[0], same[1:]
		}
	}
	return matches
}

// Since returns the findings that before lacks: what a change has brought in.
// With the two reports swapped, it gives what the change has mended.
func (r *Report) Since(before *Report) *Report {
	var brought []Finding
	for i, old := range r.match(before) {
		if old == nil {
			brought = append(brought, r.Findings[i])
		}
	}
	return r.With(brought)
}

// Inheritance is a finding in a file that had it before a change too.
type Inheritance struct {
	Finding
	// From is the source of that earlier copy.
	From string
}

// Inherits returns the findings in mods that before has in the same files.
func (r *Report) Inherits(before *Report, isMod func(source string) bool) (list []Inheritance) {
	for i, old := range r.match(before) {
		if now := r.Findings[i]; old != nil && isMod(now.Source) && names.Equal(old.Path, now.Path) {
			list = append(list, Inheritance{Finding: now, From: old.Source})
		}
	}
	return list
}
