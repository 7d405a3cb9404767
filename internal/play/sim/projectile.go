package sim

import (
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
)

const (
	mostProjectiles = 300
	// longestFlight removes a shot that nothing else would, such as one that lies still. The game has no such limit.
	longestFlight = 300 * game.TicksPerSecond
)

// Projectile is a shot in flight.
type Projectile struct {
	Weapon   *Weapon
	Side     int
	At       fixed.Vector
	Velocity fixed.Vector
	// Tail is the other end of a beam, and otherwise where the shot started.
	Tail fixed.Vector
	// Heading and Pitch are where it points. Up is positive.
	Heading, Pitch fixed.Angle
	Age            int

	owner   *Unit
	target  *Unit
	point   fixed.Vector // the aim at launch
	speed   fixed.Number
	life    int
	climbs  bool // in the first of two phases
	spent   bool
	endless bool
}

// launch returns the new shot, or nil if there is no room for it.
func (w *World) launch(owner *Unit, weapon *Weapon, from fixed.Vector, s shot) *Projectile {
	if len(w.Projectiles) >= mostProjectiles {
		return nil
	}
	p := &Projectile{
		Weapon: weapon, Side: owner.Side, At: from, Tail: from, Heading: s.heading, Pitch: s.pitch,
		owner: owner, target: s.target, point: s.point, speed: weapon.launchSpeed, life: weapon.life(), climbs: weapon.Info.TwoPhase,
	}
	if weapon.aiming == byLaunch {
		p.Heading, p.Pitch = 0, fixed.Quarter
	}
	p.Velocity = along(p.Heading, p.Pitch, p.speed)
	switch weapon.motion {
	case ballistic:
		p.speed, p.life, p.endless = weapon.speed, weapon.timer, weapon.timer == 0
		p.Velocity = along(p.Heading, p.Pitch, p.speed)
		if p.speed == 0 {
			break
		}
		// The arc was solved from the pivot, so the shell has already fallen for the barrel's length.
		p.Velocity.Y -= w.gravity * (s.barrel * 5 / 4 / p.speed)
		if level := p.Velocity.Level(); weapon.Info.BurnBlow && level > 0 {
			p.life, p.endless = int(s.point.Sub(from).Level()/level), false
		}
	case dropped:
		p.Heading, p.Pitch, p.endless = owner.Heading, 0, true
		p.Velocity = ahead(owner.Heading, owner.Speed)
	}
	w.Projectiles = append(w.Projectiles, p)
	return p
}

func (w *World) moveProjectiles() {
	for _, p := range w.Projectiles {
		switch p.Weapon.motion {
		case selfPropelled:
			w.drive(p)
		case straight:
			p.flyStraight()
		default:
			w.fall(p)
		}
		p.Age++
		if !p.spent {
			w.testHit(p)
		}
		if p.Weapon.Info.SmokeTrail && !p.spent && (p.endless || p.Age <= p.life) && p.Age%max(1, p.Weapon.smokeDelay) == 0 {
			w.emit(Event{Kind: Smoked, At: p.At})
		}
	}
	w.Projectiles = slices.DeleteFunc(w.Projectiles, func(p *Projectile) bool { return p.spent || p.Age > longestFlight })
}

func (p *Projectile) flyStraight() {
	if p.Age >= p.life {
		p.spent = true
		return
	}
	p.At = p.At.Add(p.Velocity)
	if p.Weapon.Info.BeamWeapon && p.Age > p.Weapon.beamTicks {
		p.Tail = p.Tail.Add(p.Velocity)
	}
}

func (w *World) fall(p *Projectile) {
	if !p.endless && p.Age >= p.life {
		if p.Weapon.Info.BurnBlow {
			w.detonate(p, nil)
		}
		p.spent = true
		return
	}
	p.At = p.At.Add(p.Velocity).Add(w.wind.drift)
	p.Velocity.Y -= w.gravity
}

// drive moves a missile or a torpedo.
func (w *World) drive(p *Projectile) {
	weapon := p.Weapon
	switch {
	case p.Age >= p.life && weapon.Info.BurnBlow:
		w.detonate(p, nil)
		return
	case p.Age >= p.life && p.climbs:
		// It coasts for the tick between its phases.
		p.Velocity.Y -= w.gravity
		p.climbs, p.life = false, p.life+weapon.flight
		if !weapon.Info.Tracks {
			p.target = nil
		}
	case p.Age >= p.life:
		p.Velocity.Y -= w.gravity
	case weapon.Info.WaterWeapon && p.At.Y >= w.sea:
		// A torpedo from the air starts its run level.
		p.Velocity.Y -= w.gravity
		p.Pitch = 0
	default:
		if p.speed < weapon.speed {
			p.speed = min(p.speed+weapon.acceleration, weapon.speed)
		}
		steers := weapon.Info.Guidance && !weapon.Info.TwoPhase || weapon.Info.TwoPhase && !p.climbs
		if steers && !p.steer() {
			w.detonate(p, nil)
			return
		}
		p.Velocity = along(p.Heading, p.Pitch, p.speed)
	}
	p.At = p.At.Add(p.Velocity)
}

// steer turns a missile toward its goal, which is the foot of a unit and not the point aimed at. It reports false if the missile gives up and bursts.
func (p *Projectile) steer() bool {
	const cruiseHeight, diveWithin, hopeless = 700 * fixed.One, 1024 * fixed.One, 27000
	goal := p.point
	if p.target != nil && !p.target.Dead {
		goal = p.target.At
	}
	if p.Weapon.Info.Cruise && !within(p.At, p.point, diveWithin) {
		goal = p.point.Add(fixed.Vector{Y: cruiseHeight})
	}
	to := goal.Sub(p.At)
	heading, pitch := Bearing(to), elevation(to)
	if p.Weapon.Info.BurnBlow && max((heading-p.Heading).Size(), (pitch-p.Pitch).Size()) > hopeless {
		return false
	}
	p.Heading, p.Pitch = p.Heading.Toward(heading, p.Weapon.turnRate), p.Pitch.Toward(pitch, p.Weapon.turnRate)
	return true
}

// testHit looks only at the cell under the shot, as the game does, so a fast one can pass through things.
func (w *World) testHit(p *Projectile) {
	cell := cellOf(p.At)
	if !cell.In(w.bounds) {
		p.spent = true
		return
	}
	if victim := w.unitHit(p, cell); victim != nil {
		w.detonate(p, victim)
		return
	}
	if p.Weapon.Info.UnitsOnly {
		return
	}
	floor := w.floorOf(cell)
	switch feature := w.Ground.FeatureAt(cell).Feature; {
	case feature != nil && p.At.Y < floor+fixed.Int(feature.Height) && feature.Height > 0:
		w.detonate(p, nil)
	case p.At.Y < floor && p.Weapon.Info.GroundBounce:
		p.Velocity.Y = -p.Velocity.Y / 4
	case p.At.Y < floor, p.At.Y < w.sea && !p.Weapon.Info.WaterWeapon && !w.Climate.NoSeaTrigger:
		w.detonate(p, nil)
	}
}

// detonate bursts a shot. victim is the unit that it has struck, if any.
func (w *World) detonate(p *Projectile, victim *Unit) {
	const smallBlast = 16
	weapon := p.Weapon
	p.spent = !weapon.Info.NoExplode
	w.showBurst(weapon, p.At, victim == nil)
	b := blast{weapon: weapon, at: p.At, owner: p.owner}
	if victim != nil && weapon.area <= smallBlast {
		b.report(b.hurt(victim, fixed.One), 0)
	} else {
		w.spread(b)
	}
}

func (w *World) showBurst(weapon *Weapon, at fixed.Vector, maySplash bool) {
	kind := Burst
	if maySplash && at.Y < w.sea && w.heightAt(at) < w.sea {
		kind = Splashed
	}
	w.emit(Event{Kind: kind, At: at, Weapon: weapon})
	if weapon.Info.EndSmoke {
		w.emit(Event{Kind: Smoked, At: at})
	}
}
