package sim

import (
	"image"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ground"
)

// flight is an aircraft's state in the air.
type flight struct {
	hasGoal bool
	goal    airGoal
	sortie  sortie

	// mark is the point that it makes for, and markVelocity how far that moved in its last tick.
	// Both outlast the goal, as does heading, so an aircraft with no order flies on to where it was going.
	// A new one turns south as it first rises, whichever way it was put down.
	mark, markVelocity fixed.Vector
	heading            fixed.Angle

	// ceiling is the terrain's, as of the last cell that it entered.
	ceiling fixed.Number
	lean    fixed.Vector
	// sky is the cells that it holds or waits for.
	sky image.Rectangle
}

// airGoal is where an order sends an aircraft.
type airGoal struct {
	place fixed.Vector
	// radius is how near counts as there. With 0 the aircraft must be on the spot.
	radius fixed.Number
	// ownHeight says that place's height counts, and not the cruising height.
	ownHeight bool
	// velocity moves the place on in each tick, if moves is set.
	moves    bool
	velocity fixed.Vector
	// faces is a unit to keep facing. Such a goal lasts when it has been reached.
	faces *Unit
}

func (u *Unit) steerFor(g airGoal) {
	f := &u.flight
	f.hasGoal, f.goal = true, g
	f.sortie.cues &^= onArrival
}

// dropGoal also has the order start afresh.
func (f *flight) dropGoal() { f.hasGoal, f.sortie = false, sortie{} }

// navigate moves the mark to the goal, and tells the order of an arrival.
func (u *Unit) navigate() {
	const highest, cruisesBeyond, facesWithin = 511 * fixed.One, 160 * fixed.One, 320 * fixed.One
	f, g := &u.flight, &u.flight.goal
	f.markVelocity, f.mark = g.place.Sub(f.mark), g.place
	g.place = g.place.Add(g.velocity)

	distance := f.mark.Sub(u.At).Level()
	switch cruise := f.ceiling + u.Type.cruiseAltitude; {
	case distance > cruisesBeyond:
		f.mark.Y = cruise
	case g.ownHeight:
		f.mark.Y = min(f.mark.Y, highest)
	default:
		f.mark.Y = min(cruise, highest)
	}
	switch {
	case distance <= facesWithin && g.faces != nil:
		f.heading = Bearing(g.faces.At.Sub(u.At))
	case distance <= facesWithin && g.moves:
		f.heading = Bearing(g.place.Sub(u.At))
	case distance > cellSize:
		f.heading = Bearing(f.mark.Sub(u.At))
	}

	left := g.place.Sub(u.At).Level()
	onTheSpot := left <= fixed.One/2 && (!g.ownHeight || (f.mark.Y-u.At.Y).Abs() <= fixed.One)
	if left < g.radius || onTheSpot {
		f.sortie.cues |= onArrival
		f.hasGoal = g.faces != nil
	}
}

// fly moves an aircraft by one tick. Nothing keeps it on the map.
func (u *Unit) fly() {
	t, f := u.Type, &u.flight
	if f.hasGoal {
		u.navigate()
	}
	if !u.Flying {
		u.announceSpeed(false)
		return
	}
	v := u.Velocity.Scale(max(0, fixed.One-t.acceleration.Div(t.topSpeed)))
	// It can slide sideways at no more than its BrakeRate.
	if speed, slide := v.Level(), max(0, t.brakeRate); speed > slide {
		const finer = 256 // the game has this speed as a float
		kept := (finer * slide).Div(v.Scale(finer * fixed.One).Level())
		v = fixed.Vector{X: v.X.Mul(kept), Y: v.Y, Z: v.Z.Mul(kept)}.Add(ahead(u.Heading, speed-slide))
	}
	if !u.offMap() {
		climb := max(fixed.One, u.Speed/4)
		v.Y = max(-climb, min(f.mark.Y-u.At.Y, climb))
	}
	before := u.Heading
	u.Heading = u.Heading.Toward(f.heading, t.Info.TurnRate)
	v = v.Add(u.thrust(v))

	u.bank(v.Sub(u.Velocity))
	u.Velocity, u.Speed, u.At, u.factory = v, v.Length(), u.At.Add(v), nil
	if area := t.AreaAt(u.At); area != u.area {
		u.area, f.ceiling = area, u.world.Terrain.ceiling(u.At)
	}
	u.announceSpeed(u.Speed > 0 || u.Heading != before)
	u.announceMedium()
}

// thrust returns the level change that brings a velocity nearer to the one from which the aircraft could just stop at its mark.
func (u *Unit) thrust(v fixed.Vector) fixed.Vector {
	// Nearer than this the wanted speed falls with the distance, and not with its root, so that it settles.
	const near = 8 * fixed.One
	f, most := &u.flight, u.Type.acceleration
	to := f.mark.Sub(u.At)
	distance := max(to.Level(), near)
	speed := (2 * most).Share(distance, fixed.One).Sqrt()
	change := fixed.Vector{
		X: to.X.Share(speed, distance) + f.markVelocity.X - v.X,
		Z: to.Z.Share(speed, distance) + f.markVelocity.Z - v.Z,
	}
	if change.Level() > most {
		return change.Resized(most)
	}
	return change
}

// bank leans an aircraft into its changes of velocity. The game takes the pitch from the sideways part as well.
func (u *Unit) bank(change fixed.Vector) {
	const kept, weight = fixed.One * 95 / 100, 20
	f := &u.flight
	f.lean = f.lean.Scale(kept).Add(change)
	right, _ := u.Heading.Turn(f.lean.X, f.lean.Z)
	u.Roll = fixed.Atan2(-u.Type.bankScale.Mul(right), weight*u.world.gravity)
	u.Pitch = fixed.Atan2(-u.Type.pitchScale.Mul(right), weight*u.world.gravity)
}

// offMap reports whether the unit sticks out of the map, of which the last row and column do not count.
func (u *Unit) offMap() bool {
	return !u.area.In(image.Rectangle{Max: u.world.bounds.Max.Sub(image.Pt(1, 1))})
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
		_, high := t.Ground.Span(cell)
		*highest = max(*highest, uint8(high))
	}
}
