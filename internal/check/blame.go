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

// Step is how the findings after a change differ from those before it.
type Step struct {
	// Caused has the findings that only the later report has, and Ended those that only the earlier one has.
	Caused, Ended *Report
	// Inherited holds the findings in mods' files that those files had before.
	Inherited []Inheritance
}

// Inheritance is a finding in a file that had it before a change too.
type Inheritance struct {
	Finding
	// From is the source of that earlier copy.
	From string
}

// StepFrom matches each finding with one of an earlier report, and none twice. mods names the later report's.
func (r *Report) StepFrom(before *Report, mods ...string) (s Step) {
	known := map[identity][]int{}
	for i, old := range before.identities() {
		known[old] = append(known[old], i)
	}
	var caused, ended []*Finding
	for i, id := range r.identities() {
		now, same := &r.Findings[i], known[id]
		if len(same) == 0 {
			caused = append(caused, now)
			continue
		}
		known[id] = same[1:]
		if old := before.Findings[same[0]]; slices.Contains(mods, now.Source) && names.Equal(old.Path, now.Path) {
			s.Inherited = append(s.Inherited, Inheritance{Finding: *now, From: old.Source})
		}
	}
	for _, unmatched := range known {
		for _, i := range unmatched {
			ended = append(ended, &before.Findings[i])
		}
	}
	s.Caused, s.Ended = r.with(caused), before.with(ended)
	return s
}

// Since returns the findings that before lacks.
func (r *Report) Since(before *Report) *Report { return r.StepFrom(before).Caused }
