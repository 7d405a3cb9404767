package studio

import (
	"io"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/maps/desk"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/maps/survey"
)

// mapRoom is what the map editor keeps between requests.
type mapRoom struct {
	desk *desk.Desk

	mu      sync.Mutex
	view    *loadout.Loadout
	library *mapedit.Library
}

func newMapRoom(w *workspace.Workspace) *mapRoom { return &mapRoom{desk: desk.New(w)} }

func (r *mapRoom) libraryFor(view *loadout.Loadout) (*mapedit.Library, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.view != view {
		library, err := mapedit.NewLibrary(view.Renderer)
		if err != nil {
			return nil, err
		}
		r.view, r.library = view, library
	}
	return r.library, nil
}

type mappingPage struct {
	Kingdoms bool
	Worlds   []string
	Maps     []*catalog.Def
	Drafts   []desk.Draft
}

func (q *request) mapping(l *mapedit.Library) (err error) {
	page := mappingPage{Kingdoms: l.Catalog.Kingdoms(), Worlds: l.Worlds()}
	page.Maps = byName(l.Catalog.Winners(catalog.Map))
	page.Drafts, err = q.project.maps.desk.Drafts()
	if err != nil {
		return err
	}
	return q.render("mapping", "Map editor", page)
}

func (q *request) newMap(l *mapedit.Library) error {
	number := func(key string) int {
		n, _ := strconv.Atoi(q.r.FormValue(key)) // 0 is refused as out of range
		return n
	}
	blank := mapedit.Blank{
		Basics: mapedit.Basics{Name: strings.TrimSpace(q.r.FormValue("name")), Players: number("players")},
		Width:  number("width"), Height: number("height"), World: q.r.FormValue("world"),
	}
	if q.r.FormValue("level") != "" {
		blank.Level = new(number("level"))
	}
	m, notes, err := l.New(q.r.Context(), blank)
	if err == nil {
		_, err = q.project.maps.desk.Add(q.r.Context(), l, l.StemFor(blank.Name), m, notes...)
	}
	if err != nil {
		return err
	}
	return q.redirect(link("/map", "name", blank.Name))
}

func (q *request) discardDraft() error {
	if err := q.project.maps.desk.Discard(q.r.FormValue("stamp")); err != nil {
		return err
	}
	return q.redirect("/mapping")
}

// setting is a field of the form for a map's .ota.
type setting struct {
	Key, Label, Hint string
	// IsSwitch is set for a key that is 0 or 1.
	IsSwitch bool
}

var (
	headerSettings = []setting{
		{Key: "missiondescription", Label: "Description"},
		{Key: "numplayers", Label: "Players", Hint: "Only shown; it follows the schemas until you change it"},
		{Key: "planet", Label: "Planet", Hint: "Picks the briefing's picture"},
		{Key: "gravity", Label: "Gravity", Hint: "112 is usual; at 0 bombers cannot attack"},
		{Key: "minwindspeed", Label: "Least wind"},
		{Key: "maxwindspeed", Label: "Most wind", Hint: "5000 is a generator's full output"},
		{Key: "tidalstrength", Label: "Tides"},
		{Key: "lavaworld", Label: "The sea is lava", IsSwitch: true},
		{Key: "waterdoesdamage", Label: "The sea does damage", IsSwitch: true},
		{Key: "waterdamage", Label: "Damage a second"},
	}
	schemaSettings = []setting{
		{Key: "Type", Label: "Type", Hint: "Network 1 to 4 for skirmish; Easy, Medium or Hard for a mission"},
		{Key: "SurfaceMetal", Label: "Surface metal", Hint: "3 is usual, and 255 is a metal world"},
		{Key: "aiprofile", Label: "Computer's profile"},
		{Key: "MeteorWeapon", Label: "Meteor weapon", Hint: "None means no meteors"},
	}
)

type mapPage struct {
	Name           string
	Header, Schema []setting
	Anchors        []string
	Radius         int
	Style          mapedit.Style
	Layers         []string
	// Played is how the game takes it: as a "map" or as a "mission".
	Played string
}

func (q *request) mapEditor() error {
	page := mapPage{Name: q.query.Get("name"), Header: headerSettings, Schema: schemaSettings, Anchors: mapedit.Anchors, Radius: survey.UsualRadius}
	page.Style, page.Layers = mapedit.UsualStyle, mapedit.Layers[:]
	if page.Name == "" {
		return q.redirect("/mapping")
	}
	page.Played = "map"
	if c, err := q.view.Catalog(); err == nil {
		if d := c.Find(catalog.Map, page.Name); d != nil && isMission(d) {
			page.Played = "mission"
		}
	}
	return q.render("map", page.Name, page)
}

func (q *request) downloadMap(l *mapedit.Library, s *desk.Session) error {
	f, done, err := safefile.Scratch()
	if err != nil {
		return err
	}
	defer done()
	name, size, err := q.project.maps.desk.Pack(q.r.Context(), q.view, l, s, desk.Packing{Needs: q.query.Has("needs"), Anyway: q.query.Has("anyway")}, f)
	if err != nil {
		return err
	}
	q.attach(name)
	q.w.Header().Set("Hapi-Name", url.PathEscape(name))
	return q.sendRanges(binaryType, io.NewSectionReader(f, 0, size))
}
