package sim

import (
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/tdf"
)

// Slots is how many weapons a unit can have.
const Slots = 3

// UnitType is a unit's figures, in pixels and ticks, with its model and its script. Nothing changes one.
type UnitType struct {
	Name      string
	Def       *catalog.Def
	ModelName string
	Shape     *Shape
	Script    *cob.Script
	Class     ground.Class
	Yard      *ground.Building
	Weapons   [Slots]*Weapon
	MaxHealth int
	Cost      Resources
	// Notes say what the game would not take as it is taken here.
	Notes []string

	Mobile, Flies, Builder, OnOff bool

	// inModel gives the model's piece for each of the script's, and inScript the reverse. Either may be -1.
	inModel, inScript []int

	topSpeed, acceleration, brakeRate fixed.Number
	moveRates                         [2]fixed.Number
	turnRate, buildAngle              int
	waterLine, cruiseAltitude         fixed.Number
	bankScale, pitchScale             fixed.Number
	attackRun, sight, kamikazeRange   fixed.Number
	armour                            fixed.Number

	upright, floats, hovers, hoverAttack, kamikaze bool
	shootMe, immune, isFeature, startsOn, commands bool
	moveOrder, fireOrder                           int

	categories []string
	badTargets [Slots]string

	deathBlast, selfDestructBlast *Weapon
	corpse                        string

	buildTime, workRate int
	buildRange          fixed.Number
	economy             economy
}

// keys reads a section as the game does.
type keys struct {
	table   *game.Table
	section *tdf.Section
}

// large is for a figure that is never multiplied by another.
func (k keys) large(name string) fixed.Number { return fixed.Float(k.table.Number(k.section, name)) }

// number keeps a figure within the game's own 16 bits before the point, so that products cannot overflow.
func (k keys) number(name string) fixed.Number {
	const limit = 1<<31 - 1
	return max(-limit, min(k.large(name), limit))
}

func (k keys) whole(name string) int   { return k.large(name).Floor() }
func (k keys) ticks(name string) int   { return max(0, k.table.Find(name).Ticks(k.section)) }
func (k keys) is(name string) bool     { return k.table.Is(k.section, name) }
func (k keys) text(name string) string { return k.table.Find(name).Text(k.section) }

func newUnitType(d *catalog.Def) *UnitType {
	k := keys{table: game.UnitKeys, section: d.Section}
	t := &UnitType{
		Name: d.Name, Def: d, MaxHealth: k.whole("MaxDamage"),
		Cost:   Resources{Metal: k.large("BuildCostMetal"), Energy: k.large("BuildCostEnergy")},
		Mobile: k.is("BMcode"), Builder: k.is("Builder"), OnOff: k.is("OnOffable"),

		topSpeed: k.number("MaxVelocity"), acceleration: k.number("Acceleration"), brakeRate: k.number("BrakeRate"),
		moveRates: [2]fixed.Number{k.number("MoveRate1"), k.number("MoveRate2")},
		turnRate:  k.whole("TurnRate"), buildAngle: k.whole("BuildAngle"),
		waterLine: k.number("WaterLine"), cruiseAltitude: k.number("CruiseAlt"),
		bankScale: k.number("BankScale"), pitchScale: k.number("PitchScale"),
		attackRun: k.number("AttackRunLength"), sight: k.number("SightDistance"), kamikazeRange: k.number("KamikazeDistance"),
		armour: k.number("DamageModifier"),

		upright: k.is("Upright"), floats: k.is("Floater"), hovers: k.is("CanHover"), hoverAttack: k.is("HoverAttack"),
		kamikaze: k.is("Kamikaze"), shootMe: k.is("ShootMe"), immune: k.is("ImmuneToParalyzer"), isFeature: k.is("IsFeature"),
		startsOn: k.is("ActivateWhenBuilt"), commands: k.is("CanDGun"),
		moveOrder: k.whole("StandingMoveOrder"), fireOrder: k.whole("StandingFireOrder"),

		categories: append(strings.Fields(names.Fold(k.text("Category"))), names.Fold("ALL")),
		corpse:     k.text("Corpse"),

		buildTime: k.whole("BuildTime"), workRate: k.whole("WorkerTime") / game.TicksPerSecond, buildRange: k.number("BuildDistance"),
		economy: economyOf(k),
	}
	t.Flies = t.Mobile && k.is("CanFly")
	for slot, prefix := range [Slots]string{"wpri", "wsec", "wspe"} {
		t.badTargets[slot] = names.Fold(k.text(prefix + "_BadTargetCategory"))
	}
	return t
}

// isBadTarget reports whether a weapon takes such a unit only as a last resort.
func (t *UnitType) isBadTarget(slot int, target *UnitType) bool {
	return t.badTargets[slot] != "" && slices.Contains(target.categories, t.badTargets[slot])
}

// Immobility says why a mobile unit cannot move, or returns "".
func (t *UnitType) Immobility() string {
	switch {
	case !t.Mobile:
		return ""
	case t.topSpeed <= 0:
		return "its MaxVelocity is 0"
	case t.acceleration <= 0:
		return "its Acceleration is 0"
	case !t.Flies && t.turnRate <= 0:
		return "its TurnRate is 0, on which the game crashes"
	case !t.Flies && t.brakeRate <= 0:
		return "its BrakeRate is 0, on which the game crashes"
	}
	return ""
}

// Moves reports whether the unit can go anywhere.
func (t *UnitType) Moves() bool { return t.Mobile && t.Immobility() == "" }

// Fights reports whether the unit has any way to attack.
func (t *UnitType) Fights() bool { return t.kamikaze || t.Weapons != [Slots]*Weapon{} }

// half returns half the footprint.
func (t *UnitType) half() fixed.Vector {
	size := t.Class.Size
	return fixed.Vector{X: fixed.Int(size.X * game.CellSize / 2), Z: fixed.Int(size.Y * game.CellSize / 2)}
}

// ScriptPiece returns the script's number for a piece of the model, or -1.
func (t *UnitType) ScriptPiece(modelPiece int) int { return t.inScript[modelPiece] }

// modelPiece returns the model's piece for a number that a script has given, or -1.
func (t *UnitType) modelPiece(scriptPiece int) int {
	if scriptPiece < 0 || scriptPiece >= len(t.inModel) {
		return -1
	}
	return t.inModel[scriptPiece]
}
