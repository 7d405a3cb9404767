package sim

import (
	"image"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ground"
)

// flight is where an aircraft is going.
type flight struct {
	hasGoal            bool
	goal, goalVelocity fixed.Vector
	// through has it keep its speed at the goal, and watching has it face watched and not the goal.
	through, watching bool
	watched           fixed.Vector

	lean fixed.Vector
	// An attack is a run at the target, then a flight to turnAt, from where the next starts.
	leaving bool
	turnAt  fixed.Vector
	swing   fixed.Angle
	idle    int
}

// flyTo reports false once the aircraft is at the goal.
func (u *Unit) flyTo(goal fixed.Vector) bool {
	u.steerFor(goal, false)
	return !within(u.At, u.flight.goal, max(cellSize, 2*u.Speed))
}

func (u *Unit) steerFor(goal fixed.Vector, through bool) {
	f := &u.flight
	f.hasGoal, f.goal, f.goalVelocity, f.through, f.watching = true, u.world.Inside(goal), fixed.Vector{}, through, false
}

// fly moves an aircraft by one tick.
func (u *Unit) fly() {
	w, t, f := u.world, u.Type, &u.flight
	if f.idle++; f.hasGoal {
		f.idle = 0
	}
	if f.hasGoal && !u.IsOn() {
		u.Switch(true)
	}
	if !f.hasGoal && !u.Flying {
		return
	}
	u.Flying = true
	before := u.Velocity
	before.Y = 0
	v := before.Sub(before.Scale(min(fixed.One, t.acceleration.Div(t.topSpeed))))
	if speed := v.Level(); speed > t.brakeRate {
		v = v.Resized(max(0, t.brakeRate)).Add(ahead(u.Heading, speed-max(0, t.brakeRate)))
	}
	change := u.wantedVelocity().Sub(v)
	if change.Level() > t.acceleration {
		change = change.Resized(t.acceleration)
	}
	v = v.Add(change)
	u.Speed = v.Level()
	u.turnInFlight()

	height := w.Terrain.ceiling(u.At) + t.cruiseAltitude
	landing := f.idle > game.TicksPerSecond && u.Speed < fixed.One/2 && w.heightAt(u.At) >= w.sea && u.active()
	if landing {
		height = w.heightAt(u.At)
	}
	climb := max(fixed.One, u.Speed/4)
	v.Y = max(-climb, min(height-u.At.Y, climb))
	u.Velocity, u.At = v, w.Inside(u.At.Add(v))
	u.area, u.factory = t.AreaAt(u.At), nil
	u.bank(fixed.Vector{X: v.X - before.X, Z: v.Z - before.Z})

	if landing && u.At.Y == height {
		u.Flying, u.Velocity, u.Speed, u.Pitch, u.Roll = false, fixed.Vector{}, 0, 0, 0
		u.Switch(false)
	}
	u.announceSpeed(u.Flying && (f.hasGoal || u.Speed > 0))
}

func (u *Unit) wantedVelocity() fixed.Vector {
	f := &u.flight
	if !f.hasGoal {
		return fixed.Vector{}
	}
	to := f.goal.Sub(u.At)
	to.Y = 0
	speed := (2 * u.Type.acceleration).Share(to.Level(), fixed.One).Sqrt()
	if f.through {
		speed = max(speed, 2*u.Type.topSpeed)
	}
	return fixed.Vector{X: f.goalVelocity.X, Z: f.goalVelocity.Z}.Add(to.Resized(speed))
}

func (u *Unit) turnInFlight() {
	f := &u.flight
	switch {
	case f.hasGoal && f.watching:
		u.Heading = u.Heading.Toward(Bearing(f.watched.Sub(u.At)), u.Type.Info.TurnRate)
	case f.hasGoal && !within(u.At, f.goal, cellSize):
		u.Heading = u.Heading.Toward(Bearing(f.goal.Sub(u.At)), u.Type.Info.TurnRate)
	}
}

// bank leans an aircraft into its changes of velocity.
func (u *Unit) bank(change fixed.Vector) {
	const kept, weight = fixed.One * 95 / 100, 20
	f := &u.flight
	f.lean = f.lean.Scale(kept).Add(change)
	right, forward := (-u.Heading).Turn(f.lean.X, -f.lean.Z)
	u.Roll = fixed.Atan2(-u.Type.bankScale.Mul(right), weight*u.world.gravity)
	u.Pitch = fixed.Atan2(u.Type.pitchScale.Mul(forward), weight*u.world.gravity)
}

// blockCells is the side of the squares by which aircraft keep their height.
const blockCells = 128 / game.CellSize

// ceiling returns the highest ground or sea in the nine blocks around a point.
func (t *Terrain) ceiling(p fixed.Vector) fixed.Number {
	t.measured.Do(t.measureBlocks)
	block := cellOf(p).Div(blockCells)
	highest := t.Ground.SeaLevel
	for b := range ground.Cells(image.Rect(block.X-1, block.Y-1, block.X+2, block.Y+2).Intersect(t.blocks.Rect)) {
		highest = max(highest, int(t.blocks.GrayAt(b.X, b.Y).Y))
	}
	return fixed.Int(highest)
}

func (t *Terrain) measureBlocks() {
	t.blocks = image.NewGray(image.Rect(0, 0, t.Ground.Width/blockCells+1, t.Ground.Height/blockCells+1))
	for cell := range ground.Cells(t.Ground.Bounds()) {
		highest := &t.blocks.Pix[t.blocks.PixOffset(cell.X/blockCells, cell.Y/blockCells)]
		*highest = max(*highest, uint8(t.Ground.Corner(cell.X, cell.Y)))
	}
}

// bombLead returns how far a bomb that is let go now flies on, before it is at the height of a point.
func (u *Unit) bombLead(p fixed.Vector) fixed.Number {
	if u.world.gravity == 0 {
		return 0
	}
	fall := (2 * max(0, u.At.Y-p.Y)).Div(u.world.gravity).Sqrt()
	return u.Speed.Mul(fall)
}

// overTarget reports whether a bomber is on the stretch where it drops. That starts where the bombs
// fall AttackRunLength short, and is taken to end where they fall as far beyond.
func (u *Unit) overTarget(p fixed.Vector) bool {
	aside, forward := (-u.Heading).Turn(p.X-u.At.X, u.At.Z-p.Z)
	run := max(u.Type.attackRun, cellSize)
	return u.world.gravity > 0 && !u.flight.leaving && (forward-u.bombLead(p)).Abs() <= run && aside.Abs() <= 4*cellSize
}

// strafe flies an attack with a weapon.
func (u *Unit) strafe(target Target, weapon *Weapon) {
	f, t := &u.flight, u.Type
	place := target.Place()
	to := place.Sub(u.At)
	distance := to.Level()
	if t.Info.HoverAttack && weapon.aiming != byDropping {
		u.hoverAround(target, weapon.Range*2/3)
		return
	}
	// A run is over when the target is behind, or for a bomber when the bombs would fall beyond it.
	over, room := distance < max(4*cellSize, 8*u.Speed), weapon.Range
	if weapon.aiming == byDropping {
		lead := u.bombLead(place)
		over = distance < max(4*cellSize, lead-t.attackRun-cellSize)
		room = t.topSpeed.Share(lead, max(u.Speed, fixed.One)) + t.attackRun
	}
	switch {
	case f.leaving && within(u.At, f.turnAt, 6*cellSize):
		f.leaving = false
	case !f.leaving && over:
		const turningRoom, farthest = 16 * cellSize, 100 * cellSize
		f.leaving, f.turnAt = true, u.world.Inside(place.Add(ahead(u.Heading, min(room+turningRoom, farthest))))
	}
	if f.leaving {
		u.steerFor(f.turnAt, true)
		return
	}
	u.steerFor(place, true)
	if target.Unit != nil {
		f.goalVelocity = target.Unit.Velocity
	}
}

// hoverAround has a gunship swing from side to side at some distance, facing its target.
func (u *Unit) hoverAround(target Target, radius fixed.Number) {
	f, place := &u.flight, target.Place()
	from := Bearing(u.At.Sub(place))
	switch {
	case !within(u.At, place, radius*3/2):
		f.turnAt = ahead(from, radius)
	case f.turnAt == fixed.Vector{}, within(u.At, u.world.Inside(place.Add(f.turnAt)), cellSize):
		if f.swing == fixed.Eighth {
			f.swing = -f.swing
		} else {
			f.swing = fixed.Eighth
		}
		f.turnAt = ahead(from+f.swing, radius)
	}
	u.steerFor(place.Add(f.turnAt), false)
	f.watching, f.watched = true, place
}
