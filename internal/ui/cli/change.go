package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/vfs"
)

// changeFlags are those of every command that changes a mod.
type changeFlags struct {
	target              string
	dryRun, diff, force bool
}

const forceHelp = "write even into a base game's archive, or what would harm the game that the mod lies in"

// flags adds them, and requires --target.
func (c *changeFlags) flags(cmd *cobra.Command) {
	c.optional(cmd)
	beforeRun(cmd, func() error {
		if c.target == "" {
			return usagef("--target is required: the mod, a folder or an archive, that takes the change")
		}
		return nil
	})
}

func (c *changeFlags) optional(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&c.target, "target", "t", "", "the `mod` that takes the change: a folder or an archive, made if absent")
	cmd.Flags().BoolVarP(&c.dryRun, "dry-run", "n", false, "show the change as a diff and check it, but write nothing")
	cmd.Flags().BoolVar(&c.diff, "diff", false, "show the change as a diff")
	cmd.Flags().BoolVarP(&c.force, "force", "f", false, forceHelp)
}

func (c *changeFlags) options(title string) change.Options {
	return change.Options{Title: title, DryRun: c.dryRun, Force: c.force, Diff: c.dryRun || c.diff}
}

// changeTarget finds the install under the mod, and says what was guessed about it.
func (a *app) changeTarget(ctx context.Context, c *changeFlags) (change.Target, error) {
	spec, err := a.resolveOptional()
	if err != nil {
		return change.Target{}, err
	}
	f, err := a.mount(ctx, spec, vfs.Options{})
	if err != nil {
		return change.Target{}, err
	}
	return change.Target{Path: c.target, Spec: spec}, f.Close()
}

// change runs an operation on the mod, and shows the result.
func (a *app) change(ctx context.Context, c *changeFlags, title string, operation change.Operation) error {
	target, err := a.changeTarget(ctx, c)
	if err != nil {
		return err
	}
	r, err := a.runChange(ctx, target, c.options(title), operation)
	if err != nil {
		return err
	}
	return show(a, r, func() { a.printChange(r) })
}

// runChange returns a change that is refused as it does a dry run, and fails the command.
func (a *app) runChange(ctx context.Context, target change.Target, o change.Options, operation change.Operation) (*change.Result, error) {
	r, err := change.Run(ctx, target, o, operation)
	if refused, ok := errors.AsType[*change.RefusedError](err); ok {
		r, err = refused.Result, nil
	}
	if err == nil {
		a.refuse(r.Refusal)
	}
	return r, err
}

func (a *app) refuse(refusal string) {
	if refusal != "" {
		a.errorf("%s", refusal)
	}
}

// undoCommandFor words the command that takes back the latest change to a mod.
func undoCommandFor(mod string) string {
	if here, err := disk.Resolve("."); err == nil && disk.Inside(here, mod) {
		mod, _ = filepath.Rel(here, mod)
	}
	if strings.ContainsAny(mod, " []()&';") {
		mod = `"` + mod + `"`
	}
	return "`hapi undo -t " + mod + "`"
}

const mostFindingsShown = 20

func (a *app) printFirstFindings(findings []check.Finding) {
	for _, f := range findings[:min(mostFindingsShown, len(findings))] {
		a.printFinding(a.out, f)
	}
	if len(findings) > mostFindingsShown {
		a.linef("The first %d findings of %s are shown; --json has all", mostFindingsShown, number(len(findings)))
	}
}

func (a *app) printChange(r *change.Result) {
	a.printChanges(r.Changes)
	for _, note := range r.Notes {
		a.linef("note: %s", withFlags(note))
	}
	a.warn(r.Warnings...)
	if len(r.Changes) == 0 {
		a.linef("Nothing to change in %s", r.Target)
		return
	}
	a.printFirstFindings(r.Findings)
	a.linef("Checked the result: %s, %d mended", words.Count(len(r.Findings), "new finding"), r.Mended)
	if r.NotChecked > 0 {
		a.linef("%s outside the mod not checked; pass -C INSTALL to check them", words.Count(r.NotChecked, "reference"))
	}
	if r.Applied {
		a.linef("Changed %s in %s; %s takes it back", words.Count(len(r.Changes), "file"), r.Target, undoCommandFor(r.Target))
	} else {
		a.linef("Would change %s in %s; nothing was written", words.Count(len(r.Changes), "file"), r.Target)
	}
}

func (a *app) printChanges(changes []change.Change) {
	for _, c := range changes {
		a.linef("%-7s  %s%s", c.Action, c.Path, when(c.Reason != "", "  ("+c.Reason+")"))
		if c.Diff != "" {
			fmt.Fprint(a.out, names.PrintableText(strings.ReplaceAll(c.Diff, "\r\n", "\n")))
		}
	}
}

func printsChange[In any](o *op.Op[In, *change.Result]) {
	prints(o, func(a *app, _ In, r *change.Result) { a.printChange(r) })
}
