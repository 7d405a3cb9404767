package check

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// mapFiles is the two halves of a map. def is nil if it has no .ota.
type mapFiles struct {
	def     *catalog.Def
	terrain catalog.Node
}

// voidMap is what is kept of a terrain for judging start positions.
type voidMap struct {
	bounds image.Rectangle // in pixels
	width  int             // in cells
	voids  []byte          // a bit for each cell
}

func (g *voidMap) isVoid(at image.Point) bool {
	cell := at.Div(tnt.CellSize)
	i := cell.Y*g.width + cell.X
	return g.voids[i/8]&(1<<(i%8)) != 0
}

// oversized is the error for a terrain that is larger than the game's positions reach.
type oversized struct{ width, height int }

func (o oversized) Error() string {
	return fmt.Sprintf("the map has %d x %d cells, and the game's 16-bit positions reach only %d a side", o.width, o.height, game.MaxCells)
}

// readGround reads all of a terrain but the pictures of its tiles, which are most of the file and cannot be wrong.
func readGround(l vfs.Layer) (*voidMap, error) {
	f, err := l.Open()
	if err != nil {
		return nil, err
	}
	defer f.Close()
	m, err := tnt.NewReader(f, l.Size())
	if err != nil {
		return nil, err
	}
	if m.Version != tnt.VersionKingdoms {
		if _, err := m.TileMap(); err != nil {
			return nil, err
		}
	}
	if _, err := m.Minimap(); err != nil {
		return nil, err
	}
	if m.Version != tnt.VersionKingdoms && max(m.Width, m.Height) > game.MaxCells {
		return nil, oversized{width: m.Width, height: m.Height}
	}
	cells, err := m.Cells()
	if err != nil {
		return nil, err
	}
	g := &voidMap{bounds: m.Bounds(), width: m.Width, voids: make([]byte, len(cells)/8+1)}
	for i, cell := range cells {
		if m.Version == tnt.VersionTA && cell.Feature == tnt.Void {
			g.voids[i/8] |= 1 << (i % 8)
		}
		if n := int(cell.Feature); m.Version == tnt.VersionTA && n >= len(m.Features) && n < tnt.Road {
			return nil, fmt.Errorf("cell %d, %d has feature number %d, and the map names only %d", i%m.Width, i/m.Width, n, len(m.Features))
		}
	}
	return g, nil
}

// readMap is a map whose terrain is looked at closely. Either ground or err is set.
type readMap struct {
	mapFiles
	ground *voidMap
	err    error
}

var readMaps = newFact(func(p *pass) []readMap {
	pairs := slices.DeleteFunc(slices.Clone(checkedMaps.of(p)), func(m mapFiles) bool {
		return !m.terrain.Usable() || !p.deep(m.terrain.File) && !p.deep(m.def.Doc.File)
	})
	return inParallel(p, pairs, func(m mapFiles) readMap {
		ground, err := filememo.Try(p.Memo, "ground", m.terrain.File, func() (*voidMap, error) { return readGround(m.terrain.File) })
		return readMap{mapFiles: m, ground: ground, err: err}
	})
})

func terrainOf(p *pass, m readMap) {
	_, isOversized := errors.AsType[oversized](m.err)
	switch {
	case isOversized:
		about := p.at(limit.as(Warning), m.terrain.File, 0, m.err.Error()+"; its ground and start positions are not checked", "make it smaller with "+hint.Command("tnt resize", "a resize").String())
		about.Kind, about.Name = catalog.Map, names.Stem(m.terrain.Name)
	case m.err != nil && unreadFiles.of(p)[m.terrain.File] == nil:
		unreadable(p, usedFile{node: m.terrain, use: loadedByGame}, m.err)
	case m.err == nil && m.def != nil:
		startsOn(p, m.def, m.ground)
		fillsScreen(p, m)
	}
}

func fillsScreen(p *pass, m readMap) {
	size := m.ground.bounds.Size()
	for _, s := range []struct {
		rule   Rule
		screen image.Point
	}{{limit, image.Pt(1024, 768)}, {limit.as(Warning), image.Pt(1920, 1080)}} {
		if least := game.SmallestMap(s.screen); !p.Kingdoms() && (size.X < least.X || size.Y < least.Y) {
			message := fmt.Sprintf("the map has %d x %d pixels and does not fill a screen of %d x %d, on which the game therefore crashes", size.X, size.Y, s.screen.X, s.screen.Y)
			p.at(s.rule, m.terrain.File, 0, message, fmt.Sprintf("make it at least %d x %d with %s", least.X, least.Y, hint.Command("tnt resize", "a resize"))).set(m.def, "")
			return
		}
	}
}

func startsOn(p *pass, d *catalog.Def, g *voidMap) {
	for _, s := range catalog.Schemas(d.Section) {
		for _, start := range s.Starts {
			var problem string
			switch {
			case !start.At.In(g.bounds):
				problem = fmt.Sprintf("off the map, which is %d x %d pixels", g.bounds.Dx(), g.bounds.Dy())
			case g.isVoid(start.At):
				problem = "on a void cell"
			default:
				continue
			}
			p.onMap(mapUnplayable, d, start.Line, fmt.Sprintf("start position %d at %d, %d is %s, so that commander cannot move", start.Number, start.At.X, start.At.Y, problem),
				"move it onto open ground")
		}
	}
}
