package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	runs(op.Table, func(ctx context.Context, a *app, in op.TableIn) error {
		if in.CSV && a.json {
			return op.Usagef("choose one of --csv and --json")
		}
		r, err := op.Table.Run(ctx, a, in)
		if err != nil {
			return err
		}
		defer a.warn(r.Warnings...)
		if in.CSV {
			return r.Table.WriteCSV(a.out)
		}
		return show(a, r, func() { a.printTable(r.Table) })
	})
	// Names and assignments may come in any order.
	prepares(op.Set, func(_ *app, in *op.SetIn) {
		isAssignment := func(arg string) bool { return strings.Contains(arg, "=") }
		all := slices.Concat(in.Names, in.Assignments)
		in.Names = slices.DeleteFunc(slices.Clone(all), isAssignment)
		in.Assignments = slices.DeleteFunc(all, func(arg string) bool { return !isAssignment(arg) })
	})
}

func (a *app) printTable(t *stats.Table) {
	var align strings.Builder
	for _, c := range t.Columns {
		if c.Numeric {
			align.WriteByte('r')
		} else {
			align.WriteByte('l')
		}
	}
	a.table(align.String(), t.Texts())
	a.notef("%s", words.Count(len(t.Rows), string(t.Kind)))
}
