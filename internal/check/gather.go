package check

import (
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
)

// Fault is a finding, and those in other places of its source that say the same.
// Reports, baselines and comparisons keep each place; only what a person reads is gathered.
type Fault struct {
	*Finding
	// Others have no Others of their own.
	Others []Fault
}

// Count returns the number of places.
func (f Fault) Count() int { return 1 + len(f.Others) }

// Gather makes one fault of the findings that differ only in their place, and keeps the order of the first ones.
func Gather(findings []Finding) (faults []Fault) {
	first := map[gist]int{}
	for _, f := range pointersTo(findings) {
		g := f.gist()
		if i, seen := first[g]; seen {
			faults[i].Others = append(faults[i].Others, Fault{Finding: f})
			continue
		}
		first[g] = len(faults)
		faults = append(faults, Fault{Finding: f})
	}
	return faults
}

// Apart makes a fault of each finding.
func Apart(findings []Finding) (faults []Fault) {
	for _, f := range pointersTo(findings) {
		faults = append(faults, Fault{Finding: f})
	}
	return faults
}

// gist is what is left of a finding without the thing that has the fault.
type gist struct {
	rule, source, message, fix string
	severity                   Severity
}

var digits = memo.Regexp(`[0-9.]+`)

func (f Finding) gist() gist {
	owner := names.Fold(f.owner())
	without := func(text string) string {
		text = names.Fold(text)
		if owner != "" {
			text = strings.ReplaceAll(text, owner, "\x00")
		}
		if f.Rule == yardMap.ID || f.Rule == tdfSuspect.ID && f.About.Key != "" {
			return digits().ReplaceAllString(text, "0") // the slip is the same, whatever the value
		}
		return text
	}
	return gist{rule: f.Rule, source: f.Source, message: without(f.Message), fix: without(f.Fix), severity: f.Severity}
}

// owner names the thing that has the fault, if any.
func (f Finding) owner() string {
	if f.Rule == unknownProduct.ID {
		return f.About.Other.Name // the builder
	}
	return f.About.Name
}

// Place tells a finding from the others of its [Fault]: by its file and line, and in a file of several things, by name.
func (f Finding) Place() string {
	place := f.Path
	if f.Line > 0 {
		place += fmt.Sprintf(":%d", f.Line)
	}
	if owner := f.owner(); owner != "" && !names.Equal(owner, names.Stem(f.Path)) {
		place += " (" + owner + ")"
	}
	return place
}

// Repeat is a [Fault] that is in several places, as the first of them words it.
type Repeat struct {
	RuleCount
	Source  string `json:"source"`
	Message string `json:"message"`
}

// CountRepeats fills in [Selection.Repeats].
func (s *Selection) CountRepeats() {
	s.Repeats = nil
	for _, f := range Gather(s.Findings) {
		if f.Count() > 1 {
			s.Repeats = append(s.Repeats, Repeat{RuleCount: RuleCount{Rule: f.Rule, Severity: f.Severity, Count: f.Count()}, Source: f.Source, Message: f.Message})
		}
	}
}
