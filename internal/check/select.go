package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

// subject is what a report was made of.
type subject struct {
	// sources names all that is mounted or skipped.
	sources []string
	// base holds the names of the base game's archives.
	base map[string]bool
	// mods holds the paths on disk of the mods that were checked.
	mods []string
}

func subjectOf(f *vfs.FS) subject {
	s := subject{base: map[string]bool{}}
	for _, source := range f.Sources() {
		s.sources = append(s.sources, source.Name)
		s.base[source.Name] = install.IsBase(f.Profile(), source)
		if source.Mod {
			s.mods = append(s.mods, source.Path)
		}
	}
	for _, skipped := range f.Skipped() {
		s.sources = append(s.sources, skipped.Name)
	}
	return s
}

// Filter says which findings to show. The zero value shows all. None hides a
// doubt about the engine; see [Finding.IsDoubt].
type Filter struct {
	// Severity is the mildest to show.
	Severity Severity
	// Sources holds names or patterns of the archives whose findings to show.
	Sources []string
	// Baseline holds findings to leave out.
	Baseline *Baseline
	// FoldBase sums up the base game's warnings and notes, which nobody can mend, in
	// place of listing them. It does nothing beside Sources, or in the check of a
	// mod, where they are the mod's doing.
	FoldBase bool
}

// Selection is the part of a report that a [Filter] lets through. Its totals
// include what is folded.
type Selection struct {
	Report
	// Rules counts the listed findings by rule, the worst and then the commonest first.
	Rules []RuleCount `json:"rules"`
	// Repeats has each fault that several of the listed findings share.
	Repeats []Repeat `json:"repeats,omitempty"`
	// Folded is nil if nothing is.
	Folded *Fold `json:"folded,omitempty"`
	// Filtered counts the findings of other severities and sources.
	Filtered int `json:"filtered"`
	// Known counts the findings that the baseline holds, and Mended those that only it holds.
	Known  int `json:"in_baseline"`
	Mended int `json:"mended_since_baseline"`
}

// RuleCount says how often a rule was broken at one severity.
type RuleCount struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Count    int      `json:"count"`
}

// Fold sums up findings in the base game.
type Fold struct {
	Sources  []string `json:"sources"`
	Warnings int      `json:"warnings"`
	Notes    int      `json:"notes"`
}

func (f *Fold) String() string {
	return fmt.Sprintf("%s and %s are in the base game's own files (%s)",
		words.Count(f.Warnings, "warning"), words.Count(f.Notes, "note"), strings.Join(f.Sources, ", "))
}

// ParseSeverity reads a severity as a user types it. Empty stays empty.
func ParseSeverity(typed string) (Severity, error) {
	s := Severity(strings.TrimSuffix(names.Fold(typed), "s"))
	if typed != "" && !slices.Contains(Severities, s) {
		return "", fmt.Errorf("unknown severity %q; use error, warning or note", typed)
	}
	return s, nil
}

func (s Severity) rank() int { return slices.Index(Severities, s) }

// Select applies a filter, and leaves the report as it is. A source that names
// nothing is an error, since its empty result would look clean.
func (r *Report) Select(filter Filter) (*Selection, error) {
	wanted, err := r.pickSources(filter.Sources)
	if err != nil {
		return nil, err
	}
	s := &Selection{Report: *r}
	known := filter.Baseline.counts()
	var kept []*Finding
	for _, f := range pointersTo(r.Findings) {
		switch {
		case f.IsDoubt():
			kept = append(kept, f)
		case known.take(*f):
			s.Known++
		case filter.Severity != "" && f.Severity.rank() > filter.Severity.rank(), wanted != nil && !wanted[f.Source]:
			s.Filtered++
		default:
			kept = append(kept, f)
		}
	}
	s.set(kept)
	s.Mended = known.total()
	if filter.FoldBase && wanted == nil && len(r.subject.mods) == 0 {
		s.fold()
	}
	s.Rules = countRules(s.Findings)
	return s, nil
}

// pickSources returns nil for no patterns.
func (r *Report) pickSources(typed []string) (map[string]bool, error) {
	if len(typed) == 0 {
		return nil, nil
	}
	wanted := map[string]bool{}
	for _, text := range typed {
		matching := r.sourcesCalled(text)
		if len(matching) == 0 {
			return nil, fmt.Errorf("no archive or mod is called %q; %s lists them", text, hint.Archives)
		}
		for _, name := range matching {
			wanted[name] = true
		}
	}
	return wanted, nil
}

func (r *Report) sourcesCalled(typed string) []string {
	if slices.Contains(r.subject.sources, typed) {
		return []string{typed} // and not its twin in another letter case
	}
	p := pattern.New(typed)
	return slices.DeleteFunc(slices.Clone(r.subject.sources), func(name string) bool {
		isLoose := name == vfs.LooseName && names.Equal(typed, "loose")
		return !p.Match(name) && !p.Match(names.WithExt(name, "")) && !isLoose
	})
}

// fold leaves what stops the game, and what is about a whole archive: there the
// cause is damage or an add-on, and the player can act.
func (s *Selection) fold() {
	folded := &Fold{}
	s.Findings = slices.DeleteFunc(s.Findings, func(f Finding) bool {
		if !s.subject.base[f.Source] || f.Severity == Error || f.Path == "" {
			return false
		}
		if f.Severity == Warning {
			folded.Warnings++
		} else {
			folded.Notes++
		}
		if !slices.Contains(folded.Sources, f.Source) {
			folded.Sources = append(folded.Sources, f.Source)
		}
		return true
	})
	if len(folded.Sources) > 0 {
		s.Folded = folded
	}
}

func countRules(findings []Finding) []RuleCount {
	counts := map[RuleCount]int{}
	for _, f := range findings {
		counts[RuleCount{Rule: f.Rule, Severity: f.Severity}]++
	}
	list := []RuleCount{}
	for entry, count := range counts {
		entry.Count = count
		list = append(list, entry)
	}
	slices.SortFunc(list, func(a, b RuleCount) int {
		return cmp.Or(a.Severity.rank()-b.Severity.rank(), b.Count-a.Count, cmp.Compare(a.Rule, b.Rule))
	})
	return list
}

// IsDamage reports whether the finding is that its file does not unpack.
func (f Finding) IsDamage() bool { return f.Rule == archiveCorrupt.ID }
