package sim

import (
	"cmp"
	"image"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ground"
)

// The game's path finder is not known in detail. This one keeps to the same rules on where a unit can go.
const (
	// patience is how many ticks a unit pushes at an obstacle before it looks for a way round.
	patience = 6
	// A detour is a small search that also avoids mobile units.
	detourCells = 400
	routeCells  = 250_000
	// mostSetbacks is how many detours that bring it no nearer make a unit give up.
	mostSetbacks = 12
)

// goTo keeps the unit on its way to a goal, which may move. It reports false once the unit is as near as it will get.
func (u *Unit) goTo(goal fixed.Vector) bool {
	if u.Type.Flies {
		return u.flyTo(goal)
	}
	c, now := &u.course, u.world.Ticks
	distance := goal.Sub(u.At).Level()
	if distance <= arrival {
		u.halt()
		return false
	}
	// A far goal can move a good way before the start of the route is wrong.
	moved := !within(c.goal, goal, max(2*cellSize, distance/4))
	switch {
	case !c.hasGoal, moved && now-c.planned >= game.TicksPerSecond/2:
		u.plan(goal)
		c.nearest, c.setbacks = distance, 0
	case c.blocked >= patience:
		c.setbacks++
		if distance < c.nearest-cellSize {
			c.nearest, c.setbacks = distance, 0
		}
		// Next to a goal that another unit stands on, there is nothing more to try.
		crowded := distance < 3*u.reach && u.world.obstacle(u.Type.AreaAt(goal), u) != nil
		if c.setbacks > mostSetbacks || crowded {
			u.halt()
			return false
		}
		u.detour()
	case len(c.route) == 0 && (c.short || c.goal == goal):
		return false
	case len(c.route) == 0:
		u.plan(goal)
	}
	return true
}

// plan finds a route around the terrain, the features and the buildings.
func (u *Unit) plan(goal fixed.Vector) {
	c := &u.course
	c.goal, c.hasGoal, c.planned, c.blocked, c.turning = goal, true, u.world.Ticks, 0, false
	f := finder{unit: u, passage: u.world.passage(u.Type.Class)}
	var arrives bool
	c.route, arrives = f.route(u.world.Inside(goal), routeCells)
	c.short = !arrives
}

// detour finds a way around whatever is in the way, back to the route.
func (u *Unit) detour() {
	const lookAhead = 10 * cellSize
	c, w := &u.course, u.world
	if len(c.route) == 0 || c.setbacks%4 == 3 {
		u.plan(c.goal)
	}
	if len(c.route) == 0 {
		return
	}
	for len(c.route) > 1 && within(u.At, c.route[0], 2*u.reach) {
		c.route = c.route[1:]
	}
	rejoin, rest := c.route[0], c.route[1:]
	if to := rejoin.Sub(u.At); to.Level() > lookAhead {
		to.Y = 0
		rejoin, rest = u.At.Add(to.Resized(lookAhead)), c.route
	}
	f := finder{unit: u, passage: w.passage(u.Type.Class), avoidsMovers: true}
	// An attacker that is hemmed in stands behind its own front rank, and can only wait for that to fall.
	attacks, budget := u.quarry.Set, detourCells
	if attacks {
		budget /= 3
	}
	round, arrives := f.route(rejoin, budget)
	if !arrives && len(rest) == 0 {
		rest = c.route
	}
	c.route = slices.Concat(round, rest)
	// Two that meet would otherwise step aside in the same tick, again and again.
	c.blocked = -w.rand(2 * patience)
	if attacks && !arrives {
		c.blocked -= game.TicksPerSecond
	}
}

// finder looks for one unit's way. Its cells are the north-west ones of the unit's footprint.
type finder struct {
	unit         *Unit
	passage      *ground.Passage
	avoidsMovers bool
}

func (f *finder) areaOf(cell image.Point) image.Rectangle {
	return image.Rectangle{Min: cell, Max: cell.Add(f.passage.Class.Size)}
}

func (f *finder) open(cell image.Point) bool {
	if !f.passage.Open(cell) {
		return false
	}
	w, area := f.unit.world, f.areaOf(cell)
	return w.buildingIn(area, f.unit) == nil && (!f.avoidsMovers || w.moverIn(area, f.unit) == nil)
}

// route returns waypoints to a goal, or else to the nearest place that was found within a budget of cells.
func (f *finder) route(goal fixed.Vector, budget int) (route []fixed.Vector, arrives bool) {
	u := f.unit
	start, end := u.area.Min, u.Type.AreaAt(goal).Min
	if !f.passage.Open(start) {
		const reach = 8
		if free, ok := f.passage.Nearest(start, reach); ok {
			start, route = free, append(route, Centre(f.areaOf(free)))
		}
	}
	arrives = f.open(end)
	if !arrives {
		// The search would otherwise cover the map for a goal that is shut.
		end = f.openNear(end, start)
		goal = Centre(f.areaOf(end))
	}
	if f.clear(start, end) {
		return append(route, goal), arrives
	}
	cells := f.search(start, end, budget)
	for _, cell := range f.straighten(start, cells) {
		route = append(route, Centre(f.areaOf(cell)))
	}
	if len(cells) == 0 || cells[len(cells)-1] != end {
		return route, false
	}
	route[len(route)-1] = goal
	return route, arrives
}

// openNear returns, of the open cells that are closest to one, the nearest to start.
func (f *finder) openNear(cell, start image.Point) image.Point {
	const reach = 24
	best, ring := cell, reach
	for step := range rings(reach) {
		if max(step.X, -step.X, step.Y, -step.Y) > ring {
			break
		}
		if c := cell.Add(step); f.open(c) && (best == cell || estimate(c, start) < estimate(best, start)) {
			best, ring = c, max(step.X, -step.X, step.Y, -step.Y)
		}
	}
	return best
}

// clear reports whether every cell that the line between two touches is open.
func (f *finder) clear(from, to image.Point) bool {
	d := to.Sub(from)
	across, down := max(d.X, -d.X), max(d.Y, -d.Y)
	east, south := image.Pt(cmp.Compare(d.X, 0), 0), image.Pt(0, cmp.Compare(d.Y, 0))
	for x, z, at := 0, 0, from; at != to; {
		switch lead := (2*x+1)*down - (2*z+1)*across; {
		case lead < 0:
			x, at = x+1, at.Add(east)
		case lead > 0 || f.open(at.Add(east)):
			z, at = z+1, at.Add(south)
		default:
			return false
		}
		if !f.open(at) {
			return false
		}
	}
	return true
}

// straighten keeps the cells of a path at which it must turn.
func (f *finder) straighten(from image.Point, cells []image.Point) (turns []image.Point) {
	const longestLeg = 24
	for len(cells) > 0 {
		far := 0
		for far+1 < min(len(cells), longestLeg) && f.clear(from, cells[far+1]) {
			far++
		}
		from, cells = cells[far], cells[far+1:]
		turns = append(turns, from)
	}
	return turns
}
