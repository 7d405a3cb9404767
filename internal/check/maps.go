package check

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

func (c *checker) playable(d *catalog.Def) {
	if c.Kingdoms() || d.Doc.Err != nil {
		return
	}
	schemas := catalog.Schemas(d.Section)
	if !slices.ContainsFunc(schemas, func(s catalog.Schema) bool { return s.Network() || s.Campaign() }) {
		c.at(mapUnplayable, d.Doc.File, d.Line(), "the game does not list the map: it finds no schema of Type Network 1 to 4, nor one for a campaign",
			"under [GlobalHeader], number the schemas from [Schema 0] without a gap, and give one Type=Network 1;")
	}
	for _, s := range schemas {
		if s.Network() && len(s.Starts) == 0 {
			c.at(mapUnplayable, d.Doc.File, s.Section.Line, fmt.Sprintf("[%s] has no start positions, so no game can start on it", s.Section.Name),
				"add [specials] with specialwhat=StartPos1; and so on")
		}
	}
}

// Map checks one map, given either of its files: by the map rules of a full
// check, and by those that need its whole terrain.
func Map(ctx context.Context, cat *catalog.Catalog, file vfs.Layer) (*Report, error) {
	c := newChecker(ctx, cat)
	ota, terrain := cat.Beside(file, catalog.Map, ".ota"), cat.Beside(file, catalog.Terrain, ".tnt")
	root := terrain
	var d *catalog.Def
	if ota.Usable() {
		d = cat.MapIn(ota.File)
		root = d.Node()
		c.syntax(d.Doc)
		c.playable(d)
	} else {
		c.at(mapUnplayable, file, 0, "the game does not list the map: "+ota.Name+" is missing", "save the map from its editor with its .ota")
	}
	if err := c.follow([]catalog.Node{root}, map[catalog.Node]bool{}, true); err != nil {
		return nil, err
	}
	if d != nil && !c.Kingdoms() {
		c.seats(d)
	}
	if terrain.Usable() {
		if err := c.starts(d, terrain.File); err != nil && !slices.ContainsFunc(c.findings, func(f Finding) bool { return f.Rule == missingTerrain.ID }) {
			c.at(missingTerrain, terrain.File, 0, "the terrain is damaged, and the game will crash on it: "+err.Error(), "save it again from its editor")
		}
	}
	return c.report(), nil
}

// seats compares the player counts that the map advertises with its start positions.
func (c *checker) seats(d *catalog.Def) {
	most := 0
	for _, s := range catalog.Schemas(d.Section) {
		if s.Network() {
			most = max(most, len(s.Starts))
		}
	}
	for word := range strings.FieldsFuncSeq(d.Section.Value("numplayers"), func(r rune) bool { return r < '0' || r > '9' }) {
		if n := int(tdf.ParseInt(word)); most > 0 && n > most {
			c.at(mapUnplayable, d.Doc.File, d.LineOf("numplayers"), fmt.Sprintf("the map offers %d players, but no schema has more than %d start positions", n, most),
				"add start positions, or lower numplayers")
		}
	}
}

func (c *checker) starts(d *catalog.Def, terrain vfs.Layer) error {
	data, err := tree.FromLayer(terrain).Read()
	if err != nil {
		return err
	}
	m, err := tnt.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	if m.Version != tnt.VersionKingdoms {
		if _, err := m.TileMap(); err != nil {
			return err
		}
	}
	cells, err := m.Cells()
	if err != nil || d == nil {
		return err
	}
	for _, s := range catalog.Schemas(d.Section) {
		for _, start := range s.Starts {
			var problem string
			switch cell := start.At.Div(tnt.CellSize); {
			case !start.At.In(m.Bounds()):
				problem = fmt.Sprintf("off the map, which is %d x %d pixels", m.Bounds().Dx(), m.Bounds().Dy())
			case m.Version == tnt.VersionTA && cells[cell.Y*m.Width+cell.X].Feature == tnt.Void:
				problem = "on a void cell"
			default:
				continue
			}
			c.at(mapUnplayable, d.Doc.File, start.Line, fmt.Sprintf("start position %d at %d, %d is %s, so that commander cannot move", start.Number, start.At.X, start.At.Y, problem),
				"move it onto open ground")
		}
	}
	return nil
}
