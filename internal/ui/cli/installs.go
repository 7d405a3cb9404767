package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	runs(op.Mount, func(ctx context.Context, a *app, in op.MountIn) error {
		in.Use = func(l *loadout.Loadout) error { return a.runShell(ctx, l) }
		return a.runPlainly(ctx, op.Mount, &in)
	})
	prints(op.MountArchives, func(a *app, _ op.InstallIn, r *install.Archives) { a.printArchives(r) })
	prints(op.MountStats, func(a *app, _ op.InstallIn, r *install.Stats) {
		a.printArchives(&r.Archives)
		a.linef("The game sees %s (%s), %s of them loose; %s overridden", words.Count(r.Files, "file"), words.Size(r.Bytes), number(r.LooseFiles), words.Count(r.Overridden, "copy"))
	})
	prints(op.Flatten, func(a *app, in op.FlattenIn, r *loadout.Flattened) {
		a.printExtracted(&r.Extracted)
		if r.Packed > 0 {
			a.linef("Packed %s into %s", words.Count(r.Packed, "unit and weapon file"), r.Archive)
		}
		if in.Verify {
			a.linef("Verified %s", words.Count(r.Verified, "file"))
		}
	})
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
	shows(op.Engine, func(_ context.Context, a *app, _ op.InstallIn, e *install.Engine) error { return a.showEngine(e) })
	shows(op.EngineSave, func(_ context.Context, a *app, _ op.EngineSaveIn, r op.EngineSaveOut) error {
		defer a.notef("Saved %s as %s; use it with --game", r.Title, r.Output)
		return a.showEngine(r.Engine)
	})
	// The doubts are in the result.
	prepares(op.Engine, func(a *app, _ *op.InstallIn) { a.least = op.Failure })
	prepares(op.EngineSave, func(a *app, _ *op.EngineSaveIn) { a.least = op.Failure })
}

func (a *app) printArchives(r *install.Archives) {
	a.linef("%s: %s", r.Title, r.Rule())
	a.linef("Mounted (%d):", len(r.Mounted))
	var rows [][]string
	for i, m := range r.Mounted {
		rows = append(rows, []string{"  " + strconv.Itoa(i+1), m.Name, words.Count(m.Files, "file"), words.Size(m.FileSize), m.Note})
	}
	a.table("rlrrl", rows)
	if len(r.Skipped) > 0 {
		a.linef("Not mounted (%d):", len(r.Skipped))
	}
	for _, s := range r.Skipped {
		a.linef("  %s: %s", s.Name, s.Reason)
	}
}

func contestRows(verb, preposition string, contests []install.Contest) (rows [][]string) {
	for _, c := range contests {
		rows = append(rows, []string{"  " + verb, c.Path, preposition + " " + c.Other + when(c.Equal, " (equal)") + when(c.Note != "", "; "+c.Note)})
	}
	return rows
}

func (a *app) showEngine(e *install.Engine) error {
	for _, doubt := range e.Doubts {
		a.failed = a.failed || doubt.Grave
	}
	return show(a, e, func() { a.printEngine(e) })
}

func (a *app) printEngine(e *install.Engine) {
	for _, doubt := range e.Doubts {
		a.linef("warning: %s", doubt)
	}
	p, folders := e.Profile, e.Profile.Folders
	var patterns []string
	for _, g := range p.Archives {
		patterns = append(patterns, g.Pattern)
	}
	a.linef("%s (%s)", p.Title, p.Name)
	a.table("ll", [][]string{
		{"  archives", strings.Join(patterns, ", ")},
		{"  units", fmt.Sprintf("%s/*.%s", folders.Units, p.UnitExtension)},
		{"  weapons", folders.Weapons + "/"},
		{"  game data", folders.GameData + "/"},
		{"  menus", folders.GUIs + "/"},
		{"  unit pictures", folders.UnitPics + "/"},
		{"  build entries", folders.Download + "/"},
		{"  AI", folders.AI + "/"},
		{"  unit types", limitInWords(p.Limits.UnitTypes)},
		{"  weapon IDs", limitInWords(p.Limits.WeaponIDs)},
	})
	if len(e.Evidence) == 0 {
		a.linef("Evidence: none, so retail Total Annihilation is assumed unless --game names another")
		return
	}
	a.linef("Evidence, which points to %s:", e.Detected.Title)
	for _, clue := range e.Evidence {
		a.linef("  %s%s", when(clue.File != "", clue.File+": "), clue.Text)
	}
}

func limitInWords(limit int) string {
	if limit == 0 {
		return "no known limit"
	}
	return number(limit)
}
