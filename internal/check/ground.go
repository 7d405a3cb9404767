package check

import (
	"fmt"
	"image"
	"slices"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
)

func asLoaded(p *pass) {
	sound := slices.DeleteFunc(slices.Clone(readMaps.of(p)), func(m readMap) bool { return m.err != nil || m.def == nil })
	commander := commanderOf(p.Catalog)
	for i, loaded := range inParallel(p, sound, func(m readMap) *loadedMap { return rememberedMap(p, m.mapFiles, commander.class) }) {
		if loaded == nil {
			continue
		}
		pair := sound[i].mapFiles
		if loaded.models > ground.MaxModels {
			message := fmt.Sprintf("%d of the map's features are models, and the game has room for %d, wrecks included", loaded.models, ground.MaxModels)
			p.at(limit, pair.terrain.File, 0, message, "delete some, or use features that are sprites").set(pair.def, "")
		}
		for _, s := range loaded.stuck {
			message := fmt.Sprintf("the ground at start position %d of [%s] is %s for %s, which cannot move from there", s.start.Number, s.schema, s.going, commander.name)
			p.at(mapUnplayable, pair.def.Doc.File, s.start.Line, message, "move it onto open ground inside the playable area").onSpot(pair.def, s.start.At)
		}
		lostFeatures(p, pair, loaded.lost)
	}
}

func (t *Topic) onSpot(d *catalog.Def, pixel image.Point) {
	t.set(d, "")
	t.Spot, t.HasSpot = pixel, true
}

func lostFeatures(p *pass, pair mapFiles, lost []ground.Loss) {
	const listed = 20
	counts, seen := map[Rule]int{}, map[ground.Loss]bool{}
	for _, loss := range lost {
		if loss.Cause == ground.Undefined || seen[loss] {
			continue // the first is a missing feature, and the second came with another schema
		}
		seen[loss] = true
		f, rule := p.Feature(loss.Name), featureDropped.as(Note)
		if f.Deposit() || f.Geothermal {
			rule = featureDropped
		}
		counts[rule]++
		if counts[rule] <= listed {
			message := fmt.Sprintf("%s at cell %d, %d %s, so the game drops it", f.Name, loss.Cell.X, loss.Cell.Y, loss.Cause)
			middle := loss.Cell.Mul(game.CellSize).Add(f.Size.Mul(game.CellSize / 2))
			p.at(rule, pair.terrain.File, 0, message, "move it to free ground, or delete it").onSpot(pair.def, middle)
		}
	}
	for rule, count := range counts {
		if count > listed {
			message := "the game also drops " + words.Count(count-listed, "other feature")
			p.at(rule, pair.terrain.File, 0, message, "the studio's map editor marks them all").set(pair.def, "")
		}
	}
}
