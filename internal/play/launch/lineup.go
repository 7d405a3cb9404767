package launch

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/sandbox"
)

// Request says which battle to go into. The zero value stays in the game's menus.
type Request struct {
	// Units are the player's, and get their builders. Against are the computer's.
	Units, Against []*catalog.Def
	// Map is nil for a flat arena.
	Map *catalog.Def
	// Mission plays the map's own mission.
	Mission bool
	// Scene, if set, has the units and their orders.
	Scene *sandbox.Scene
}

func (r Request) isEmpty() bool {
	return len(r.Units)+len(r.Against) == 0 && r.Map == nil && r.Scene == nil
}

// mostUnits is how many a player gets in one battle, which every engine allows.
const mostUnits = 200

// rows places units side by side, each with a gap around its footprint, in rows that grow southwards.
type rows struct {
	corner     image.Point
	width, gap int
	next       image.Point
	height     int
}

// add returns the middle of the unit's place.
func (r *rows) add(c *catalog.Catalog, unit *catalog.Def) image.Point {
	size := ground.ClassOf(c, unit).Size.Mul(game.CellSize).Add(image.Pt(r.gap, r.gap))
	if r.next.X > 0 && r.next.X+size.X > r.width {
		r.next, r.height = image.Pt(0, r.next.Y+r.height), 0
	}
	middle := r.corner.Add(r.next).Add(size.Div(2))
	r.next.X, r.height = r.next.X+size.X, max(r.height, size.Y)
	return middle
}

func (r *rows) depth() int { return r.next.Y + r.height }

func needsWater(c *catalog.Catalog, unit *catalog.Def) bool {
	return ground.NeedsWater(ground.ReadBuilding(ground.ClassOf(c, unit), unit.Section), unit.Unit())
}

// withBuilders adds the first builder of each unit, and with no unit at all the commander.
func withBuilders(c *catalog.Catalog, units []*catalog.Def) []*catalog.Def {
	all := slices.Clone(units)
	for _, unit := range units {
		if buttons := c.Menus().ButtonsFor(unit.Name); len(buttons) > 0 && !slices.Contains(all, buttons[0].Builder) {
			all = append(all, buttons[0].Builder)
		}
	}
	if commander := ground.Commander(c); commander != nil && !slices.Contains(all, commander) {
		all = append(all, commander)
	}
	return all
}

func (r Request) anyBattle(v *loadout.Loadout, c *catalog.Catalog) (battle, []string, error) {
	if r.Scene != nil {
		return fromScene(v, c, r.Scene)
	}
	return r.battle(c)
}

func (r Request) battle(c *catalog.Catalog) (b battle, notes []string, err error) {
	b = battle{on: r.Map, asItIs: r.Mission}
	switch {
	case r.Mission && !slices.ContainsFunc(catalog.Schemas(r.Map.Section), catalog.Schema.Campaign):
		return b, nil, fmt.Errorf("%s is a map with no mission in it", r.Map.Name)
	case r.Mission:
		return b, nil, nil
	}
	sides := [2][]*catalog.Def{withBuilders(c, r.Units), r.Against}
	if len(sides[0]) > mostUnits || len(sides[1]) > mostUnits {
		return b, nil, fmt.Errorf("a side of a battle takes up to %d units, builders included; name fewer", mostUnits)
	}
	if len(sides[0]) == 0 {
		return b, nil, errors.New("the install has no commander to start with; name a unit")
	}
	for side, units := range sides {
		land, sea := formations(r.Map, side, len(units))
		for _, unit := range units {
			formation := land
			if needsWater(c, unit) {
				formation = sea
			}
			b.units = append(b.units, placed{unit: unit.Name, player: human + side, at: formation.add(c, unit)})
		}
	}
	b.view = b.units[0].at
	if r.Map != nil && len(b.units) > 1 {
		notes = append(notes, "the units stand around the map's start positions, whatever the ground is there")
	}
	return b, notes, nil
}

// formations returns where a side's units stand. On a map, both are at its start position.
func formations(on *catalog.Def, side, count int) (land, sea *rows) {
	const gap, usualSize, offshore = 32, 96, 320
	width := usualSize * int(math.Ceil(math.Sqrt(float64(count))))
	if on == nil {
		x := 200 + side*max(800, width+400)
		return &rows{corner: image.Pt(x, max(100, arenaShore-2*width-200)), width: width, gap: gap},
			&rows{corner: image.Pt(x, arenaShore+offshore), width: width, gap: gap}
	}
	start := image.Pt(300+400*side, 300)
	if schemas := catalog.Schemas(on.Section); len(schemas) > 0 && side < len(schemas[0].Starts) {
		start = schemas[0].Starts[side].At
	}
	land = &rows{corner: image.Pt(max(gap, start.X-width/2), max(gap, start.Y-width/2)), width: width, gap: gap}
	return land, land
}
