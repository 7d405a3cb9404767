package op

import (
	"context"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/check"
)

// Selecting says which findings count.
type Selecting struct {
	Ignore       []string `json:"ignore,omitempty" flag:"ignore" split:"," help:"leave out the findings of this <rule>"`
	Severity     string   `json:"severity,omitempty" flag:"severity" help:"show only findings at this <level> or worse: error, warning or note"`
	Sources      []string `json:"sources,omitempty" flag:"source" help:"show only the findings in this <archive>; a pattern will do, and loose for the loose files"`
	Baseline     string   `json:"baseline,omitempty" flag:"baseline" path:"read" help:"leave out the findings that this <file> accepts"`
	SaveBaseline string   `flag:"save-baseline" path:"write" help:"accept all of today's findings, in this <file>"`
	FoldBase     bool     `json:"fold_base,omitempty" help:"only count the base game's own warnings and notes, which nobody can mend"`

	// These are for the command line's report.
	All    bool   `flag:"all" help:"list each place of a fault apart, and the base game's own warnings and notes too"`
	SARIF  bool   `flag:"sarif" help:"print the findings as SARIF, for a mod's own CI"`
	Report string `flag:"output,o" help:"write the report to this <file>, in UTF-8; .json and .sarif choose the format"`
}

func (s Selecting) filter() (f check.Filter, err error) {
	f = check.Filter{Sources: s.Sources, FoldBase: s.FoldBase}
	f.Severity, err = check.ParseSeverity(s.Severity)
	if err == nil {
		err = check.CheckRuleNames(s.Ignore)
	}
	return f, usage(err)
}

// apply leaves the report as it is, since a server may keep it.
func (s Selecting) apply(ctx context.Context, whole *check.Report) (*check.Selection, error) {
	filter, err := s.filter()
	if err != nil {
		return nil, err
	}
	r := *whole
	r.Ignore(s.Ignore...)
	if s.SaveBaseline != "" {
		if err := r.Baseline().Save(ctx, s.SaveBaseline); err != nil {
			return nil, err
		}
		s.Baseline = s.SaveBaseline
	}
	if s.Baseline != "" {
		filter.Baseline, err = check.LoadBaseline(s.Baseline)
		if err != nil {
			return nil, fmt.Errorf("%w; %s writes one", err, hint.Flag("check", "save-baseline", "accepting today's findings"))
		}
	}
	selection, err := r.Select(filter)
	if err != nil {
		return nil, err
	}
	selection.CountRepeats()
	return selection, nil
}

// page is [Selecting.apply] for a part of the findings.
func (s Selecting) page(ctx context.Context, whole *check.Report, p Paging) (out CheckOut, err error) {
	out.Selection, err = s.apply(ctx, whole)
	if err == nil {
		out.Page = cut(&out.Findings, p)
	}
	return out, err
}

type CheckIn struct {
	Mods []string `arg:"[MOD]" path:"read"`
	Path string   `json:"path,omitempty" path:"read" help:"a mod, archive or folder, to check as if installed; leave it out to check the install"`
	Selecting
	Force bool `flag:"force,f" help:"let the report replace a file that is none"`
	Reading
	Paging
}

func (in CheckIn) namesMod() bool { return len(in.Mods) > 0 }

type CheckOut struct {
	*check.Selection
	Page
}

var Check = define(Info{
	Command: "check", Tool: "check", Group: Definitions,
	Short: "Say why a mod or an install does not work, and how to mend it",
	Long: "With no mod, check the install. With mods, each an archive or a folder, report\n" +
		"what they would cause in it. With no install, references that lead outside the\nmods are counted but not checked. The exit code is 1 if there are errors.",
	Examples: []string{
		"check", "check mymod.ufo -C ta", "check --severity error --source scouts.ufo",
		"check mymod --ignore missing-asset --baseline accepted.json --output check.sarif",
	},
}, func(ctx context.Context, e *Env, in CheckIn) (out CheckOut, err error) {
	in.With = append(in.With, in.Mods...)
	if in.Path != "" {
		in.With = append(in.With, in.Path)
	}
	// What loses is among the findings, so it needs no warning.
	spec, err := in.needed(ctx, e)
	if err != nil {
		return out, err
	}
	l, err := e.open(ctx, spec)
	if err != nil {
		return out, err
	}
	for _, s := range l.Written.Sources() {
		isNamed := func(path string) bool { return disk.Same(path, s.Path) }
		if s.Mod && slices.ContainsFunc(in.With, isNamed) && len(l.Written.CopiesIn(s)) == 0 {
			return out, fmt.Errorf("%s holds no files, so there is nothing to check", s.Path)
		}
	}
	r, err := l.Verdict(ctx)
	if err != nil {
		return out, err
	}
	return in.page(ctx, r, in.Paging)
})
