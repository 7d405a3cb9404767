package sim

import (
	"image"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
)

// speedOnSlope is the share of the top speed in percent, for each step of 2048 in pitch from −5 to 5.
var speedOnSlope = [...]fixed.Number{25, 55, 70, 85, 100, 100, 75, 50, 25, 20, 15}

// drive moves a unit of the ground or the sea by one tick.
func (u *Unit) drive() {
	c, t := &u.course, u.Type
	u.keepCourse()
	before := u.Heading
	change := -t.brakeRate
	if c.follows {
		to := u.steeringPoint().Sub(u.At)
		wanted := Bearing(to)
		turnRoom := 2 * u.Speed * fixed.Number((wanted - u.Heading).Size()) / fixed.Number(t.Info.TurnRate)
		brakeRoom := u.Speed.Share(u.Speed, 2*t.brakeRate)
		if to.Level() > turnRoom && c.route[min(2, len(c.route)-1)].Sub(u.At).Level() > brakeRoom {
			change = t.acceleration
		}
		u.Heading = u.Heading.Toward(wanted, t.Info.TurnRate)
	}
	u.Speed = max(0, min(u.Speed+change, u.speedLimit()))

	from := u.At
	if u.Speed > 0 {
		u.step(u.At.Add(ahead(u.Heading, u.Speed)))
	}
	moved := u.Speed > 0 || u.Heading != before
	if moved {
		u.rest()
		u.announceMedium()
	}
	u.Velocity = u.At.Sub(from)
	u.announceSpeed(moved && !c.blocked)
}

// steeringPoint lies on the present leg a little ahead of the unit, which so comes back to the line after a turn.
func (u *Unit) steeringPoint() fixed.Vector {
	const lookAhead = 80 * fixed.One
	start, end := u.course.route[0], u.course.route[1]
	back := start.Sub(end)
	length := min(end.Sub(u.At).Level()-lookAhead, back.Level())
	if length <= 0 {
		return end
	}
	return end.Add(back.Resized(length))
}

func (u *Unit) speedLimit() fixed.Number {
	const steepest = len(speedOnSlope) / 2
	limit := u.Type.topSpeed * speedOnSlope[steepest+max(-steepest, min(u.Pitch.Signed()>>11, steepest))] / 100
	if u.At.Y < u.world.sea && !u.Type.Info.Floater && !u.Type.Info.CanHover {
		limit /= 2
	}
	return limit
}

// step moves the unit to a point, or as far as its present cell goes if the way is barred.
func (u *Unit) step(to fixed.Vector) {
	w, area := u.world, u.Type.AreaAt(to)
	if area == u.area {
		u.At = to
		return
	}
	if !u.canEnter(area) {
		const slack = cellSize/2 - 1
		centre := Centre(u.area)
		u.At.X, u.At.Z = max(centre.X-slack, min(to.X, centre.X+slack)), max(centre.Z-slack, min(to.Z, centre.Z+slack))
		u.Speed = min(u.Speed, u.Type.topSpeed/2)
		u.course.blocked = true
		return
	}
	w.uncover(u)
	u.At, u.area, u.course.blocked, u.course.entered = to, area, false, w.Ticks
	w.cover(u)
	if u.factory != nil && !area.Overlaps(u.factory.area) {
		u.factory = nil
	}
}

func (u *Unit) canEnter(area image.Rectangle) bool {
	w, passage := u.world, u.world.passage(u.Type.Class)
	// A unit on which a wreck has fallen, or that a factory has made on bad ground, can get off it.
	if !passage.Open(area.Min) && (passage.Open(u.area.Min) || !area.In(w.bounds) || u.factory == nil && !u.nearerToOpen(area)) {
		return false
	}
	return w.obstacle(area, u) == nil
}

func (u *Unit) nearerToOpen(area image.Rectangle) bool {
	const reach = 4
	_, ok := u.world.passage(u.Type.Class).Nearest(area.Min, reach)
	return ok
}

// announceSpeed tells the script when the unit starts, stops or changes its band of speed.
func (u *Unit) announceSpeed(moving bool) {
	band := 0
	switch {
	case !moving:
	case u.Speed <= u.Type.moveRates[0]:
		band = 1
	case u.Speed <= u.Type.moveRates[1]:
		band = 2
	default:
		band = 3
	}
	was := u.band
	if band == was {
		return
	}
	u.band = band
	if was == 0 {
		u.startNow("StartMoving")
	}
	u.startNow([...]string{"StopMoving", "MoveRate1", "MoveRate2", "MoveRate3"}[band])
}

// rest sets the height and the tilt that the ground gives the unit.
func (u *Unit) rest() {
	w, t := u.world, u.Type
	height := func(p fixed.Vector) fixed.Number {
		if t.Info.CanHover {
			return max(w.wholeHeightAt(p), w.sea)
		}
		return w.wholeHeightAt(p)
	}
	switch {
	case t.Info.Floater && !t.Info.CanHover && !t.Info.Upright:
		u.At.Y = max(w.sea-t.waterLine, w.heightAt(u.At))
	case t.Info.Upright, !t.Shape.hasPlate:
		u.At.Y = height(u.At)
	default:
		var under [4]int
		sin, cos, plate := u.Heading.Sin(), u.Heading.Cos(), &t.Shape.plate
		for i, corner := range plate {
			under[i] = height(u.At.Add(fixed.Vector{X: cos.Mul(corner.X) - sin.Mul(corner.Z), Z: -sin.Mul(corner.X) - cos.Mul(corner.Z)})).Floor()
		}
		front, back := (under[0]+under[1])/2, (under[2]+under[3])/2
		length, width := (plate[0].Z - plate[3].Z).Abs().Floor(), (plate[0].X - plate[1].X).Abs().Floor()
		u.At.Y = fixed.Int((front + back) / 2)
		u.Pitch = fixed.Atan2(fixed.Int(back-front), fixed.Int(length))
		u.Roll = fixed.Atan2(fixed.Int(under[0]-under[1]), fixed.Int(width))
	}
}

// wholeHeightAt is the height on which a unit stands. The game works it out in whole pixels.
func (w *World) wholeHeightAt(p fixed.Vector) fixed.Number {
	cell := cellOf(p)
	between := func(from, to int, place fixed.Number) int {
		return from + (to-from)*(place.Floor()%game.CellSize)/game.CellSize
	}
	north := between(w.Ground.Corner(cell.X, cell.Y), w.Ground.Corner(cell.X+1, cell.Y), p.X)
	south := between(w.Ground.Corner(cell.X, cell.Y+1), w.Ground.Corner(cell.X+1, cell.Y+1), p.X)
	return fixed.Int(between(north, south, p.Z))
}

// The arguments of setSFXoccupy.
const (
	atSurface int32 = 1 + iota
	inWater
	underWater
	aboveWater
)

// announceMedium tells a mobile unit's script when it enters or leaves the water.
func (u *Unit) announceMedium() {
	const shallow = 5
	medium := u.medium
	switch depth := u.world.sea.Floor() - u.At.Y.Floor(); {
	case depth < 0:
		medium = aboveWater
	case depth > u.Type.Shape.Top.Floor():
		medium = underWater
	case depth < shallow:
		medium = atSurface
	case depth >= u.Type.Info.WaterLine:
		medium = inWater
	}
	if medium != u.medium && u.Type.Mobile {
		u.medium = medium
		u.startNow("setSFXoccupy", medium)
	}
}
