package sim

import (
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/game"
)

// seek is the order that an aircraft gives itself when its last target is gone. It circles the place until it sees another.
const seek OrderKind = "seek"

// cue is something for which an aircraft's order can wait.
type cue uint8

const (
	onArrival cue = 1 << iota
	onTime
	onTargetGone
	onOutOfReach
)

// leg is a step of an aircraft's order. Each order has its own, after these two.
type leg int

const (
	takingOff leg = iota
	airborne
)

// sortie is how far an aircraft has got with its order. That sleeps from one cue to the next, and notices nothing meanwhile.
type sortie struct {
	// idle says that it has none, and stopped that it was told to stop.
	idle, stopped bool

	next leg
	// cues have come and not been heard. With none awaited the order goes on at once.
	cues, awaited cue
	// alarm is the tick of onTime, or 0.
	alarm int

	// post is the place that it circles, and side the way to which it last turned or swung.
	post fixed.Vector
	side fixed.Angle
	// failures counts the looks in a row at which the target was badly placed.
	failures int
}

// wakes reports whether the order goes on in this tick, and if that is for an arrival.
func (u *Unit) wakes() (awake, arrived bool) {
	s := &u.flight.sortie
	if s.alarm != 0 && u.world.Ticks >= s.alarm {
		s.alarm, s.cues = 0, s.cues|onTime
	}
	if s.awaited&onOutOfReach != 0 && u.hears(outOfReach) {
		s.cues |= onOutOfReach
	}
	heard := s.cues & s.awaited
	if s.awaited != 0 && heard == 0 {
		return false, false
	}
	s.cues, s.awaited = s.cues&^heard, 0
	return true, heard&onArrival != 0
}

// flyLegs calls step for as long as the order is awake. Both report whether the order goes on.
func (u *Unit) flyLegs(step func(s *sortie, arrived bool) bool) bool {
	if s, idle := &u.flight.sortie, len(u.Orders) == 0; s.idle != idle {
		*s = sortie{idle: idle}
	}
	for {
		awake, arrived := u.wakes()
		if !awake {
			return true
		}
		if !step(&u.flight.sortie, arrived) {
			return false
		}
	}
}

// setOut sends the aircraft to a goal, where its order goes on with a leg.
func (u *Unit) setOut(g airGoal, then leg) {
	u.steerFor(g)
	u.flight.sortie.next = then
	u.flight.sortie.awaited |= onArrival
}

func (u *Unit) setAlarm(tick int) {
	u.flight.sortie.alarm = tick
	u.flight.sortie.awaited |= onTime
}

// roughly is the radius of most goals that only give a direction.
const roughly = 128 * fixed.One

// away returns a goal at some distance from the aircraft.
func (u *Unit) away(heading fixed.Angle, distance, radius fixed.Number) airGoal {
	return airGoal{place: u.At.Add(ahead(heading, distance)), radius: radius}
}

func (u *Unit) bearingTo(p fixed.Vector) fixed.Angle { return Bearing(p.Sub(u.At)) }

// above returns a goal at a height over the ground or the sea.
func (w *World) above(p fixed.Vector, height fixed.Number) airGoal {
	p.Y = max(w.wholeHeightAt(p), w.sea) + fixed.Int(height.Floor())
	return airGoal{place: p, ownHeight: true}
}

func (u *Unit) holdFire() {
	for slot := range u.Arms {
		u.take(slot, Target{})
	}
}

// takeOff starts every order. From the ground the aircraft first rises straight up, to half its cruising height.
func (u *Unit) takeOff() {
	u.holdFire()
	u.Switch(true)
	u.flight.sortie.next = airborne
	if !u.Flying {
		u.Flying = true
		u.setOut(u.world.above(u.At, u.Type.cruiseAltitude/2), airborne)
	}
}

// comesBack turns an aircraft that is off the map toward the middle, and reports whether it has had to.
func (u *Unit) comesBack() bool {
	if !u.offMap() {
		return false
	}
	const distance = 800 * fixed.One
	half := asset.Playable(u.world.bounds.Size().Mul(game.CellSize)).Div(2)
	middle := fixed.Vector{X: fixed.Int(half.X), Z: fixed.Int(half.Y)}
	u.setOut(u.away(u.bearingTo(middle), distance, roughly), u.flight.sortie.next)
	return true
}

// flyTo is [Unit.goTo] for an aircraft.
func (u *Unit) flyTo(p fixed.Vector) bool {
	const there = airborne + 1
	f, place := &u.flight, Centre(u.Type.AreaAt(u.world.Inside(p)))
	if f.sortie.next == there && !f.sortie.idle {
		f.goal.place = place
	}
	return u.flyLegs(func(s *sortie, _ bool) bool {
		switch s.next {
		case takingOff:
			u.takeOff()
		case airborne:
			u.release()
			u.setOut(airGoal{place: place}, there)
		default:
			f.dropGoal()
			return false
		}
		return true
	})
}

// flyThrough is the leg of a patrol. It aims beyond the point, so as not to slow down for it.
func (u *Unit) flyThrough(p fixed.Vector) bool {
	const onItsWay, beyond = airborne + 1, 320 * fixed.One
	return u.flyLegs(func(s *sortie, arrived bool) bool {
		switch {
		case s.next == takingOff:
			u.takeOff()
			u.release()
		case s.next == onItsWay && arrived:
			return false
		default:
			u.setOut(airGoal{place: p.Add(ahead(u.bearingTo(p), beyond)), radius: beyond + cellSize}, onItsWay)
			u.setAlarm(u.world.Ticks + game.TicksPerSecond)
		}
		return true
	})
}

// circle flies to the next corner of a rough triangle about the sortie's post.
func (u *Unit) circle(distance, radius fixed.Number) {
	s := &u.flight.sortie
	u.setOut(airGoal{place: s.post.Add(ahead(s.side, distance)), radius: radius}, s.next)
}

const third = fixed.Angle(game.FullTurn / 3)

// seekAround carries out [seek], until there is another order.
func (u *Unit) seekAround(p fixed.Vector) bool {
	const margin = 160 * fixed.One
	if len(u.Orders) > 1 || u.firstWeapon() < 0 {
		return false
	}
	w := u.world
	return u.lookOut() || u.flyLegs(func(s *sortie, arrived bool) bool {
		switch {
		case s.next == takingOff:
			s.post, s.side = p, fixed.Angle(w.rand(game.FullTurn))
			u.takeOff()
		case u.comesBack():
		default:
			u.release()
			if arrived {
				s.side -= third + fixed.Angle(w.rand(int(fixed.Eighth)))
			}
			u.circle(u.Type.Weapons[u.firstWeapon()].Range+margin, roughly)
			u.setAlarm(w.soon())
		}
		return true
	})
}

// The legs of a landing.
const (
	findingRoom = airborne + 1 + iota
	sinking
)

// standByAloft is [Unit.standBy] for an aircraft. It lands, and holds its fire but for the enemies that it takes off for.
// One whose DefaultMissionType is not VTOL_Standby looks for none, and lands only when it is stopped.
func (u *Unit) standByAloft() {
	mustLand := u.flight.sortie.stopped && u.Flying
	if !u.Type.landsIdle && !mustLand {
		return
	}
	w := u.world
	u.flyLegs(func(s *sortie, arrived bool) bool {
		switch {
		case s.next == takingOff:
			u.holdFire()
			s.next, s.stopped = airborne, s.stopped && u.Flying
			u.setAlarm(w.Ticks + 1)
		case s.next == airborne && !s.stopped && u.lookOut():
			return false
		case s.next == airborne && !u.Flying:
			u.setAlarm(max(u.nextLook, w.Ticks+game.TicksPerSecond))
		case s.next == airborne:
			s.next, s.post, s.side = findingRoom, u.At, fixed.Angle(w.rand(game.FullTurn))
		case u.comesBack():
		case s.next == findingRoom:
			u.findRoom(arrived)
		default:
			u.touchDown()
			return false
		}
		return true
	})
}

// findRoom starts down if there is room below. Otherwise it tries places at random, ever farther off, or else flies on.
func (u *Unit) findRoom(arrived bool) {
	w := u.world
	if u.canLandAt(u.At) {
		u.startNow("EndTransport")
		u.setOut(w.above(u.At, 0), sinking)
		u.Switch(false)
		return
	}
	for reach := 64; reach < 256; reach += game.CellSize {
		step := fixed.Vector{X: fixed.Int(w.rand(2*reach+1) - reach), Z: fixed.Int(w.rand(2*reach+1) - reach)}
		if place := Centre(u.Type.AreaAt(u.At.Add(step))); u.canLandAt(place) {
			u.setOut(airGoal{place: place}, findingRoom)
			return
		}
	}
	if arrived {
		u.flight.sortie.side -= third
	}
	u.circle(160*fixed.One, roughly/2)
}

func (u *Unit) canLandAt(p fixed.Vector) bool {
	w, area := u.world, u.Type.AreaAt(p)
	class := u.Type.Class
	class.MaxWaterDepth = min(class.MaxWaterDepth, 0)
	inTheWay := func(other *Unit) bool { return other != u && other.area.Overlaps(area) }
	return w.Ground.Standing(&class, area.Min).Passable() && w.obstacle(area, u) == nil && !slices.ContainsFunc(w.aircraft, inTheWay)
}

func (u *Unit) touchDown() {
	u.Flying, u.Velocity, u.Speed, u.Pitch, u.Roll = false, fixed.Vector{}, 0, 0, 0
	u.rest()
	u.flight.dropGoal()
}
