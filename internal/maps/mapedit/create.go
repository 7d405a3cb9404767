package mapedit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
)

// Basics are the choices for any new map.
type Basics struct {
	Name     string `json:"name"`
	Players  int    `json:"players,omitempty" jsonschema:"how many start positions, from 2 (the default) to 10"`
	SeaLevel *int   `json:"sea_level,omitempty"`
}

// Blank describes a map that has nothing on it yet.
type Blank struct {
	Basics
	Width   int    `json:"width" jsonschema:"in size units of 512 pixels, from 1 to 63"`
	Height  int    `json:"height"`
	World   string `json:"world,omitempty" jsonschema:"a folder of sections, whose flattest covers the map"`
	Section string `json:"section,omitempty" jsonschema:"cover the map with this one instead"`
	// Level is the height of the ground. The default is that which most of the world's sections have at their rims.
	Level *int
}

const (
	// usualSea suits the coasts of the green world.
	usualSea = 75
	// UsualLevel is the height of ground for which nothing else gives one.
	UsualLevel = 85
)

// New makes a blank map. The notes say what was chosen for it.
func (l *Library) New(ctx context.Context, b Blank) (*Map, []string, error) {
	if l.Catalog.Kingdoms() {
		return nil, nil, errKingdomsPicture
	}
	if err := checkSize(b.Width, b.Height); err != nil {
		return nil, nil, err
	}
	m := &Map{Grid: newGrid(image.Pt(b.Width, b.Height).Mul(CellsPerUnit))}
	notes, err := l.cover(ctx, m, b)
	if err != nil {
		return nil, nil, err
	}
	if slices.Min(m.Heights) > usualSea {
		m.SeaLevel = usualSea
	}
	more, err := l.finish(m, b.Basics, b.World)
	return m, append(notes, more...), err
}

// cover gives a blank map its ground.
func (l *Library) cover(ctx context.Context, m *Map, b Blank) (notes []string, _ error) {
	level := b.Level
	if level != nil {
		if err := within("the ground's height", *level, 0, 255); err != nil {
			return nil, err
		}
	}
	if b.Section == "" && b.World == "" {
		return nil, l.coverPlainly(m, *cmp.Or(level, new(UsualLevel)))
	}
	if b.Section == "" {
		world, err := l.readWorld(ctx, b.World)
		if err != nil {
			return nil, err
		}
		levels := world.levels()
		if level == nil && len(levels) > 0 {
			level = &levels[0].height
		}
		b.Section = world.flattest(*cmp.Or(level, new(UsualLevel)))
		for _, suited := range levels[:min(3, len(levels))] {
			notes = append(notes, fmt.Sprintf("ground at height %d suits %s", suited.height, words.Count(suited.sections, "section")))
		}
	}
	if level != nil {
		m.Heights = slices.Repeat([]uint8{uint8(*level)}, len(m.Heights))
	}
	_, err := l.Do(m, Command{Fill: &Fill{Piece: Piece{Section: b.Section, Meet: level != nil}}})
	return append([]string{fmt.Sprintf("the ground is %s, at height %d", b.Section, m.Rim())}, notes...), err
}

// coverPlainly has the ground drawn from its heights, where that can be done.
func (l *Library) coverPlainly(m *Map, level int) error {
	index, colors := 0, l.Colors(m)
	if colors != nil {
		index = colors.Colors().Index(color.NRGBA{R: 80, G: 110, B: 60, A: 0xff})
	}
	m.tileNumber((*Tile)(slices.Repeat([]byte{byte(index)}, tileBytes)))
	m.Heights = slices.Repeat([]uint8{uint8(level)}, len(m.Heights))
	if colors == nil || len(m.Squares) > mostDrawn {
		return nil
	}
	_, err := l.Do(m, Command{Draw: &Draw{Area: new(AreaOf(m.SquareBounds()))}})
	return err
}

// Import makes a map from pictures.
func (l *Library) Import(b Basics, p Pictures) (*Map, []string, error) {
	const least = 256
	size, err := p.Size()
	if err != nil {
		return nil, nil, err
	}
	if min(size.X, size.Y) < least {
		return nil, nil, fmt.Errorf("the picture has %d x %d pixels, and a map needs at least %d a side; a small one has 4,096", size.X, size.Y, least)
	}
	m, notes, err := l.FromPictures(p)
	if err != nil {
		return nil, nil, err
	}
	more, err := l.finish(m, b, "")
	return m, append(notes, more...), err
}

// finish gives a new map its .ota and its start positions.
func (l *Library) finish(m *Map, b Basics, world string) ([]string, error) {
	players := cmp.Or(b.Players, 2)
	if err := errors.Join(CheckName(b.Name), within("the number of players", players, 2, game.MaxPlayers)); err != nil {
		return nil, err
	}
	if b.SeaLevel != nil {
		if _, err := l.Do(m, Command{SeaLevel: b.SeaLevel}); err != nil {
			return nil, err
		}
	}
	if err := m.writeOTA(b.Name, world); err != nil {
		return nil, err
	}
	starts, notes, err := l.spread(m, players)
	if err != nil {
		return nil, err
	}
	for _, at := range starts {
		if _, err := l.Do(m, Command{Start: &Start{At: new(PointOf(at))}}); err != nil {
			return nil, err
		}
	}
	return notes, nil
}

// planets gives the briefing art for the worlds of the game's own sections.
var planets = map[string]string{
	"archipelago": "Archipelago", "desert": "Desert", "lava": "Lava", "mars": "Red Planet", "metal": "Metal", "moon": "Lunar",
}

// titleOf leaves out of a name what no value can hold.
func titleOf(name string) string { return strings.NewReplacer(";", "", "{", "", "}", "").Replace(name) }

// writeOTA gives the map an .ota for skirmish, with no start positions yet.
func (m *Map) writeOTA(name, world string) error {
	m.OTA = nil
	return m.editOTA(func(o *ota) error {
		o.setAll(o.header, "missionname", titleOf(name), "missiondescription", m.SizeText(), "numplayers", "0", "size", m.SizeText(), "memory", "16 mb")
		if m.Kingdoms {
			o.setAll(o.header, "kingdom", "Aramon", "hasscenario", "0")
			o.setAll(o.child(o.header, "Map Data"), "Type", "Network 1", "aiprofile", "DEFAULT")
			return nil
		}
		metal := 3
		if names.Equal(world, "metal") {
			metal = 255
		}
		o.setAll(o.header, "planet", cmp.Or(planets[names.Fold(world)], "Green planet"), "gravity", "112", "tidalstrength", "20",
			"minwindspeed", "100", "maxwindspeed", "3000", "lavaworld", "0", "waterdoesdamage", "0", "waterdamage", "0",
			"nosealeveltrigger", "0", "killmul", "50", "timemul", "0", "lineofsight", "0", "mapping", "0", "SCHEMACOUNT", "1")
		o.setAll(o.child(o.header, "Schema 0"), "Type", "Network 1", "aiprofile", "DEFAULT", "SurfaceMetal", strconv.Itoa(metal),
			"HumanMetal", "1000", "HumanEnergy", "1000", "ComputerMetal", "1000", "ComputerEnergy", "1000")
		return nil
	})
}

// Ground loads the map as the game would for one of its schemas. A map that has none is loaded without.
func (l *Library) Ground(m *Map, schema int) (*ground.Ground, error) {
	setup := ground.Setup{Feature: l.Catalog.Feature, Header: m.Header()}
	if schemas := m.schemasOf(setup.Header); len(schemas) > 0 || schema != 0 {
		var err error
		setup.Schema, err = catalog.PickSchema(schemas, schema)
		if err != nil {
			return nil, err
		}
	}
	return ground.New(m.Cells(), setup), nil
}

// spread finds places for the players around a ring: each on the dry, gentle ground that is nearest to its share of it.
func (l *Library) spread(m *Map, players int) (starts []image.Point, notes []string, err error) {
	g, err := l.Ground(m, 0)
	if err != nil {
		return nil, nil, err
	}
	// A first factory needs room, but where there is none a commander's own footing will do.
	roomy := g.Passage(ground.Class{Size: image.Pt(8, 8), MinWaterDepth: -255, MaxSlope: 6, MaxWaterSlope: 6})
	tight := g.Passage(ground.Class{Size: image.Pt(2, 2), MaxWaterDepth: 12, MinWaterDepth: -255, MaxSlope: 15, MaxWaterSlope: 15})
	centre := m.Centre().Mul(tnt.CellSize)
	apart := max(2*tnt.CellSize, min(centre.X, centre.Y)/players)
	for i := range players {
		const ring = 0.75
		sin, cos := math.Sincos(2*math.Pi*float64(i)/float64(players) + math.Pi*5/4)
		wanted := centre.Add(image.Pt(int(math.Round(ring*cos*float64(centre.X))), int(math.Round(ring*sin*float64(centre.Y)))))
		at, ok := nearestFree(g, roomy, wanted, starts, apart)
		if !ok {
			at, ok = nearestFree(g, tight, wanted, starts, apart)
		}
		if !ok {
			return nil, nil, fmt.Errorf("the map has dry, gentle ground for only %s of %d; lower the sea level, or soften the heights", words.Count(i, "start position"), players)
		}
		starts = append(starts, at)
	}
	regions, first := tight.Regions(), starts[0].Div(tnt.CellSize)
	if slices.ContainsFunc(starts, func(at image.Point) bool {
		return regions[m.cell(at.Div(tnt.CellSize).Sub(image.Pt(1, 1)))] != regions[m.cell(first.Sub(image.Pt(1, 1)))]
	}) {
		notes = append(notes, "water or cliffs keep tanks from going between some of the start positions")
	}
	return starts, notes, nil
}

// nearestFree returns the pixel nearest to wanted around which a class can stand, and which is apart from those taken.
func nearestFree(g *ground.Ground, p *ground.Passage, wanted image.Point, taken []image.Point, apart int) (best image.Point, ok bool) {
	squared := func(a, b image.Point) int64 { return int64(a.X-b.X)*int64(a.X-b.X) + int64(a.Y-b.Y)*int64(a.Y-b.Y) }
	least := int64(math.MaxInt64)
	for cell := range ground.Cells(g.Bounds()) {
		at := cell.Add(p.Class.Size.Div(2)).Mul(tnt.CellSize)
		if squared(at, wanted) >= least || !p.Open(cell) {
			continue
		}
		if !slices.ContainsFunc(taken, func(other image.Point) bool { return squared(at, other) < int64(apart)*int64(apart) }) {
			best, least, ok = at, squared(at, wanted), true
		}
	}
	return best, ok
}
