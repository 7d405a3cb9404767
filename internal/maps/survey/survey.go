// Package survey works out, by the game's rules, how a map will play: where a
// unit can go, where a building fits, and what each start position has.
package survey

import (
	"fmt"
	"image"
	"slices"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/vfs"
)

// Survey is a map as the game loads it for one schema. It is safe for concurrent use.
type Survey struct {
	Ground *ground.Ground

	catalog *catalog.Catalog
	schema  catalog.Schema
	starts  []catalog.Start
	// doubts says what makes every result less sure.
	doubts []string
	// unknown is set if the map has features that only an absent game may define.
	unknown error
}

// New surveys a map as it is now.
func New(l *mapedit.Library, m *mapedit.Map, schema int) (*Survey, error) {
	g, err := l.Ground(m, schema)
	if err != nil {
		return nil, err
	}
	s := &Survey{Ground: g, catalog: l.Catalog}
	if schemas := m.Schemas(); schema < len(schemas) {
		s.schema = schemas[schema]
		s.starts = slices.SortedStableFunc(slices.Values(s.schema.Starts), func(a, b catalog.Start) int { return a.Number - b.Number })
	}
	if n := g.Undefined(); n > 0 && l.Catalog.Partial {
		s.unknown = fmt.Errorf("the definition of %s is %s", words.Count(n, "feature"), catalog.Outside)
		s.doubts = append(s.doubts, "what features obstruct is unknown: "+s.unknown.Error())
	} else if n > 0 {
		s.doubts = append(s.doubts, fmt.Sprintf("left out: %s that the install does not define", words.Count(n, "feature")))
	}
	if m.Kingdoms {
		s.doubts = append(s.doubts, "these are Total Annihilation's rules; those of Kingdoms are not known")
	}
	return s, nil
}

// Of surveys a map of a renderer's install, given either of its files.
func Of(r *render.Renderer, file vfs.Layer, schema int) (*Survey, error) {
	l, err := mapedit.NewLibrary(r)
	if err != nil {
		return nil, err
	}
	m, err := l.Read(file)
	if err != nil {
		return nil, err
	}
	return New(l, m, schema)
}

// Unit is one whose ground can be shown.
type Unit struct {
	Name     string `json:"name"`
	Title    string `json:"title"`
	Building bool   `json:"building"`
}

// Units lists all but the aircraft, by name.
func Units(c *catalog.Catalog) []Unit {
	list := []Unit{}
	for _, d := range c.AllPlayed(catalog.Unit) {
		if !d.Unit().Flies() {
			list = append(list, Unit{Name: d.Name, Title: d.Title(), Building: !d.Unit().BMcode})
		}
	}
	slices.SortFunc(list, func(a, b Unit) int { return names.Compare(a.Name, b.Name) })
	return list
}

func (s *Survey) unit(name string) (*catalog.Def, error) {
	if titled, err := s.catalog.Named(catalog.Unit, name); err == nil {
		name = titled.Name
	}
	if d := s.catalog.Played(catalog.Unit, name); d != nil {
		if d.Unit().Flies() {
			return nil, fmt.Errorf("%s flies, so the ground does not stop it", d.Name)
		}
		if class := s.catalog.UnknownClass(d); class != "" {
			return nil, fmt.Errorf("the movement class of %s, %s, is %s; %s", d.Name, class, catalog.Outside, hint.NameInstall)
		}
		return d, nil
	}
	var known []string
	for _, u := range Units(s.catalog) {
		known = append(known, u.Name)
	}
	return nil, fmt.Errorf("the game would have no unit called %q%s", name, words.DidYouMean(name, known))
}

// stockCommander stands in where the install has none.
var stockCommander = ground.Class{
	Size: image.Pt(2, 2), MaxWaterDepth: 100, MinWaterDepth: -10000, MaxSlope: 32, MaxWaterSlope: 255, BadSlope: 16, BadWaterSlope: 127,
}

// walker returns the name and the class of a unit that moves. The default is the commander.
func (s *Survey) walker(name string) (string, ground.Class, error) {
	d := ground.Commander(s.catalog)
	if name != "" {
		var err error
		d, err = s.unit(name)
		if err != nil {
			return "", ground.Class{}, err
		}
		if !d.Unit().BMcode {
			return "", ground.Class{}, fmt.Errorf("%s is a building, and goes nowhere", d.Name)
		}
	}
	if d == nil {
		return "a stock commander", stockCommander, nil
	}
	return d.Name, ground.ClassOf(s.catalog, d), nil
}

// footing returns where a class sets out from a start position. Any but the
// commander is built first, and so may begin as far off as a shipyard might lie.
func footing(p *ground.Passage, start catalog.Start) (image.Point, bool) {
	const reach = 512 / game.CellSize
	return p.Nearest(ground.Footprint(start.At, p.Class.Size).Min, reach)
}
