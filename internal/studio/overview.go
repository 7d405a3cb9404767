package studio

import (
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/archive"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/internal/workspace"
)

func (q *request) home() error {
	c, err := q.view.Catalog()
	if err != nil {
		return err
	}
	var page struct {
		*install.Stats
		Stack   []install.Mounted
		Pager   pager
		Counts  map[catalog.Kind]int
		Kinds   []catalog.Kind
		Report  *check.Report
		Worst   []check.Finding
		Changes int
	}
	if page.Report, err = q.view.Report(); err != nil {
		return err
	}
	const worst = 4
	page.Changes = len(workspace.Changes(q.view.FS))
	page.Stats, page.Kinds, page.Counts = q.view.Stats(), catalog.Kinds, map[catalog.Kind]int{}
	page.Worst = page.Report.Findings[:min(worst, page.Report.Errors+page.Report.Warnings)]
	page.Stack, page.Pager = paged(q, slices.SortedFunc(slices.Values(page.Mounted), func(a, b install.Mounted) int { return a.Priority - b.Priority }))
	for _, kind := range catalog.Kinds {
		page.Counts[kind] = len(c.Winners(kind))
	}
	q.render("home", page.Title, page)
	return nil
}

// archivePanel is an archive's header and entries.
type archivePanel struct {
	Name, Skipped, Problem string
	Verdict                archive.Verdict
	Info                   *archive.Info
	Entries                []archive.Entry
	Pager                  pager
	// Mounted is set if the entries can be opened.
	Mounted bool
}

func (q *request) describeArchive(name string, r *hpi.Reader, err error) *archivePanel {
	panel := &archivePanel{Name: name}
	if err == nil {
		panel.Info, err = archive.Summarize(q.r.Context(), r)
	}
	if err == nil {
		var files []*hpi.Entry
		files, panel.Pager = paged(q, archive.Files(r))
		panel.Verdict = panel.Info.Verdict
		panel.Entries, _, err = archive.Describe(q.r.Context(), files, true)
	}
	if err != nil {
		panel.Verdict, panel.Problem = archive.VerdictFor(err), err.Error()
	}
	return panel
}

func (q *request) archive() error {
	name := q.query.Get("name")
	var panel *archivePanel
	for _, s := range q.view.FS.Sources() {
		if s.Name == name && s.Reader != nil {
			panel = q.describeArchive(name, s.Reader, nil)
			panel.Mounted = true
		}
	}
	for _, s := range q.view.FS.Skipped() {
		if s.Name != name {
			continue
		}
		if panel == nil {
			r, err := archive.Open(s.Path, q.project.Spec.CodePage)
			if panel = q.describeArchive(name, r, err); err == nil {
				_ = r.Close() // it was only read
			}
		}
		panel.Skipped = s.Reason
	}
	if panel == nil {
		return notFoundf("The install has no archive called %s. Home lists them all.", name)
	}
	q.render("archive", name, panel)
	return nil
}

func (q *request) conflicts() error {
	var page struct {
		*install.Conflicts
		All    bool
		Source string
		Rows   []install.Override
		Pager  pager
	}
	page.All, page.Source = q.query.Has("all"), q.query.Get("source")
	var err error
	if page.Conflicts, err = q.view.Conflicts(page.All); err != nil {
		return err
	}
	page.Rows, page.Pager = paged(q, page.Overrides(page.Source))
	q.render("conflicts", "Conflicts", page)
	return nil
}
