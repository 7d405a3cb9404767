package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/play/crash"
	"github.com/hapi/hapi/internal/play/launch"
)

func init() {
	prints(op.Crash, func(a *app, _ op.CrashIn, e *crash.Explanation) { a.printExplanation(e) })
	shows(op.PlayGame, func(_ context.Context, a *app, _ op.PlayIn, r *launch.Result) error {
		a.failed = a.failed || r.Outcome != launch.Ran
		return show(a, r, func() { a.printPlayed(r) })
	})
	showsTest(op.PlayTest)
	showsTest(op.PlayBisect)
}

func (a *app) printPlayed(r *launch.Result) {
	if r.Outcome == launch.Stopped {
		a.linef("The game has stopped: %s", r.Message)
		a.printExplanation(r.Explanation)
	}
	for _, path := range r.Saves {
		a.linef("A saved game is kept as %s", path)
	}
}

func showsTest[In any](o *op.Op[In, op.TestOut]) {
	shows(o, func(_ context.Context, a *app, _ In, r op.TestOut) error {
		a.failed = a.failed || r.Outcome != launch.Ran
		return show(a, r, func() {
			for _, line := range r.Uncovered {
				a.linef("Not covered: %s", line)
			}
			a.printPlayed(r.Result)
			if r.Picture != "" {
				a.linef("Its last frame is in %s", r.Picture)
			}
			a.linef("Tried %s and %s in %s%s", words.Count(r.Units, "unit"), words.Count(r.Maps, "map"), words.Count(r.Runs, "run"),
				when(r.Outcome == launch.Ran, "; nothing stopped the game"))
		})
	})
}

func (a *app) printExplanation(e *crash.Explanation) {
	if e.Known && e.Address != "" {
		a.linef("At %s, %s.", e.Address, e.Cause)
	} else {
		a.linef("%s%s.", strings.ToUpper(e.Cause[:1]), e.Cause[1:])
	}
	const most = 20
	for _, s := range e.Suspects[:min(most, len(e.Suspects))] {
		a.linef("  %s %s%s%s", s.Kind, s.Name, when(s.Source != s.Name, " in "+s.Source), when(s.Path != "" && s.Path != s.Name, ": "+s.Path+when(s.Line > 0, fmt.Sprint(":", s.Line))))
		if s.Message != "" {
			a.linef("      %s", s.Message)
			a.linef("      fix: %s", s.Fix)
		}
	}
	switch {
	case len(e.Suspects) > most:
		a.linef("  and %s; --json has all", words.Count(len(e.Suspects)-most, "other"))
	case e.Known && len(e.Suspects) == 0:
		a.linef("The check finds nothing that fits. The cause may have been removed since, or be one that it does not know.")
	}
}
