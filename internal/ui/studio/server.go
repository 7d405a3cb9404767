// Package studio is the web front end. Every page is rendered here and has an
// address of its own; the map editor and the sandbox then draw in the browser.
package studio

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/vfs"
)

//go:embed templates static
var assets embed.FS

// Options says what the studio shows.
type Options struct {
	// Spec is the install. With no Path, the studio asks for one.
	Spec install.Spec
	// Workspace is empty for the install's own.
	Workspace string
	// Throwaway says that the workspace is deleted when the studio stops.
	Throwaway bool
	// Remembered says that Spec is a saved context. If it no longer opens, the studio asks for another.
	Remembered bool
}

// Server is the studio. Serve it behind [loopback.Guard].
type Server struct {
	options   Options
	mux       *http.ServeMux
	templates *template.Template
	project   atomic.Pointer[project]
	writing   sync.Mutex
	drawing   chan struct{} // limits how many pictures are drawn at once
	scenes    scenes
	game      atomic.Pointer[playing]

	// startProblem says why the remembered install did not open.
	startProblem string
	// uploads is the folder, made on first use, of the add-ons that wait to be added.
	uploads string
	drops   drops
	// throwaway is the workspace that is deleted, or nil.
	throwaway *workspace.Workspace
}

// project is the install that is open, with its workspace.
type project struct {
	*loadout.Live
	workspace *workspace.Workspace
	maps      *mapRoom
}

// New returns the studio, having checked that its install mounts.
func New(ctx context.Context, options Options) (*Server, error) {
	s := &Server{options: options, mux: http.NewServeMux(), drawing: make(chan struct{}, runtime.GOMAXPROCS(0))}
	s.templates = template.Must(template.New("").Funcs(templateFuncs()).ParseFS(assets, "templates/*.html"))
	for route, handle := range routes() {
		s.mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, handle) })
	}
	s.addSandboxRoutes()
	s.mux.Handle("GET /static/", http.FileServerFS(assets))
	for route, handle := range setupRoutes() {
		s.mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) { s.serveSetup(w, r, handle) })
	}
	s.uploads = filepath.Join(os.TempDir(), "hapi-uploads-"+rand.Text())
	return s, s.start(ctx)
}

func (s *Server) start(ctx context.Context) error {
	spec := s.options.Spec
	switch {
	case spec.Path == "":
		// Among several games, the user chooses on Setup.
		if found := install.GamesIn(install.UsualPlaces()...); len(found) == 1 {
			if err := s.adopt(ctx, found[0], true); err != nil {
				s.startProblem = "the game in " + found[0] + " cannot be opened: " + err.Error()
			}
		}
		return nil
	case !s.options.Remembered:
		return s.open(ctx, spec)
	}
	err := install.WhyNoGame(spec.Path, install.HasContent)
	if err == nil {
		err = s.open(ctx, spec)
	}
	if err != nil {
		s.startProblem = "the saved install cannot be opened: " + err.Error()
	}
	return nil
}

func (s *Server) open(ctx context.Context, spec install.Spec) error {
	// Mounting first keeps a mistyped path from leaving a workspace behind.
	v, err := loadout.Open(ctx, loadout.Spec{Install: spec})
	if err != nil {
		return err
	}
	defer v.Close()
	folder := s.options.Workspace
	if s.options.Throwaway && spec.Path != s.options.Spec.Path {
		folder = "" // work on a real install must not be deleted with the demo
	}
	w, err := workspace.Open(folder, spec)
	if err != nil {
		return err
	}
	if s.options.Throwaway && s.throwaway == nil {
		s.throwaway = w
	}
	if old := s.project.Swap(&project{Live: w.Live(), workspace: w, maps: newMapRoom(w)}); old != nil {
		old.Release()
		return old.maps.desk.Close(old.workspace == s.throwaway)
	}
	return nil
}

// Close drops the uploads, and what the studio has kept among the user's settings for a workspace that is thrown away.
func (s *Server) Close() error {
	s.game.Load().end()
	err := os.RemoveAll(s.uploads)
	if p := s.project.Load(); p != nil {
		err = errors.Join(err, p.maps.desk.Close(p.workspace == s.throwaway))
	}
	if s.throwaway != nil {
		err = errors.Join(err, s.throwaway.Target().Forget(context.Background()))
	}
	return err
}

const policy = "default-src 'none'; img-src 'self'; media-src 'self'; style-src 'self'; script-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cache-Control", "no-cache")
	r.Body = http.MaxBytesReader(w, r.Body, maxUpload+1<<20)
	s.mux.ServeHTTP(w, r)
}

// request is one request, and the install as it is for that request.
type request struct {
	view    *loadout.Loadout
	server  *Server
	project *project
	w       http.ResponseWriter
	r       *http.Request
	query   url.Values
	status  int
}

func (s *Server) newRequest(w http.ResponseWriter, r *http.Request) *request {
	return &request{server: s, project: s.project.Load(), w: w, r: r, query: r.URL.Query(), status: http.StatusOK}
}

// serveSetup is serve for a handler that needs no view.
func (s *Server) serveSetup(w http.ResponseWriter, r *http.Request, handle handler) {
	if r.Method == http.MethodPost {
		s.writing.Lock()
		defer s.writing.Unlock()
	}
	q := s.newRequest(w, r)
	if err := handle(q); err != nil {
		q.fail(err)
	}
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request, handle handler) {
	q := s.newRequest(w, r)
	if q.project == nil {
		s.serveSetup(w, r, func(q *request) error { return q.showSetup(setupPage{}) })
		return
	}
	// Each write must see the one before it, or a double click would conflict with itself.
	if r.Method == http.MethodPost {
		s.writing.Lock()
		defer s.writing.Unlock()
	}
	// A browser marks a reload with Cache-Control.
	var err error
	q.view, err = q.project.View(r.Context(), r.Method == http.MethodPost || r.Header.Get("Cache-Control") != "")
	if err != nil && q.project.workspace.ProjectProblem() != nil {
		handle = mendProject
		q.view, err = q.project.workspace.OpenAsIs(r.Context())
	}
	if err == nil {
		defer func() { q.view.Close() }() // a write replaces the view
		err = handle(q)
	}
	if err != nil {
		q.fail(err)
	}
}

type notFoundError struct{ error }

func notFoundf(format string, args ...any) error { return notFoundError{fmt.Errorf(format, args...)} }

func statusOf(err error) int {
	_, notFound := errors.AsType[notFoundError](err)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil:
		return http.StatusOK
	case notFound || errors.Is(err, fs.ErrNotExist):
		return http.StatusNotFound
	case tooLarge:
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, change.ErrConflict):
		return http.StatusConflict
	}
	return http.StatusUnprocessableEntity
}

func (q *request) fail(err error) {
	q.status = statusOf(err)
	q.w.Header().Del("Content-Disposition")
	q.w.Header().Del("Etag")
	if q.sendBack(err) {
		return
	}
	message := err.Error()
	if r := q.refusal(); r != nil { // the page that it came from does not open either
		q.r, q.status, message = q.r.WithContext(context.WithValue(q.r.Context(), refusalKey{}, nil)), r.status, r.Message
	}
	_ = q.render("error", "That did not work", message) // it answers its own failure
}

// frame is what surrounds every page.
type frame struct {
	Title, Section, Install string
	Throwaway               bool
	// Alone is set for an archive with no install under it.
	Alone bool
	// Partial is set for that, and for a folder without the base game.
	Partial bool
	Doubts  []install.Doubt
	// Balances is set if Kingdoms has two sets of units, and Crusades if the second is shown. Address is the page's.
	Balances, Crusades bool
	Address, Stamp     string
	Refusal            *refusal
	Body               template.HTML
}

var sections = map[string]string{"file": "files", "archive": "home", "move": "mods", "match": "mods", "edit": "workspace", "export": "workspace", "history": "workspace", "actions": "workspace", "build": "workspace", "proposal": "workspace", "map": "mapping"}

func (q *request) render(name, title string, page any) error {
	f := frame{Title: title, Section: cmp.Or(q.r.PathValue("kind"), sections[name], name)}
	f.Address = q.r.URL.RequestURI()
	if q.project != nil {
		f.Install = q.project.Spec.Path
		f.Throwaway = q.server.options.Throwaway && f.Install == q.server.options.Spec.Path
	}
	if q.view != nil {
		f.Alone, f.Doubts = q.view.FS.Dir() == "", q.view.Doubts()
		f.Partial, f.Crusades = q.view.Partial(), q.project.Spec.Crusades
		f.Stamp = q.stamp()
		f.Balances = f.Crusades || q.view.FS.Profile().Engine == vfs.Kingdoms && len(q.view.FS.List(game.CrusadesUnits.Stock(), false)) > 0
	}
	if f.Refusal = q.refusal(); f.Refusal != nil {
		q.status = f.Refusal.status
	}
	var body, whole bytes.Buffer
	err := q.server.templates.ExecuteTemplate(&body, name+".html", page)
	if err == nil {
		f.Body = template.HTML(body.String()) // the template has escaped it
		err = q.server.templates.ExecuteTemplate(&whole, "frame.html", f)
	}
	if err != nil {
		http.Error(q.w, err.Error(), http.StatusInternalServerError)
		return nil
	}
	return q.send("text/html; charset=utf-8", whole.Bytes())
}

// path returns the path that the address names.
func (q *request) path() string { return names.Clean(q.query.Get("path")) }

// layer returns the copy of that path in the source of the given name, or else the winner.
func (q *request) layer(source string) (vfs.Layer, error) {
	if l, ok := install.CopyIn(q.view.FS, q.path(), source); ok {
		return l, nil
	}
	if l, ok := install.CopyIn(q.view.Written, q.path(), source); ok {
		return l, nil // it is left out of the mod
	}
	return vfs.Layer{}, notFoundf("%s is not in %s. It may have been removed; try the search under Files.", q.path(), cmp.Or(source, "the install"))
}
