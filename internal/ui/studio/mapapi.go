package studio

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/maps/desk"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/maps/survey"
)

// mapProblem is how the editor's routes fail.
type mapProblem struct {
	Message string `json:"message"`
	// Stale is set if the page must catch up with the map, and Outside if saving needs leave to overwrite.
	Stale   bool `json:"stale"`
	Outside bool `json:"outside"`
	// Unfit is set if a download needs leave too.
	Unfit bool `json:"unfit"`
}

func (q *request) answerMap(result any) error {
	q.w.Header().Set("Content-Type", "application/json")
	q.w.WriteHeader(q.status)
	_ = json.NewEncoder(q.w).Encode(result) // the browser has gone if this fails
	return nil
}

func (q *request) readMapRequest(into any) error {
	decoder := json.NewDecoder(q.r.Body)
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// inLibrary makes a route of the editor.
func inLibrary(handle func(*request, *mapedit.Library) error) handler {
	return func(q *request) error {
		err := given(theLibrary, handle)(q)
		if err == nil {
			return nil
		}
		q.status = statusOf(err)
		q.w.Header().Del("Etag")
		return q.answerMap(mapProblem{
			Message: capitalize(err.Error()), Stale: errors.Is(err, desk.ErrStale), Outside: errors.Is(err, desk.ErrChangedOutside), Unfit: errors.Is(err, desk.ErrUnfit),
		})
	}
}

// onMap makes a route of the editor for the map that the address names.
func onMap(handle func(*request, *mapedit.Library, *desk.Session) error) handler {
	return inLibrary(func(q *request, l *mapedit.Library) error {
		find := q.project.maps.desk.Get
		if q.query.Has("since") {
			find = q.project.maps.desk.Open
		}
		s, err := find(q.r.Context(), l, q.query.Get("name"))
		if err != nil {
			return err
		}
		return handle(q, l, s)
	})
}

func (q *request) mapState(l *mapedit.Library, s *desk.Session) error {
	since, _ := strconv.ParseInt(q.query.Get("since"), 10, 64) // 0 asks for all
	return q.answerMap(s.State(l, since))
}

// changeMap comes as a PATCH, so that a stroke waits for no write to the workspace.
func (q *request) changeMap(l *mapedit.Library, s *desk.Session) error {
	var asked desk.Request
	if err := q.readMapRequest(&asked); err != nil {
		return err
	}
	state, err := q.project.maps.desk.Change(l, s, asked)
	if err != nil {
		return err
	}
	return q.answerMap(state)
}

func (q *request) saveMap(l *mapedit.Library, s *desk.Session) error {
	var asked struct {
		Revision  int64  `json:"revision"`
		Overwrite bool   `json:"overwrite"`
		As        string `json:"as"`
	}
	err := q.readMapRequest(&asked)
	if err != nil {
		return err
	}
	var state *desk.State
	if asked.As == "" {
		state, err = q.project.maps.desk.Save(q.r.Context(), l, s, asked.Revision, asked.Overwrite)
	} else {
		state, err = q.project.maps.desk.SaveAs(q.r.Context(), l, s, strings.TrimSpace(asked.As))
	}
	if err := errors.Join(err, q.refresh()); err != nil {
		return err
	}
	return q.answerMap(state)
}

func (q *request) setPair(header string, p image.Point) {
	q.w.Header().Set(header, fmt.Sprintf("%d %d", p.X, p.Y))
}

// paintMap sends the picture's bytes as they are, which is quicker than any encoding on one machine.
func (q *request) paintMap(l *mapedit.Library, s *desk.Session) error {
	img, err := s.Paint(l, mapedit.Area{X: q.number("x"), Z: q.number("z"), Width: q.number("width"), Height: q.number("height")}, q.number("level"))
	if err != nil {
		return err
	}
	q.w.Header().Set("Cache-Control", "no-store")
	q.setPair("Hapi-Size", img.Rect.Size())
	return q.send(binaryType, img.Pix)
}

func (q *request) obstacle(l *mapedit.Library, s *desk.Session) error {
	return q.answerMap(s.Obstacle(l, q.query.Get("feature"), mapedit.Point{X: q.signed("x"), Z: q.signed("z")}))
}

func (q *request) checkMap(l *mapedit.Library, s *desk.Session) error {
	checked, err := q.project.maps.desk.Check(q.r.Context(), q.view, l, s, q.number("schema"))
	if err != nil {
		return err
	}
	return q.answerMap(checked)
}

func (q *request) survey(l *mapedit.Library, s *desk.Session) (*survey.Survey, error) {
	m, _ := s.Snapshot()
	return survey.New(l, m, q.number("schema"))
}

func (q *request) overlay(l *mapedit.Library, s *desk.Session) error {
	surveyed, err := q.survey(l, s)
	if err != nil {
		return err
	}
	o, err := surveyed.Overlay(q.r.Context(), q.query.Get("unit"), q.number("start"))
	if err != nil {
		return err
	}
	return q.answerMap(struct {
		*survey.Overlay
		Cells []byte `json:"cells"`
	}{o, o.Cells})
}

func (q *request) fairness(l *mapedit.Library, s *desk.Session) error {
	surveyed, err := q.survey(l, s)
	if err != nil {
		return err
	}
	f, err := surveyed.Fairness(q.r.Context(), q.query.Get("unit"), q.number("radius"))
	if err != nil {
		return err
	}
	return q.answerMap(struct {
		Table [][]string `json:"table"`
		Notes []string   `json:"notes"`
	}{f.Table(), append([]string{f.Method()}, f.Notes...)})
}

func (q *request) copyArea(_ *mapedit.Library, s *desk.Session) error {
	var area mapedit.Area
	if err := q.readMapRequest(&area); err != nil {
		return err
	}
	piece, err := q.project.maps.desk.Copy(s, area)
	if err != nil {
		return err
	}
	return q.answerMap(mapedit.AreaOf(piece.Squares))
}

func (q *request) mapLibrary(l *mapedit.Library) error {
	return q.answerMap(struct {
		Sections   []mapedit.SectionEntry              `json:"sections"`
		Features   []mapedit.FeatureEntry              `json:"features"`
		Units      []survey.Unit                       `json:"units"`
		Symmetries map[mapedit.Symmetry][]mapedit.Turn `json:"symmetries"`
		Placeable  []mapedit.UnitEntry                 `json:"placeable"`
		Conditions []game.Condition                    `json:"conditions"`
	}{l.Sections(), l.Features(), survey.Units(l.Catalog), mapedit.Symmetries, l.Units(), game.Conditions})
}

func (q *request) sendPNG(img image.Image) error {
	q.w.Header().Set("Content-Type", "image/png")
	_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(q.w, img) // the browser has gone if this fails
	return nil
}

func (q *request) featureArt(l *mapedit.Library) error {
	d := l.Catalog.Find(catalog.Feature, q.query.Get("feature"))
	if d == nil {
		return notFoundf("the install defines no feature called %s", q.query.Get("feature"))
	}
	return q.sendArt(func() (*image.RGBA, error) { return l.Renderer.FeatureArt(q.r.Context(), d) })
}

func (q *request) unitArt(l *mapedit.Library) error {
	d := l.Catalog.Intended(catalog.Unit, q.query.Get("unit"))
	if d == nil {
		return notFoundf("the install defines no unit called %s", q.query.Get("unit"))
	}
	return q.sendArt(func() (*image.RGBA, error) { return l.Renderer.UnitArt(q.r.Context(), d, q.signed("angle")) })
}

// sendArt sends a picture with the place of its corner.
func (q *request) sendArt(draw func() (*image.RGBA, error)) error {
	if q.isCached() {
		return nil
	}
	img, err := draw()
	if err != nil {
		return err
	}
	if img.Rect.Empty() {
		return render.ErrNoPortrait
	}
	q.setPair("Hapi-Corner", img.Rect.Min)
	return q.sendPNG(img)
}

// sectionArt draws a section, or with no path what was copied.
func (q *request) sectionArt(l *mapedit.Library) error {
	piece := q.project.maps.desk.Copied()
	if path := q.query.Get("path"); path != "" {
		if q.isCached() {
			return nil
		}
		section, err := l.Section(path)
		if err != nil {
			return err
		}
		piece = &mapedit.Clip{Map: section, Squares: section.SquareBounds()}
		q.w.Header().Set("Hapi-Rim", strconv.Itoa(section.Rim()))
	}
	if piece == nil {
		return notFoundf("nothing has been copied yet; select an area and copy it, in this map or another")
	}
	const largest = 2048
	q.setPair("Hapi-Size", piece.Squares.Size())
	q.setPair("Hapi-Heights", image.Pt(piece.Span()))
	return q.sendPNG(l.Painter(piece.Map).Fit(piece.Map, piece.Squares, min(q.number("side"), largest)))
}

func (q *request) importSection(l *mapedit.Library) error {
	ground, err := q.chosenFiles("picture")
	if err != nil {
		return err
	}
	pictures := mapedit.Pictures{Ground: &ground[0], Dither: q.r.FormValue("dither") != ""}
	if heights, err := q.chosenFiles("heights"); err == nil {
		pictures.Heights = &heights[0]
	} else if !errors.Is(err, errNoFile) {
		return err
	}
	path, err := l.SectionPath(cmp.Or(q.r.FormValue("world"), "mine"), "imported", cmp.Or(strings.TrimSpace(q.r.FormValue("name")), names.Stem(ground[0].Path)))
	if err != nil {
		return err
	}
	if _, taken := q.view.FS.Winner(path); taken {
		return fmt.Errorf("there is already a section %s; give this one another name", path)
	}
	data, notes, err := l.ImportSection(pictures)
	if err != nil {
		return err
	}
	added, err := q.project.workspace.Add(q.r.Context(), q.view, []safefile.Content{{Path: path, Data: data}}, false)
	if err != nil {
		return err
	}
	if err := errors.Join(append(added.Refused, q.refresh())...); err != nil {
		return err
	}
	return q.answerMap(struct {
		Path  string   `json:"path"`
		Notes []string `json:"notes"`
	}{added.Stored[0], append([]string{}, notes...)})
}
