package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
)

func (a *app) fixCommand() *cobra.Command {
	var (
		flags changeFlags
		o     mod.Fix
	)
	cmd := a.command(usage{
		use: "fix [MOD]", short: "Mend each finding that has one sure repair",
		long: "With --target, write a patch for the whole install, and leave its add-ons as they\n" +
			"are. With MOD, mend that mod itself. The base game is never renumbered. The\nexit code is 1 if any error is left.",
		examples: []string{"fix -C ta -t ta/000fixes.ufo", "fix mymod --dry-run", "fix mymod.ufo --rule weapon-id"}, max: 1,
	}, func(ctx context.Context, args []string) error {
		if (len(args) == 1) == (flags.target != "") {
			return usagef("name either a MOD to mend, or a --target to write a patch into")
		}
		if len(args) == 1 {
			if _, err := os.Stat(args[0]); err != nil {
				return err
			}
			flags.target, o.OwnOnly = args[0], true
		}
		return a.fix(ctx, &flags, &o)
	})
	flags.optional(cmd)
	cmd.Flags().StringSliceVar(&o.Rules, "rule", nil, "mend only the findings of this `rule`")
	beforeRun(cmd, func() error { return check.CheckRuleNames(o.Rules) })
	return cmd
}

func (a *app) fix(ctx context.Context, flags *changeFlags, o *mod.Fix) error {
	target, err := a.changeTarget(ctx, flags)
	if err != nil {
		return err
	}
	r, err := a.runChange(ctx, o.Over(ctx, target), flags.options(o.Describe()), o.Draft)
	if err != nil {
		return err
	}
	if n := o.ErrorsLeft(); n > 0 {
		defer a.errorf("%s left", words.Count(n, "error"))
	}
	result := struct {
		*change.Result
		Left       []mod.Left `json:"left"`
		ErrorsLeft int        `json:"errors_left"`
	}{r, o.Left, o.ErrorsLeft()}
	return show(a, result, func() {
		a.printLeft(o.Left)
		a.printChange(r)
	})
}

// printLeft shows each repair that could not be made and each error, and counts the rest by rule.
func (a *app) printLeft(left []mod.Left) {
	var rules []string
	counts := map[string]int{}
	for _, l := range left {
		if l.Blocked || l.Severity == check.Error {
			a.printFinding(a.out, l.Finding)
			a.linef("    left: %s", withFlags(l.Why))
			continue
		}
		if counts[l.Rule] == 0 {
			rules = append(rules, l.Rule)
		}
		counts[l.Rule]++
	}
	for _, rule := range rules {
		a.linef("left: %s of [%s], with no one sure repair; `hapi check` shows each", words.Count(counts[rule], "finding"), rule)
	}
}
