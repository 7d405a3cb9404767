package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
)

// reportFlags says which findings are shown, how and where.
type reportFlags struct {
	ignore                 []string
	filter                 check.Filter
	all, sarif, force      bool
	baseline, saveBaseline string
	output                 string
}

func (r *reportFlags) flags(cmd *cobra.Command) {
	var severity string
	flags := cmd.Flags()
	flags.StringSliceVar(&r.ignore, "ignore", nil, "leave out the findings of this `rule`")
	flags.StringVar(&severity, "severity", "", "show only findings at this `level` or worse: error, warning or note")
	flags.StringArrayVar(&r.filter.Sources, "source", nil, "show only the findings in this `archive`; a pattern will do, and loose for the loose files")
	flags.BoolVar(&r.all, "all", false, "also list the base game's own warnings and notes")
	flags.StringVar(&r.baseline, "baseline", "", "leave out the findings that this `file` accepts")
	flags.StringVar(&r.saveBaseline, "save-baseline", "", "accept all of today's findings, in this `file`")
	flags.BoolVar(&r.sarif, "sarif", false, "print the findings as SARIF, for a mod's own CI")
	flags.StringVarP(&r.output, "output", "o", "", "write the report to this `file`, in UTF-8; .json and .sarif choose the format")
	beforeRun(cmd, func() (err error) {
		if r.filter.Severity, err = check.ParseSeverity(severity); err != nil {
			return err
		}
		return check.CheckRuleNames(r.ignore)
	})
}

func (a *app) showReport(ctx context.Context, r *check.Report, flags reportFlags) error {
	s, err := a.selectFindings(ctx, r, &flags)
	if err != nil {
		return err
	}
	return a.showSelection(ctx, s, flags)
}

// selectFindings applies the flags, settles the format, and fails the command if errors remain.
func (a *app) selectFindings(ctx context.Context, r *check.Report, flags *reportFlags) (_ *check.Selection, err error) {
	r.Ignore(flags.ignore...)
	if flags.saveBaseline != "" {
		if err := r.Baseline().Save(ctx, flags.saveBaseline); err != nil {
			return nil, err
		}
		flags.baseline = flags.saveBaseline
	}
	if flags.baseline != "" {
		if flags.filter.Baseline, err = check.LoadBaseline(flags.baseline); err != nil {
			return nil, fmt.Errorf("%w; --save-baseline writes one", err)
		}
	}
	if !a.json && !flags.sarif {
		a.json, flags.sarif = names.Ext(flags.output) == ".json", names.Ext(flags.output) == ".sarif"
	}
	flags.filter.FoldBase = !flags.all && !a.json && !flags.sarif
	s, err := r.Select(flags.filter)
	if err != nil {
		return nil, err
	}
	a.failed = a.failed || s.Errors > 0
	return s, nil
}

func (a *app) showSelection(ctx context.Context, s *check.Selection, flags reportFlags) error {
	if flags.output == "" {
		return a.printReport(s, flags.sarif)
	}
	if err := a.saveReport(ctx, s, flags); err != nil {
		return err
	}
	a.notef("%s; written to %s", totals(s), flags.output)
	return nil
}

func (a *app) printReport(s *check.Selection, sarif bool) error {
	s.Reword(withFlags)
	if sarif {
		return writeJSON(a.out, s.SARIF(Version()))
	}
	return show(a, s, func() {
		for _, f := range s.Findings {
			a.printFinding(a.out, f)
		}
		if s.Folded != nil {
			a.linef("%s; --all lists them", s.Folded)
		}
		a.printRuleCounts(s.Rules)
		a.linef("%s", totals(s))
		if s.NotChecked > 0 {
			a.linef("%s outside the mod not checked; pass -C INSTALL to check them", words.Count(s.NotChecked, "reference"))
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

func (a *app) printFinding(w io.Writer, f check.Finding) {
	colour := map[check.Severity]int{check.Error: red, check.Warning: yellow, check.Note: cyan}[f.Severity]
	fmt.Fprintf(w, "%s [%s] %s\n    %s\n    fix: %s\n", a.paint(colour, string(f.Severity)), f.Rule,
		names.Printable(f.Where()), names.Printable(withFlags(f.Message)), names.Printable(withFlags(f.Fix)))
}
