package check

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Map checks one map, given either of its files, by the rules of a full check.
func Map(ctx context.Context, cat *catalog.Catalog, file vfs.Layer) (*Report, error) {
	c := newChecker(ctx, cat)
	ota, terrain := cat.Beside(file, catalog.Map, ".ota"), cat.Beside(file, catalog.Terrain, ".tnt")
	root, pair := terrain, mapFiles{terrain: terrain}
	if ota.Usable() {
		pair.def = cat.MapIn(ota.File)
		root = pair.def.Node()
		c.syntax(pair.def.Doc)
		c.header(pair.def)
	} else {
		c.unlisted(file, ota)
	}
	if err := c.follow([]catalog.Node{root}, map[catalog.Node]bool{}, true); err != nil {
		return nil, err
	}
	if err := c.terrains([]mapFiles{pair}); err != nil {
		return nil, err
	}
	return c.report(), nil
}

// maps checks every map. It comes after references, which reports a terrain that is missing.
func (c *checker) maps() error {
	var pairs []mapFiles
	for _, d := range c.Winners(catalog.Map) {
		c.header(d)
		terrain := c.Beside(d.Doc.File, catalog.Terrain, ".tnt")
		if terrain.Usable() && (c.deep(terrain.File) || c.deep(d.Doc.File)) {
			pairs = append(pairs, mapFiles{def: d, terrain: terrain})
		}
	}
	for _, l := range slices.Concat(c.Files(game.Terrains), c.Files(game.KingdomsTerrains)) {
		switch ota := c.Beside(l, catalog.Map, ".ota"); {
		case ota.Found() || l.Size() == 0: // an empty file hides a map on purpose
		case c.quick:
			c.notChecked++ // the archive may replace only the terrain of another's map
		default:
			c.unlisted(l, ota)
		}
	}
	return c.terrains(pairs)
}

func (c *checker) unlisted(terrain vfs.Layer, ota catalog.Node) {
	about := c.at(mapUnplayable, terrain, 0, "the game does not list the map: "+ota.Name+" is missing", "save the map from its editor with its .ota, under the same name")
	about.Kind, about.Name = catalog.Map, names.Stem(terrain.Name())
}

// onMap records a finding on a line of a map's .ota.
func (c *checker) onMap(rule Rule, d *catalog.Def, line int, message, fix string) {
	c.at(rule, d.Doc.File, line, message, fix).set(d, "")
}

// header checks a TA map's .ota.
func (c *checker) header(d *catalog.Def) {
	if c.Kingdoms() || d.Doc.Err != nil {
		return
	}
	if d.Section == nil {
		c.onMap(mapBroken, d, 1, "the file has no [GlobalHeader], so the game exits as it lists the maps, and no map can be chosen",
			"put all of the file inside [GlobalHeader] { }, or remove it")
		return
	}
	c.fields(blockOf(d, d.Section, game.MapKeys))
	schemas := catalog.Schemas(d.Section)
	if !slices.ContainsFunc(schemas, func(s catalog.Schema) bool { return s.Network() || s.Campaign() }) {
		c.onMap(mapUnplayable, d, d.Line(), "the game does not list the map: it finds no schema of Type Network 1 to 4, nor one for a campaign",
			"under [GlobalHeader], number the schemas from [Schema 0] without a gap, and give one Type=Network 1;")
		return
	}
	c.schemaGap(d, len(schemas))
	for _, s := range schemas {
		c.fields(blockOf(d, s.Section, game.SchemaKeys))
		if s.Network() {
			c.startNumbers(d, s)
			c.startSpots(d, s)
		}
	}
	c.seats(d, schemas)
}

// schemaGap reports the first schema past those that the game reaches.
func (c *checker) schemaGap(d *catalog.Def, reached int) {
	const prefix = "Schema "
	for _, s := range d.Section.Sections {
		if names.HasPrefix(s.Name, prefix) && int(tdf.ParseInt(s.Name[len(prefix):])) > reached {
			c.onMap(mapUnplayable, d, s.Line, fmt.Sprintf("the game never reads [%s]: it stops where [Schema %d] is missing", brief(s.Name), reached), "number the schemas without a gap")
			return
		}
	}
}

func (c *checker) startNumbers(d *catalog.Def, s catalog.Schema) {
	if len(s.Starts) == 0 {
		c.onMap(mapUnplayable, d, s.Section.Line, fmt.Sprintf("[%s] has no start positions, so no game can start on it", s.Section.Name),
			"add [specials] with specialwhat=StartPos1; and so on")
		return
	}
	for n := 1; n <= min(len(s.Starts), game.MaxPlayers); n++ {
		if slices.ContainsFunc(s.Starts, func(start catalog.Start) bool { return start.Number == n }) {
			continue
		}
		when := "in every game"
		if n > 2 {
			when = "in a game of " + strconv.Itoa(n) + " or more"
		}
		c.onMap(mapBroken, d, s.Section.Line, fmt.Sprintf("[%s] has %d start positions but no StartPos%d, so the game exits %s", s.Section.Name, len(s.Starts), n, when),
			fmt.Sprintf("number them from StartPos1 to StartPos%d, each once", min(len(s.Starts), game.MaxPlayers)))
		return
	}
}

func (c *checker) startSpots(d *catalog.Def, s catalog.Schema) {
	taken := map[image.Point]int{}
	for _, start := range s.Starts {
		cell := start.At.Div(game.CellSize)
		if first, ok := taken[cell]; ok && first != start.Number {
			c.onMap(mapUnplayable, d, start.Line, fmt.Sprintf("start positions %d and %d of [%s] are both at %d, %d, so two commanders land on each other",
				first, start.Number, s.Section.Name, start.At.X, start.At.Y), "move one of them")
		}
		taken[cell] = start.Number
	}
}

// seats compares the player counts that the map advertises with its start positions.
func (c *checker) seats(d *catalog.Def, schemas []catalog.Schema) {
	seats, offered := 0, catalog.MostPlayers(d.Section)
	for _, s := range schemas {
		if s.Network() {
			seats = max(seats, len(s.Starts))
		}
	}
	if seats > 0 && offered > seats {
		c.on(mapUnplayable, d, "numplayers", fmt.Sprintf("the map offers %d players, but no schema has more than %d start positions", offered, seats),
			"add start positions, or lower numplayers")
	}
}
