package ground

import (
	"image"

	"github.com/hapi/hapi/internal/game"
)

// The lengths of a straight and of a diagonal step. Their ratio is within 0.2% of √2.
const (
	StraightStep = 12
	DiagonalStep = 17
)

// Distances holds the length of the shortest walk from some cells to every other.
type Distances struct {
	bounds image.Rectangle
	steps  []int32 // 1 more than the length, or 0 where no walk leads
}

// Distances walks outwards from those of the cells that are open.
func (p *Passage) Distances(from ...image.Point) *Distances {
	g := p.ground
	d := &Distances{bounds: g.Bounds(), steps: make([]int32, len(p.going))}
	// With steps of only two lengths, a ring of lists takes the place of a heap.
	var ring [DiagonalStep + 1][]int32
	waiting := 0
	visit := func(i int, length int32) {
		if known := d.steps[i]; known == 0 || length < known {
			d.steps[i] = length
			ring[int(length)%len(ring)] = append(ring[int(length)%len(ring)], int32(i))
			waiting++
		}
	}
	for _, cell := range from {
		if p.Open(cell) {
			visit(g.index(cell), 1)
		}
	}
	for length := int32(1); waiting > 0; length++ {
		list := &ring[int(length)%len(ring)]
		for _, at := range *list {
			i := int(at)
			if d.steps[i] != length {
				continue
			}
			// A step cuts no corner.
			x := i % g.Width
			west, east := x > 0 && p.going[i-1].Passable(), x+1 < g.Width && p.going[i+1].Passable()
			if west {
				visit(i-1, length+StraightStep)
			}
			if east {
				visit(i+1, length+StraightStep)
			}
			for _, next := range [2]int{i - g.Width, i + g.Width} {
				if next < 0 || next >= len(p.going) || !p.going[next].Passable() {
					continue
				}
				visit(next, length+StraightStep)
				if west && p.going[next-1].Passable() {
					visit(next-1, length+DiagonalStep)
				}
				if east && p.going[next+1].Passable() {
					visit(next+1, length+DiagonalStep)
				}
			}
		}
		waiting -= len(*list)
		*list = (*list)[:0]
	}
	return d
}

// To returns the length in pixels of the walk to a cell, if there is one.
func (d *Distances) To(cell image.Point) (pixels int, ok bool) {
	if !cell.In(d.bounds) {
		return 0, false
	}
	steps := int(d.steps[cell.Y*d.bounds.Dx()+cell.X])
	if steps == 0 {
		return 0, false
	}
	return (steps - 1) * game.CellSize / StraightStep, true
}

// Regions numbers the parts of the map within which the class can go anywhere, from 1. Cells
// that are not open have 0. The result is by rows.
func (p *Passage) Regions() []int32 {
	width := p.ground.Width
	regions := make([]int32, len(p.going))
	var count int32
	var stack []int
	join := func(i int) {
		if regions[i] == 0 && p.going[i].Passable() {
			regions[i] = count
			stack = append(stack, i)
		}
	}
	for first := range regions {
		if regions[first] != 0 || !p.going[first].Passable() {
			continue
		}
		count++
		join(first)
		// No corner is cut, so diagonal steps join nothing that straight ones do not.
		for len(stack) > 0 {
			i := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if i >= width {
				join(i - width)
			}
			if i+width < len(regions) {
				join(i + width)
			}
			if i%width > 0 {
				join(i - 1)
			}
			if i%width < width-1 {
				join(i + 1)
			}
		}
	}
	return regions
}
