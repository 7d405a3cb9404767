package sim

import (
	"image"

	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/script/std"
)

func (w *World) index(cell image.Point) int { return cell.Y*w.bounds.Max.X + cell.X }

func (w *World) gridOf(u *Unit) []int32 {
	if u.Type.Mobile {
		return w.movers
	}
	return w.buildings
}

// yardCell returns the letter of a building's yard for a cell that it covers.
func yardCell(yard *ground.Building, area image.Rectangle, cell image.Point) ground.YardCell {
	return yard.Yard[(cell.Y-area.Min.Y)*area.Dx()+cell.X-area.Min.X]
}

// cover marks a unit's cells as its own, but for any that another holds.
func (w *World) cover(u *Unit) {
	grid := w.gridOf(u)
	for cell := range ground.Cells(u.area.Intersect(w.bounds)) {
		if grid[w.index(cell)] == 0 && (u.Type.Mobile || !yardCell(u.Type.Yard, u.area, cell).Outside()) {
			grid[w.index(cell)] = int32(u.ID)
		}
	}
}

func (w *World) uncover(u *Unit) {
	grid := w.gridOf(u)
	for cell := range ground.Cells(u.area.Intersect(w.bounds)) {
		if grid[w.index(cell)] == int32(u.ID) {
			grid[w.index(cell)] = 0
		}
	}
}

// buildingIn returns a building that keeps a unit out of an area, or nil. mover may be nil.
func (w *World) buildingIn(area image.Rectangle, mover *Unit) *Unit {
	for cell := range ground.Cells(area.Intersect(w.bounds)) {
		b := w.Find(int(w.buildings[w.index(cell)]))
		if b != nil && (mover == nil || mover.factory != b) && yardCell(b.Type.Yard, b.area, cell).Blocks(b.bit(std.YardOpen)) {
			return b
		}
	}
	return nil
}

// moverIn returns a mobile unit other than except that is in an area, or nil.
func (w *World) moverIn(area image.Rectangle, except *Unit) *Unit {
	for cell := range ground.Cells(area.Intersect(w.bounds)) {
		if id := int(w.movers[w.index(cell)]); id != 0 && (except == nil || id != except.ID) {
			return w.Find(id)
		}
	}
	return nil
}

// obstacle returns a unit of either kind that keeps mover out of an area, or nil.
func (w *World) obstacle(area image.Rectangle, mover *Unit) *Unit {
	if other := w.moverIn(area, mover); other != nil {
		return other
	}
	return w.buildingIn(area, mover)
}

// tenant returns a unit that stands where a building would, or nil.
func (w *World) tenant(yard *ground.Building, area image.Rectangle) *Unit {
	for cell := range ground.Cells(area.Intersect(w.bounds)) {
		if yardCell(yard, area, cell).Outside() {
			continue
		}
		if id := max(w.movers[w.index(cell)], w.buildings[w.index(cell)]); id != 0 {
			return w.Find(int(id))
		}
	}
	return nil
}

// moveYard reports whether a building's yard can open or close: it does not shut a unit in.
func (w *World) moveYard(u *Unit, open bool) bool {
	if u.Type.Mobile || u.Dead {
		return true
	}
	for cell := range ground.Cells(u.area.Intersect(w.bounds)) {
		letter := yardCell(u.Type.Yard, u.area, cell)
		if w.movers[w.index(cell)] != 0 && letter.Blocks(open) && !letter.Blocks(!open) {
			return false
		}
	}
	return true
}

// unitHit returns the unit of another side that a shot in a cell has run into, or nil.
func (w *World) unitHit(p *Projectile, cell image.Point) *Unit {
	below := func(u *Unit) bool { return u.Side != p.Side && p.At.Y < u.At.Y+u.Type.Shape.Top }
	for _, id := range [2]int32{w.movers[w.index(cell)], w.buildings[w.index(cell)]} {
		if u := w.Find(int(id)); u != nil && below(u) {
			return u
		}
	}
	for _, u := range w.aircraft {
		if !u.Flying && cell.In(u.area) && below(u) {
			return u
		}
	}
	if u := w.sky[cell]; u != nil && below(u) && p.At.Y >= u.At.Y {
		return u
	}
	return nil
}

// passage returns where a class can stand, with the features as they are now.
func (w *World) passage(class ground.Class) *ground.Passage {
	p := w.passages[class]
	if p == nil {
		p = w.Terrain.passages.Get(class, func() *ground.Passage { return w.Terrain.Ground.Passage(class) }).On(w.Ground)
		for _, change := range w.features.changes {
			p.Update(change.area)
		}
		w.passages[class] = p
	}
	return p
}
