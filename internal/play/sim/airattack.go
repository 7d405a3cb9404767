package sim

import (
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
)

// firstWeapon returns the first slot that has a weapon, or -1. It decides how an aircraft attacks, and the others choose their own targets.
func (u *Unit) firstWeapon() int {
	return slices.IndexFunc(u.Type.Weapons[:], func(w *Weapon) bool { return w != nil })
}

// bombsAircraft reports whether an attack is a bomber's on an aircraft, for which the game has no order.
func (u *Unit) bombsAircraft(t Target) bool {
	if !u.Type.Flies || t.Unit == nil || !t.Unit.Type.Flies {
		return false
	}
	slot := u.firstWeapon()
	return slot >= 0 && u.Type.Weapons[slot].aiming == byDropping
}

// attackFromAir reports whether an aircraft's order to attack goes on.
func (u *Unit) attackFromAir(o Order) bool {
	u.quarry, u.mainSlot = o.Target, u.firstWeapon()
	if u.mainSlot < 0 {
		return false
	}
	if o.Target.gone() {
		u.flight.sortie.cues |= onTargetGone
	}
	weapon, other := u.Type.Weapons[u.mainSlot], o.Target.Unit
	return u.flyLegs(func(s *sortie, arrived bool) bool {
		switch {
		case o.Target.gone():
			if len(u.Orders) == 1 && u.Type.Info.StandingFireOrder >= returnFire {
				u.Orders = append(u.Orders, Order{Kind: seek, Target: AtPoint(o.Target.Place())})
			}
			return false
		case o.leash > 0 && !within(u.At, o.post, o.leash):
			return false
		case weapon.aiming == byDropping:
			return u.bomb(s, arrived)
		case other != nil && other.Type.Flies:
			u.dogfight(s, arrived)
		case other != nil && u.Type.Info.HoverAttack:
			u.hover(s, weapon)
		default:
			u.strafe(s, weapon.Range)
		}
		return true
	})
}

// closeIn is [Unit.setOut] for a leg that the target's death cuts short.
func (u *Unit) closeIn(g airGoal, then leg) {
	u.setOut(g, then)
	u.flight.sortie.awaited |= onTargetGone
}

// halfway returns a goal at half the target's distance and up to 45° off its bearing, which spreads a flight out.
func (u *Unit) halfway(radius fixed.Number) airGoal {
	to := u.quarry.Place().Sub(u.At)
	return u.away(Bearing(to)+u.world.stray(int(fixed.Quarter)), to.Level()/2, radius)
}

// bomb flies the next leg of a bombing run. With no gravity the game gives the order up.
func (u *Unit) bomb(s *sortie, arrived bool) bool {
	const (
		approaching = airborne + 1 + iota
		runningIn
		atRelease
		leaving
	)
	// A goal that lies far beyond its radius keeps the bomber at full speed.
	const tooNear, beyond, overshoot, runOut = 480 * fixed.One, 960 * fixed.One, 2240 * fixed.One, 1440 * fixed.One
	w, t, place := u.world, u.Type, u.quarry.Place()
	switch {
	case s.next == takingOff:
		u.takeOff()
	case s.next == airborne:
		u.release()
		u.take(u.mainSlot, Target{})
		s.next = approaching
		if place.Sub(u.At).Level() < tooNear {
			u.setOut(u.away(u.bearingTo(place), overshoot, beyond), approaching)
		}
	case s.next == approaching:
		u.closeIn(u.halfway(tooNear), runningIn)
	case s.next == atRelease && arrived:
		// The bombs fall for as long as they have a target, which is the next AttackRunLength.
		u.take(u.mainSlot, AtPoint(w.Surface(place)))
		u.setOut(u.away(u.bearingTo(place), t.attackRun+beyond, beyond), leaving)
	case s.next == leaving:
		u.setTarget(u.mainSlot, Target{})
		then := runningIn
		if u.Health < t.MaxHealth/4*3 {
			then = takingOff // the game has looked for a repair pad
		}
		u.setOut(u.away(u.Heading, runOut, roughly), then)
	case w.gravity == 0:
		return false
	default:
		fall := (2 * t.cruiseAltitude).Div(w.gravity).Sqrt()
		lead := fixed.Int((fall * fixed.Number(u.Speed.Floor())).Floor() + 1)
		u.closeIn(airGoal{place: place, radius: lead + t.attackRun, ownHeight: u.quarry.Unit != nil}, atRelease)
		u.setAlarm(w.Ticks + 1)
	}
	return true
}

// strafe flies the next leg against the ground: at the target, on for three times the range, and aside to turn.
func (u *Unit) strafe(s *sortie, reach fixed.Number) {
	const (
		runningIn = airborne + 1 + iota
		passing
		turning
	)
	place := u.quarry.Place()
	switch {
	case s.next == runningIn, u.Flying && u.offMap():
		u.take(u.mainSlot, u.quarry)
		u.closeIn(airGoal{place: place, radius: reach}, passing)
	case s.next == takingOff:
		u.takeOff()
	case s.next == airborne:
		u.release()
		u.closeIn(u.halfway(roughly), runningIn)
	case s.next == passing:
		radius := roughly + fixed.Int(u.world.rand(roughly.Floor()))
		u.closeIn(airGoal{place: place.Add(ahead(u.bearingTo(place), 3*reach)), radius: radius}, turning)
	default:
		side := fixed.Half*fixed.Angle(u.world.rand(2)) - fixed.Quarter
		u.closeIn(u.away(u.Heading+side, reach, roughly), runningIn)
	}
}

// hover flies a gunship's next leg. In range it swings from side to side, facing its target.
func (u *Unit) hover(s *sortie, weapon *Weapon) {
	const (
		runningIn = airborne + 1 + iota
		swinging
	)
	place := u.quarry.Place()
	switch {
	case u.Flying && u.comesBack():
	case s.next == takingOff:
		u.takeOff()
	case s.next == airborne:
		u.release()
		u.closeIn(u.halfway(roughly), runningIn)
	case s.next == runningIn:
		u.take(u.mainSlot, u.quarry)
		u.closeIn(airGoal{place: place, radius: weapon.Range}, swinging)
		s.side = fixed.Eighth
	default:
		if !u.canShoot(weapon, u.quarry) {
			s.failures++
		}
		if s.failures == 2 {
			// The game thinks of another place here, and never goes to it.
			s.failures, s.awaited = 0, onArrival|onTargetGone|onOutOfReach
			return
		}
		s.side = -s.side
		offset := ahead(u.bearingTo(place)+s.side, fixed.Int(weapon.Range.Floor()*2/3))
		g := u.world.above(place.Sub(offset), u.Type.cruiseAltitude)
		g.radius, g.faces = cellSize, u.quarry.Unit
		u.closeIn(g, swinging)
	}
}

// dogfight flies the next leg against an aircraft. It makes for where that will be, and once there flies straight on.
func (u *Unit) dogfight(s *sortie, arrived bool) {
	const foresight, tooNear, caughtUp = 45, 161 * fixed.One, 48 * fixed.One
	w, other := u.world, u.quarry.Unit
	switch {
	case u.Flying && u.comesBack():
		return
	case s.next == takingOff:
		u.takeOff()
		u.setAlarm(w.Ticks + 1)
		s.failures = 0
		return
	}
	u.release()
	u.take(u.mainSlot, u.quarry)
	switch inFront := u.hasInFront(other); {
	case arrived && inFront:
		full := ahead(u.Heading, u.Type.topSpeed)
		place := u.At.Add(ahead(u.Heading, game.TicksPerSecond*u.Type.topSpeed))
		u.steerFor(airGoal{place: place, radius: caughtUp, ownHeight: true, moves: true, velocity: full})
		u.setAlarm(w.soon() + game.TicksPerSecond)
		s.failures = 0
	case arrived, s.failures == 2:
		// The game means to evade here, but only starts again. Dropping the goal counts as reaching it.
		if u.flight.hasGoal {
			s.cues |= onArrival
		}
		u.flight.hasGoal, s.next = false, takingOff
	default:
		s.failures++
		if inFront {
			s.failures = 0
		}
		if other.At.Sub(u.At).Level() >= tooNear {
			level := fixed.Vector{X: other.Velocity.X, Z: other.Velocity.Z}
			velocity := level.Add(ahead(other.Heading, other.Type.topSpeed/2))
			u.steerFor(airGoal{place: other.At.Add(level.Scale(foresight * fixed.One)), radius: caughtUp, ownHeight: true, moves: true, velocity: velocity})
		}
		u.setAlarm(w.Ticks + foresight)
		s.awaited |= onArrival | onTargetGone
	}
}

// hasInFront is as coarse as the game's test, which takes two short steps in whole pixels.
func (u *Unit) hasInFront(other *Unit) bool {
	const step = 20 * fixed.One
	a, b := ahead(u.bearingTo(other.At), step), ahead(u.Heading, step)
	return a.X.Floor()*b.X.Floor()+a.Z.Floor()*b.Z.Floor() > 0
}
