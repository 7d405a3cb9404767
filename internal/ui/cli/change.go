package cli

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/op"
)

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
	faults := check.Gather(findings)
	for _, f := range faults[:min(mostFindingsShown, len(faults))] {
		a.printFault(a.out, f)
	}
	if len(faults) > mostFindingsShown {
		a.linef("The first %d faults of %s are shown; --json has all", mostFindingsShown, number(len(faults)))
	}
}

func (a *app) printChange(r *change.Result) {
	a.printChanges(r.Changes)
	a.printNotes(r.Notes)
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

func init() {
	prints(op.Fix, func(a *app, _ op.FixIn, r op.FixOut) {
		a.printLeft(r.Left)
		a.printChange(r.Result)
	})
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
	prints(op.Redo, func(a *app, _ op.Changed, again *change.Entry) {
		a.linef("Redid %q, which has:", again.Title)
		a.printChanges(again.Changes)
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

// printLeft shows each repair that could not be made and each error, and counts the rest by rule.
func (a *app) printLeft(left []mod.Left) {
	var rules []string
	counts := map[string]int{}
	for _, l := range left {
		if l.Blocked || l.Severity == check.Error {
			a.printFault(a.out, check.Fault{Finding: &l.Finding})
			a.linef("    left: %s", l.Why)
			continue
		}
		if counts[l.Rule] == 0 {
			rules = append(rules, l.Rule)
		}
		counts[l.Rule]++
	}
	for _, rule := range rules {
		a.linef("left: %s of [%s], with no one sure repair; `hapi check` shows each", words.Count(counts[rule], "finding"), rule)
	}
}
