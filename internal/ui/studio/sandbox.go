package studio

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"image"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/play/sandbox"
	"github.com/hapi/hapi/internal/store/tree"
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
	plain := func(handle func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if err := handle(w, r); err != nil {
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
func (s *Server) openScene(w http.ResponseWriter, r *http.Request) error {
	made := &scene{id: rand.Text(), project: s.project.Load()}
	if made.project == nil {
		return notFoundf("No install is open.")
	}
	if err := made.look(r); err != nil {
		return err
	}
	defer made.install.View.FS.Close()
	var err error
	if unit := r.URL.Query().Get("unit"); unit != "" {
		made.session, err = sandbox.NewStage(made.install, unit)
	} else {
		made.session, err = openField(made.install, r.Body)
	}
	if err != nil {
		return err
	}
	s.scenes.add(made)
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, made.id) // the browser has gone if this fails
	return nil
}

func openField(in sandbox.Install, file io.Reader) (*sandbox.Session, error) {
	described, err := sandbox.ReadScene(file)
	if err != nil {
		return nil, err
	}
	return sandbox.NewField(in, described)
}

func (s *Server) closeScene(w http.ResponseWriter, r *http.Request) error {
	if found := s.scenes.find(r.PathValue("id"), false); found != nil {
		found.close()
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// look finds out how the install is now.
func (s *scene) look(r *http.Request) error {
	s.looked = time.Now()
	view, err := s.project.View(r.Context(), false)
	if err != nil {
		return err
	}
	s.install = sandbox.Install{View: view, Desk: s.project.maps.desk}
	return nil
}

// answer is a body with its type.
type answer struct {
	contentType string
	data        []byte
}

const binaryType = "application/octet-stream"

func (s *Server) inScene(handle func(*scene, *http.Request) (answer, error)) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		found := s.scenes.find(r.PathValue("id"), true)
		if found == nil || found.project != s.project.Load() {
			return notFoundf("This scene has been closed, for newer ones or for another install. Reload the page.")
		}
		found.mu.Lock()
		defer found.mu.Unlock()
		defer func() { _ = found.install.View.FS.Close() }() // it was only read
		a, err := handle(found, r)
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", a.contentType)
		_, _ = w.Write(a.data) // the browser has gone if this fails
		return nil
	}
}

func (s *scene) frame(r *http.Request) (answer, error) {
	const betweenLooks, largest = 200 * time.Millisecond, 1 << 20
	var asked sandbox.Request
	if err := json.NewDecoder(io.LimitReader(r.Body, largest)).Decode(&asked); err != nil {
		return answer{}, err
	}
	// While a file is being replaced the install may not mount. The scene then goes on as it was.
	if time.Since(s.looked) >= betweenLooks && s.look(r) == nil {
		s.session.Update(s.install)
	}
	data, err := s.session.Advance(r.Context(), asked)
	return answer{contentType: binaryType, data: data}, err
}

func queryNumber(r *http.Request, key string) int {
	n, _ := strconv.Atoi(r.URL.Query().Get(key)) // 0 serves for anything else
	return n
}

func (s *scene) ground(r *http.Request) (answer, error) {
	data, err := s.session.Patch(queryNumber(r, "level"), queryNumber(r, "column"), queryNumber(r, "row"))
	return answer{contentType: binaryType, data: data}, err
}

func (s *scene) file(*http.Request) (answer, error) {
	described, err := s.session.Scene()
	if err != nil {
		return answer{}, err
	}
	data, err := json.MarshalIndent(described, "", " ")
	return answer{contentType: "application/json", data: data}, err
}

func (s *scene) sound(r *http.Request) (answer, error) {
	c, err := s.install.View.Catalog()
	if err != nil {
		return answer{}, err
	}
	node := c.FileFor(catalog.Sound, game.Sounds, r.URL.Query().Get("name"))
	if !node.Usable() {
		return answer{}, notFoundf("%s is missing.", node.Name)
	}
	if err := checkPreviewSize(node.File); err != nil {
		return answer{}, err
	}
	data, err := tree.FromLayer(node.File).Read()
	return answer{contentType: "audio/wav", data: wav.Playable(data)}, err
}

func encodeRecording(w http.ResponseWriter, r *http.Request) error {
	pixels, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := sandbox.WriteGIF(&encoded, pixels, image.Pt(queryNumber(r, "width"), queryNumber(r, "height")), queryNumber(r, "ticks")); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "image/gif")
	_, _ = encoded.WriteTo(w) // the browser has gone if this fails
	return nil
}

// fieldPage starts as Scene, which is JSON.
type fieldPage struct {
	Scene       string
	Map, Ground string
	Maps        []string
	Units       []*catalog.Def
	Duel        *sandbox.DuelRun
	Kingdoms    bool
}

func (q *request) field() error {
	c, err := q.view.Catalog()
	if err != nil {
		return err
	}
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
	page := fieldPage{Scene: string(data), Map: q.query.Get("map"), Ground: described.Ground, Maps: mapNames(c), Duel: described.Duel, Kingdoms: c.Kingdoms()}
	page.Units = unitChoices(c)
	q.render("field", "Field", page)
	return nil
}

func mapNames(c *catalog.Catalog) (list []string) {
	for _, d := range c.Winners(catalog.Map) {
		list = append(list, d.Name)
	}
	slices.SortFunc(list, names.Compare)
	return list
}

func unitChoices(c *catalog.Catalog) []*catalog.Def {
	return slices.SortedFunc(slices.Values(c.AllPlayed(catalog.Unit)), func(a, b *catalog.Def) int { return names.Compare(a.Name, b.Name) })
}
