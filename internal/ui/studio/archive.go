package studio

import (
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// archivePanel is an archive's header and entries.
type archivePanel struct {
	Name, Problem string
	Info          *archive.Info
	Entries       []archive.Entry
	Pager         pager
	// Mounted is set if the entries can be opened.
	Mounted bool
	// Damage is what does not unpack in an archive that is not mounted. Damaged has the paths, in any.
	Damage  []tree.Failure
	Damaged map[string]bool
}

// FirstDamage is as much of the damage as is worth reading.
func (p *archivePanel) FirstDamage() []tree.Failure { return p.Damage[:min(5, len(p.Damage))] }

// describeArchive takes the result of opening an archive.
func (q *request) describeArchive(name string, r *hpi.Reader, err error) *archivePanel {
	mounted := slices.ContainsFunc(q.view.FS.Sources(), func(s *vfs.Source) bool { return r != nil && s.Reader == r })
	panel := &archivePanel{Name: name, Mounted: mounted, Damaged: map[string]bool{}}
	if err == nil {
		err = q.fillArchivePanel(panel, r)
	}
	if err != nil {
		panel.Problem = archive.Cause(err).Error()
	}
	return panel
}

func (q *request) fillArchivePanel(panel *archivePanel, r *hpi.Reader) (err error) {
	ctx := q.r.Context()
	if panel.Info, err = archive.Summarize(ctx, r); err != nil {
		return err
	}
	var files []*hpi.Entry
	files, panel.Pager = paged(q, archive.Files(r))
	panel.Entries, _, err = archive.Describe(ctx, files, true)
	if err != nil || panel.Mounted {
		return err // the check has unpacked what is mounted
	}
	verified, err := archive.Verify(ctx, r, nil)
	if err != nil {
		return err
	}
	panel.Damage = verified.Failures
	for _, failure := range verified.Failures {
		panel.Damaged[failure.Path] = true
	}
	return nil
}

type archivePage struct {
	*archivePanel
	// Engine is the install's, which alone gives a verdict here. Skipped is its reason not to mount the archive.
	Engine, Skipped string
	// Standing says that the game loads nothing from it, and why.
	Standing string
	Findings ownFindings
}

func (q *request) archive() error {
	name := q.query.Get("name")
	page := archivePage{Engine: q.view.FS.Profile().Title}
	sources, skipped := q.view.FS.Sources(), q.view.FS.Skipped()
	if i := slices.IndexFunc(sources, func(s *vfs.Source) bool { return s.Name == name && s.Reader != nil }); i >= 0 {
		page.archivePanel = q.describeArchive(name, sources[i].Reader, nil)
	}
	if i := slices.IndexFunc(skipped, func(s vfs.Skipped) bool { return s.Name == name }); i >= 0 {
		page.Skipped = skipped[i].Reason
		if page.archivePanel == nil {
			page.archivePanel = q.describeSkipped(skipped[i])
		}
	}
	if page.archivePanel == nil {
		return notFoundf("The install has no archive called %s. Home lists them all.", name)
	}
	conflicts, err := q.view.Conflicts(false)
	if err != nil {
		return err
	}
	page.Standing = conflicts.Of(name).Note
	own, err := q.findingsIn(name, "")
	if err != nil {
		return err
	}
	page.Findings = splitFindings(own)
	for _, f := range page.Findings.Shown {
		if f.IsDamage() {
			page.Damaged[f.Path] = true
		}
	}
	return q.render("archive", name, page)
}

func (q *request) describeSkipped(s vfs.Skipped) *archivePanel {
	r, err := archive.Open(s.Path, q.project.Spec.CodePage)
	if err == nil {
		defer r.Close()
	}
	return q.describeArchive(s.Name, r, err)
}

// findingsIn returns the findings in one source's copy of a file, or with no path in all of the source.
func (q *request) findingsIn(source, path string) (*check.Report, error) {
	report, err := q.view.Report()
	if err != nil {
		return nil, err
	}
	var kept []check.Finding
	for _, f := range report.Findings {
		if f.Source == source && (path == "" || names.Equal(f.Path, path)) {
			kept = append(kept, f)
		}
	}
	return report.With(kept), nil
}

func (q *request) conflicts() error {
	var page struct {
		*install.Conflicts
		All      bool
		Source   string
		Standing install.Standing
		Rows     []install.Override
		Pager    pager
	}
	page.All, page.Source = q.query.Has("all"), q.query.Get("source")
	var err error
	if page.Conflicts, err = q.view.Conflicts(page.All); err != nil {
		return err
	}
	page.Standing = page.Of(page.Source)
	page.Rows, page.Pager = paged(q, page.Overrides(page.Source))
	return q.render("conflicts", "Conflicts", page)
}
