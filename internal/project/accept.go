package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
)

// Accept is some findings of one rule that a mod's team lives with.
type Accept struct {
	Rule rule `toml:"rule"`
	// Severity is the worst to accept. The default is a warning, so that an error is never hidden by the way.
	Severity severity `toml:"severity"`
	// Names are those of definitions, of what is missing, or of files. With none, all are accepted.
	Names  []string `toml:"names"`
	Reason string   `toml:"reason"`
}

type acceptKey struct{ rule, name string }

// acceptances has the worst severity that is accepted for each rule and folded name. The name "" stands for all.
type acceptances map[acceptKey]check.Severity

func acceptancesOf(list []Accept) acceptances {
	all := acceptances{}
	for _, a := range list {
		subjects := a.Names
		if subjects == nil {
			subjects = []string{""}
		}
		for _, name := range subjects {
			key, worst := acceptKey{a.Rule.Value, subjectKey(name)}, cmp.Or(a.Severity.Value, check.Warning)
			if !all.covers(key, worst) {
				all[key] = worst
			}
		}
	}
	return all
}

func subjectKey(name string) string { return names.Fold(strings.ReplaceAll(name, `\`, "/")) }

func (all acceptances) covers(key acceptKey, s check.Severity) bool {
	worst, ok := all[key]
	return ok && slices.Index(check.Severities, worst) <= slices.Index(check.Severities, s)
}

// subjectsOf lists the names that a finding goes by, the narrowest first. What is missing comes
// before what lacks it, so that to accept one missing sound does not hide a unit's next.
func subjectsOf(f check.Finding) []string {
	subjects := []string{f.About.Name, f.Path, f.About.Other.Name}
	if f.About.Other.Source == "" {
		subjects = []string{f.About.Other.Name, f.About.Name, f.Path}
	}
	if f.Path == "" {
		subjects = append(subjects, f.Source)
	}
	return slices.DeleteFunc(subjects, func(name string) bool { return name == "" })
}

// isAcceptable leaves out what would make a check look well that is not.
func isAcceptable(f check.Finding) bool { return !f.IsDoubt() && !f.IsSourceError() }

// Accepts reports whether the tree's hapi.toml accepts a finding.
func (t *Tree) Accepts(f check.Finding) bool {
	if len(t.accepted) == 0 || !isAcceptable(f) {
		return false
	}
	return slices.ContainsFunc(append(subjectsOf(f), ""), func(name string) bool {
		return t.accepted.covers(acceptKey{f.Rule, subjectKey(name)}, f.Severity)
	})
}

// AcceptAll makes the file accept some findings, and as few others as names allow.
func (f *File) AcceptAll(findings []check.Finding, reason string) {
	type kind struct {
		severity check.Severity
		rule     string
	}
	subjects := map[kind]map[string]string{}
	for _, finding := range findings {
		k := kind{check.Warning, finding.Rule}
		if finding.Severity == check.Error {
			k.severity = check.Error
		}
		if list := subjectsOf(finding); len(list) > 0 && isAcceptable(finding) {
			if subjects[k] == nil {
				subjects[k] = map[string]string{}
			}
			subjects[k][subjectKey(list[0])] = list[0]
		}
	}
	for _, k := range slices.SortedFunc(maps.Keys(subjects), func(a, b kind) int { return cmp.Or(cmp.Compare(a.severity, b.severity), cmp.Compare(a.rule, b.rule)) }) {
		list := slices.SortedFunc(maps.Values(subjects[k]), names.Compare)
		f.Accept = append(f.Accept, Accept{Rule: rule{k.rule}, Severity: severity{k.severity}, Names: list, Reason: reason})
	}
}
