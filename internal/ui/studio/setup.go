package studio

import (
	"cmp"
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/config"
)

// setupRoutes are served with or without an install that mounts.
func setupRoutes() map[string]handler {
	return map[string]handler{
		"GET /setup":         func(q *request) error { return q.showSetup(setupPage{}) },
		"POST /setup":        (*request).openFolder,
		"POST /setup/use":    (*request).openSaved,
		"POST /setup/detect": (*request).redetect,
		"POST /setup/forget": (*request).forget,
	}
}

type setupPage struct {
	Folder, Problem string
	// Anyway offers to open a folder that holds content but no game.
	Anyway bool

	// Engine is that of the open install, if any.
	Engine *install.Engine
	// Mod is the archive or folder that the studio was started on.
	Mod     string
	Saved   []installRow
	Found   []installRow
	Browser *folderBrowser
}

// installRow is an install that can be opened.
type installRow struct {
	Alias, Path string
	// Engine is empty if Problem is not.
	Engine, Problem string
	IsOpen          bool
	// Contradicted is set if the saved engine is not the one that the folder holds.
	Contradicted bool
}

type folderBrowser struct {
	Dir, Parent string
	IsGame      bool
	Roots       []string
	Folders     []install.Subfolder
	Pager       pager
}

func (q *request) showSetup(page setupPage) error {
	ctx := q.r.Context()
	if q.project == nil {
		page.Problem = cmp.Or(page.Problem, q.server.startProblem)
	} else if view, err := q.project.View(ctx, true); err != nil {
		page.Problem = cmp.Or(page.Problem, err.Error())
	} else {
		if view.FS.Dir() != "" {
			page.Engine = install.DescribeEngine(view.FS)
		}
		view.Close()
	}
	page.Mod = q.server.mod()
	saved, err := config.Load()
	if err != nil {
		page.Problem, saved = cmp.Or(page.Problem, err.Error()), &config.Config{}
	}
	for _, named := range saved.List().Contexts {
		page.Saved = append(page.Saved, q.installRow(named.Alias, named.Context))
	}
	for _, dir := range install.GamesIn(install.UsualPlaces()...) {
		if !slices.ContainsFunc(page.Saved, func(row installRow) bool { return row.Path == dir }) {
			page.Found = append(page.Found, q.installRow("", config.Context{Path: dir}))
		}
	}
	if q.query.Has("browse") {
		if page.Browser, err = q.browse(q.query.Get("browse")); err != nil {
			page.Problem = err.Error()
		}
	}
	return q.render("setup", "Setup", page)
}

func (q *request) installRow(alias string, c config.Context) installRow {
	row := installRow{Alias: alias, Path: c.Path, IsOpen: q.project != nil && q.project.Spec.Path == c.Path}
	e, err := describeEngine(q.r.Context(), install.Spec{Context: c})
	if err != nil {
		row.Problem = err.Error()
		return row
	}
	row.Engine = e.Profile.Title
	row.Contradicted = len(e.Doubts) > 0 && e.Doubts[0].Kind == install.Contradiction
	if row.Contradicted {
		row.Engine = "Saved as " + e.Profile.Title + ", but it holds " + e.Detected.Title
	}
	return row
}

func (q *request) browse(typed string) (*folderBrowser, error) {
	dir, err := install.TypedFolder(cmp.Or(typed, "~"))
	if err != nil {
		return nil, err
	}
	b := &folderBrowser{Dir: dir, IsGame: install.LikenessOf(dir) == install.IsGame, Roots: install.Roots()}
	if parent := filepath.Dir(dir); parent != dir {
		b.Parent = parent
	}
	folders, err := install.Subfolders(dir)
	b.Folders, b.Pager = paged(q, folders)
	return b, err
}

func (q *request) refuseSetup(page setupPage, err error) error {
	q.status, page.Problem = http.StatusUnprocessableEntity, err.Error()
	return q.showSetup(page)
}

// goHome follows the opening of an install, unless that has failed.
func (q *request) goHome(page setupPage, err error) error {
	if err != nil {
		return q.refuseSetup(page, err)
	}
	return q.redirect("/")
}

// openFolder opens a typed folder, and saves it only once it has opened as a game.
func (q *request) openFolder() error {
	page := setupPage{Folder: q.r.PostFormValue("folder")}
	dir, err := install.TypedFolder(page.Folder)
	if err != nil {
		return q.refuseSetup(page, err)
	}
	least := install.IsGame
	if q.r.PostFormValue("anyway") != "" {
		least = install.HasContent
	}
	if err := install.WhyNoGame(dir, least); err != nil {
		page.Anyway = install.LikenessOf(dir) == install.HasContent
		return q.refuseSetup(page, err)
	}
	return q.goHome(page, q.server.adopt(q.r.Context(), dir, least == install.IsGame))
}

func (s *Server) adopt(ctx context.Context, dir string, remember bool) error {
	var given config.Context
	if s.options.Spec.Path == "" {
		given = s.options.Spec.Context // the flags were meant for the install to come
	}
	given.Path = dir
	if !remember {
		return s.switchTo(ctx, given)
	}
	entry, err := loadout.ContextOf(ctx, s.specOf(given))
	if err != nil {
		return err
	}
	return s.updateAndOpen(ctx, func(saved *config.Config) (config.Named, error) { return loadout.Remember(saved, entry) })
}

// updateAndOpen saves a change to the contexts only if the one that it returns opens.
func (s *Server) updateAndOpen(ctx context.Context, change func(*config.Config) (config.Named, error)) error {
	return config.Update(ctx, func(saved *config.Config) error {
		named, err := change(saved)
		if err != nil {
			return err
		}
		if err := install.WhyNoGame(named.Path, install.HasContent); err != nil {
			return err
		}
		saved.Current = named.Alias
		return s.switchTo(ctx, named.Context)
	})
}

func (q *request) openSaved() error {
	alias := q.r.PostFormValue("alias")
	err := q.server.updateAndOpen(q.r.Context(), func(saved *config.Config) (config.Named, error) { return saved.Get(alias) })
	return q.goHome(setupPage{}, err)
}

// redetect goes by the evidence for a saved install, or with no alias for the open one in this run.
func (q *request) redetect() error {
	ctx, alias := q.r.Context(), q.r.PostFormValue("alias")
	var err error
	if alias == "" && q.project != nil {
		err = q.server.switchTo(ctx, config.Context{Path: q.project.Spec.Path, Disc: q.project.Spec.Disc})
	} else {
		err = q.server.updateAndOpen(ctx, func(saved *config.Config) (config.Named, error) { return loadout.Redetect(ctx, saved, alias) })
	}
	return q.goHome(setupPage{}, err)
}

func (q *request) forget() error {
	if _, err := op.CtxDelete.Run(q.r.Context(), &host{q: q}, op.Alias{Alias: q.r.PostFormValue("alias")}); err != nil {
		return q.refuseSetup(setupPage{}, err)
	}
	return q.redirect("/setup")
}

// mod returns the archive or folder that the studio was started on, which stays over any install opened later.
func (s *Server) mod() string {
	spec := s.options.Spec
	if info, err := os.Stat(spec.Path); err == nil && !info.IsDir() {
		return spec.Path
	}
	return spec.Mod
}

func (s *Server) specOf(c config.Context) install.Spec {
	return install.Spec{Context: c, CodePage: s.options.Spec.CodePage}
}

func (s *Server) switchTo(ctx context.Context, c config.Context) error {
	spec := s.specOf(c)
	spec.Mod = s.mod()
	return s.open(ctx, spec)
}

// describeEngine is for a folder that may hold no game, which it does not search.
func describeEngine(ctx context.Context, spec install.Spec) (*install.Engine, error) {
	if err := install.WhyNoGame(spec.Path, install.HasContent); err != nil {
		return nil, err
	}
	v, err := loadout.Open(ctx, loadout.Spec{Install: spec})
	if err != nil {
		return nil, err
	}
	defer v.Close()
	return install.DescribeEngine(v.FS), nil
}
