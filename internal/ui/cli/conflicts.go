package cli

import (
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	prints(op.Conflicts, func(a *app, _ op.ConflictsIn, r op.ConflictsOut) {
		for _, s := range r.Archives {
			a.linef("%s%s", s.Name, when(s.Note != "", ": "+s.Note))
			a.table("lll", append(contestRows("wins", "over", s.Wins), contestRows("loses", "to", s.Loses)...))
		}
		a.linef("%s in conflict%s", words.Count(r.Paths, "path"), when(r.EqualHidden > 0, "; "+words.Count(r.EqualHidden, "equal copy")+" hidden (--all shows them)"))
	})
	prints(op.Impact, func(a *app, _ op.ImpactIn, r op.ImpactOut) {
		for _, s := range r.Shifts {
			a.linef("%s %s", s.Name, s.What)
		}
		rows := contestRows("loses", "to", r.Loses)
		for _, c := range r.Changes {
			rows = append(rows, []string{"  " + c.Status, c.Path, c.OldSource + when(c.OldSource != "" && c.NewSource != "", " -> ") + c.NewSource})
		}
		a.table("lll", rows)
		a.printTotals(&r.Differences)
	})
}

func contestRows(verb, preposition string, contests []install.Contest) (rows [][]string) {
	for _, c := range contests {
		rows = append(rows, []string{"  " + verb, c.Path, preposition + " " + c.Other + when(c.Equal, " (equal)") + when(c.Note != "", "; "+c.Note)})
	}
	return rows
}
