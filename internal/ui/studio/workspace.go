package studio

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

func (q *request) redirect(to string) error {
	http.Redirect(q.w, q.r, to, http.StatusSeeOther)
	return nil
}

// refresh lets the rest of the request see what it has written.
func (q *request) refresh() error {
	view, err := q.project.Refresh(q.r.Context())
	if err != nil {
		return err
	}
	q.view.Close()
	q.view = view
	return nil
}

// changed goes on to the workspace after a write. If that has failed, the page says why above the files as they now are.
func (q *request) changed(err error) error {
	if mountErr := q.refresh(); mountErr != nil {
		return errors.Join(err, mountErr)
	}
	if err != nil && q.sendBack(err) {
		return nil
	}
	if err != nil {
		q.status = statusOf(err)
		return q.showWorkspace(workspacePage{Problem: err})
	}
	return q.redirect("/workspace")
}

type workspacePage struct {
	Dir            string
	Changes        []changedFile
	Pager          pager
	Landing        landing
	Latest, Undone *change.Entry

	// Problem or Added tells of the request just made.
	Problem error
	Added   *workspace.Added
}

type changedFile struct {
	workspace.Change
	Version                 string
	Editable, Same, LeftOut bool
	// IsSource is set if it only serves to make other files, and Gives lists those that are made from it.
	IsSource bool
	Gives    []string
	MadeFrom string
	Diff     []line
	Problem  error
}

func (q *request) changes() error { return q.showWorkspace(workspacePage{}) }

func (q *request) showWorkspace(page workspacePage) error {
	// The answer to a form has the form's address, which the pager must not repeat.
	if q.r.Method == http.MethodPost {
		q.r.URL.Path, q.query = "/workspace", url.Values{}
	}
	page.Dir = q.project.workspace.Dir
	changes, pages := paged(q, workspace.Changes(q.view.Written))
	page.Pager = pages
	made := q.madeFiles()
	for _, c := range changes {
		row := q.describeChange(c)
		row.Gives = made[c.File.Path()]
		page.Changes = append(page.Changes, row)
	}
	if len(changes) > 0 {
		page.Landing = q.landing()
	}
	// The History page reports a journal that cannot be read.
	if history, _ := q.project.workspace.Target().History(q.r.Context()); len(history) > 0 {
		page.Latest = &history[0]
	}
	page.Undone, _ = q.project.workspace.Target().Redoable(q.r.Context()) // it is then not offered
	return q.render("workspace", "Workspace", page)
}

func (q *request) describeChange(c workspace.Change) changedFile {
	row := changedFile{Change: c, LeftOut: workspace.IsLeftOut(q.view, c.File.Path()), IsSource: !q.view.IsShipped(c.File), MadeFrom: q.madeFrom(c.File)}
	row.Editable = isEditable(c.File.Path()) && row.MadeFrom == "" && !convert.IsPicture(c.File.Path()) && names.Ext(c.File.Path()) != ".glb"
	row.Version, row.Problem = workspace.Version(c.File)
	if row.Problem != nil || c.Replaces.Source == nil || row.LeftOut {
		return row
	}
	old, now := tree.FromLayer(c.Replaces), tree.FromLayer(c.File)
	row.Same, row.Problem = compare.Equal(q.r.Context(), old, now)
	if row.Problem == nil && !row.Same {
		row.Diff, row.Problem = diffLines(old, now)
	}
	return row
}

func (q *request) copyIn(l vfs.Layer) error {
	return q.changed(q.project.workspace.Copy(q.r.Context(), q.view, l))
}

func (q *request) revert() error {
	return q.changed(q.project.workspace.Revert(q.r.Context(), q.view, q.query.Get("path"), q.r.PostFormValue("version")))
}

func (q *request) move() error {
	w, from, to := q.project.workspace, q.r.FormValue("path"), q.r.PostFormValue("to")
	if q.r.PostForm.Has("duplicate") {
		return q.changed(w.Duplicate(q.r.Context(), q.view, from, to))
	}
	return q.changed(w.Move(q.r.Context(), q.view, from, to))
}

func (q *request) upload() error {
	chosen, err := q.chosenFiles("files")
	if err != nil {
		return err
	}
	folder := cmp.Or(strings.Trim(q.r.PostFormValue("folder"), `/\ `), ".")
	var files []safefile.Content
	for _, file := range chosen {
		files = append(files, safefile.Content{Path: names.Join(folder, file.Path), Data: file.Data})
	}
	added, err := q.project.workspace.Add(q.r.Context(), q.view, files, q.r.PostFormValue("replace") != "")
	if err != nil || len(added.Refused) == 0 {
		return q.changed(err)
	}
	if len(added.Stored) == 0 {
		q.status = statusOf(added.Refused[0])
	}
	if err := q.refresh(); err != nil {
		return err
	}
	return q.showWorkspace(workspacePage{Added: added})
}

func (q *request) history() error {
	entries, err := q.project.workspace.Target().History(q.r.Context())
	if err != nil {
		return err
	}
	return q.render("history", "History", entries)
}

func (q *request) undo() error {
	_, err := q.project.workspace.Target().Undo(q.r.Context(), change.UndoOptions{Only: q.r.PostFormValue("stamp")})
	return q.changed(err)
}

func (q *request) redo() error {
	_, err := q.project.workspace.Target().Redo(q.r.Context(), q.r.PostFormValue("stamp"))
	return q.changed(err)
}

const maxUpload = 128 << 20

var errNoFile = errors.New("choose a file first")

// chosenFiles reads the files in one field of the form. With no error there is at least one.
func (q *request) chosenFiles(key string) (files []convert.File, _ error) {
	const inMemory = 8 << 20
	if err := q.r.ParseMultipartForm(inMemory); err != nil {
		return nil, fmt.Errorf("the upload failed; the limit is 128 MiB at a time: %w", err)
	}
	for _, header := range q.r.MultipartForm.File[key] {
		f, err := header.Open()
		if err != nil {
			return nil, err
		}
		data := make([]byte, header.Size)
		_, err = io.ReadFull(f, data)
		f.Close()
		if err != nil {
			return nil, err
		}
		files = append(files, convert.File{Path: header.Filename, Data: data})
	}
	if len(files) == 0 {
		return nil, errNoFile
	}
	return files, nil
}
