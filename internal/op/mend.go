package op

import (
	"context"
	"os"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
)

type FixIn struct {
	// Mod is the target, with OwnOnly.
	Mod      string   `arg:"[MOD]" path:"change"`
	OwnOnly  bool     `json:"own_only,omitempty" help:"mend the target's own files, in place of making it a patch for the install"`
	Rules    []string `json:"rules,omitempty" flag:"rule" split:"," help:"mend only the findings of this <rule>"`
	Changing `required:"false" project:"false" help:"the <mod> that takes the patch: a folder or an archive, made if absent"`
	// Finding, if set, is the [check.Finding.Key] of the only one to mend.
	Finding string
	// Source and Severity, if set, are those that a finding must have.
	Source   string
	Severity check.Severity
}

type FixOut struct {
	*change.Result
	Left       []mod.Left `json:"left"`
	ErrorsLeft int        `json:"errors_left"`
}

var Fix = define(Info{
	Command: "fix", Tool: "fix", Group: Changes, Effect: Replaces,
	Short: "Mend each finding that has one sure repair, and say what is left and why",
	Long: "With --target, write a patch for the whole install, and leave its add-ons as they\n" +
		"are. With MOD, mend that mod itself. The base game is never renumbered. The\nexit code is 1 if any error is left.",
	Examples: []string{"fix -C ta -t ta/000fixes.ufo", "fix mymod --dry-run", "fix mymod.ufo --rule weapon-id"},
}, func(ctx context.Context, e *Env, in FixIn) (out FixOut, err error) {
	if (in.Mod == "") == (in.Target == "") {
		return out, Usagef("name either a mod to mend, or a target to write a patch into")
	}
	if err := check.CheckRuleNames(in.Rules); err != nil {
		return out, usage(err)
	}
	if in.Mod != "" {
		if _, err := os.Stat(in.Mod); err != nil {
			return out, err
		}
		in.Target, in.OwnOnly = in.Mod, true
	}
	o := &mod.Fix{OwnOnly: in.OwnOnly, Rules: in.Rules, One: in.Finding, Source: in.Source, Severity: in.Severity}
	out.Result, err = in.runOver(ctx, e, o.Over, o.Describe(), o.Draft)
	if err != nil {
		return out, err
	}
	out.Left, out.ErrorsLeft = o.Left, o.ErrorsLeft()
	if out.ErrorsLeft > 0 {
		e.failf("%s left", words.Count(out.ErrorsLeft, "error"))
	}
	return out, nil
})

type MergeIn struct {
	Sources  []string `json:"sources" arg:"MOD" path:"read" help:"the archives or folders; of two things with one name, the earlier keeps it"`
	Changing `project:"false" help:"the <pack> to write: a folder or an archive"`
}

var Merge = define(Info{
	Command: "merge", Tool: "merge", Group: Changes, Effect: Replaces,
	Short: "Make one pack of several add-ons, each unit keeping what is its own",
	Long: "Equal things are stored once. Of two different things under one name the earlier\n" +
		"keeps it, and the later is renamed with every reference. Weapon IDs and build\nbuttons that clash get free ones.",
	Examples: []string{"merge tanks.ufo planes.ufo -C ta -t pack.ufo"},
}, func(ctx context.Context, e *Env, in MergeIn) (*change.Result, error) {
	o := mod.Merge{Sources: in.Sources}
	return in.runOver(ctx, e, o.Over, o.Describe(), o.Draft)
})
