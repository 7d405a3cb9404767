package studio

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/store/tree"
)

// textFormat is how the editor opens and saves one kind of file.
type textFormat struct {
	// language names a module in static/editor/languages. Without one the text has no colours.
	language string
	open     func(q *request, path string) (workspace.Draft, error)
	// save returns the draft as open would now give it. Its findings are shown
	// beside their lines, whether it fails or not.
	save func(q *request, path string, d workspace.Draft) (workspace.Draft, []check.Finding, error)
}

func textFormatOf(path string) textFormat {
	switch names.Ext(path) {
	case ".tdf", ".fbi", ".ota", ".gui":
		return plainText("tdf")
	case ".bos", ".h":
		return plainText("bos")
	case ".cob":
		return compiledScript()
	}
	return plainText("")
}

// isEditable reports whether a file of this name may be one for the editor.
func isEditable(path string) bool {
	kind := render.KindOf(path)
	return kind == "" || kind == render.Script
}

func plainText(language string) textFormat {
	return textFormat{
		language: language,
		open: func(q *request, path string) (workspace.Draft, error) {
			return workspace.Edit(q.view.Written, path)
		},
		save: func(q *request, path string, d workspace.Draft) (workspace.Draft, []check.Finding, error) {
			stored, err := q.project.workspace.Save(q.r.Context(), q.view, path, d)
			return stored, nil, err
		},
	}
}

type editPage struct {
	Path, Language string
	// Workspace is the folder that the page was opened on.
	Workspace string
	Draft     workspace.Draft
	Line      int

	Findings []check.Finding
	// Unchecked says why the check's findings are not among them.
	Unchecked error

	Problem  error
	Conflict *editConflict
	Screen   *drawnScreen
}

// editConflict is the file as someone else has left it.
type editConflict struct {
	Version string
	// Diff leads from that text to the user's.
	Diff      []line
	Mergeable bool
}

func (q *request) edit() error {
	path, err := workspace.CleanPath(q.view.FS, q.query.Get("path"))
	if err != nil {
		return err
	}
	if source := workspace.MadeFrom(q.view, path); script.IsSource(source) {
		return q.redirect(link("/edit", "path", source))
	} else if source != "" {
		return q.redirect(link("/file", "path", source))
	}
	// The editor knows its own findings by their path, so it takes the install's spelling.
	if l, ok := q.view.FS.Winner(path); ok {
		path = l.Path()
	}
	format := textFormatOf(path)
	draft, err := format.open(q, path)
	if err != nil {
		return err
	}
	page := editPage{Path: path, Language: format.language, Workspace: q.project.workspace.Dir, Draft: draft, Line: q.number("line")}
	page.Findings, page.Unchecked = q.findingsInWinner(path)
	return q.showEditor(page)
}

func (q *request) showEditor(page editPage) error {
	if l, ok := q.view.FS.Winner(page.Path); ok {
		page.Screen = q.drawScreen(l, true)
	}
	return q.render("edit", "Edit "+page.Path, page)
}

// findingsInWinner returns the findings in the copy of path that the game loads.
func (q *request) findingsInWinner(path string) ([]check.Finding, error) {
	l, ok := q.view.FS.Winner(names.Clean(path))
	if !ok {
		return nil, nil
	}
	own, err := q.findingsIn(l.Source.Name, l.Path())
	if err != nil {
		return nil, err
	}
	return own.Findings, nil
}

func (q *request) save() error {
	// The form holds the text twice, as typed and as opened, and UTF-8 may triple its size.
	if err := q.r.ParseMultipartForm(6 * text.MaxSize); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return err
	}
	path, form := q.query.Get("path"), q.r.PostForm
	format := textFormatOf(path)
	page := editPage{
		Path:      path,
		Language:  format.language,
		Workspace: cmp.Or(form.Get("workspace"), q.project.workspace.Dir),
		Draft:     workspace.Draft{Text: form.Get("text"), Version: form.Get("version"), Recode: form.Has("recode")},
	}
	stored, err := q.store(format, &page)
	if err != nil {
		return q.refuseSave(format, page, err)
	}
	if !form.Has("stay") {
		return q.changed(nil)
	}
	page.Draft = stored
	var checked []check.Finding
	if page.Unchecked = q.refresh(); page.Unchecked == nil {
		checked, page.Unchecked = q.findingsInWinner(path)
	}
	for _, f := range checked {
		// Saving may have found the same, and knows its line.
		if !slices.ContainsFunc(page.Findings, func(own check.Finding) bool { return f.Line == 0 && own.Message == f.Message }) {
			page.Findings = append(page.Findings, f)
		}
	}
	return q.showEditor(page)
}

// store saves the page's draft, in the way that the user has chosen if there was a conflict.
func (q *request) store(format textFormat, page *editPage) (stored workspace.Draft, err error) {
	if dir := q.project.workspace.Dir; page.Workspace != dir {
		return stored, fmt.Errorf("this page belongs to the workspace %s, and the studio now has %s open", page.Workspace, dir)
	}
	form, draft := q.r.PostForm, page.Draft
	switch {
	case form.Has("over"):
		draft.Version = form.Get("over")
	case form.Has("merge"):
		theirs, err := format.open(q, page.Path)
		if err != nil {
			return stored, err
		}
		// If the file has moved on again, the old version stays, and brings a new conflict.
		merged, ok := workspace.Merge(form.Get("base"), draft.Text, theirs.Text)
		if ok && theirs.Version == form.Get("merge") {
			draft.Text, draft.Version = merged, theirs.Version
		}
	}
	stored, page.Findings, err = format.save(q, page.Path, draft)
	return stored, err
}

// refuseSave puts the text back into the form, with the version that it came with.
func (q *request) refuseSave(format textFormat, page editPage, cause error) error {
	q.status, page.Problem = statusOf(cause), cause
	// The refusal stands without what the file on disk could add to it.
	if theirs, err := format.open(q, page.Path); err == nil {
		page.Draft.Encoding = theirs.Encoding
		if errors.Is(cause, change.ErrConflict) {
			page.Conflict = q.describeConflict(page.Draft, theirs)
		}
	}
	return q.showEditor(page)
}

func (q *request) describeConflict(mine, theirs workspace.Draft) *editConflict {
	conflict := &editConflict{Version: theirs.Version}
	if form := q.r.PostForm; form.Has("base") {
		_, conflict.Mergeable = workspace.Merge(form.Get("base"), mine.Text, theirs.Text)
	}
	asFile := func(d workspace.Draft) tree.File {
		return tree.FromBytes("", []byte(text.MarkUTF8+workspace.WithLF(d.Text)))
	}
	conflict.Diff, _ = diffLines(asFile(theirs), asFile(mine)) // files in memory always read
	return conflict
}
