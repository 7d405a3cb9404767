package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/addon"
	"github.com/hapi/hapi/vfs"
)

func (a *app) modsCommand() *cobra.Command {
	cmd := a.command(usage{
		use: "mods", short: "Turn add-ons on and off",
		long:     "A disabled add-on lies in the subfolder Disabled, where the game does not look.\nEach move first shows what it would break.",
		examples: []string{"mods list", "mods disable scouts --dry-run", "mods add newunits.ufo"},
	}, func(ctx context.Context, _ []string) error {
		return a.withInstall(ctx, nil, func(f *vfs.FS) error { return a.listMods(ctx, f) })
	})
	cmd.AddCommand(
		a.installCommand(usage{use: "list [DIR]", short: "List the add-ons, enabled or not", examples: []string{"mods list"}}, a.listMods),
		a.moveCommand(addon.Enable, usage{
			use: "enable NAME...", short: "Move add-ons back into the game's folder", examples: []string{"mods enable scouts"}, min: 1, max: unlimited,
		}),
		a.moveCommand(addon.Disable, usage{
			use: "disable NAME...", short: "Move add-ons out of the game's sight", examples: []string{`mods disable scouts "arm*"`}, min: 1, max: unlimited,
		}),
		a.moveCommand(addon.Add, usage{
			use: "add FILE...", short: "Copy archives into the game's folder", examples: []string{"mods add newunits.ufo --dry-run"}, min: 1, max: unlimited,
		}),
		a.moveCommand(addon.Undo, usage{use: "undo", short: "Take back the latest enable, disable or add", long: "This is `hapi undo -t GAME`, after a look at what it would break.", examples: []string{"mods undo"}}),
	)
	return cmd
}

func (a *app) listMods(_ context.Context, f *vfs.FS) error {
	list := addon.List(f)
	return show(a, list, func() {
		rows := [][]string{{"STATE", "NAME", "UNITS", "MAPS", "FILES", "SIZE", ""}}
		enabled := 0
		for _, m := range list.AddOns {
			state, problem := "disabled", m.Problem
			if m.Enabled {
				state, problem = "enabled", when(problem != "", "not mounted: "+problem)
				enabled++
			}
			rows = append(rows, []string{state, m.Name, number(m.Units), number(m.Maps), number(m.Files), words.Size(m.Size), problem})
		}
		if len(list.AddOns) > 0 {
			a.table("llrrrrl", rows)
		}
		a.linef("%s enabled, %s disabled; the base game has %s",
			words.Count(enabled, "add-on"), number(len(list.AddOns)-enabled), words.Count(len(list.Base), "archive"))
	})
}

func (a *app) moveCommand(action addon.Action, u usage) *cobra.Command {
	request := addon.Request{Action: action}
	var dryRun bool
	cmd := a.command(u, func(ctx context.Context, args []string) error {
		request.Names = args
		if action == addon.Add {
			request.Names = expand(args)
		}
		return a.moveMods(ctx, request, dryRun)
	})
	cmd.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "show what would break, but move nothing")
	if action == addon.Add {
		cmd.Flags().BoolVarP(&request.Overwrite, "force", "f", false, "replace an add-on of that name, which is kept as a disabled one")
	}
	return cmd
}

func (a *app) moveMods(ctx context.Context, request addon.Request, dryRun bool) error {
	spec, err := a.resolve()
	if err != nil {
		return err
	}
	// This says what was guessed about the install.
	if err := a.withInstall(ctx, nil, func(*vfs.FS) error { return nil }); err != nil {
		return err
	}
	plan, err := addon.Prepare(ctx, spec, request)
	if err != nil {
		return err
	}
	if !a.json {
		a.printEffect(plan)
	}
	if !dryRun {
		if err := plan.Apply(ctx); err != nil {
			_ = a.out.Flush() // the error sticks, and Run reports it
			return err
		}
	}
	return show(a, plan, func() {
		for _, m := range plan.Moves {
			a.linef("%s: %s", map[bool]string{true: "Done", false: "Would"}[plan.Applied], m)
		}
		switch {
		case len(plan.Moves) == 0 && !plan.Applied:
			a.linef("Nothing to move")
		case plan.Applied && request.Action != addon.Undo:
			a.linef("`hapi mods undo` takes it back")
		}
	})
}

func (a *app) printEffect(plan *addon.Plan) {
	a.printFirstFindings(plan.Findings)
	if len(plan.Moves) > 0 {
		a.linef("This causes %s and ends %s", words.Count(len(plan.Findings), "finding"), number(plan.Mended))
	}
	for _, t := range plan.Definitions {
		a.printTurnover("loses", string(t.Kind), t.Lost)
		a.printTurnover("gains", string(t.Kind), t.Gained)
	}
	for _, note := range plan.Notes {
		a.linef("note: %s", note)
	}
}

func (a *app) printTurnover(verb, kind string, list []string) {
	const most = 8
	if len(list) > 0 {
		a.linef("The game %s %s: %s%s", verb, words.Count(len(list), kind), strings.Join(list[:min(most, len(list))], ", "), when(len(list) > most, " and more"))
	}
}
