package sim

import (
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/script/std"
)

const (
	// overwhelming is the damage of a self-destruction. Armour does nothing against so much.
	overwhelming = 30000
	// longestParalysis is in ticks.
	longestParalysis = 1800
)

// blast is a weapon going off.
type blast struct {
	weapon *Weapon
	at     fixed.Vector
	owner  *Unit // nil for that of a death
}

// spread hurts all within a blast but its owner, who hears whether it did any good.
func (w *World) spread(b blast) {
	radius := fixed.Int(b.weapon.area / 2)
	var toFriends, toEnemies int
	for _, u := range w.Units {
		// Nearly all units are far away, and this spares them the root.
		if !within(u.At, b.at, radius+u.reach) || u == b.owner || u.Dead {
			continue
		}
		distance := fixed.Int(u.distanceTo(b.at).Floor())
		if distance >= radius || u.Flying && !w.isExposed(u, b.at, radius) {
			continue
		}
		nearness := fixed.One - distance.Div(radius)
		amount := b.hurt(u, (fixed.One-b.weapon.edge).Mul(nearness.Mul(nearness))+b.weapon.edge)
		if b.owner != nil && b.owner.Side == u.Side {
			toFriends += amount
		} else {
			toEnemies += amount
		}
	}
	b.report(toEnemies, toFriends)
	if radius > 0 && !b.weapon.Info.UnitsOnly && !b.weapon.Info.Paralyzer {
		w.hurtFeatures(b.at, radius, b.weapon.damageTo(nil))
	}
}

// report tells the owner whether the shot was a good one, by the damage that it has done.
func (b blast) report(toEnemies, toFriends int) {
	switch {
	case b.owner == nil:
	case toEnemies > 2*toFriends:
		b.owner.news |= struck
	default:
		b.owner.news |= missed
	}
}

// distanceTo measures from the unit's box: its footprint, as high as its model.
func (u *Unit) distanceTo(p fixed.Vector) fixed.Number {
	return distanceToBox(p.Sub(u.At), u.Type.half(), u.Type.Shape.Top)
}

// distanceToBox measures from a box whose floor has its middle at the origin.
func distanceToBox(to, half fixed.Vector, top fixed.Number) fixed.Number {
	return fixed.Vector{X: max(0, to.X.Abs()-half.X), Y: max(0, -to.Y, to.Y-top), Z: max(0, to.Z.Abs()-half.Z)}.Length()
}

// hurt gives a unit a share of the blast's damage, and returns how much that is.
func (b blast) hurt(victim *Unit, share fixed.Number) int {
	amount := int64(b.weapon.damageTo(victim.Type)) * int64(share) / int64(fixed.One)
	if b.owner != nil {
		amount = amount * int64(100+6*b.owner.rank()) / 100
	}
	if amount < overwhelming && victim.bit(std.Armored) {
		amount = amount * int64(victim.Type.armour) / int64(fixed.One)
	}
	amount = amount * int64(100-4*victim.rank()) / 100
	const most = 1 << 30
	amount = max(0, min(amount, most))
	if b.weapon.Info.Paralyzer {
		victim.paralyse(int(amount))
	} else {
		victim.takeHit(int(amount), b.at, b.owner)
	}
	return int(amount)
}

// takeHit takes health from a unit, and tells its script from where.
func (u *Unit) takeHit(amount int, from fixed.Vector, attacker *Unit) {
	if u.Health <= 0 {
		return
	}
	u.Health -= amount
	if u.Health <= 0 {
		u.killer = attacker
		return
	}
	const jolt = 400
	side := Bearing(from.Sub(u.At)) - u.Heading + fixed.Half
	u.start("HitByWeapon", int32((jolt * side.Cos()).Floor()), int32((jolt * side.Sin()).Floor()))
	u.start("TakeDamage", int32(u.healthPercent()))
	u.answer(attacker)
}

// paralyse stops a unit for some ticks. Hits that it takes meanwhile add up to one further spell.
func (u *Unit) paralyse(ticks int) {
	switch {
	case u.Type.Info.ImmuneToParalyzer || ticks == 0:
	case u.Paralysed():
		u.nextSpell = min(u.nextSpell+ticks, longestParalysis)
	default:
		u.spell = min(ticks, longestParalysis)
		u.endAttack()
		for slot := range u.Arms {
			u.setTarget(slot, Target{})
		}
	}
}

// Paralysed reports whether the unit's orders and weapons are stopped.
func (u *Unit) Paralysed() bool { return u.spell > 0 }

func (u *Unit) recoverFromParalysis() {
	if u.spell > 0 {
		u.spell--
	}
	if u.spell == 0 {
		u.spell, u.nextSpell = u.nextSpell, 0
	}
}

// SelfDestruct kills the unit at its next turn, with no countdown.
func (u *Unit) SelfDestruct() {
	u.selfDestructs = true
	u.Health = min(0, u.Health-overwhelming)
}

// severity says how violent the unit's death is, from 1 to 100.
func (u *Unit) severity() int {
	return max(1, min((u.healthSamples[1]-u.healthPercent())/2, 100))
}

// die runs the script's Killed, and leaves the blast and the wreck.
func (u *Unit) die(severity int) {
	w := u.world
	corpse := 0
	if u.Finished() {
		cells, err := u.Machine.Query("Killed", int32(severity), 0)
		u.check(err)
		corpse = int(cells[1])
	}
	w.remove(u)
	if !u.Finished() {
		return
	}
	if u.killer != nil && u.killer.Side != u.Side {
		u.killer.Kills++
	}
	weapon := u.Type.deathBlast
	if u.selfDestructs {
		weapon = u.Type.selfDestructBlast
	}
	if weapon != nil {
		w.showBurst(weapon, u.At, false)
		w.spread(blast{weapon: weapon, at: u.At})
	}
	w.leaveWreck(u, corpse)
}
