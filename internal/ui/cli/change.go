package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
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
	for _, f := range findings[:min(mostFindingsShown, len(findings))] {
		a.printFinding(a.out, f)
	}
	if len(findings) > mostFindingsShown {
		a.linef("The first %d findings of %s are shown; --json has all", mostFindingsShown, number(len(findings)))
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
