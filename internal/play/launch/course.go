package launch

// Where the units of a trial stand, and what they are told to do.

import (
	"fmt"
	"image"
	"slices"

	"github.com/hapi/hapi/internal/game/catalog"
)

// course is a trial's ground, in pixels, and its time.
type course struct {
	width int
	// toTarget leads from a unit to its target.
	toTarget image.Point
	// seconds is how long the targets last. Their end frees the units to destroy themselves.
	seconds int
}

const trialDepth, trialGap, endSeconds = 1150, 112, 12

func (t trial) course() course {
	if t.afar {
		return course{width: 500, toTarget: image.Pt(1000, 0), seconds: 40}
	}
	return course{width: 1800, toTarget: image.Pt(trialGap/2+16, trialGap/2+16), seconds: 20}
}

func (t trial) atSea(c *catalog.Catalog, unit *catalog.Def) bool {
	isTorpedo := func(name string) bool { return c.Wielded(name).Weapon().WaterWeapon }
	return needsWater(c, unit) || t.afar && slices.ContainsFunc(weaponsOf(c, unit), isTorpedo)
}

func (t trial) rows(atSea bool) *rows {
	corner := image.Pt(500, 300)
	if atSea {
		corner.Y = arenaShore + 300
	}
	return &rows{corner: corner, width: t.course().width, gap: trialGap}
}

// split parts a trial into as many as its units need room. Those of the land and of the sea go apart.
func (t trial) split(c *catalog.Catalog) (all []trial) {
	for _, atSea := range []bool{false, true} {
		var formation *rows
		for _, unit := range t.units {
			if t.atSea(c, unit) != atSea {
				continue
			}
			if formation != nil {
				formation.add(c, unit)
			}
			if formation == nil || formation.depth() > trialDepth {
				formation, all = t.rows(atSea), append(all, t.with(nil))
				formation.add(c, unit)
			}
			last := &all[len(all)-1]
			last.units = append(last.units, unit)
		}
	}
	return all
}

func (t trial) battle(c *catalog.Catalog) (battle, error) {
	if t.on != nil {
		b, _, err := Request{Map: t.on, Mission: slices.ContainsFunc(catalog.Schemas(t.on.Section), catalog.Schema.Campaign)}.battle(c)
		return b, err
	}
	course, formations := t.course(), map[bool]*rows{false: t.rows(false), true: t.rows(true)}
	// With no unit of the human's, the game would not start the battle.
	b := battle{view: formations[false].corner, units: []placed{{unit: postName, player: human, at: image.Pt(100, 100)}}}
	for _, unit := range t.units {
		atSea := t.atSea(c, unit)
		at := formations[atSea].add(c, unit)
		if t.pages {
			b.units = append(b.units, placed{unit: unit.Name, player: human, at: at})
			continue
		}
		targets := targetsFor(c, unit, atSea)
		b.units = append(b.units, placed{unit: unit.Name, player: human, at: at, orders: t.orders(unit, at, targets)})
		for i, target := range targets {
			b.units = append(b.units, targetAt(target, at.Add(course.toTarget).Sub(image.Pt(0, 32*i)), course.seconds))
		}
	}
	return b, nil
}

func (t trial) orders(unit *catalog.Def, at image.Point, targets []string) string {
	orders := "o 0 2"
	if t.unarmed {
		orders, targets = "o 0 0", nil
	}
	if u := unit.Unit(); u.BMcode && u.CanMove && (!u.CanFly || len(targets) == 0) {
		orders += fmt.Sprintf(",m %d %d", at.X-32, at.Y-32)
	}
	// A unit that is told to attack, and may not, drops all its orders.
	if len(targets) > 0 && unit.Section.Flag("CanAttack") {
		return orders + ",a " + targets[0] + ",d"
	}
	return fmt.Sprintf("%s,w %d,d", orders, t.course().seconds-4)
}
