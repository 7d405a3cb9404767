package studio

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/addon"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/op"
)

// openInstalled opens the game's folder alone, without the workspace or a mod laid over it.
func (q *request) openInstalled() (*loadout.Loadout, error) {
	if q.view.FS.Dir() == "" {
		return nil, errors.New("the studio shows a lone archive; open an install under Setup first")
	}
	spec := q.project.Spec
	spec.Mod = ""
	return q.view.Derive(q.r.Context(), loadout.Spec{Install: spec})
}

// folderHost shows an operation only what [request.openInstalled] opens.
type folderHost struct{ *host }

func (h folderHost) Open(context.Context, loadout.Spec) (*loadout.Loadout, error) {
	return h.q.openInstalled()
}

func (q *request) mods() error {
	var page struct {
		*addon.Listed
		Rows   []addon.AddOn
		Pager  pager
		Typed  string
		Latest *change.Entry
	}
	list, err := op.ModsList.Run(q.r.Context(), folderHost{&host{q: q}}, op.ModsListIn{})
	if err != nil {
		return err
	}
	page.Listed = list.Listed
	page.Typed = strings.TrimSpace(q.query.Get("q"))
	matches := catalog.Wildcard("*" + page.Typed + "*")
	page.Rows, page.Pager = paged(q, slices.DeleteFunc(slices.Clone(page.AddOns), func(a addon.AddOn) bool { return !matches(a.Name) }))
	if page.Latest, err = addon.Latest(q.r.Context(), list.Install); err != nil {
		return err
	}
	return q.render("mods", "Add-ons", page)
}

// runMove reads the same address for the preview and for the move.
func (q *request) runMove(how op.Moving) (*addon.Plan, error) {
	ctx, h := q.r.Context(), folderHost{&host{q: q}}
	switch addon.Action(q.query.Get("action")) {
	case addon.Enable:
		return op.ModsEnable.Run(ctx, h, op.SwitchIn{Names: q.query["name"], Moving: how})
	case addon.Disable:
		return op.ModsDisable.Run(ctx, h, op.SwitchIn{Names: q.query["name"], Moving: how})
	case addon.Undo:
		return op.ModsUndo.Run(ctx, h, how)
	case addon.Add:
		name := q.query.Get("name")
		upload := filepath.Join(q.server.uploads, name)
		if !filepath.IsLocal(name) || !install.IsFile(upload) {
			return nil, notFoundf("That upload is gone. Choose the file again under Add-ons.")
		}
		moved, err := op.ModsAdd.Run(ctx, h, op.ModsAddIn{Paths: []string{upload}, Overwrite: true, Moving: how})
		if err != nil {
			// The user knows the file by its own name.
			err = errors.New(strings.ReplaceAll(err.Error(), upload, filepath.Base(upload)))
		}
		return moved, err
	}
	return nil, errors.New("unknown action; use enable, disable, add or undo")
}

func (q *request) previewMove() error {
	var page struct {
		*addon.Plan
		Address, Shown string
		Worst          []check.Fault
		Pager          pager
	}
	var err error
	if page.Plan, err = q.runMove(op.Moving{DryRun: true}); err != nil {
		return err
	}
	page.Address, page.Shown = relink("/mods/move", q.query), page.ID()
	page.Worst, page.Pager = paged(q, check.Gather(page.Findings))
	return q.render("move", "Add-ons", page)
}

func (q *request) applyMove() error {
	_, err := q.runMove(op.Moving{Foreseen: func(plan *addon.Plan) error {
		isDone := len(plan.Moves) == 0 && plan.Action != addon.Undo // by a double click, or another tab
		if !isDone && plan.ID() != q.r.PostFormValue("plan") {
			return errors.New("the install has changed since that page was shown, so nothing was moved; go to Add-ons and look again")
		}
		q.project.Release()
		return nil
	}})
	if err != nil {
		return err
	}
	return q.redirect("/mods")
}

// uploadAddOn keeps an upload while the studio runs, and shows what adding it would do.
func (q *request) uploadAddOn() error {
	files, err := q.chosenFiles("files")
	if err != nil {
		return err
	}
	name := filepath.Join(rand.Text(), names.ForWindows(files[0].Path))
	path := filepath.Join(q.server.uploads, name)
	err = os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = os.WriteFile(path, files[0].Data, 0o666)
	}
	if err != nil {
		return fmt.Errorf("the upload cannot be stored: %w", disk.Cause(err))
	}
	return q.redirect(link("/mods/move", "action", string(addon.Add), "name", name))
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
	q.attach("fingerprint.json")
	return q.sendWritten("application/json", list.Write)
}

func (q *request) compareFingerprint() error {
	files, err := q.chosenFiles("files")
	if err != nil {
		return err
	}
	theirs, err := install.ReadFileList(files[0].Path, bytes.NewReader(files[0].Data))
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
	return q.render("match", "Compare with another player", page)
}
