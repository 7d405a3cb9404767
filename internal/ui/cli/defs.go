package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	prints(op.Defs, func(a *app, _ op.DefsIn, r op.DefsOut) {
		if !r.InFull {
			a.printWinners(r.Kind, r.Definitions)
			return
		}
		for _, d := range r.Definitions {
			a.printDefinition(d)
		}
	})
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

func (a *app) printWinners(kind catalog.Kind, defs []catalog.Definition) {
	rows := [][]string{{"NAME", "ID", "TITLE", "SOURCE", "PATH", ""}}
	anyID := false
	for _, d := range defs {
		id := ""
		if d.ID != nil {
			id, anyID = strconv.Itoa(*d.ID), true
		}
		rows = append(rows, []string{d.Name, id, d.Title, d.Source, d.Path, when(len(d.Engine) > 0, "engine: "+strings.Join(d.Engine, "; "))})
	}
	if anyID {
		a.table("lrllll", rows)
	} else {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], 1, 2)
		}
		a.table("lllll", rows)
	}
	a.linef("%s", words.Count(len(defs), string(kind)))
}

func (a *app) printDefinition(d catalog.Definition) {
	a.linef("%s: %s:%d in %s", d.Name, d.Path, d.Line, d.Source)
	for _, note := range d.Engine {
		a.linef("engine: %s", note)
	}
	for _, h := range d.Hides {
		a.linef("hides: %s:%d in %s", h.Path, h.Line, h.Source)
	}
	var rows [][]string
	for _, f := range d.Fields {
		rows = append(rows, []string{"  " + f.Key, f.Value})
	}
	a.table("ll", rows)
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
