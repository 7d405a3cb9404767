package sim

import (
	"image"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
)

// course is where a unit of the ground or the sea is going.
type course struct {
	goal    goal
	hasGoal bool
	// route starts with the point at which the present leg began. It outlasts its goal, since it may serve the next.
	route   []fixed.Vector
	follows bool
	// wantsSearch asks for a route, which it gets no sooner than the tick nextSearch.
	wantsSearch bool
	nextSearch  int
	// blocked says that it was kept out of the last cell that it tried. entered is the tick at which it came into its own.
	blocked bool
	entered int
	// setbacks counts the searches in a row that found no way, and nextTry is when [Unit.goTo] may set out again.
	setbacks, nextTry int
}

// searchInterval is how long a unit pushes at an obstacle before it may look again for a way round.
const searchInterval = 2 * game.TicksPerSecond

// goal is a ring of cells, each the north-west one of the unit's footprint. The radii are in pixels.
type goal struct {
	centre       image.Point
	inner, outer int
}

func (u *Unit) goalAround(p fixed.Vector, inner, outer int) goal {
	return goal{centre: u.Type.AreaAt(p).Min, inner: inner, outer: outer}
}

func (g goal) holds(cell image.Point) bool {
	d, inner, outer := cell.Sub(g.centre), g.inner/game.CellSize, g.outer/game.CellSize
	squared := d.X*d.X + d.Y*d.Y
	return inner*inner <= squared && squared <= outer*outer
}

// estimate is the game's guess of the pixels from a cell to the ring. It is high, so a route ends well within.
func (g goal) estimate(cell image.Point) int {
	d := cell.Sub(g.centre)
	across, down := max(d.X, -d.X), max(d.Y, -d.Y)
	distance := 18*max(across, down) + 7*min(across, down)
	return max(0, distance-g.outer, g.inner-distance)
}

// placeAt returns where the unit stands when its north-west cell is the one given.
func (u *Unit) placeAt(cell image.Point) fixed.Vector {
	return Centre(image.Rectangle{Min: cell, Max: cell.Add(u.Type.Class.Size)})
}

// pointOf returns the point of a goal that the unit makes for while it has no route.
func (u *Unit) pointOf(g goal) fixed.Vector {
	centre := u.placeAt(g.centre)
	if g.inner == 0 {
		return centre
	}
	return centre.Add(ahead(Bearing(u.At.Sub(centre)), fixed.Int((g.inner+g.outer)/2)))
}

// headFor gives the unit a goal. It will hear that it has arrived, or that there is no way.
func (u *Unit) headFor(g goal) {
	c, point := &u.course, u.pointOf(g)
	c.goal, c.hasGoal, c.follows, c.wantsSearch = g, true, true, true
	u.news &^= arrived | noWay
	const justSearched = 10
	if searched := c.nextSearch - searchInterval; u.world.Ticks-searched >= justSearched {
		c.nextSearch = 0
	}
	if len(c.route) > 2 {
		end := c.route[len(c.route)-1]
		if g.holds(cellOf(end)) {
			c.wantsSearch = false
			return
		}
		if 2*end.Sub(point).Level() < u.At.Sub(point).Level() {
			return
		}
	}
	c.route = []fixed.Vector{{X: fixed.Int(u.At.X.Floor()), Z: fixed.Int(u.At.Z.Floor())}, point}
}

// halt drops the goal. The unit brakes by itself.
func (u *Unit) halt() {
	c := &u.course
	c.hasGoal, c.follows, c.wantsSearch, c.setbacks, c.nextTry = false, false, false, 0, 0
	u.news &^= arrived | noWay
	u.flight.dropGoal()
}

// keepCourse notes that the unit has come to its goal or to a waypoint, or needs another route.
func (u *Unit) keepCourse() {
	const passing = 5 * fixed.One
	c := &u.course
	if c.hasGoal && c.goal.holds(u.area.Min) {
		u.halt()
		u.news |= arrived
	}
	if len(c.route) > 1 && within(fixed.Vector{X: fixed.Int(u.At.X.Floor()), Z: fixed.Int(u.At.Z.Floor())}, c.route[1], passing) {
		c.route = c.route[1:]
		c.follows = c.follows && len(c.route) > 1
	}
	if c.hasGoal && (c.blocked || len(c.route) < 2) {
		c.wantsSearch = true
	}
}

// findRoute searches for the route that the unit has asked for, if it is time.
func (u *Unit) findRoute() {
	c := &u.course
	if !c.wantsSearch || u.world.Ticks < c.nextSearch {
		return
	}
	c.wantsSearch, c.nextSearch = false, u.world.Ticks+searchInterval
	if c.goal.holds(u.area.Min) {
		c.follows = false
		return
	}
	turns := u.search(c.goal)
	c.follows = len(turns) > 0
	if !c.follows {
		u.news |= noWay
		return
	}
	c.route, c.setbacks = c.route[:0], 0
	for _, cell := range turns {
		c.route = append(c.route, u.placeAt(cell))
	}
}

// goTo keeps the unit on its way to a point, which may move. It reports false once the unit is as near as it will get.
func (u *Unit) goTo(p fixed.Vector) bool {
	if u.Type.Flies {
		return u.flyTo(p)
	}
	// The game goes on trying for as long as the unit has no other order.
	const mostSetbacks = 3
	c, g := &u.course, u.goalAround(u.world.Inside(p), 0, 0)
	if u.hears(noWay) {
		c.hasGoal, c.nextTry = false, u.world.soon()
		c.setbacks++
	}
	if g.holds(u.area.Min) || c.setbacks > mostSetbacks {
		u.halt()
		return false
	}
	if (!c.hasGoal || c.goal != g) && u.world.Ticks >= c.nextTry {
		u.headFor(g)
		c.nextTry = u.world.Ticks + searchInterval
	}
	return true
}
