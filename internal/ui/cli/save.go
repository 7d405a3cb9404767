package cli

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/play/savegame"
)

func init() {
	prints(op.SaveList, printSaves)
	prints(op.SaveInfo, func(a *app, _ op.SaveInfoIn, r op.SaveInfoOut) { a.printSave(r.Info) })
}

func printSaves(a *app, _ op.SaveListIn, r op.SaveListOut) {
	if len(r.Saves) == 0 {
		a.linef("The install has no saved games")
		return
	}
	rows := [][]string{{"FILE", "SAVED", "GAME TIME", "MAP", "DESCRIPTION"}}
	for _, row := range r.Saves {
		if row.Problem == "" {
			rows = append(rows, []string{row.Path, row.Modified.Format(time.DateTime), row.Summary.GameTime, mapWithState(row.Summary), row.Summary.Description})
		}
	}
	a.table("llrll", rows)
}

func mapWithState(s savegame.Summary) string {
	return when(s.Map != "", fmt.Sprintf("%s (%s)", s.Map, s.MapState))
}

func (a *app) printSave(info *savegame.Info) {
	s := info.Summary
	var facts [][]string
	for _, fact := range [][]string{
		{"Tag:", info.Tag},
		{"Description:", s.Description},
		{"Type:", cmp.Or(when(s.BetweenMissions, "campaign, between missions"), s.Type)},
		{"Campaign:", s.Campaign},
		{"Mission:", s.Mission},
		{"Map:", mapWithState(s)},
		{"Players:", when(s.Players != 0, fmt.Sprint(s.Players))},
		{"Game time:", s.GameTime},
	} {
		if fact[1] != "" {
			facts = append(facts, fact)
		}
	}
	a.table("ll", facts)
	a.linef("")
	rows := [][]string{{"ACCOUNT", "INTEGERS", "DOUBLES", "STRINGS", "BOXES", "IN BOXES"}}
	for _, account := range info.Accounts {
		var size int64
		for _, box := range account.Boxes {
			size += int64(box.Size)
		}
		rows = append(rows, []string{
			account.Name, number(len(account.Integers)), number(len(account.Doubles)), number(len(account.Strings)), number(len(account.Boxes)), words.Size(size),
		})
	}
	a.table("lrrrrr", rows)
}
