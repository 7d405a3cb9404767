package sim

import (
	"image"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/script/std"
)

// Stage is a world of one unit, which stays in its place. Its methods make
// the calls that the game would make of the unit's script in play.
type Stage struct {
	World *World
	Unit  *Unit
	// Point is what it aims at.
	Point                    fixed.Vector
	Moving, Aiming, Building bool

	// triggered says which weapons are to fire once they can.
	triggered [Slots]bool
	chosen    int // the slot that was last told to fire, or -1
	dying     bool
}

// NewStage puts a unit on level land, or in deep water if that is asked for or it needs that.
func NewStage(l *Library, t *UnitType, water bool) *Stage {
	const side = 400
	water = water || t.NeedsWater()
	w := New(l, Open(image.Pt(side, side), water, water), 1)
	w.Sides[0].Unlimited = true
	at := Centre(t.AreaAt(Centre(w.bounds)))
	at.Y = w.heightAt(at)
	if t.Flies {
		at = w.Surface(at)
	}
	if water && !t.Mobile && t.Yard.Yard[0].OnWater() {
		at.Y = w.sea - t.waterLine
	}
	u, _ := w.create(t, 0, at, fixed.Half) // an empty world has room
	s := &Stage{World: w, Unit: u, chosen: -1}
	u.stage, u.Health = s, t.MaxHealth

	distance := max(3*u.reach, 6*cellSize)
	for _, weapon := range t.Weapons {
		if weapon != nil && weapon.motion == ballistic {
			// Nearer than this, a shell would have to go down more steeply than most barrels can.
			distance = max(distance, 6*t.Shape.Top)
		}
	}
	const askew = 6000
	s.Point = w.Surface(u.At.Add(ahead(u.Heading+askew, distance)))
	return s
}

// Create runs the start of the unit's life. It is apart from [NewStage] so that it can be watched.
func (s *Stage) Create() {
	s.Unit.startScript()
	s.Unit.complete()
}

// Resume makes the calls again that a script which has been reloaded may have missed.
func (s *Stage) Resume() {
	s.retarget()
	if u := s.Unit; s.Building && u.Type.Mobile && !u.job.started {
		s.Building = false
		s.Build(true)
	}
}

// Move starts or ends a walk on the spot. An aircraft takes off or lands.
func (s *Stage) Move(on bool) {
	u := s.Unit
	s.Moving = on && u.Type.Mobile
	if u.Type.Flies {
		u.Switch(on)
		if u.world.Library.Kingdoms && on {
			u.start("BeginFlight")
		} else if u.world.Library.Kingdoms {
			u.start("BeginLanding")
		}
	}
}

// Aim has each weapon aim at [Stage.Point], or lose its target.
func (s *Stage) Aim(on bool) {
	s.Aiming = on
	if !on {
		s.triggered, s.chosen = [Slots]bool{}, -1
	}
	s.retarget()
}

// MovePoint moves the point that is aimed at.
func (s *Stage) MovePoint(p fixed.Vector) {
	s.Point = s.World.Inside(p)
	s.Aim(true)
}

// retarget aims the weapon that was last told to fire, or before that all that would fire unasked.
// A D-gun and a laser, or two of Kingdoms' spells, would end each other's threads.
func (s *Stage) retarget() {
	first := true
	for slot, weapon := range s.Unit.Type.Weapons {
		if weapon == nil {
			continue
		}
		unasked := first || !weapon.Info.CommandFire && weapon.aiming != byKingdoms
		first = false
		if s.Aiming && (slot == s.chosen || s.chosen < 0 && unasked) {
			arm := &s.Unit.Arms[slot]
			if t := AtPoint(s.Point); arm.Target != t {
				arm.Target, arm.aim = t, nil
			}
		} else {
			s.Unit.setTarget(slot, Target{})
		}
	}
}

// Fire has a weapon fire once at [Stage.Point], at any range, when its script lets it.
func (s *Stage) Fire(slot int) {
	u := s.Unit
	if slot < 0 || slot >= Slots || u.Type.Weapons[slot] == nil {
		return
	}
	s.triggered, s.chosen = [Slots]bool{}, slot
	s.triggered[slot] = true
	u.Arms[slot].reload, u.Arms[slot].rounds = 0, 1
	// The script may have gone back to its rest pose since it last aimed.
	if u.Arms[slot].Hold != Aiming || u.Stuck(slot) {
		u.Arms[slot].aim = nil
	}
	s.Aim(true)
}

// Build starts or ends work toward [Stage.Point]. A factory opens first.
func (s *Stage) Build(on bool) {
	u := s.Unit
	if on == s.Building {
		return
	}
	s.Building = on
	if !on {
		u.endJob()
	}
	switch {
	case !u.Type.Mobile:
		u.Switch(on)
	case on:
		u.job.started = true
		u.start("StartBuilding", int32(Bearing(s.Point.Sub(u.At))-u.Heading), 0)
	}
}

// Hit takes a fifth of the unit's health, from the side of [Stage.Point], but never the last of it.
func (s *Stage) Hit() {
	u := s.Unit
	u.takeHit(min(u.Type.MaxHealth/5, u.Health-1), s.Point, nil)
}

// Die kills the unit, with a severity from 1 to 100.
func (s *Stage) Die(severity int) {
	u := s.Unit
	switch {
	case u.Dead || s.dying:
	case u.world.Library.Kingdoms && u.Machine.Has("Dying"):
		s.dying, u.job.waited = true, 0
		s.Aim(false)
		u.start("Dying", 0)
	default:
		u.Health = 0
		u.die(max(1, min(severity, 100)))
	}
}

func (s *Stage) takeTurn() {
	u, t := s.Unit, s.Unit.Type
	if s.Moving {
		u.Speed = min(u.Speed+t.acceleration, t.topSpeed)
	} else {
		u.Speed = max(0, u.Speed-max(t.brakeRate, t.topSpeed/60))
	}
	u.announceSpeed(u.Speed > 0)
	if t.Flies {
		const hover = 24 * fixed.One
		floor := u.world.Surface(u.At).Y
		u.Flying = s.Moving
		u.At.Y = max(floor, u.At.Y-fixed.One)
		if s.Moving {
			u.At.Y = min(u.At.Y+2*fixed.One, floor+hover)
		}
	}
	for slot, weapon := range t.Weapons {
		// In play each shot leads to a new aim, and most scripts go back to rest without.
		if arm := &u.Arms[slot]; arm.Hold == Trained && arm.aim != nil && weapon.aiming != byKingdoms && u.world.Ticks-arm.aim.since >= max(weapon.reload, game.TicksPerSecond) {
			arm.aim = nil
		}
		if s.triggered[slot] && weapon != nil && weapon.aiming == byHull && t.Mobile {
			u.Heading = u.Heading.Toward(Bearing(s.Point.Sub(u.At)), t.Info.TurnRate)
		}
	}
	if s.Building && u.bit(std.InBuildStance) {
		s.work()
	}
	if s.dying {
		const longest = 600
		u.job.waited++
		if u.finishedDying || u.job.waited > longest {
			u.die(1)
		}
	}
}

func (s *Stage) work() {
	u, to := s.Unit, s.Point
	if !u.Type.Mobile {
		to = u.PieceAt(u.askPiece("QueryBuildInfo", -1))
	}
	if !u.job.started {
		u.job.started = true
		u.start("StartBuilding")
	}
	u.spray(to)
}
