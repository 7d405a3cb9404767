package studio

import (
	"maps"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
)

type checkPage struct {
	// Whole is the report before any filter.
	Whole                  *check.Report
	Severity, Rule, Source string
	Sources                []choice
	// Totals counts the chosen source's findings, and Rules those of the chosen severity among them.
	Totals *check.Report
	Rules  map[string]int

	Shown  []check.Fault
	Folded *check.Fold
	Pager  pager

	request *request
}

// choice is one value of a filter, and how many things have it.
type choice struct {
	Value string
	Count int
}

func choicesOf(counts map[string]int) (choices []choice) {
	for _, value := range slices.SortedFunc(maps.Keys(counts), names.Compare) {
		choices = append(choices, choice{Value: value, Count: counts[value]})
	}
	return choices
}

// Link returns the page's address with some of its filters changed.
func (p *checkPage) Link(pairs ...string) string {
	return relink("/check", p.request.query, append(pairs, "page", "")...)
}

// narrow keeps the findings that pass a test, and the doubts that qualify them all.
func narrow(r *check.Report, keep func(check.Finding) bool) *check.Report {
	return r.With(slices.DeleteFunc(slices.Clone(r.Findings), func(f check.Finding) bool { return !f.IsDoubt() && !keep(f) }))
}

func (q *request) check() error {
	report, err := q.view.Report()
	if err != nil {
		return err
	}
	page := &checkPage{
		Whole:    report,
		Severity: q.query.Get("severity"),
		Rule:     q.query.Get("rule"),
		Source:   q.query.Get("source"),
		Rules:    map[string]int{},
		request:  q,
	}
	counts := map[string]int{}
	for _, f := range report.Findings {
		counts[f.Source]++
	}
	if page.Source != "" {
		selected, err := report.Select(check.Filter{Sources: []string{page.Source}})
		if err != nil {
			return notFoundf("The install has no archive called %s. Home lists them all.", page.Source)
		}
		report, counts[page.Source] = &selected.Report, len(selected.Findings)
	}
	page.Sources, page.Totals = choicesOf(counts), report

	report = narrow(report, func(f check.Finding) bool { return page.Severity == "" || string(f.Severity) == page.Severity })
	for _, f := range report.Findings {
		page.Rules[f.Rule]++
	}
	report = narrow(report, func(f check.Finding) bool { return page.Rule == "" || f.Rule == page.Rule })
	shown, err := report.Select(check.Filter{FoldBase: page.Source == "" && !q.query.Has("base")})
	if err != nil {
		return err
	}
	page.Folded = shown.Folded
	arrange := check.Gather
	if q.query.Has("each") {
		arrange = check.Apart
	}
	page.Shown, page.Pager = paged(q, arrange(shown.Findings))
	return q.render("check", "Check", page)
}

// ownFindings is what bears on one definition.
type ownFindings struct {
	Shown []check.Finding
	// Base has those that Folded sums up.
	Base   []check.Finding
	Folded *check.Fold
}

func splitFindings(r *check.Report) ownFindings {
	shown, _ := r.Select(check.Filter{FoldBase: true}) // only a filter by source can fail
	return ownFindings{Shown: shown.Findings, Base: r.Since(&shown.Report).Findings, Folded: shown.Folded}
}

// mark is the tag on a row of a list: how many findings of the worst severity a thing has.
type mark struct {
	Severity check.Severity
	Count    int
	// Message is the first one's.
	Message string
}

// markOf leaves out the base game's own faults, as the Check page does. Count is 0 if nothing is left.
func markOf(r *check.Report) (m mark) {
	shown, _ := r.Select(check.Filter{FoldBase: true}) // only a filter by source can fail
	for _, f := range shown.Findings {
		if m.Count == 0 {
			m.Severity, m.Message = f.Severity, f.Message
		}
		if f.Severity == m.Severity {
			m.Count++
		}
	}
	return m
}
