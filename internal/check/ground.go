package check

import (
	"fmt"
	"image"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/ground"
	"github.com/hapi/hapi/vfs"
)

func readCells(l vfs.Layer) (*tnt.Map, error) {
	f, err := l.Open()
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r, err := tnt.NewReader(f, l.Size())
	if err != nil {
		return nil, err
	}
	cells, err := r.Cells()
	return &tnt.Map{Header: r.Header, Cells: cells}, err
}

// asLoaded checks a map of TA as the game has it once it is loaded. That takes too long to do for a whole install.
func (c *checker) asLoaded(pair mapFiles) {
	if c.Kingdoms() || pair.def == nil || !pair.terrain.Usable() {
		return
	}
	m, err := readCells(pair.terrain.File)
	if err != nil {
		return // terrains has reported it
	}
	features := ground.Features(c.Catalog)
	var g *ground.Ground
	var lost []ground.Loss
	hadOwn := false
	for _, s := range catalog.Schemas(pair.def.Section) {
		hasOwn := len(s.Children("features")) > 0
		if g == nil || hasOwn || hadOwn {
			g = ground.New(m, ground.Setup{Feature: features, Header: pair.def.Section, Schema: s})
			lost = append(lost, g.Lost...)
			c.models(pair, g)
		}
		hadOwn = hasOwn
		if s.Network() {
			c.footings(pair.def, s, m, g)
		}
	}
	c.lostFeatures(pair, lost, features)
}

func (t *Topic) onSpot(d *catalog.Def, pixel image.Point) {
	t.set(d, "")
	t.Spot, t.HasSpot = pixel, true
}

func (c *checker) lostFeatures(pair mapFiles, lost []ground.Loss, features func(string) *ground.Feature) {
	const listed = 20
	counts, seen := map[Rule]int{}, map[ground.Loss]bool{}
	for _, loss := range lost {
		if loss.Cause == ground.Undefined || seen[loss] {
			continue // the first is a missing feature, and the second came with another schema
		}
		seen[loss] = true
		f, rule := features(loss.Name), featureDropped.as(Note)
		if f.Deposit() || f.Geothermal {
			rule = featureDropped
		}
		counts[rule]++
		if counts[rule] <= listed {
			message := fmt.Sprintf("%s at cell %d, %d %s, so the game drops it", f.Name, loss.Cell.X, loss.Cell.Y, loss.Cause)
			middle := loss.Cell.Mul(game.CellSize).Add(f.Size.Mul(game.CellSize / 2))
			c.at(rule, pair.terrain.File, 0, message, "move it to free ground, or delete it").onSpot(pair.def, middle)
		}
	}
	for rule, count := range counts {
		if count > listed {
			message := "the game also drops " + words.Count(count-listed, "other feature")
			c.at(rule, pair.terrain.File, 0, message, "the studio's map editor marks them all").set(pair.def, "")
		}
	}
}

func (c *checker) models(pair mapFiles, g *ground.Ground) {
	count := 0
	for _, p := range g.Features() {
		if p.Feature.Model {
			count++
		}
	}
	if count > ground.MaxModels {
		message := fmt.Sprintf("%d of the map's features are models, and the game has room for %d, wrecks included", count, ground.MaxModels)
		c.at(limit, pair.terrain.File, 0, message, "delete some, or use features that are sprites").set(pair.def, "")
	}
}

// footings reports the start positions around which the commander cannot stand.
func (c *checker) footings(d *catalog.Def, s catalog.Schema, m *tnt.Map, g *ground.Ground) {
	commander := ground.Commander(c.Catalog)
	if commander == nil {
		return
	}
	class := ground.ClassOf(c.Catalog, commander.Section)
	for _, start := range s.Starts {
		if cell := start.At.Div(game.CellSize); !start.At.In(m.Bounds()) || m.Cells[cell.Y*m.Width+cell.X].Feature == tnt.Void {
			continue // startsOn has reported it
		}
		corner, free := ground.Footprint(start.At, class.Size).Min, false
		for near := range ground.Cells(image.Rect(-1, -1, 2, 2).Add(corner)) {
			free = free || g.Standing(&class, near).Passable()
		}
		if !free {
			message := fmt.Sprintf("the ground at start position %d of [%s] is %s for %s, which cannot move from there",
				start.Number, s.Section.Name, g.Standing(&class, corner), commander.Name)
			c.at(mapUnplayable, d.Doc.File, start.Line, message, "move it onto open ground inside the playable area").onSpot(d, start.At)
		}
	}
}
