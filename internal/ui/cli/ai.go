package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ai"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	prints(op.AI, func(a *app, _ op.AIIn, r op.AIOut) {
		if r.Report == nil {
			a.printProfiles(r.Profiles)
			return
		}
		a.linef("%s in %s, at %s", r.Path, r.Source, r.Difficulty)
		a.printWeights(r.Report)
		a.printOdds(r.Builders)
		a.printIdle(r.Report)
	})
}

func (a *app) printProfiles(profiles []ai.Summary) {
	rows := [][]string{{"PROFILE", "LINES", "NAME NOTHING", "MAPS", "SOURCE"}}
	for _, p := range profiles {
		rows = append(rows, []string{p.Name, number(p.Lines), number(p.Unknown), number(p.Maps), p.Source})
	}
	a.table("lrrrl", rows)
}

// lineOf words a line, by its number alone if it is the profile's.
func lineOf(r *ai.Report, l ai.Line) string {
	if l.Path == r.Path {
		return fmt.Sprintf("%d: %s", l.Line, l.Text)
	}
	return fmt.Sprintf("%s: %s", l, l.Text)
}

func (a *app) printWeights(r *ai.Report) {
	rows := [][]string{{"UNIT", "WEIGHT", "BY LINE", "LIMIT", "BY LINE", "NEVER BUILT"}}
	for _, u := range r.Units {
		limit, weightLine, limitLine := "none", "", ""
		if u.Limit != game.NoLimit {
			limit = strconv.Itoa(u.Limit)
		}
		if l := u.WeightLine(); l != nil {
			weightLine = lineOf(r, *l)
		}
		if u.LimitLine != nil {
			limitLine = lineOf(r, *u.LimitLine)
		}
		rows = append(rows, []string{u.Name, strconv.Itoa(u.Weight), weightLine, limit, limitLine, u.Never})
	}
	a.table("lrlrll", rows)
}

func (a *app) printOdds(builders []ai.Builder) {
	if len(builders) > 0 {
		a.linef("")
		a.linef("Odds by weight, before the engine rates what it needs:")
	}
	for _, b := range builders {
		var products []string
		for _, p := range b.Products {
			products = append(products, fmt.Sprintf("%s %v%%%s", p.Name, p.Percent, when(p.Wasted, " (wasted: another side's)")))
		}
		a.linef("  %s: %s", b.Name, cmp.Or(strings.Join(products, ", "), "nothing"))
	}
}

func (a *app) printIdle(r *ai.Report) {
	a.linef("")
	a.linef("Lines that do nothing: %s", number(len(r.Idle)))
	for _, idle := range r.Idle {
		a.linef("  %s: %s", lineOf(r, idle.Line), idle.Why)
	}
	if r.NotChecked > 0 {
		a.linef("%s for units outside the mod not checked", words.Count(r.NotChecked, "line"))
	}
}
