package check

import (
	"fmt"
	"image"

	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
)

// asLoaded checks maps of TA as the game has them once they are loaded.
func (c *checker) asLoaded(pairs []mapFiles) error {
	if c.Kingdoms() {
		return nil
	}
	commander := ground.Commander(c.Catalog)
	rules := loadRules{cat: c.Catalog}
	if commander != nil {
		rules.commander = ground.ClassOf(c.Catalog, commander)
	}
	results, err := parallel.Map(c.ctx, len(pairs), func(i int) *loadedMap { return rules.remembered(c.Memo, pairs[i]) })
	if err != nil {
		return err
	}
	for i, loaded := range results {
		if loaded == nil {
			continue
		}
		pair := pairs[i]
		if loaded.models > ground.MaxModels {
			message := fmt.Sprintf("%d of the map's features are models, and the game has room for %d, wrecks included", loaded.models, ground.MaxModels)
			c.at(limit, pair.terrain.File, 0, message, "delete some, or use features that are sprites").set(pair.def, "")
		}
		for _, s := range loaded.stuck {
			message := fmt.Sprintf("the ground at start position %d of [%s] is %s for %s, which cannot move from there", s.start.Number, s.schema, s.going, commander.Name)
			c.at(mapUnplayable, pair.def.Doc.File, s.start.Line, message, "move it onto open ground inside the playable area").onSpot(pair.def, s.start.At)
		}
		c.lostFeatures(pair, loaded.lost)
	}
	return nil
}

func (t *Topic) onSpot(d *catalog.Def, pixel image.Point) {
	t.set(d, "")
	t.Spot, t.HasSpot = pixel, true
}

func (c *checker) lostFeatures(pair mapFiles, lost []ground.Loss) {
	const listed = 20
	counts, seen := map[Rule]int{}, map[ground.Loss]bool{}
	for _, loss := range lost {
		if loss.Cause == ground.Undefined || seen[loss] {
			continue // the first is a missing feature, and the second came with another schema
		}
		seen[loss] = true
		f, rule := c.Feature(loss.Name), featureDropped.as(Note)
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
