package cli

import (
	"strconv"
	"time"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	prints(op.Undo, func(a *app, _ op.UndoIn, undone *change.Undone) {
		verb := "Undid"
		if !undone.Applied {
			verb = "Would undo"
		}
		a.linef("%s %q, of %s, which had:", verb, undone.Title, undone.Time.Local().Format(time.DateTime))
		a.printChanges(undone.Changes)
		if undone.Repeats > 0 {
			a.linef("That includes the %s after it", words.Count(undone.Repeats, "pack"))
		}
		a.notes(undone.Notes)
	})
	prints(op.History, func(a *app, _ op.HistoryIn, r op.HistoryOut) {
		var rows [][]string
		for _, e := range r.History {
			title := e.Title + when(e.Repeats > 0, ", and "+words.Count(e.Repeats, "pack")+" after it")
			rows = append(rows, []string{strconv.Itoa(e.ID), e.Time.Local().Format(time.DateTime), words.Count(len(e.Changes), "file"), title})
		}
		a.table("rlrl", rows)
		a.linef("The history holds %s", words.Count(len(r.History), "change"))
	})
}
