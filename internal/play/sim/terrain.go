package sim

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/tdf"
)

// Climate is what a map's header says of play.
type Climate struct {
	Gravity          int // px/s²
	MinWind, MaxWind int
	Tide             float64
	// WaterDamage is taken each second by a unit in the water.
	WaterDamage        int
	Lava, NoSeaTrigger bool
}

// usualClimate has the values that the game takes in place of negative ones.
var usualClimate = Climate{Gravity: 112, MinWind: 100, MaxWind: 2000, Tide: 0.5}

func climateOf(header *tdf.Section) Climate {
	number := func(key string) float64 { return game.MapKeys.Number(header, key) }
	orUsual := func(key string, usual int) int {
		if n := small(number(key)).Floor(); n >= 0 {
			return n
		}
		return usual
	}
	c := Climate{
		Gravity: orUsual("gravity", usualClimate.Gravity),
		MinWind: orUsual("minwindspeed", usualClimate.MinWind), MaxWind: orUsual("maxwindspeed", usualClimate.MaxWind),
		Tide: small(number("tidalstrength")).Float(),
		Lava: game.MapKeys.Is(header, "lavaworld"), NoSeaTrigger: game.MapKeys.Is(header, "nosealeveltrigger"),
	}
	if c.Tide < 0 {
		c.Tide = usualClimate.Tide
	}
	if game.MapKeys.Is(header, "waterdoesdamage") {
		c.WaterDamage = int(number("waterdamage"))
	}
	return c
}

// Terrain is a map before anything has happened on it. It is safe for concurrent use.
type Terrain struct {
	Name    string
	Ground  *ground.Ground
	Climate Climate
	// Starts are the start positions in pixels, by their numbers.
	Starts []image.Point

	passages memo.Map[ground.Class, *ground.Passage]
	models   int // among its features
	measured sync.Once
	blocks   *image.Gray // the highest corner in each
}

// NewTerrain takes a map's cells and its header, with the schema for the fewest players that has two starts.
func (l *Library) NewTerrain(name string, m *tnt.Map, header *tdf.Section) *Terrain {
	schemas := catalog.Schemas(header)
	var schema catalog.Schema
	for _, s := range schemas {
		if len(s.Starts) == 2 || len(schema.Starts) != 2 && len(s.Starts) >= len(schema.Starts) {
			schema = s
		}
	}
	t := &Terrain{Name: name, Climate: climateOf(header)}
	t.Ground = ground.New(m, ground.Setup{Feature: l.Catalog.Feature, Header: header, Schema: schema})
	t.models = t.Ground.Models()
	byNumber := func(a, b catalog.Start) int { return cmp.Compare(a.Number, b.Number) }
	for _, start := range slices.SortedStableFunc(slices.Values(schema.Starts), byNumber) {
		t.Starts = append(t.Starts, start.At)
	}
	return t
}

// Map loads a map of the install, by the name that a user has typed.
func (l *Library) Map(name string) (*Terrain, error) {
	d, err := l.Catalog.MatchOne(catalog.Map, name)
	if err != nil {
		return nil, err
	}
	file, err := l.Catalog.TerrainOf(d.Doc.File)
	if err != nil {
		return nil, err
	}
	m, err := ground.ReadCells(file)
	if err != nil {
		return nil, err
	}
	if len(m.Cells) == 0 {
		return nil, fmt.Errorf("the map %s has no ground", d.Name)
	}
	return l.NewTerrain(d.Name, m, d.Section), nil
}

// The heights of open ground.
const (
	openSeaLevel = 100
	openLand     = 110
	openSlope    = 4 // of its shore, by the cell
)

// Open returns a map with nothing on it, of so many cells. Its west and its east half are each level land or deep water.
func Open(size image.Point, westWater, eastWater bool) *Terrain {
	m := &tnt.Map{Header: tnt.Header{Version: tnt.VersionTA, Width: size.X, Height: size.Y, SeaLevel: openSeaLevel}}
	name := "open ground"
	switch {
	case westWater && eastWater:
		name = "open water"
	case westWater || eastWater:
		name = "an open shore"
	}
	for cell := range ground.Cells(image.Rectangle{Max: size}) {
		height, east := openLand, (cell.X-size.X/2)*openSlope
		switch {
		case westWater && eastWater:
			height = 0
		case westWater:
			height = max(0, min(openSeaLevel+east, openLand))
		case eastWater:
			height = max(0, min(openSeaLevel-east, openLand))
		}
		m.Cells = append(m.Cells, tnt.Cell{Height: uint8(height), Feature: tnt.None})
	}
	const surfaceMetal = "100"
	schema := catalog.Schema{Section: &tdf.Section{Fields: []tdf.Field{{Key: "SurfaceMetal", Value: surfaceMetal}}}}
	climate := usualClimate
	climate.Tide = 20
	return &Terrain{Name: name, Ground: ground.New(m, ground.Setup{Schema: schema}), Climate: climate}
}

// NeedsWater reports whether the unit cannot stand on land.
func (t *UnitType) NeedsWater() bool { return ground.NeedsWater(t.Yard, &t.Info) }
