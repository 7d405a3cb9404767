package cli

import (
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/play/duel"
)

func init() {
	prints(op.Duel, func(a *app, in op.DuelIn, r *duel.Result) {
		a.linef("%s on %s, seed %d. Ranges hold at 95%% confidence.", words.Count(r.Runs, "run"), r.Ground, r.Seed)
		a.printTally(&r.Tally)
		if r.With != nil {
			a.linef("")
			a.linef("With %s:", strings.Join(in.With, ", "))
			a.printTally(&r.With.Tally)
			a.linef("%s", r.With.Verdict())
		}
	})
	prints(op.Matrix, (*app).printMatrix)
}

func (a *app) printTally(t *duel.Tally) {
	rows := [][]string{{"army", "metal", "wins", "win rate", "survivors", "metal lost"}}
	for side, army := range t.Armies {
		rows = append(rows, []string{army.Name, number(army.Metal), number(t.Wins[side]), army.WinRate.Percent(), army.Survivors.String(), army.MetalLost.String()})
	}
	a.table("lrrlll", rows)
	a.linef("%s", t.Summary())
	a.printNotes(t.Notes)
}

func (a *app) printMatrix(in op.MatrixIn, m *duel.Matrix) {
	rows := [][]string{append([]string{""}, m.Armies...)}
	for row, name := range m.Armies {
		line := []string{name}
		for column := range m.Armies {
			line = append(line, m.Cell(row, column)+when((in.EqualMetal || in.Metal > 0) && row != column, " at "+m.Counts(row, column)))
		}
		rows = append(rows, line)
	}
	a.table("l"+strings.Repeat("r", len(m.Armies)), rows)
	a.linef("%s", m.Legend())
	a.printNotes(m.Notes)
}
