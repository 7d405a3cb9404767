package sim

import (
	"container/heap"
	"image"
	"slices"
	"sync"

	"github.com/hapi/hapi/internal/game/ground"
)

// visit is what a search knows of a cell. It is stale unless its search is the present one.
type visit struct {
	search uint32
	cost   int32
	from   uint8 // an index into neighbours
	open   bool
	done   bool
}

// scratch is the memory of a search. It is as large as the map, so searches share it.
type scratch struct {
	search uint32
	visits []visit
	queue  queue
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// queue holds a priority in the high half of each entry, and a cell's index in the low.
type queue []uint64

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i] < q[j] }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }

// Push and Pop only make and take away room, since an entry passed through them would be allocated.
func (q *queue) Push(any) {}
func (q *queue) Pop() any {
	*q = (*q)[:len(*q)-1]
	return nil
}

func (q *queue) add(priority, index int) {
	*q = append(*q, uint64(priority)<<32|uint64(index))
	heap.Push(q, nil)
}

func (q *queue) take() int {
	first := (*q)[0]
	heap.Pop(q)
	return int(uint32(first))
}

// neighbours lists the straight steps first.
var neighbours = [8]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}}

// estimate is the length of the walk between two cells with nothing in the way.
func estimate(a, b image.Point) int {
	across, down := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
	return ground.StraightStep*max(across, down) + (ground.DiagonalStep-ground.StraightStep)*min(across, down)
}

// search is A*. It returns the cells after start, up to end or else the nearest to it that was reached.
func (f *finder) search(start, end image.Point, budget int) []image.Point {
	w := f.unit.world
	if !start.In(w.bounds) {
		return nil
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	if len(s.visits) < len(w.movers) {
		s.visits = make([]visit, len(w.movers))
	}
	s.search++
	s.queue = s.queue[:0]
	look := func(cell image.Point) *visit {
		if !cell.In(w.bounds) {
			return &visit{}
		}
		v := &s.visits[w.index(cell)]
		if v.search != s.search {
			*v = visit{search: s.search, cost: -1, open: f.open(cell)}
		}
		return v
	}

	look(start).cost = 0
	s.queue.add(0, w.index(start))
	best := start
	for len(s.queue) > 0 && budget > 0 && best != end {
		index := s.queue.take()
		cell, here := image.Pt(index%w.bounds.Dx(), index/w.bounds.Dx()), &s.visits[index]
		if here.done {
			continue
		}
		here.done = true
		budget--
		if estimate(cell, end) < estimate(best, end) {
			best = cell
		}
		for i, step := range neighbours {
			next := cell.Add(step)
			there, length := look(next), int32(ground.StraightStep)
			if !there.open || there.done {
				continue
			}
			if step.X != 0 && step.Y != 0 {
				if !look(image.Pt(cell.X, next.Y)).open || !look(image.Pt(next.X, cell.Y)).open {
					continue
				}
				length = ground.DiagonalStep
			}
			if f.passage.At(next) == ground.Rough {
				length *= 2
			}
			if there.cost < 0 || here.cost+length < there.cost {
				there.cost, there.from = here.cost+length, uint8(i)
				// An estimate a quarter too high finds a path at most that much longer, in far less time.
				s.queue.add(int(there.cost)+estimate(next, end)*5/4, w.index(next))
			}
		}
	}

	var cells []image.Point
	for cell := best; cell != start; cell = cell.Sub(neighbours[look(cell).from]) {
		cells = append(cells, cell)
	}
	slices.Reverse(cells)
	return cells
}
