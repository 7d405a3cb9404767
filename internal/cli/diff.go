package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/internal/tree/compare"
)

func (a *app) diffCommand() *cobra.Command {
	var patch bool
	cmd := a.command(usage{
		use: "diff A B", short: "Compare two archives, folders or installs",
		long:     "A folder is mounted as an install, so the archives in it count by their contents.\nThe exit code is 1 if the two differ.",
		examples: []string{"diff old.ufo new.ufo --patch", "diff mymod.ufo mymod"}, min: 2, max: 2,
	}, func(ctx context.Context, args []string) error {
		before, err1 := a.resolve(args[0])
		after, err2 := a.resolve(args[1])
		if err := cmp.Or(err1, err2); err != nil {
			return err
		}
		r, err := install.Diff(ctx, before, after, patch)
		if err != nil {
			return err
		}
		a.failed = a.failed || len(r.Changes) > 0
		defer a.fail(r.Failures)
		return show(a, r, func() {
			for _, c := range r.Changes {
				a.linef("%-8s %s", c.Status, c.Path)
				fmt.Fprint(a.out, names.PrintableText(c.Patch))
			}
			a.printTotals(r)
		})
	})
	cmd.Flags().BoolVar(&patch, "patch", false, "show the changed lines of text files")
	return cmd
}

func (a *app) printTotals(d *compare.Differences) {
	a.linef("%s added, %s removed, %s changed, %s the same", number(d.Added), number(d.Removed), number(d.Changed), number(d.Unchanged))
}
