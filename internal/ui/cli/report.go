package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	runs(op.Check, func(ctx context.Context, a *app, in op.CheckIn) error {
		a.collect.rarely()
		a.chooseFormat(&in.Selecting)
		r, err := op.Check.Run(ctx, a, in)
		if err != nil {
			return err
		}
		return a.showSelection(ctx, r.Selection, in.Selecting, in.Force)
	})
}

// chooseFormat goes by the report's extension, unless a flag has chosen.
func (a *app) chooseFormat(s *op.Selecting) {
	if !a.json && !s.SARIF {
		a.json, s.SARIF = names.Ext(s.Report) == ".json", names.Ext(s.Report) == ".sarif"
	}
	s.FoldBase = !s.All && !a.json && !s.SARIF
}

// showSelection prints or saves a report, and fails the command if it has errors.
func (a *app) showSelection(ctx context.Context, s *check.Selection, how op.Selecting, force bool) error {
	a.failed = a.failed || s.Errors > 0
	if how.Report == "" {
		return a.printReport(s, how)
	}
	if err := a.saveReport(ctx, s, how, force); err != nil {
		return err
	}
	a.notef("%s; written to %s", totals(s), how.Report)
	return nil
}

func (a *app) printReport(s *check.Selection, how op.Selecting) error {
	if how.SARIF {
		return writeJSON(a.out, s.SARIF(Version()))
	}
	return show(a, s, func() {
		arrange := check.Gather
		if how.All {
			arrange = check.Apart
		}
		faults := arrange(s.Findings)
		for _, f := range faults {
			a.printFault(a.out, f)
		}
		if len(faults) < len(s.Findings) {
			a.linef("That is %s in %s; --all lists each place", words.Count(len(faults), "fault"), words.Count(len(s.Findings), "place"))
		}
		if s.Folded != nil {
			a.linef("%s; --all lists them", s.Folded)
		}
		a.printRuleCounts(s.Rules)
		a.linef("%s", totals(s))
		if s.NotChecked > 0 {
			a.linef("%s outside the mod not checked; pass -C INSTALL to check them", words.Count(s.NotChecked, "reference"))
		} else if s.Partial {
			a.linef("not checked against the base game, which is absent")
		}
	})
}

func (a *app) printRuleCounts(counts []check.RuleCount) {
	if len(counts) == 0 {
		return
	}
	var rows [][]string
	for _, c := range counts {
		rows = append(rows, []string{"  " + number(c.Count), c.Rule, string(c.Severity)})
	}
	a.linef("By rule:")
	a.table("rll", rows)
}

// totals also says what they leave out.
func totals(s *check.Selection) string {
	parts := []string{fmt.Sprintf("%s, %s, %s", words.Count(s.Errors, "error"), words.Count(s.Warnings, "warning"), words.Count(s.Notes, "note"))}
	if s.Inherited > 0 {
		parts = append(parts, number(s.Inherited)+" more inherited from the files that the mod replaces")
	}
	if s.Accepted > 0 {
		parts = append(parts, number(s.Accepted)+" more accepted in hapi.toml")
	}
	if s.Filtered > 0 {
		parts = append(parts, number(s.Filtered)+" more filtered out")
	}
	if s.Known > 0 {
		parts = append(parts, number(s.Known)+" more in the baseline")
	}
	if s.Mended > 0 {
		parts = append(parts, number(s.Mended)+" of the baseline no longer found")
	}
	if len(s.Findings) > 0 && s.Findings[0].IsDoubt() {
		parts = append(parts, "the install may be misread, as the first finding says")
	}
	return strings.Join(parts, "; ")
}

func (a *app) printFault(w io.Writer, f check.Fault) {
	colour := map[check.Severity]int{check.Error: red, check.Warning: yellow, check.Note: cyan}[f.Severity]
	fmt.Fprintf(w, "%s [%s] %s\n    %s\n    fix: %s\n", a.paint(colour, string(f.Severity)), f.Rule,
		names.Printable(f.Where()), names.Printable(f.Message), names.Printable(f.Fix))
	if len(f.Others) == 0 {
		return
	}
	const mostPlaces = 8
	var places []string
	for _, other := range f.Others {
		places = append(places, other.Place())
	}
	fmt.Fprintf(w, "    in %s; also %s\n", words.Count(f.Count(), "place"), names.Printable(words.Some(places, mostPlaces)))
}
