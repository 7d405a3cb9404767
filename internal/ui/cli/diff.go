package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/compare"
)

func init() {
	runs(op.Diff, runDiff)
	runs(op.DiffDefs, runDiffDefs)
}

// comparer is the host of a comparison, both of whose sides take the flags about the install.
type comparer struct{ *app }

func (c comparer) Other(ctx context.Context, typed string) (install.Spec, error) {
	return c.Install(ctx, typed)
}

func (a *app) comparing(sides op.Sides) op.Host {
	if sides.StandAlone() {
		a.least = op.Warning // a side need not be a game, so the engine that it is taken for is no news
	}
	return comparer{a}
}

func runDiff(ctx context.Context, a *app, in op.DiffIn) error {
	a.collect.tightly()
	if !a.json {
		in.Each = func(c compare.Change) {
			a.linef("%-8s %s", c.Status, c.Path)
			fmt.Fprint(a.out, names.PrintableText(c.Patch))
		}
	}
	r, err := op.Diff.Run(ctx, a.comparing(in.Sides), in)
	if err != nil {
		return err
	}
	a.failed = a.failed || r.Added+r.Removed+r.Changed > 0
	return show(a, r, func() { a.printTotals(r.Differences) })
}

func runDiffDefs(ctx context.Context, a *app, in op.DiffDefsIn) error {
	if in.Markdown && a.json {
		return op.Usagef("choose one of --markdown and --json")
	}
	r, err := op.DiffDefs.Run(ctx, a.comparing(in.Sides), in)
	if err != nil {
		return err
	}
	a.failed = a.failed || len(r.Definitions) > 0 || r.Text != ""
	return show(a, r, func() {
		if in.Markdown {
			for line := range strings.Lines(r.Text) {
				a.linef("%s", strings.TrimSuffix(line, "\n"))
			}
			return
		}
		for _, line := range r.Lines() {
			a.linef("%s", line)
		}
		a.printTotals(&compare.Differences{Added: r.Added, Removed: r.Removed, Changed: r.Changed, Unchanged: r.Unchanged})
	})
}

func (a *app) printTotals(d *compare.Differences) {
	a.linef("%s added, %s removed, %s changed, %s the same", number(d.Added), number(d.Removed), number(d.Changed), number(d.Unchanged))
}
