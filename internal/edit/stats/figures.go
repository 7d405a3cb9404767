package stats

import (
	"math"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

func textFigure(name string, read func(Row) string) *Column {
	return &Column{Name: name, read: func(r Row) Cell { return Cell{Text: read(r)} }}
}

// figure makes a numeric column. Its cell is empty where read gives no finite number.
func figure(name, measure string, decimals int, read func(Row) float64) *Column {
	return &Column{Name: name, Measure: measure, Numeric: true, read: func(r Row) Cell {
		if n := read(r); !math.IsNaN(n) && !math.IsInf(n, 0) {
			return numberCell(n, decimals)
		}
		return Cell{}
	}}
}

var nameColumn = textFigure("name", func(r Row) string { return r.Name })

var placeColumns = []*Column{
	nameColumn,
	textFigure("source", func(r Row) string { return r.Def.Doc.File.Source.Name }),
	textFigure("path", func(r Row) string { return r.Def.Doc.File.Path() }),
	figure("dropped", "", 0, func(r Row) float64 {
		if r.Dropped {
			return 1
		}
		return 0
	}),
}

var unitFigures = []*Column{
	figure("dps", "damage/s", 2, unitDPS).unless(armsUnknown),
	figure("range", "px", 0, unitRange).unless(armsUnknown),
	figure("speed", "px/s", 2, func(r Row) float64 { return perSecond(r, r.Def.Unit().MaxVelocity) }),
	figure("turn_speed", "degrees/s", 1, func(r Row) float64 { return perSecond(r, float64(r.Def.Unit().TurnRate)) * 360 / game.FullTurn }),
	figure("build_seconds", "s", 2, buildSeconds).unless(builderUnknown),
	textFigure("built_by", func(r Row) string {
		builder, _ := fastestBuilder(r)
		return builder.Name
	}).unless(builderUnknown),
	figure("health_per_metal", "", 3, func(r Row) float64 { return perMetal(r, float64(r.Def.Unit().MaxDamage)) }),
	figure("dps_per_metal", "", 3, func(r Row) float64 { return perMetal(r, unitDPS(r)) }).unless(armsUnknown),
	figure("energy_per_metal", "", 2, func(r Row) float64 { return perMetal(r, float64(r.Def.Unit().BuildCostEnergy)) }),
}

var weaponFigures = []*Column{
	figure("dps", "damage/s", 2, weaponDPS),
	figure("reload_seconds", "s", 3, reloadSeconds),
}

// A map's size, such as "12 x 8", sorts by area, and its players, such as "2, 4", by the most.
var mapFigures = []*Column{
	{Name: "size", Numeric: true, read: func(r Row) Cell {
		size := r.Def.Section.Value("size")
		width, height, _ := strings.Cut(strings.ToLower(size), "x")
		return Cell{Text: size, Number: leadingNumber(width) * leadingNumber(height)}
	}},
	{Name: "numplayers", Numeric: true, read: func(r Row) Cell {
		return Cell{Text: r.Def.Section.Value("numplayers"), Number: float64(catalog.MostPlayers(r.Def.Section))}
	}},
}

func leadingNumber(text string) float64 { return float64(tdf.ParseInt(strings.TrimSpace(text))) }

// figureColumns returns the columns that are no keys. Kingdoms' rules of play are not established, so it has no figures of play.
func figureColumns(c *catalog.Catalog, kind catalog.Kind) []*Column {
	switch {
	case kind == catalog.Map:
		return slices.Concat(placeColumns, mapFigures)
	case kind == catalog.Unit && !c.Kingdoms():
		return slices.Concat(placeColumns, unitFigures)
	case kind == catalog.Weapon && !c.Kingdoms():
		return slices.Concat(placeColumns, weaponFigures)
	}
	return placeColumns
}

// perSecond gives 0 for a building, which may have a speed in its file all the same.
func perSecond(unit Row, perTick float64) float64 {
	if !unit.Def.Unit().BMcode {
		return 0
	}
	return perTick * game.TicksPerSecond
}

func perMetal(unit Row, amount float64) float64 {
	return amount / float64(unit.Def.Unit().BuildCostMetal)
}

func reloadSeconds(weapon Row) float64 {
	return float64(max(1, weapon.Def.Weapon().ReloadTime)) / game.TicksPerSecond
}

// weaponDPS is a ceiling: it takes every shot for a direct hit on a unit that has no entry of its own.
func weaponDPS(weapon Row) float64 {
	w := weapon.Def.Weapon()
	if w.Paralyzer {
		return 0
	}
	return float64(weapon.Def.Damage("")) * float64(max(1, w.Burst)) / reloadSeconds(weapon)
}

// Arm is a weapon that a unit carries.
type Arm struct {
	// Key is the unit's key for it, or in Kingdoms its section.
	Key string
	Row
}

// Arms returns the weapons that the game gives a unit. For a dropped unit they are those that it would have.
func (r Row) Arms() []Arm {
	var arms []Arm
	for slot, key := range game.SlotKeys {
		name := r.cat.WeaponName(r.Def, slot)
		weapon, ok := RowOf(r.cat, catalog.Weapon, name)
		if ok && name != "" && !weapon.Def.IsNoWeapon() && (r.Dropped || !weapon.Dropped) {
			arms = append(arms, Arm{Key: key.Name, Row: weapon})
		}
	}
	return arms
}

func armsUnknown(unit Row) bool { return unit.cat.UnknownWeapon(unit.Def.Unit().Weapons[:]...) != "" }

// builderUnknown allows for the game's own menus, and for a builder of the game that is faster than those here.
func builderUnknown(unit Row) bool {
	_, rate := fastestBuilder(unit)
	return rate == 0 || len(unit.cat.UnknownBuilders(unit.Name)) > 0
}

// mainArms leaves out what fires only on an order or at missiles, unless the unit has nothing else.
// A commander's figures are thus its laser's, and a silo's its missile's.
func mainArms(unit Row) []Arm {
	all := unit.Arms()
	automatic := slices.DeleteFunc(slices.Clone(all), func(a Arm) bool {
		return a.Def.Weapon().CommandFire || a.Def.Weapon().Interceptor
	})
	if len(automatic) == 0 {
		return all
	}
	return automatic
}

func unitDPS(unit Row) float64 {
	var sum float64
	for _, arm := range mainArms(unit) {
		sum += weaponDPS(arm.Row)
	}
	return sum
}

func unitRange(unit Row) float64 {
	var longest float64
	for _, arm := range mainArms(unit) {
		longest = max(longest, float64(arm.Def.Weapon().Range))
	}
	return longest
}

// fastestBuilder returns the unit that builds another soonest, and the work that it does in a second: 0 if there is none.
func fastestBuilder(unit Row) (fastest Row, rate float64) {
	for _, button := range unit.cat.Menus().ButtonsFor(unit.Name) {
		builder, _ := RowOf(unit.cat, catalog.Unit, button.Builder.Name)
		own := float64(builder.Def.Unit().WorkPerTick() * game.TicksPerSecond)
		if own > rate && (unit.Dropped || !builder.Dropped) {
			fastest, rate = builder, own
		}
	}
	return fastest, rate
}

func buildSeconds(unit Row) float64 {
	_, rate := fastestBuilder(unit)
	if work := unit.Def.Unit().BuildTime; work >= 0 {
		return float64(work) / rate
	}
	return math.Inf(1) // it is never done
}
