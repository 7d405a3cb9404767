package sim

import (
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// aiming is how a weapon comes to point at its target.
type aiming int

const (
	neverAims aiming = iota
	byTurret
	byLaunch
	byHull
	byDropping
	// byKingdoms is Kingdoms' handshake, in which the script says when the weapon is ready and when it lets go.
	byKingdoms
)

// motion is the family of a projectile.
type motion int

const (
	motionless motion = iota
	selfPropelled
	straight
	ballistic
	dropped
)

// Weapon is a weapon's figures, in pixels and ticks.
type Weapon struct {
	Name string
	Def  *catalog.Def
	// Range is the farthest level distance at which it fires.
	Range fixed.Number

	aiming aiming
	motion motion

	reload, burst, burstRate        int
	tolerance, pitchTolerance       int
	accuracy, spray                 int
	timer, decay, flight, beamTicks int
	smokeDelay                      int
	turnRate                        int
	lowestPitch                     int
	speed, startSpeed, acceleration fixed.Number
	area                            int
	edge                            fixed.Number
	cost                            Resources

	beam, burnBlow, commandFire, cruise, bounces, guided, interceptor bool
	noAutoRange, noExplode, paralyzer, stockpile, toAir, tracks       bool
	twoPhase, unitsOnly, launchesUp, underWater                       bool
	smokeTrail, startSmoke, endSmoke, soundsEachShot                  bool

	damage memo.Map[*UnitType, int]
}

func newWeapon(d *catalog.Def) *Weapon {
	const perSecond, perSecondSquared = game.TicksPerSecond, game.TicksPerSecond * game.TicksPerSecond
	k := keys{table: game.WeaponKeys, section: d.Section}
	w := &Weapon{
		Name: d.Name, Def: d, Range: k.number("range"),

		reload: k.ticks("reloadtime"), burst: k.whole("burst"), burstRate: k.ticks("burstrate"),
		tolerance: k.whole("tolerance"), pitchTolerance: k.whole("pitchtolerance"),
		accuracy: k.whole("accuracy"), spray: k.whole("sprayangle"),
		timer: k.ticks("weapontimer"), decay: k.ticks("randomdecay"), flight: k.ticks("flighttime"),
		beamTicks: k.ticks("duration"), smokeDelay: k.ticks("smokedelay"),
		turnRate:    k.large("turnrate").Floor() / perSecond,
		lowestPitch: (k.number("minbarrelangle") * game.FullTurn / 360).Floor(),

		speed:        max(0, k.number("weaponvelocity")/perSecond),
		startSpeed:   max(0, k.number("startvelocity")/perSecond),
		acceleration: max(0, k.number("weaponacceleration")/perSecondSquared),
		area:         k.whole("areaofeffect"), edge: k.number("edgeeffectiveness"),
		cost: Resources{Metal: k.large("metalpershot"), Energy: k.large("energypershot")},

		beam: k.is("beamweapon"), burnBlow: k.is("burnblow"), commandFire: k.is("commandfire"), cruise: k.is("cruise"),
		bounces: k.is("groundbounce"), guided: k.is("guidance"), interceptor: k.is("interceptor"),
		noAutoRange: k.is("noautorange"), noExplode: k.is("noexplode"), paralyzer: k.is("paralyzer"),
		stockpile: k.is("stockpile"), toAir: k.is("toairweapon"), tracks: k.is("tracks"), twoPhase: k.is("twophase"),
		unitsOnly: k.is("unitsonly"), launchesUp: k.is("vlaunch"), underWater: k.is("waterweapon"),
		smokeTrail: k.is("smoketrail"), startSmoke: k.is("startsmoke"), endSmoke: k.is("endsmoke"), soundsEachShot: k.is("soundtrigger"),
	}
	w.aiming, w.motion = aimingOf(k), motionOf(k)
	return w
}

func aimingOf(k keys) aiming {
	switch {
	case k.is("turret") && (k.is("lineofsight") || k.is("ballistic")):
		return byTurret
	case k.is("turret"):
		return neverAims
	case k.is("vlaunch"):
		return byLaunch
	case k.is("lineofsight"), k.is("selfprop"):
		return byHull
	case k.is("dropped"):
		return byDropping
	}
	return neverAims
}

func motionOf(k keys) motion {
	switch {
	case k.is("selfprop"):
		return selfPropelled
	case k.is("lineofsight"):
		return straight
	case k.is("ballistic"):
		return ballistic
	case k.is("dropped"):
		return dropped
	}
	return motionless
}

// IsBeam reports whether a shot has a tail that follows it.
func (w *Weapon) IsBeam() bool { return w.beam }

// launchSpeed is that of a shot as it leaves.
func (w *Weapon) launchSpeed() fixed.Number {
	switch {
	case w.startSpeed != 0:
		return w.startSpeed
	case w.acceleration != 0:
		return 0
	}
	return w.speed
}

// life is how many ticks a single shot is driven for.
func (w *Weapon) life() int {
	if w.noAutoRange || w.speed == 0 {
		return w.timer
	}
	return int(w.Range / w.speed)
}

// damageTo returns what a direct hit does to a type of unit, or with nil to a feature.
func (w *Weapon) damageTo(t *UnitType) int {
	return w.damage.Get(t, func() int {
		if t == nil {
			return w.Def.Damage("")
		}
		return w.Def.Damage(t.Name)
	})
}
