package cli

import (
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/addon"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	prints(op.ModsList, printAddOns)
	printsMoves(op.ModsEnable)
	printsMoves(op.ModsDisable)
	printsMoves(op.ModsAdd)
	printsMoves(op.ModsSwitch)
	printsMoves(op.ModsUndo)
	prints(op.ModsSets, printSets)
	prints(op.ModsSave, func(a *app, _ op.ModsSaveIn, s addon.Set) {
		a.linef("Saved %s as the set %s", words.Count(len(s.AddOns), "add-on"), s.Name)
	})
	prints(op.ModsForget, func(a *app, _ op.ModsForgetIn, s addon.Set) {
		a.linef("Forgot the set %s, which had: %s", s.Name, strings.Join(s.AddOns, ", "))
	})
}

func printSets(a *app, _ op.Game, r op.ModsSetsOut) {
	if len(r.Sets) == 0 {
		a.notef("no sets yet; save the add-ons that are enabled with: hapi mods save NAME")
		return
	}
	rows := [][]string{{"", "SET", "ADD-ONS"}}
	for _, s := range r.Sets {
		rows = append(rows, []string{when(s.Current, "*"), s.Name, words.Some(s.AddOns, 5)})
	}
	a.table("lll", rows)
}

func printAddOns(a *app, _ op.ModsListIn, list op.ModsListOut) {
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
}

// printsMoves shows what would break before anything is moved.
func printsMoves[In any](o *op.Op[In, *addon.Plan]) {
	prints(o, func(a *app, _ In, r *addon.Plan) { a.printMoves(r) })
	prepares(o, func(a *app, in *In) {
		if !a.json {
			any(in).(interface{ Move() *op.Moving }).Move().Foreseen = a.printEffect
		}
	})
}

func (a *app) printMoves(plan *addon.Plan) {
	verb := "Would"
	if plan.Applied {
		verb = "Done"
	}
	for _, m := range plan.Moves {
		a.linef("%s: %s", verb, m)
	}
	switch {
	case len(plan.Moves) == 0 && plan.Applied:
		a.linef("Done: that change is taken back")
	case len(plan.Moves) == 0:
		a.linef("Nothing to move")
	case plan.Applied && plan.Action != addon.Undo:
		a.linef("`hapi mods undo` takes it back")
	}
}

func (a *app) printEffect(plan *addon.Plan) error {
	a.printFirstFindings(plan.Findings)
	if len(plan.Moves) > 0 {
		a.linef("This causes %s and ends %s", words.Count(len(plan.Findings), "finding"), number(plan.Mended))
	}
	for _, t := range plan.Definitions {
		a.printTurnover("loses", string(t.Kind), t.Lost)
		a.printTurnover("gains", string(t.Kind), t.Gained)
	}
	a.printNotes(plan.Notes)
	return nil
}

func (a *app) printTurnover(verb, kind string, list []string) {
	const most = 8
	if len(list) > 0 {
		a.linef("The game %s %s: %s%s", verb, words.Count(len(list), kind), strings.Join(list[:min(most, len(list))], ", "), when(len(list) > most, " and more"))
	}
}
