package cli

import (
	"context"
	"fmt"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/grep"
)

func init() {
	shows(op.Which, showWhich)
	shows(op.Find, showFind)
	runs(op.Grep, runGrep)
}

func showWhich(_ context.Context, a *app, in op.WhichIn, r op.WhichOut) error {
	if r.NotFound {
		return fmt.Errorf("%s: %w", in.Path, install.ErrNotFound)
	}
	return show(a, r, func() { a.printLayering(r.Layering) })
}

func (a *app) printLayering(r *install.Layering) {
	var rows [][]string
	for i, c := range r.Layers {
		status := "overridden"
		switch {
		case i == 0 && r.Unused:
			status = "first, but not used"
		case i == 0:
			status = "wins"
		case c.Equal:
			status += ", equal to the winner"
		}
		rows = append(rows, []string{"  " + c.Source, words.Count(c.Size, "byte"), status})
	}
	a.linef("%s", r.Path)
	a.table("lrl", rows)
	a.printNotes(r.Notes)
}

func showFind(_ context.Context, a *app, _ op.FindIn, r op.FindOut) error {
	if r.Nothing != nil {
		a.errorf("%v", r.Nothing)
	}
	return show(a, r, func() {
		var rows [][]string
		for _, hit := range r.Hits {
			// A pipe gets bare paths, for the next command to use.
			rows = append(rows, []string{hit.Path, when(a.terminal, hit.Source)})
		}
		a.table("ll", rows)
	})
}

func runGrep(ctx context.Context, a *app, in op.GrepIn) error {
	a.collect.tightly()
	if !a.json {
		in.Each = func(m grep.Match) error { return a.printMatchingLine(m, in.NamesOnly) }
	}
	r, err := op.Grep.Run(ctx, a, in)
	if err != nil {
		return err
	}
	if r.Found == 0 {
		a.errorf("no match in %s", words.Count(r.Files, "file"))
	}
	return show(a, r, func() {})
}

// printMatchingLine returns the error of a closed pipe, which ends the search.
func (a *app) printMatchingLine(m grep.Match, namesOnly bool) (err error) {
	switch {
	case namesOnly:
		a.linef("%s", m.Path)
	case m.Binary:
		a.linef("%s: binary file matches", m.Path)
	default:
		_, err = fmt.Fprintf(a.out, "%s:%d:%s\n", names.Printable(m.Path), m.Line, names.PrintableText(m.Text))
	}
	return err
}
