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

// checkedMaps lists the maps that have an .ota.
var checkedMaps = newFact(func(p *pass) (pairs []mapFiles) {
	for _, d := range p.Winners(catalog.Map) {
		pairs = append(pairs, mapFiles{def: d, terrain: p.Beside(d.Doc.File, catalog.Terrain, ".tnt")})
	}
	return pairs
})

// Map checks one map, given either of its files, by the rules of a full check.
func Map(ctx context.Context, cat *catalog.Catalog, file vfs.Layer) (*Report, error) {
	p := newPass(ctx, cat)
	ota, terrain := cat.Beside(file, catalog.Map, ".ota"), cat.Beside(file, catalog.Terrain, ".tnt")
	root, pair := terrain, mapFiles{terrain: terrain}
	if ota.Usable() {
		pair.def = cat.MapIn(ota.File)
		root = pair.def.Node()
		syntax(p, pair.def.Doc)
	} else {
		unlisted(p, file, ota)
	}
	flawedFiles.assume(p, nil)
	reached.assume(p, reachOf(p, root))
	checkedMaps.assume(p, []mapFiles{pair})
	return p.run(mapAnalyzers...)
}

// onMap records a finding on a line of a map's .ota.
func (p *pass) onMap(rule Rule, d *catalog.Def, line int, message, fix string) {
	p.at(rule, d.Doc.File, line, message, fix).set(d, "")
}

func mapHeader(p *pass, pair mapFiles) {
	d := pair.def
	if d == nil || d.Doc.Err != nil {
		return
	}
	if d.Section == nil {
		p.onMap(mapBroken, d, 1, "the file has no [GlobalHeader], so the game exits as it lists the maps, and no map can be chosen",
			"put all of the file inside [GlobalHeader] { }, or remove it")
		return
	}
	sectionKeys(p, blockOf(d, d.Section, game.MapKeys))
	longPaths(p, d, d.Section)
	if err := game.CheckWinds(d.Section); err != nil {
		least, _ := d.Section.Lookup(game.LeastWind)
		p.onMap(oddValue, d, least.Line, err.Error(), "swap "+game.LeastWind+" and "+game.MostWind)
	}
	schemas := catalog.Schemas(d.Section)
	if !slices.ContainsFunc(schemas, func(s catalog.Schema) bool { return s.Network() || s.Campaign() }) {
		p.onMap(mapUnplayable, d, d.Line(), "the game does not list the map: it finds no schema of Type Network 1 to 4, nor one for a campaign",
			"under [GlobalHeader], number the schemas from [Schema 0] without a gap, and give one Type=Network 1;")
		return
	}
	schemaGap(p, d, len(schemas))
	for _, s := range schemas {
		sectionKeys(p, blockOf(d, s.Section, game.SchemaKeys))
		longPaths(p, d, s.Section)
		if s.Network() {
			startNumbers(p, d, s)
			startSpots(p, d, s)
		}
	}
	mapSeats(p, d, schemas)
	missionIn(p, d, schemas)
}

func longPaths(p *pass, d *catalog.Def, s *tdf.Section) {
	for _, f := range s.Fields {
		if game.PathLength(f.Key, f.Value) > game.LongestPath {
			p.onMap(limit, d, f.Line, fmt.Sprintf("%s is taken for a file's name, and is too long for a path, so the game crashes as it reads the map", f.Key), "shorten it, or delete it")
		}
	}
}

// schemaGap reports the first schema past those that the game reaches.
func schemaGap(p *pass, d *catalog.Def, reached int) {
	const prefix = "Schema "
	for _, s := range d.Section.Sections {
		if names.HasPrefix(s.Name, prefix) && int(tdf.ParseInt(s.Name[len(prefix):])) > reached {
			p.onMap(mapUnplayable, d, s.Line, fmt.Sprintf("the game never reads [%s]: it stops where [Schema %d] is missing", brief(s.Name), reached), "number the schemas without a gap")
			return
		}
	}
}

func startNumbers(p *pass, d *catalog.Def, s catalog.Schema) {
	if len(s.Starts) == 0 {
		p.onMap(mapUnplayable, d, s.Section.Line, fmt.Sprintf("[%s] has no start positions, so no game can start on it", s.Section.Name),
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
		p.onMap(mapBroken, d, s.Section.Line, fmt.Sprintf("[%s] has %d start positions but no StartPos%d, so the game exits %s", s.Section.Name, len(s.Starts), n, when),
			fmt.Sprintf("number them from StartPos1 to StartPos%d, each once", min(len(s.Starts), game.MaxPlayers)))
		return
	}
}

func startSpots(p *pass, d *catalog.Def, s catalog.Schema) {
	taken := map[image.Point]int{}
	for _, start := range s.Starts {
		cell := start.At.Div(game.CellSize)
		if first, ok := taken[cell]; ok && first != start.Number {
			p.onMap(mapUnplayable, d, start.Line, fmt.Sprintf("start positions %d and %d of [%s] are both at %d, %d, so two commanders land on each other",
				first, start.Number, s.Section.Name, start.At.X, start.At.Y), "move one of them")
		}
		taken[cell] = start.Number
	}
}

// mapSeats compares the player counts that the map advertises with its start positions.
func mapSeats(p *pass, d *catalog.Def, schemas []catalog.Schema) {
	seats, offered := 0, catalog.MostPlayers(d.Section)
	for _, s := range schemas {
		if s.Network() {
			seats = max(seats, len(s.Starts))
		}
	}
	if seats > 0 && offered > seats {
		p.on(mapUnplayable, d, "numplayers", fmt.Sprintf("the map offers %d players, but no schema has more than %d start positions", offered, seats),
			"add start positions, or lower numplayers")
	}
}
