package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	shows(op.Engine, func(_ context.Context, a *app, _ op.InstallIn, e *install.Engine) error { return a.showEngine(e) })
	shows(op.EngineSave, func(_ context.Context, a *app, _ op.EngineSaveIn, r op.EngineSaveOut) error {
		defer a.notef("Saved %s as %s; use it with --game", r.Title, r.Output)
		return a.showEngine(r.Engine)
	})
	// The doubts are in the result.
	prepares(op.Engine, func(a *app, _ *op.InstallIn) { a.least = op.Failure })
	prepares(op.EngineSave, func(a *app, _ *op.EngineSaveIn) { a.least = op.Failure })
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
