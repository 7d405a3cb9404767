package studio

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"mime/multipart"
	"net/http"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/render"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/internal/tree/compare"
	"github.com/hapi/hapi/internal/workspace"
)

const maxUpload = 128 << 20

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
	_ = q.view.FS.Close() // it was only read
	q.view = view
	return nil
}

// changed mounts the install again after a write, and goes on to the workspace.
func (q *request) changed(err error) error {
	if mountErr := q.refresh(); err != nil || mountErr != nil {
		return cmp.Or(err, mountErr)
	}
	return q.redirect("/workspace")
}

func (q *request) changes() error {
	type change struct {
		workspace.Change
		Editable, Same bool
		Diff           []line
		Problem        error
	}
	page := struct {
		Dir     string
		Changes []change
		Pager   pager
		Landing landing
	}{Dir: q.project.workspace.Dir}
	var changes []workspace.Change
	changes, page.Pager = paged(q, workspace.Changes(q.view.FS))
	for _, c := range changes {
		row, now := change{Change: c, Editable: render.KindOf(c.File.Name()) == ""}, tree.FromLayer(c.File)
		if c.Replaces.Source != nil {
			old := tree.FromLayer(c.Replaces)
			if row.Same, row.Problem = compare.Equal(q.r.Context(), old, now); !row.Same && row.Problem == nil {
				row.Diff, row.Problem = diffLines(old, now)
			}
		}
		page.Changes = append(page.Changes, row)
	}
	if len(changes) > 0 {
		page.Landing = q.landing()
	}
	q.render("workspace", "Workspace", page)
	return nil
}

func (q *request) copyIn() error {
	l, err := q.layer(q.query.Get("source"))
	if err != nil {
		return err
	}
	return q.changed(q.project.workspace.Put(q.r.Context(), l.Path(), tree.FromLayer(l), false))
}

func (q *request) revert() error {
	return q.changed(q.project.workspace.Revert(q.query.Get("path")))
}

type uploaded struct{ multipart.File }

func (uploaded) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

func (q *request) upload() error {
	const inMemory = 8 << 20
	if err := q.r.ParseMultipartForm(inMemory); err != nil {
		return fmt.Errorf("the upload failed; the limit is 128 MiB at a time: %w", err)
	}
	files := q.r.MultipartForm.File["files"]
	if len(files) == 0 {
		return errors.New("choose a file to upload")
	}
	folder := cmp.Or(strings.Trim(q.r.PostFormValue("folder"), `/\ `), ".")
	var errs []error
	for _, header := range files {
		errs = append(errs, q.project.workspace.Put(q.r.Context(), names.Join(folder, header.Filename), tree.File{Open: func() (fs.File, error) {
			f, err := header.Open()
			return uploaded{f}, err
		}}, q.r.PostFormValue("replace") != ""))
	}
	return q.changed(errors.Join(errs...))
}
