package studio

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/addon"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/op"
)

// installed returns the game's folder alone, without the workspace or a mod laid over it.
func (q *request) installed() install.Spec {
	spec := q.project.Spec
	spec.Mod = ""
	return spec
}

func (q *request) openInstalled() (*loadout.Loadout, error) {
	if q.view.FS.Dir() == "" {
		return nil, errors.New("the studio shows a lone archive; open an install under Setup first")
	}
	return q.view.Derive(q.r.Context(), loadout.Spec{Install: q.installed()})
}

// folderHost shows an operation only what is [request.installed].
type folderHost struct{ *host }

func (h folderHost) Open(context.Context, loadout.Spec) (*loadout.Loadout, error) {
	return h.q.openInstalled()
}

func (q *request) mods() error {
	var page struct {
		*addon.Listed
		Rows   []addon.AddOn
		Pager  pager
		Latest *change.Entry
	}
	list, err := op.ModsList.Run(q.r.Context(), folderHost{&host{q: q}}, op.ModsListIn{})
	if err != nil {
		return err
	}
	page.Listed = list.Listed
	page.Rows, page.Pager = paged(q, page.AddOns)
	if page.Latest, err = addon.Latest(q.r.Context(), list.Install); err != nil {
		return err
	}
	q.render("mods", "Add-ons", page)
	return nil
}

// prepareMove reads the same address for the preview and for the move.
func (q *request) prepareMove() (*addon.Plan, error) {
	request := addon.Request{Action: addon.Action(q.query.Get("action")), Names: q.query["name"], Overwrite: true}
	if request.Action == addon.Add {
		name := q.query.Get("name")
		upload := filepath.Join(q.server.uploads, name)
		if !filepath.IsLocal(name) || !install.IsFile(upload) {
			return nil, notFoundf("That upload is gone. Choose the file again under Add-ons.")
		}
		request.Names = []string{upload}
	}
	plan, err := addon.Prepare(q.r.Context(), q.installed(), request)
	if err != nil && request.Action == addon.Add {
		// The user knows the file by its own name.
		err = errors.New(strings.ReplaceAll(err.Error(), request.Names[0], filepath.Base(request.Names[0])))
	}
	return plan, err
}

func (q *request) previewMove() error {
	var page struct {
		*addon.Plan
		Address, Shown string
		Worst          []check.Finding
		Pager          pager
	}
	var err error
	if page.Plan, err = q.prepareMove(); err != nil {
		return err
	}
	page.Address, page.Shown = relink("/mods/move", q.query), page.ID()
	page.Worst, page.Pager = paged(q, page.Findings)
	q.render("move", "Add-ons", page)
	return nil
}

func (q *request) applyMove() error {
	plan, err := q.prepareMove()
	if err != nil {
		return err
	}
	if len(plan.Moves) == 0 && plan.Action != addon.Undo {
		return q.redirect("/mods") // a double click, or another tab, has done it
	}
	if plan.ID() != q.r.PostFormValue("plan") {
		return errors.New("the install has changed since that page was shown, so nothing was moved; go to Add-ons and look again")
	}
	q.project.Release()
	if err := plan.Apply(q.r.Context()); err != nil {
		return err
	}
	return q.redirect("/mods")
}

// uploadAddOn keeps an upload while the studio runs, and shows what adding it would do.
func (q *request) uploadAddOn() error {
	file, header, err := q.r.FormFile("files")
	if err != nil {
		return uploadError(err)
	}
	defer file.Close()
	name := filepath.Join(rand.Text(), names.ForWindows(header.Filename))
	if err := saveUpload(filepath.Join(q.server.uploads, name), file); err != nil {
		return fmt.Errorf("the upload cannot be stored: %w", disk.Cause(err))
	}
	return q.redirect(link("/mods/move", "action", string(addon.Add), "name", name))
}

func uploadError(err error) error {
	if errors.Is(err, http.ErrMissingFile) {
		return errors.New("choose a file first")
	}
	return err
}

func saveUpload(path string, from io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	to, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

func (q *request) fileList() (*install.FileList, error) {
	hashed, err := op.Fingerprint.Run(q.r.Context(), folderHost{&host{q: q}}, op.FingerprintIn{})
	return hashed.List, err
}

func (q *request) downloadFingerprint() error {
	list, err := q.fileList()
	if err != nil {
		return err
	}
	q.w.Header().Set("Content-Type", "application/json")
	q.attach("fingerprint.json")
	return list.Write(q.w)
}

func (q *request) compareFingerprint() error {
	file, header, err := q.r.FormFile("files")
	if err != nil {
		return uploadError(err)
	}
	defer file.Close()
	theirs, err := install.ReadFileList(header.Filename, file)
	if err != nil {
		return err
	}
	mine, err := q.fileList()
	if err != nil {
		return err
	}
	const most = 2000
	var page struct {
		*install.Match
		First []install.Difference
	}
	page.Match = mine.Compare(theirs)
	page.First = page.Differences[:min(most, len(page.Differences))]
	q.render("match", "Compare with another player", page)
	return nil
}
