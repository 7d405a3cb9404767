package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/compare"
)

func (a *app) diffCommand() *cobra.Command {
	var patch, defs, markdown bool
	cmd := a.command(usage{
		use: "diff A B [PATTERN...]", short: "Compare two archives, folders or installs",
		long:     "A folder is mounted as an install, so the archives in it count by their contents.\nThe exit code is 1 if the two differ.",
		examples: []string{"diff old.ufo new.ufo --patch", `diff mymod.ufo mymod "*.fbi"`, "diff old.ufo new.ufo --defs --markdown"}, min: 2, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		if markdown && a.json {
			return usagef("choose one of --markdown and --json")
		}
		before, err := a.resolve(args[0])
		if err != nil {
			return err
		}
		after, err := a.resolve(args[1])
		if err != nil {
			return err
		}
		a.warnOfDoubts(before.Doubts(ctx))
		a.warnOfDoubts(after.Doubts(ctx))
		if defs || markdown {
			log, err := stats.Diff(ctx, before, after, args[2:]...)
			if err != nil {
				return err
			}
			return a.showChangelog(log, markdown)
		}
		return a.diffFiles(ctx, before, after, patch, args[2:])
	})
	cmd.Flags().BoolVar(&patch, "patch", false, "show the changed lines of text files")
	cmd.Flags().BoolVar(&defs, "defs", false, "compare definitions by name and not files, and print a changelog")
	cmd.Flags().BoolVar(&markdown, "markdown", false, "print that changelog as Markdown")
	cmd.MarkFlagsMutuallyExclusive("patch", "defs")
	cmd.MarkFlagsMutuallyExclusive("patch", "markdown")
	return cmd
}

func (a *app) diffFiles(ctx context.Context, before, after install.Spec, patch bool, patterns []string) error {
	a.collect.tightly()
	options := compare.Options{Patch: patch}
	if !a.json {
		options.Found = func(c compare.Change) {
			a.linef("%-8s %s", c.Status, c.Path)
			fmt.Fprint(a.out, names.PrintableText(c.Patch))
		}
	}
	r, err := install.Diff(ctx, before, after, options, patterns...)
	if err != nil {
		return err
	}
	a.failed = a.failed || r.Added+r.Removed+r.Changed > 0
	defer a.fail(r.Failures)
	return show(a, r, func() { a.printTotals(r) })
}

func (a *app) showChangelog(log *stats.Changelog, markdown bool) error {
	a.failed = a.failed || len(log.Definitions) > 0
	for _, problem := range log.Problems {
		a.errorf("%s", problem)
	}
	return show(a, log, func() {
		lines := log.Lines()
		if markdown {
			lines = log.Markdown()
		}
		for _, line := range lines {
			a.linef("%s", line)
		}
		if !markdown {
			a.printTotals(&compare.Differences{Added: log.Added, Removed: log.Removed, Changed: log.Changed, Unchanged: log.Unchanged})
		}
	})
}

func (a *app) printTotals(d *compare.Differences) {
	a.linef("%s added, %s removed, %s changed, %s the same", number(d.Added), number(d.Removed), number(d.Changed), number(d.Unchanged))
}
