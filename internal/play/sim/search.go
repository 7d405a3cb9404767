package sim

import (
	"cmp"
	"image"
	"math/bits"
	"slices"
	"sync"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ground"
)

// visit is what a search knows of a cell. It is stale unless its search is the present one.
type visit struct {
	search uint32
	// cost is that of the best way to it so far, or -1. That way ends with so many straight steps in one direction.
	cost      int32
	straight  int32
	direction uint8
	// An easy cell is open, and on no bad slope.
	open, easy bool
	// toll is what entering it costs beyond the step. It is known once it has a cost.
	toll uint8
	done bool
}

// scratch is the memory of a search. It is as large as the map, so searches share it.
type scratch struct {
	search uint32
	visits []visit
	queue  queue
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// queue is a binary heap with a priority in the high half of each entry, and a cell's index in the low.
// It is written out, since the calls of container/heap took a fifth of a large battle's time.
type queue []uint64

func (q *queue) add(priority, index int) {
	entry := uint64(priority)<<32 | uint64(index)
	*q = append(*q, entry)
	q.raise(len(*q)-1, entry)
}

// raise puts an entry into a free place, or as far above it as it belongs.
func (q queue) raise(free int, entry uint64) {
	for ; free > 0 && q[(free-1)/2] > entry; free = (free - 1) / 2 {
		q[free] = q[(free-1)/2]
	}
	q[free] = entry
}

func (q *queue) take() int {
	all, last := *q, len(*q)-1
	first, free := all[0], 0
	for child := 1; child < last; child = 2*free + 1 {
		_, second := bits.Sub64(all[child+1], all[child], 0) // a branch here could not be predicted
		child += int(second)
		all[free], free = all[child], child
	}
	all.raise(free, all[last])
	*q = all[:last]
	return int(uint32(first))
}

// steps go to a cell's neighbours in the order of headings, from north by way of west.
var steps = [8]image.Point{{Y: -1}, {X: -1, Y: -1}, {X: -1}, {X: -1, Y: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 1}, {X: 1, Y: -1}}

// The game's costs of a route. They favour long straight legs, and keep a cell's distance from what is in the way.
const (
	straightCost, diagonalCost = 16, 22
	awkwardCost                = 30
	// A leg of fewer than shortLeg cells costs shortLegCost.
	shortLeg, shortLegCost = 5, 75
)

// turnCosts is by eighths of a turn.
var turnCosts = [...]int32{0, 40, 60, 80, 100}

// mostCells ends a search that would take too long.
const mostCells = 250_000

// finder looks for one unit's way. Its cells are the north-west ones of the unit's footprint.
type finder struct {
	*scratch
	unit    *Unit
	passage *ground.Passage
	goal    goal
	// stride is the length of a row of visits, which have a border of one cell.
	stride int
}

// search returns the cells at which a route starts, turns and ends. It leads to the goal, or else as near to that as the
// unit can get. It is empty if the unit can get no nearer than it is.
func (u *Unit) search(g goal) []image.Point {
	w := u.world
	f := finder{scratch: scratches.Get().(*scratch), unit: u, passage: w.passage(u.Type.Class), goal: g, stride: w.bounds.Dx() + 2}
	defer scratches.Put(f.scratch)
	if size := f.stride * (w.bounds.Dy() + 2); len(f.visits) < size {
		f.visits = make([]visit, size)
	}
	f.search++
	f.queue = f.queue[:0]

	var turns []image.Point
	start := u.area.Min
	// A unit on which a wreck has fallen, or that a factory has made on bad ground, first gets off it.
	if !f.passage.Open(start) {
		const reach = 8
		free, ok := f.passage.Nearest(start, reach)
		if !ok {
			return nil
		}
		start, turns = free, append(turns, start)
	}
	least := f.leastEstimate(start)
	if least > 0 && least == g.estimate(start) && len(turns) == 0 {
		return nil
	}
	end, found := f.spread(start, least)
	if !found {
		return nil
	}
	return append(turns, f.turnsBetween(start, end)...)
}

// index numbers a cell that lies on the map or next to it.
func (f *finder) index(cell image.Point) int { return (cell.Y+1)*f.stride + cell.X + 1 }

func (f *finder) cell(index int) image.Point { return image.Pt(index%f.stride-1, index/f.stride-1) }

func (f *finder) look(cell image.Point) *visit { return f.visit(f.index(cell)) }

func (f *finder) visit(index int) *visit {
	v := &f.visits[index]
	if v.search != f.search {
		f.survey(index)
	}
	return v
}

func (f *finder) survey(index int) {
	cell := f.cell(index)
	going := f.passage.At(cell)
	open := going.Passable() && f.isClear(image.Rectangle{Min: cell, Max: cell.Add(f.passage.Class.Size)})
	f.visits[index] = visit{search: f.search, cost: -1, open: open, easy: open && going == ground.Easy}
}

// isClear reports whether an area of the map is free of buildings, and of other units that have kept to their cells
// for over a second. The rest are expected to move on.
func (f *finder) isClear(area image.Rectangle) bool {
	w, built := f.unit.world, false
	for row := w.index(area.Min); row < area.Max.Y*w.bounds.Max.X; row += w.bounds.Max.X {
		for i := row; i < row+area.Dx(); i++ {
			if other := w.Find(int(w.movers[i])); other != nil && other != f.unit && w.Ticks-other.course.entered > game.TicksPerSecond {
				return false
			}
			built = built || w.buildings[i] != 0
		}
	}
	return !built || w.buildingIn(area, f.unit) == nil
}

// awkward reports whether a cell is on or beside a bad slope, or beside anything that is in the way.
func (f *finder) awkward(index int) bool {
	// The footprints at the four corners cover all the rest, unless the unit is one cell wide.
	first, every := 1, 2
	if size := f.passage.Class.Size; min(size.X, size.Y) == 1 {
		first, every = 0, 1
	}
	for i := first; i < len(steps); i += every {
		if !f.visit(index + steps[i].Y*f.stride + steps[i].X).easy {
			return true
		}
	}
	return !f.visits[index].easy
}

// leastEstimate walks to the goal, first across and then down, and round whatever is in the way. It returns the least
// estimate that it meets, so that the search need not cover the map to learn that a goal is shut.
func (f *finder) leastEstimate(at image.Point) int {
	end := f.unit.Type.AreaAt(f.unit.pointOf(f.goal)).Min
	least := f.goal.estimate(at)
	for least > 0 && at != end {
		step := image.Pt(cmp.Compare(end.X, at.X), 0)
		if step.X == 0 {
			step.Y = cmp.Compare(end.Y, at.Y)
		}
		if f.look(at.Add(step)).open {
			at = at.Add(step)
			least = min(least, f.goal.estimate(at))
			continue
		}
		across, down := span(at, image.Pt(end.X, at.Y)), span(image.Pt(end.X, at.Y), end)
		stopped := at
		for cell := range f.outline(at, slices.Index(steps[:], step)) {
			least = min(least, f.goal.estimate(cell))
			if cell != stopped && (cell.In(across) || cell.In(down)) {
				at = cell
				break
			}
		}
		if at == stopped {
			break
		}
	}
	return least
}

// span returns the cells from one to another, both included.
func span(a, b image.Point) image.Rectangle {
	r := image.Rectangle{Min: a, Max: b}.Canon()
	r.Max = r.Max.Add(image.Pt(1, 1))
	return r
}

// outline yields the cells once round an obstacle that lies in some direction from a cell.
func (f *finder) outline(start image.Point, direction int) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		at, first := start, -1
		for range mostCells {
			for tried := 1; !f.look(at.Add(steps[direction])).open; tried++ {
				if tried == len(steps) {
					return
				}
				direction = (direction + 1) % len(steps)
			}
			if first < 0 {
				first = direction
			} else if at == start && direction == first {
				return
			}
			at = at.Add(steps[direction])
			if !yield(at) {
				return
			}
			// A quarter turn back faces the obstacle again.
			direction = (direction + 6) % len(steps)
		}
	}
}

// spread is A*, up to the first cell whose estimate is at most the one given. Only the first step may turn by over a quarter.
func (f *finder) spread(start image.Point, enough int) (end image.Point, found bool) {
	first := f.look(start)
	first.cost, first.straight, first.direction = 0, shortLeg, uint8((f.unit.Heading+fixed.Eighth/2)/fixed.Eighth)
	f.queue.add(0, f.index(start))
	for budget, widest := mostCells, 4; len(f.queue) > 0 && budget > 0; widest = 2 {
		index := f.queue.take()
		cell, here := f.cell(index), &f.visits[index]
		if here.done {
			continue
		}
		if cell != start && f.goal.estimate(cell) <= enough {
			return cell, true
		}
		here.done = true
		budget--
		for turn := -widest; turn <= widest; turn++ {
			f.stepFrom(cell, here, turn)
		}
	}
	return start, start != f.unit.area.Min
}

// stepFrom queues the cell that lies some eighths of a turn off the way into one, if no better way to it is known.
func (f *finder) stepFrom(cell image.Point, here *visit, turn int) {
	direction := (int(here.direction) + turn + len(steps)) % len(steps)
	next := cell.Add(steps[direction])
	index := f.index(next)
	there := f.visit(index)
	if !there.open || there.done {
		return
	}
	if there.cost < 0 && f.awkward(index) {
		there.toll = awkwardCost
	}
	cost, straight := here.cost+int32(there.toll)+straightCost, here.straight+1
	if direction%2 == 1 {
		cost += diagonalCost - straightCost
	}
	if turn != 0 {
		cost, straight = cost+turnCosts[max(turn, -turn)], 1
		if here.straight < shortLeg {
			cost += shortLegCost
		}
	}
	if there.cost < 0 || cost < there.cost {
		there.cost, there.straight, there.direction = cost, straight, uint8(direction)
		f.queue.add(int(cost)+f.goal.estimate(next)*3/2, index)
	}
}

func (f *finder) turnsBetween(start, end image.Point) []image.Point {
	turns := []image.Point{end}
	for cell := end; cell != start; {
		direction := f.look(cell).direction
		cell = cell.Sub(steps[direction])
		if cell == start || f.look(cell).direction != direction {
			turns = append(turns, cell)
		}
	}
	slices.Reverse(turns)
	return turns
}
