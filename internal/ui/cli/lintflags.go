package cli

import (
	"context"
	"fmt"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/op"
	"github.com/spf13/cobra"
)

// reportFlags serves cob lint and tnt lint until they embed op.Selecting, as op.Check does. Then delete this file.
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
	s.Reword(withFlags)
	return a.showSelection(ctx, s, op.Selecting{SARIF: flags.sarif, Report: flags.output}, flags.force)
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
