package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

func (a *app) engineCommand() *cobra.Command {
	var to output
	cmd := a.command(usage{
		use: "engine [DIR]", short: "Show which engine an install runs, and the evidence",
		long: "The evidence is the executable, the patch loader and the settings file, or else the\n" +
			".gp3 and its folders. The exit code is 1 if the install is probably being misread.",
		examples: []string{`engine C:\Games\Mayhem`, "engine --save myengine.json"}, max: 1,
	}, func(ctx context.Context, args []string) error {
		spec, err := a.resolve(args...)
		if err != nil {
			return err
		}
		f, err := spec.Mount(ctx, vfs.Options{})
		if err != nil {
			return err
		}
		defer f.Close()
		e := install.DescribeEngine(f)
		for _, doubt := range e.Doubts {
			a.failed = a.failed || doubt.Grave
		}
		if to.target != "" {
			if err := install.SaveProfile(ctx, e.Detected, to.target, to.force); err != nil {
				return err
			}
			defer a.notef("Saved %s as %s; use it with --game", e.Detected.Title, to.target)
		}
		return show(a, e, func() { a.printEngine(e) })
	})
	cmd.Flags().StringVar(&to.target, "save", "", "write what the evidence points to as a profile `file`")
	cmd.Flags().BoolVarP(&to.force, "force", "f", false, "replace what exists")
	return cmd
}

func (a *app) printEngine(e *install.Engine) {
	for _, doubt := range e.Doubts {
		a.linef("warning: %s", withFlags(doubt.String()))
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
