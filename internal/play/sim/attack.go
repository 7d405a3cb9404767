package sim

import (
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
)

// news is what has happened to a unit that its order may be waiting for. It keeps until it is heard.
type news uint8

const (
	arrived news = 1 << iota
	noWay
	fired
	commandFired
	outOfReach
	// missed is a burst that did no harm, or not over twice as much to enemies as to friends, and struck any other.
	// A shot that fades in the air is neither.
	missed
	struck

	// ofWeapons is forgotten whenever a weapon is given a target.
	ofWeapons = fired | commandFired | outOfReach | missed | struck
)

// hears reports whether any of some things has happened, and forgets them.
func (u *Unit) hears(awaited news) bool {
	heard := u.news&awaited != 0
	u.news &^= awaited
	return heard
}

// pursuit is the state of an attack.
type pursuit struct {
	quarry Target
	// mainSlot is the weapon that the order directs, or -1.
	mainSlot int
	// moving is set while the unit looks for a place to fire from, and next is what it will try after that.
	moving bool
	next   approach
	// wake is the tick at which it takes stock again.
	wake int
	// standOff is how near it goes to a point that it is to shell, in pixels.
	standOff int
}

// approach is a way of getting to where a weapon can hit.
type approach int

const (
	intoRange approach = iota
	// sidestep is tried again and again, unless the quarry is on another level. Then the rest follow in turn.
	sidestep
	rightUp
	toMiddleRange
	beyondRange
)

func (u *Unit) endAttack() {
	u.halt()
	u.release()
	u.pursuit = pursuit{mainSlot: -1}
}

// attack reports whether an order to attack goes on.
func (u *Unit) attack(o Order) bool {
	if u.Type.Flies && u.Type.Moves() && !u.Type.Info.Kamikaze {
		return u.attackFromAir(o)
	}
	if o.Target.gone() || o.leash > 0 && !within(u.At, o.post, o.leash) {
		return false
	}
	starts := !u.quarry.Set
	u.quarry = o.Target
	if u.Type.Info.Kamikaze {
		u.ram()
		return true
	}
	u.mainSlot = u.slotFor(u.quarry)
	switch {
	case u.mainSlot < 0, u.hears(commandFired):
		return false
	case u.quarry.Unit == nil:
		return u.shell(starts)
	}
	// The game takes the first weapon, even if another suits the target better.
	u.mainSlot = slices.IndexFunc(u.Type.Weapons[:], func(w *Weapon) bool {
		return w != nil && !w.Info.Interceptor && u.limit(w, u.quarry) != NeedsAir
	})
	if !u.Type.Moves() {
		return u.attackInPlace()
	}
	u.chase(starts)
	return true
}

func (u *Unit) ram() {
	touching := u.reach
	if u.quarry.Unit != nil {
		touching += u.quarry.Unit.reach
	}
	if within(u.At, u.quarry.Place(), max(u.Type.kamikazeRange, touching)) {
		u.SelfDestruct()
	} else if u.Type.Moves() {
		u.goTo(u.quarry.Place())
	}
}

// bringToBear gives the main weapon the quarry if it can shoot at that, and otherwise leaves it to choose. It reports which.
func (u *Unit) bringToBear() bool {
	if !u.canShoot(u.Type.Weapons[u.mainSlot], u.quarry) {
		u.release()
		return false
	}
	u.take(u.mainSlot, u.quarry)
	return true
}

// attackInPlace is a building's attack. With its target out of reach it goes on to its next order, or else tries again soon.
func (u *Unit) attackInPlace() bool {
	switch taken := u.Arms[u.mainSlot].taken; {
	case !taken && u.world.Ticks >= u.wake:
		u.take(u.mainSlot, u.quarry)
	case taken && u.hears(outOfReach):
		u.release()
		u.wake = u.world.soon()
		return len(u.Orders) == 1
	}
	return true
}

// chase has a unit stand and fire until it misses or is out of reach, and then move until it arrives or a shot strikes.
// It never turns on the spot, so a weapon with no turret fires only if the way has left it facing its target.
func (u *Unit) chase(starts bool) {
	awaited := arrived | noWay
	if u.Arms[u.mainSlot].taken {
		awaited |= struck
	}
	switch {
	case starts, u.moving && u.hears(awaited):
		u.halt()
		u.moving = false
		if !u.bringToBear() {
			u.shiftGround()
		}
	case !u.moving && u.hears(outOfReach|missed):
		u.shiftGround()
	case u.moving && u.world.Ticks >= u.wake:
		u.bringToBear()
		u.wake = u.world.Ticks + game.TicksPerSecond
	}
}

// shiftGround sets out for another place to fire from. The place is fixed by where the quarry is now, wherever it goes.
func (u *Unit) shiftGround() {
	const sameLevel = 8 * fixed.One
	place, reach := u.quarry.Place(), u.Type.Weapons[u.mainSlot].Range.Floor()
	var inner, outer int
	switch {
	case u.next == intoRange:
		outer, u.next = reach, sidestep
	case u.next == sidestep && (u.At.Y-place.Y).Abs() <= sameLevel:
		side := Bearing(u.At.Sub(place)) + u.world.stray(int(fixed.Half))
		place, outer = place.Add(ahead(side, fixed.Int(reach))), reach/4
	case u.next == sidestep:
		outer, u.next = reach/2, rightUp
	case u.next == rightUp:
		u.next = toMiddleRange
	case u.next == toMiddleRange:
		inner, outer, u.next = reach/2, reach, beyondRange
	default:
		inner, outer, u.next = reach, 2*reach, intoRange
	}
	u.headFor(u.goalAround(place, inner, outer))
	u.bringToBear()
	u.moving, u.wake = true, u.world.Ticks+game.TicksPerSecond
}

// shell fires the first two weapons at a point, and goes nearer each time that it is out of reach.
// The game puts the order at the end of the queue after each shot.
func (u *Unit) shell(starts bool) bool {
	reach := u.Type.Weapons[u.mainSlot].Range.Floor()
	switch {
	case starts:
		u.standOff = reach
	case u.moving && u.hears(arrived|noWay):
		u.moving = false
	case u.moving:
		return true
	case len(u.Orders) > 1 && u.hears(fired):
		u.Orders = append(u.Orders, u.Orders[0])
		return false
	case !u.hears(outOfReach):
		return true
	case u.Type.Moves() && u.standOff > 0:
		u.release()
		u.headFor(u.goalAround(u.quarry.Point, 0, u.standOff))
		u.moving = true
		u.standOff -= u.world.rand(reach / 3)
		return true
	default:
		return len(u.Orders) == 1
	}
	for slot, weapon := range u.Type.Weapons {
		if weapon != nil && !weapon.Info.Interceptor && (slot < 2 || slot == u.mainSlot) {
			u.take(slot, u.quarry)
		}
	}
	return true
}
