package sim

import (
	"image"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
)

// Slots is how many weapons a unit can have.
const Slots = game.Slots

// UnitType is a unit's figures, in pixels and ticks, with its model and its script. Nothing changes one.
type UnitType struct {
	Name      string
	Def       *catalog.Def
	Info      game.UnitInfo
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
	waterLine, cruiseAltitude         fixed.Number
	bankScale, pitchScale             fixed.Number
	attackRun, sight, kamikazeRange   fixed.Number
	armour                            fixed.Number

	categories []string
	noChase    string
	// standsBy says that it looks out for enemies while it has no orders.
	standsBy bool
	// landsIdle is the same for an aircraft, which also lands.
	landsIdle bool

	deathBlast, selfDestructBlast *Weapon

	buildRange fixed.Number
	economy    economy
}

// large is for a figure that is never multiplied by another.
func large[N int | float64](n N) fixed.Number { return fixed.Float(float64(n)) }

// small keeps a figure within the game's own 16 bits before the point, so that products cannot overflow.
func small[N int | float64](n N) fixed.Number {
	const limit = 1<<31 - 1
	return max(-limit, min(large(n), limit))
}

func newUnitType(d *catalog.Def) *UnitType {
	u := d.Unit()
	return &UnitType{
		Name: d.Name, Def: d, Info: *u, ModelName: d.Model(), MaxHealth: u.MaxDamage,
		Cost:   Resources{Metal: large(u.BuildCostMetal), Energy: large(u.BuildCostEnergy)},
		Mobile: u.BMcode, Flies: u.Flies(), Builder: u.Builder, OnOff: u.OnOffable,

		topSpeed: small(u.MaxVelocity), acceleration: small(u.Acceleration), brakeRate: small(u.BrakeRate),
		moveRates: [2]fixed.Number{small(u.MoveRate1), small(u.MoveRate2)},
		waterLine: small(u.WaterLine), cruiseAltitude: small(u.CruiseAlt),
		bankScale: small(u.BankScale), pitchScale: small(u.PitchScale),
		attackRun: small(u.AttackRunLength), sight: small(u.SightDistance), kamikazeRange: small(u.KamikazeDistance),
		armour: small(u.DamageModifier), buildRange: small(u.BuildDistance),

		categories: append(u.Categories(), "ALL"), economy: economyOf(u),
		noChase: strings.ToUpper(u.NoChaseCategory), standsBy: strings.EqualFold(u.DefaultMissionType, "Standby"),
		landsIdle: strings.EqualFold(u.DefaultMissionType, "VTOL_Standby"),
	}
}

// isBadTarget reports whether a weapon takes such a unit only as a last resort.
func (t *UnitType) isBadTarget(slot int, target *UnitType) bool {
	return t.Info.BadTargets[slot] != "" && slices.Contains(target.categories, t.Info.BadTargets[slot])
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
	case !t.Flies && t.Info.TurnRate <= 0:
		return "its TurnRate is 0, on which the game crashes"
	case !t.Flies && t.brakeRate <= 0:
		return "its BrakeRate is 0, on which the game crashes"
	}
	return ""
}

// Moves reports whether the unit can go anywhere.
func (t *UnitType) Moves() bool { return t.Mobile && t.Immobility() == "" }

// Fights reports whether the unit has any way to attack.
func (t *UnitType) Fights() bool { return t.Info.Kamikaze || t.Weapons != [Slots]*Weapon{} }

// half returns half the footprint.
func (t *UnitType) half() fixed.Vector { return Centre(image.Rectangle{Max: t.Class.Size}) }

// ScriptPiece returns the script's number for a piece of the model, or -1.
func (t *UnitType) ScriptPiece(modelPiece int) int { return t.inScript[modelPiece] }

// modelPiece returns the model's piece for a number that a script has given, or -1.
func (t *UnitType) modelPiece(scriptPiece int) int {
	if scriptPiece < 0 || scriptPiece >= len(t.inModel) {
		return -1
	}
	return t.inModel[scriptPiece]
}
