package sim

import (
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
)

// The standing orders for firing.
const (
	returnFire = 1
	fireAtWill = 2
)

// Target is a unit or a point. The zero value is neither.
type Target struct {
	Set   bool
	Unit  *Unit
	Point fixed.Vector
}

// At returns a unit as a target.
func At(u *Unit) Target { return Target{Set: true, Unit: u} }

// AtPoint returns a point as a target.
func AtPoint(p fixed.Vector) Target { return Target{Set: true, Point: p} }

// Place returns where the target is.
func (t Target) Place() fixed.Vector {
	if t.Unit != nil {
		return t.Unit.At
	}
	return t.Point
}

func (t Target) gone() bool { return !t.Set || t.Unit != nil && t.Unit.Dead }

// squaredLevel returns the square of a level distance, at 256 to the pixel so that it fits.
func squaredLevel(a, b fixed.Vector) int64 {
	x, z := int64(a.X-b.X)>>8, int64(a.Z-b.Z)>>8
	return x*x + z*z
}

func within(a, b fixed.Vector, distance fixed.Number) bool {
	d := int64(distance) >> 8
	return d >= 0 && squaredLevel(a, b) <= d*d
}

func (u *Unit) inRange(weapon *Weapon, t Target) bool { return within(u.At, t.Place(), weapon.Range) }

func (u *Unit) submerged() bool { return u.At.Y+u.Type.Shape.Top <= u.world.sea }

// limit says what rules a target out for a weapon at any range.
func (u *Unit) limit(weapon *Weapon, t Target) Hold {
	other := t.Unit
	switch {
	case weapon.Info.ToAirWeapon && (other == nil || !other.Flying):
		return NeedsAir
	case weapon.Info.WaterWeapon && t.Place().Y > u.world.sea && (other == nil || !other.Type.Info.Floater):
		return NeedsWater
	case weapon.Info.WaterWeapon:
	case u.submerged():
		return Submerged
	case other != nil && other.submerged():
		return TargetSubmerged
	}
	return Free
}

func (u *Unit) canShoot(weapon *Weapon, t Target) bool {
	return !t.gone() && !weapon.Info.Interceptor && u.inRange(weapon, t) && u.limit(weapon, t) == Free
}

// minds reports whether the unit fires on another unasked.
func (u *Unit) minds(other *Unit) bool {
	return other.Side != u.Side && (other.Type.Info.ShootMe || u.world.Sides[u.Side].Computer)
}

// looksNow reports whether it is the unit's tick, of each second, to look around.
func (u *Unit) looksNow() bool { return (u.world.Ticks+u.phase)%game.TicksPerSecond == 0 }

// reviewTarget keeps, drops or replaces a weapon's target.
func (u *Unit) reviewTarget(slot int) {
	if u.stage != nil {
		return
	}
	arm, weapon := &u.Arms[slot], u.Type.Weapons[slot]
	chooses := !weapon.Info.CommandFire && !weapon.Info.Interceptor && weapon.aiming != byDropping
	// A weapon that cannot turn or choose is of use only against what its unit goes for.
	follows := chooses && (u.ordered || weapon.aiming == byHull) || slot == u.mainSlot
	if !u.ordered && chooses && weapon.aiming != byHull && u.Type.Info.StandingFireOrder >= fireAtWill {
		follows = false
	}
	switch {
	case follows && u.canShoot(weapon, u.quarry):
		u.setTarget(slot, u.quarry)
	case chooses && arm.Target.Unit != nil && arm.Target.Unit.Side != u.Side && u.canShoot(weapon, arm.Target):
	case chooses && u.Type.Info.StandingFireOrder >= fireAtWill && u.looksNow():
		u.setTarget(slot, u.choose(slot))
	default:
		u.setTarget(slot, Target{})
	}
}

func (u *Unit) setTarget(slot int, t Target) {
	arm := &u.Arms[slot]
	if arm.Target == t {
		return
	}
	arm.Target, arm.aim = t, nil
	if !t.Set {
		u.start("TargetCleared", int32(slot))
	}
}

// choose picks among the enemies in range, at random but with the near ones likelier.
func (u *Unit) choose(slot int) Target {
	const lastResort = 1 << 40
	weapon := u.Type.Weapons[slot]
	var best Target
	var lowest int64
	for _, other := range u.world.Units {
		if other.Side == u.Side || !within(u.At, other.At, weapon.Range) || !u.minds(other) || !u.canShoot(weapon, At(other)) {
			continue
		}
		score := u.world.rand64(squaredLevel(u.At, other.At) >> 16)
		if u.Type.isBadTarget(slot, other.Type) {
			score += lastResort
		}
		if !best.Set || score < lowest {
			best, lowest = At(other), score
		}
	}
	return best
}

// answer turns the idle weapons on an attacker.
func (u *Unit) answer(attacker *Unit) {
	if attacker == nil || attacker.Side == u.Side || u.Type.Info.StandingFireOrder < returnFire || u.stage != nil || !u.active() {
		return
	}
	for slot, weapon := range u.Type.Weapons {
		isAutomatic := weapon != nil && !weapon.Info.CommandFire && weapon.aiming != byDropping
		if isAutomatic && !u.Arms[slot].Target.Set && u.canShoot(weapon, At(attacker)) {
			u.setTarget(slot, At(attacker))
		}
	}
}

// slotFor returns the weapon with which the unit would attack a target, or -1.
func (u *Unit) slotFor(t Target) int {
	best, lowest := -1, 0
	for slot, weapon := range u.Type.Weapons {
		if weapon == nil || weapon.Info.Interceptor || weapon.Info.CommandFire && u.Type.Info.CanDGun || u.limit(weapon, t) != Free {
			continue
		}
		drawbacks := 0
		if t.Unit != nil && u.Type.isBadTarget(slot, t.Unit.Type) {
			drawbacks++
		}
		if weapon.aiming == neverAims || weapon.aiming == byDropping && t.Unit != nil && t.Unit.Flying {
			drawbacks += 2
		}
		if best < 0 || drawbacks < lowest {
			best, lowest = slot, drawbacks
		}
	}
	return best
}

// CanAttack reports whether the unit, where it is, has the means to attack a target.
func (u *Unit) CanAttack(t Target) bool { return u.Type.Info.Kamikaze || u.slotFor(t) >= 0 }

// nearestEnemy returns the closest one within reach that passes a test, or nil.
func (u *Unit) nearestEnemy(reach fixed.Number, passes func(*Unit) bool) *Unit {
	var nearest *Unit
	least := squaredLevel(fixed.Vector{X: reach}, fixed.Vector{})
	for _, other := range u.world.Units {
		if other.Side == u.Side {
			continue
		}
		if d := squaredLevel(u.At, other.At); d < least && !other.Dead && u.minds(other) && passes(other) {
			nearest, least = other, d
		}
	}
	return nearest
}
