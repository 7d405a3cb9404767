package game

import (
	"strings"

	"github.com/hapi/hapi/tdf"
)

// Slots is how many weapons a unit can have.
const Slots = 3

// MaxCountdown is the longest self-destruct countdown, in seconds, for which the game has the words.
const MaxCountdown = 5

// UnitInfo is a unit as TA reads it. The fields have the names and the measures of [UnitKeys].
type UnitInfo struct {
	// Weapons holds the names in its slots, and BadTargets the category that each shoots at last, in capitals.
	Weapons, BadTargets                         [Slots]string `key:"-"`
	ExplodeAs, SelfDestructAs, Corpse, Category string
	NoChaseCategory, DefaultMissionType         string

	MaxDamage, BuildCostMetal, BuildCostEnergy, BuildTime int
	WorkerTime, BuildDistance, BuildAngle                 int
	TurnRate, WaterLine, CruiseAlt, AttackRunLength       int
	SightDistance, KamikazeDistance, ManeuverLeashLength  int
	StandingMoveOrder, StandingFireOrder                  int
	SelfDestructCountdown, MakesMetal                     int

	MaxVelocity, Acceleration, BrakeRate, MoveRate1, MoveRate2    float64
	BankScale, PitchScale, DamageModifier                         float64
	MetalMake, EnergyMake, EnergyUse, MetalStorage, EnergyStorage float64
	ExtractsMetal, WindGenerator, TidalGenerator                  float64

	// BMcode is set for all but buildings. CanMove does not tell, since factories set it too.
	BMcode                                                   bool
	CanMove, CanFly, CanHover, Floater, Upright, HoverAttack bool
	Builder, Commander, CanDGun, CanResurrect, Kamikaze      bool
	OnOffable, ActivateWhenBuilt                             bool
	ShootMe, ImmuneToParalyzer, IsFeature                    bool
}

var unitReader = newReader[UnitInfo](UnitKeys)

// ReadUnit reads a [UNITINFO].
func ReadUnit(s *tdf.Section) *UnitInfo {
	u := unitReader().read(s)
	for slot := range Slots {
		u.Weapons[slot], u.BadTargets[slot] = SlotKeys[slot].Text(s), strings.ToUpper(TargetingKeys[slot].Text(s))
	}
	return u
}

// Flies reports whether the unit is an aircraft. A building is none, whatever it says.
func (u *UnitInfo) Flies() bool { return u.BMcode && u.CanFly }

// WorkPerTick returns how much of a BuildTime the unit gets through in a tick. The game drops the fraction.
func (u *UnitInfo) WorkPerTick() int { return u.WorkerTime / TicksPerSecond }

// Categories returns the words of Category, in capitals.
func (u *UnitInfo) Categories() []string { return strings.Fields(strings.ToUpper(u.Category)) }

// AllUnits is the category that every unit is in.
const AllUnits = "ALL"

// JoinCategories writes a value for Category. One word alone would crash the game.
func JoinCategories(words []string) string {
	if len(words) == 1 {
		return words[0] + " " + AllUnits
	}
	return strings.Join(words, " ")
}
