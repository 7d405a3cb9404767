package studio

import (
	"slices"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/play/crash"
)

type homePage struct {
	*install.Stats
	// Stack has the winner first.
	Stack []install.Mounted
	// Strays leaves out of the skipped archives those that the user has turned off.
	Strays   []install.Skipped
	Disabled int
	Pager    pager
	Counts   map[catalog.Kind]int
	Kinds    []catalog.Kind
	Whole    *check.Report
	Report   *check.Selection
	Worst    []check.Fault
	// Marks is by source.
	Marks   map[string]mark
	Changes int
	Crash   *crash.Explanation
}

func (q *request) home(c *catalog.Catalog) error {
	report, err := q.view.Report()
	if err != nil {
		return err
	}
	page := homePage{Stats: q.view.Stats(), Whole: report, Kinds: catalog.Kinds, Counts: map[catalog.Kind]int{}, Changes: len(workspace.Changes(q.view.Written))}
	if page.Report, err = report.Select(check.Filter{FoldBase: true}); err != nil {
		return err
	}
	page.Crash = q.freshCrash()
	const worst = 4
	bySource := map[string][]check.Finding{}
	for _, f := range page.Report.Findings {
		bySource[f.Source] = append(bySource[f.Source], f)
	}
	for _, f := range check.Gather(page.Report.Findings) {
		if len(page.Worst) < worst && f.Severity != check.Note {
			page.Worst = append(page.Worst, f)
		}
	}
	page.Marks = map[string]mark{}
	for source, findings := range bySource {
		page.Marks[source] = markOf(report.With(findings))
	}
	page.Stack, page.Pager = paged(q, slices.SortedFunc(slices.Values(page.Mounted), func(a, b install.Mounted) int { return a.Priority - b.Priority }))
	page.Strays = slices.DeleteFunc(slices.Clone(page.Skipped), func(s install.Skipped) bool { return install.IsDisabled(s.Name) })
	page.Disabled = len(page.Skipped) - len(page.Strays)
	for _, kind := range catalog.Kinds {
		page.Counts[kind] = len(c.Winners(kind))
	}
	return q.render("home", page.Title, page)
}
