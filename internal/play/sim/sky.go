package sim

// A cell of the sky holds one aircraft, the first to come. Shots and blasts find only that one, so a close flock shields its own.

import (
	"image"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game/ground"
)

// updateSky follows an aircraft that has moved, risen, landed or died. The cells that it leaves go first to those that were waiting.
func (w *World) updateSky(u *Unit) {
	var area image.Rectangle
	if u.Flying && !u.Dead && !u.offMap() {
		area = u.area
	}
	left := u.flight.sky
	if area == left {
		return
	}
	for cell := range ground.Cells(left) {
		if w.sky[cell] == u {
			delete(w.sky, cell)
		}
	}
	u.flight.sky = area
	for _, other := range w.aircraft {
		if other != u && other.flight.sky.Overlaps(left) {
			w.claimSky(other)
		}
	}
	w.claimSky(u)
}

func (w *World) claimSky(u *Unit) {
	for cell := range ground.Cells(u.flight.sky) {
		if w.sky[cell] == nil {
			w.sky[cell] = u
		}
	}
}

// isExposed reports whether an aircraft holds a cell of the square that a blast searches, which is a cell shorter to the south and east.
func (w *World) isExposed(u *Unit, at fixed.Vector, radius fixed.Number) bool {
	reach := int(radius/cellSize) + 1
	searched := image.Rect(-reach, -reach, reach, reach).Add(cellOf(at))
	for cell := range ground.Cells(u.flight.sky.Intersect(searched)) {
		if w.sky[cell] == u {
			return true
		}
	}
	return false
}
