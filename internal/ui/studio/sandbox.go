package studio

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"image"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/play/sandbox"
)

// scenes are the sandbox's sessions, one for each page that is open, the longest unused first.
type scenes struct {
	mu   sync.Mutex
	open []*scene
}

type scene struct {
	id      string
	project *project

	mu      sync.Mutex
	session *sandbox.Session
	install sandbox.Install
	looked  time.Time
}

func (s *scenes) add(made *scene) {
	const most = 8
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.open) == most {
		s.open[0].close()
		s.open = slices.Delete(s.open, 0, 1)
	}
	s.open = append(s.open, made)
}

// find returns a scene, or nil. Unless keep is set, the scene is dropped.
func (s *scenes) find(id string, keep bool) *scene {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.open, func(other *scene) bool { return other.id == id })
	if i < 0 {
		return nil
	}
	found := s.open[i]
	s.open = slices.Delete(s.open, i, i+1)
	if keep {
		s.open = append(s.open, found)
	}
	return found
}

func (s *scene) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.session.Close()
}

// addSandboxRoutes adds those that a page calls many times a second. They write
// nothing, so unlike other posts they neither wait for writes nor look at the disk each time.
func (s *Server) addSandboxRoutes() {
	plain := func(handle handler) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if err := handle(s.newRequest(w, r)); err != nil {
				http.Error(w, err.Error(), statusOf(err))
			}
		}
	}
	s.mux.Handle("POST /api/sandbox", plain(s.openScene))
	s.mux.Handle("POST /api/sandbox/gif", plain(encodeRecording))
	s.mux.Handle("POST /api/sandbox/{id}/close", plain(s.closeScene))
	s.mux.Handle("POST /api/sandbox/{id}/frame", plain(s.inScene((*scene).frame)))
	s.mux.Handle("GET /api/sandbox/{id}/ground", plain(s.inScene((*scene).ground)))
	s.mux.Handle("GET /api/sandbox/{id}/scene", plain(s.inScene((*scene).file)))
	s.mux.Handle("GET /api/sandbox/{id}/sound", plain(s.inScene((*scene).sound)))
}

// openScene starts the stage of the unit that the address names, or else the field that the body describes.
func (s *Server) openScene(q *request) error {
	made := &scene{id: rand.Text(), project: q.project}
	if made.project == nil {
		return notFoundf("No install is open.")
	}
	if err := made.look(q.r.Context()); err != nil {
		return err
	}
	defer made.install.View.Close()
	var err error
	if unit := q.query.Get("unit"); unit != "" {
		made.session, err = sandbox.NewStage(made.install, unit)
	} else {
		made.session, err = openField(made.install, q.r.Body)
	}
	if err != nil {
		return err
	}
	s.scenes.add(made)
	return q.send("text/plain; charset=utf-8", []byte(made.id))
}

func openField(in sandbox.Install, file io.Reader) (*sandbox.Session, error) {
	described, err := sandbox.ReadScene(file)
	if err != nil {
		return nil, err
	}
	return sandbox.NewField(in, described)
}

func (s *Server) closeScene(q *request) error {
	if found := s.scenes.find(q.r.PathValue("id"), false); found != nil {
		found.close()
	}
	q.w.WriteHeader(http.StatusNoContent)
	return nil
}

// look finds out how the install is now.
func (s *scene) look(ctx context.Context) error {
	s.looked = time.Now()
	view, err := s.project.View(ctx, false)
	if err != nil {
		return err
	}
	s.install = sandbox.Install{View: view, Desk: s.project.maps.desk}
	return nil
}

func (s *Server) inScene(handle func(*scene, *request) error) handler {
	return func(q *request) error {
		found := s.scenes.find(q.r.PathValue("id"), true)
		if found == nil || found.project != q.project {
			return notFoundf("This scene has been closed, for newer ones or for another install. Reload the page.")
		}
		found.mu.Lock()
		defer found.mu.Unlock()
		defer func() { found.install.View.Close() }() // a frame may replace the view
		return handle(found, q)
	}
}

func (s *scene) frame(q *request) error {
	const betweenLooks, largest = 200 * time.Millisecond, 1 << 20
	var asked sandbox.Request
	if err := json.NewDecoder(io.LimitReader(q.r.Body, largest)).Decode(&asked); err != nil {
		return err
	}
	// While a file is being replaced the install may not mount. The scene then goes on as it was.
	if time.Since(s.looked) >= betweenLooks && s.look(q.r.Context()) == nil {
		s.session.Update(s.install)
	}
	data, err := s.session.Advance(q.r.Context(), asked)
	if err != nil {
		return err
	}
	return q.send(binaryType, data)
}

func (s *scene) ground(q *request) error {
	data, err := s.session.Patch(q.signed("level"), q.signed("column"), q.signed("row"))
	if err != nil {
		return err
	}
	return q.send(binaryType, data)
}

func (s *scene) file(q *request) error {
	described, err := s.session.Scene()
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(described, "", " ")
	if err != nil {
		return err
	}
	return q.send("application/json", data)
}

func (s *scene) sound(q *request) error {
	c, err := s.install.View.Catalog()
	if err != nil {
		return err
	}
	node := c.FileFor(catalog.Sound, game.Sounds, q.query.Get("name"))
	if !node.Usable() {
		return notFoundf("%s is missing.", node.Name)
	}
	if err := checkPreviewSize(node.File); err != nil {
		return err
	}
	return q.sound(node.File)
}

func encodeRecording(q *request) error {
	pixels, err := io.ReadAll(q.r.Body)
	if err != nil {
		return err
	}
	return q.sendWritten("image/gif", func(w io.Writer) error {
		return sandbox.WriteGIF(w, pixels, image.Pt(q.signed("width"), q.signed("height")), q.signed("ticks"))
	})
}

// fieldPage starts as Scene, which is JSON.
type fieldPage struct {
	Scene       string
	Map, Ground string
	Maps, Units []*catalog.Def
}

func (q *request) field(c *catalog.Catalog) error {
	described := sandbox.Scene{Version: sandbox.SceneVersion, Map: q.query.Get("map"), Ground: q.query.Get("ground"), Seed: 1}
	if q.query.Has("run") {
		options, err := q.duelOptions()
		if err != nil {
			return err
		}
		described.Map = ""
		described.Duel = &sandbox.DuelRun{Armies: [2]string{q.query.Get("first"), q.query.Get("second")}, Options: options, Run: q.number("run") - 1}
	}
	data, err := json.Marshal(described)
	if err != nil {
		return err
	}
	page := fieldPage{Scene: string(data), Map: q.query.Get("map"), Ground: described.Ground}
	page.Maps, page.Units = byName(c.Winners(catalog.Map)), byName(c.AllPlayed(catalog.Unit))
	return q.render("field", "Field", page)
}

func byName(defs []*catalog.Def) []*catalog.Def {
	return slices.SortedFunc(slices.Values(defs), func(a, b *catalog.Def) int { return names.Compare(a.Name, b.Name) })
}
