package cli

import (
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/op"
)

func init() {
	prints(op.Fix, func(a *app, _ op.FixIn, r op.FixOut) {
		a.printLeft(r.Left)
		a.printChange(r.Result)
	})
}

// printLeft shows each repair that could not be made and each error, and counts the rest by rule.
func (a *app) printLeft(left []mod.Left) {
	var rules []string
	counts := map[string]int{}
	for _, l := range left {
		if l.Blocked || l.Severity == check.Error {
			a.printFinding(a.out, l.Finding)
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
