package mapedit

import (
	"fmt"
	"image"
	"iter"
	"slices"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game/ground"
)

// room tells where a feature can go. The game loses one of any two that overlap, so it allows no overlap at all.
type room struct {
	*edit
	// footings follows [Map.Features], and largest is the greatest of their sizes.
	footings []*ground.Feature
	largest  image.Point
}

func (e *edit) room() *room {
	r := &room{edit: e, largest: image.Pt(1, 1)}
	r.catchUp()
	return r
}

func (r *room) catchUp() {
	for _, name := range r.Features[len(r.footings):] {
		f := r.library.Footing(name)
		r.footings = append(r.footings, f)
		r.largest = image.Pt(max(r.largest.X, f.Size.X), max(r.largest.Y, f.Size.Y))
	}
}

// overlapping yields the features that overlap an area.
func (r *room) overlapping(area image.Rectangle) iter.Seq[*ground.Feature] {
	anchors := image.Rectangle{Min: area.Min.Sub(r.largest).Add(image.Pt(1, 1)), Max: area.Max}.Intersect(r.CellBounds())
	return func(yield func(*ground.Feature) bool) {
		for cell := range ground.Cells(anchors) {
			mark := r.Marks[r.cell(cell)]
			if mark < firstMarker && r.footings[mark].At(cell).Overlaps(area) && !yield(r.footings[mark]) {
				return
			}
		}
	}
}

// obstacle says what keeps a feature from an area, as the end of a sentence about it, or is empty.
func (r *room) obstacle(area image.Rectangle) string {
	if !area.In(r.CellBounds()) {
		return string(ground.OverEdge)
	}
	for cell := range ground.Cells(area) {
		if r.Marks[r.cell(cell)] == tnt.Void {
			return string(ground.OnVoid)
		}
	}
	for other := range r.overlapping(area) {
		return "overlaps " + other.Name
	}
	return ""
}

// Obstacle says why a feature cannot be placed at a cell, or is empty.
func (l *Library) Obstacle(m *Map, name string, cell Point) string {
	e := &edit{Map: m, library: l}
	return e.room().obstacle(l.Footing(name).At(cell.Pt()))
}

func (r *room) put(f *ground.Feature, cell image.Point) error {
	mark, err := r.MarkFor(f.Name)
	if err != nil {
		return err
	}
	r.setMark(cell, mark)
	r.catchUp()
	return nil
}

// placeAll puts a feature at a cell and at the cell's images, or else says why not and places none.
func (r *room) placeAll(f *ground.Feature, cell image.Point) (obstacle string, err error) {
	var cells []image.Point
	for _, t := range r.turns() {
		at := r.turnArea(t, f.At(cell))
		if slices.Contains(cells, at) {
			continue
		}
		obstacle = r.obstacle(f.At(at))
		if obstacle == "" && slices.ContainsFunc(cells, func(other image.Point) bool { return f.At(other).Overlaps(f.At(at)) }) {
			obstacle = "overlaps its own mirror image"
		}
		if obstacle != "" {
			return fmt.Sprintf("%s at cell %d, %d %s", f.Name, at.X, at.Y, obstacle), nil
		}
		cells = append(cells, at)
	}
	for _, at := range cells {
		if err := r.put(f, at); err != nil {
			return "", err
		}
	}
	return "", nil
}

// lift takes away the feature whose north-west cell is given, if there is one.
func (e *edit) lift(cell image.Point) {
	name, ok := e.FeatureAt(cell)
	if !ok {
		return
	}
	e.setMark(cell, tnt.None)
	if !e.Kingdoms {
		return
	}
	for p := range ground.Cells(e.library.Footing(name).At(cell).Intersect(e.CellBounds())) {
		if e.Marks[e.cell(p)] == tnt.Covered {
			e.setMark(p, tnt.None)
		}
	}
}
