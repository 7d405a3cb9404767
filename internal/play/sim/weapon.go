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
	Info game.WeaponInfo
	// Range is the farthest level distance at which it fires.
	Range fixed.Number

	aiming aiming
	motion motion

	reload, burstRate                int
	timer, decay, flight, beamTicks  int
	smokeDelay                       int
	turnRate                         int
	lowestPitch                      int
	speed, launchSpeed, acceleration fixed.Number
	area                             int
	edge                             fixed.Number
	cost                             Resources

	damage memo.Map[*UnitType, int]
}

func newWeapon(d *catalog.Def) *Weapon {
	const perSecond, perSecondSquared = game.TicksPerSecond, game.TicksPerSecond * game.TicksPerSecond
	w := d.Weapon()
	return &Weapon{
		Name: d.Name, Def: d, Info: *w, Range: small(w.Range),

		reload: max(0, w.ReloadTime), burstRate: max(0, w.BurstRate),
		timer: max(0, w.WeaponTimer), decay: max(0, w.RandomDecay), flight: max(0, w.FlightTime),
		beamTicks: max(0, w.Duration), smokeDelay: max(0, w.SmokeDelay),
		turnRate:    large(w.TurnRate).Floor() / perSecond,
		lowestPitch: (small(w.MinBarrelAngle) * game.FullTurn / 360).Floor(),

		speed:        max(0, small(w.WeaponVelocity)/perSecond),
		launchSpeed:  max(0, small(w.LaunchSpeed())/perSecond),
		acceleration: max(0, small(w.WeaponAcceleration)/perSecondSquared),
		area:         w.AreaOfEffect, edge: small(w.EdgeEffectiveness),
		cost: Resources{Metal: large(w.MetalPerShot), Energy: large(w.EnergyPerShot)},

		aiming: aimingOf(w), motion: motionOf(w),
	}
}

func aimingOf(w *game.WeaponInfo) aiming {
	switch {
	case w.Turret && (w.LineOfSight || w.Ballistic):
		return byTurret
	case w.Turret:
		return neverAims
	case w.VLaunch:
		return byLaunch
	case w.LineOfSight, w.SelfProp:
		return byHull
	case w.Dropped:
		return byDropping
	}
	return neverAims
}

func motionOf(w *game.WeaponInfo) motion {
	switch {
	case w.SelfProp:
		return selfPropelled
	case w.LineOfSight:
		return straight
	case w.Ballistic:
		return ballistic
	case w.Dropped:
		return dropped
	}
	return motionless
}

// lobs reports whether the weapon's aim allows for gravity.
func (w *Weapon) lobs() bool { return w.motion == ballistic && w.aiming == byTurret }

// life is how many ticks a single shot is driven for.
func (w *Weapon) life() int {
	if w.Info.NoAutoRange || w.speed == 0 {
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
