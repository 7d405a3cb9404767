package sim

import (
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
)

// The standing orders for moving and for firing.
const (
	holdPosition = 0
	manoeuvre    = 1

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

// bar says what rules a target out for a weapon from where the unit is.
func (u *Unit) bar(weapon *Weapon, t Target) Hold {
	if hold := u.limit(weapon, t); hold != Free {
		return hold
	}
	return u.reachOf(weapon, t.Place())
}

func (u *Unit) canShoot(weapon *Weapon, t Target) bool {
	return !t.gone() && !weapon.Info.Interceptor && u.bar(weapon, t) == Free
}

// minds reports whether the unit fires on another unasked.
func (u *Unit) minds(other *Unit) bool {
	return other.Side != u.Side && (other.Type.Info.ShootMe || u.world.Sides[u.Side].Computer)
}

// automatic reports whether a weapon is free to choose its own targets.
func (u *Unit) automatic(slot int) bool {
	weapon := u.Type.Weapons[slot]
	return weapon != nil && !u.Arms[slot].taken && !weapon.Info.CommandFire && !weapon.Info.Interceptor && weapon.aiming != byDropping
}

// reviewTargets lets the weapons that no order directs look for better targets, once a second.
func (u *Unit) reviewTargets() {
	looks := (u.world.Ticks+u.phase)%game.TicksPerSecond == 0
	if !looks || u.stage != nil || !u.active() || u.Type.Info.StandingFireOrder < fireAtWill {
		return
	}
	for slot := range u.Arms {
		if u.automatic(slot) {
			u.reviewTarget(slot)
		}
	}
}

func (u *Unit) reviewTarget(slot int) {
	arm, weapon := &u.Arms[slot], u.Type.Weapons[slot]
	switch other := arm.Target.Unit; {
	case other == nil, u.Type.isBadTarget(slot, other.Type), weapon.Info.Paralyzer && other.Paralysed():
		u.setTarget(slot, u.choose(slot, weapon.Range, func(other *Unit) bool { return u.canShoot(weapon, At(other)) }))
	case !u.canShoot(weapon, arm.Target):
		// The script is not told.
		arm.Target = Target{}
	}
}

// setTarget leaves an aim that has begun to go on. It is found to be off only when the weapon is about to fire.
func (u *Unit) setTarget(slot int, t Target) {
	arm := &u.Arms[slot]
	if t.Set {
		u.news &^= ofWeapons
	} else if arm.Target.Set {
		u.start("TargetCleared", int32(slot))
	}
	arm.Target = t
}

// take puts a weapon under an order's direction.
func (u *Unit) take(slot int, t Target) {
	if arm := &u.Arms[slot]; !arm.taken {
		arm.taken = true
		u.setTarget(slot, Target{})
	}
	u.setTarget(slot, t)
}

// release lets all weapons choose for themselves again.
func (u *Unit) release() {
	for slot := range u.Arms {
		if arm := &u.Arms[slot]; arm.taken {
			arm.taken = false
			u.setTarget(slot, Target{})
		}
	}
}

// choose picks among the enemies within reach that pass a test, at random but with the near ones likelier.
func (u *Unit) choose(slot int, reach fixed.Number, passes func(*Unit) bool) Target {
	const lastResort = 1 << 40
	weapon := u.Type.Weapons[slot]
	paralyses := weapon != nil && weapon.Info.Paralyzer
	var best Target
	var lowest int64
	for _, other := range u.world.Units {
		if other.Side == u.Side || !within(u.At, other.At, reach) || !other.noticed || other.Health <= 0 {
			continue
		}
		if !u.minds(other) || paralyses && other.Paralysed() || !passes(other) {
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

// answer has a unit with no orders go for its attacker. Otherwise the weapons that have nothing better turn on it.
func (u *Unit) answer(attacker *Unit) {
	if attacker == nil || attacker.Side == u.Side || u.Type.Info.StandingFireOrder < returnFire || u.stage != nil || !u.active() {
		return
	}
	if len(u.Orders) == 0 && u.wouldChase(attacker) && !u.Type.isBadTarget(0, attacker.Type) && u.engage(attacker) {
		return
	}
	for slot, weapon := range u.Type.Weapons {
		if !u.automatic(slot) || !u.canShoot(weapon, At(attacker)) {
			continue
		}
		if t := u.Arms[slot].Target; t.Unit == nil || !u.canShoot(weapon, t) || u.Type.isBadTarget(slot, t.Unit.Type) {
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
func (u *Unit) CanAttack(t Target) bool {
	return u.Type.Info.Kamikaze || u.slotFor(t) >= 0 && !u.bombsAircraft(t)
}

// nearestEnemy returns the closest one that the unit would fire on unasked, or nil.
func (u *Unit) nearestEnemy() *Unit {
	var nearest *Unit
	var least int64
	for _, other := range u.world.Units {
		if d := squaredLevel(u.At, other.At); (nearest == nil || d < least) && !other.Dead && u.minds(other) {
			nearest, least = other, d
		}
	}
	return nearest
}
