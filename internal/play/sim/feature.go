package sim

import (
	"image"
	"slices"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game/ground"
)

// Wreck is how a dead unit lies.
type Wreck struct {
	Attitude
	Height fixed.Number

	floor fixed.Number
}

// featureLog is what has happened to the map's features. Each goes by its north-west cell.
type featureLog struct {
	changes []featureChange
	damage  map[image.Point]int
	wrecks  map[image.Point]*Wreck
	sinking []*Wreck
	models  int // how many more there are than the map had
}

// featureChange is the coming of a feature, or with no name its going.
type featureChange struct {
	name string
	area image.Rectangle
}

// WreckAt returns how the feature whose north-west cell is given lies, or nil if it is no wreck.
func (w *World) WreckAt(cell image.Point) *Wreck { return w.features.wrecks[cell] }

func (w *World) noteChange(change featureChange) {
	w.features.changes = append(w.features.changes, change)
	w.FeatureChanges++
	for _, p := range w.passages { // in any order, since none depends on another
		p.Update(change.area)
	}
}

func (w *World) forgetFeature(p ground.Placed) {
	if p.Feature.Model {
		w.features.models--
	}
	delete(w.features.damage, p.Cell)
	delete(w.features.wrecks, p.Cell)
	w.noteChange(featureChange{area: p.Area()})
}

// placeFeature puts a feature down, unless the game would not. wreck may be nil.
func (w *World) placeFeature(f *ground.Feature, cell image.Point, wreck *Wreck) {
	if f == nil || f.Model && w.Terrain.models+w.features.models >= ground.MaxModels {
		return
	}
	removed, refusal := w.Ground.Place(f, cell)
	if refusal != "" {
		return
	}
	for _, p := range removed {
		w.forgetFeature(p)
	}
	if f.Model {
		w.features.models++
	}
	if wreck != nil {
		w.features.wrecks[cell] = wreck
	}
	w.noteChange(featureChange{name: f.Name, area: f.At(cell)})
}

// leaveWreck takes what Killed has answered: 1 is the corpse, 2 what is left of that, and so on.
func (w *World) leaveWreck(u *Unit, kind int) {
	const longestChain = 16
	if kind < 1 || kind > longestChain {
		return
	}
	f := w.Library.Catalog.Feature(u.Type.Info.Corpse)
	for ; kind > 1 && f != nil; kind-- {
		f = w.Library.Catalog.Feature(f.FeatureDead)
	}
	wreck := &Wreck{Attitude: u.Attitude, Height: u.At.Y, floor: w.heightAt(u.At)}
	switch {
	case u.Type.Info.IsFeature:
	case wreck.floor >= w.sea && u.Type.Flies:
		wreck.Height = wreck.floor
	case wreck.floor < w.sea:
		wreck.Height = min(wreck.Height, w.sea)
		w.features.sinking = append(w.features.sinking, wreck)
	}
	w.placeFeature(f, u.area.Min, wreck)
}

func (w *World) sinkWrecks() {
	const rate = fixed.One * 175 / 1000
	w.features.sinking = slices.DeleteFunc(w.features.sinking, func(wreck *Wreck) bool {
		wreck.Height = max(wreck.floor, wreck.Height-rate)
		return wreck.Height == wreck.floor
	})
}

// hurtFeatures gives the whole of some damage to each feature within a radius.
func (w *World) hurtFeatures(at fixed.Vector, radius fixed.Number, damage int) {
	corner := fixed.Vector{X: radius, Z: radius}
	around := image.Rectangle{Min: cellOf(at.Sub(corner)), Max: cellOf(at.Add(corner)).Add(image.Pt(1, 1))}.Intersect(w.bounds)
	var hit []ground.Placed
	for cell := range ground.Cells(around) {
		p := w.Ground.FeatureAt(cell)
		if p.Feature != nil && !p.Feature.Indestructible && cell == p.Area().Intersect(around).Min && w.distanceToFeature(p, at) < radius {
			hit = append(hit, p)
		}
	}
	for _, p := range hit {
		if w.Ground.FeatureAt(p.Cell) != p {
			continue // the remains of another have replaced it
		}
		w.features.damage[p.Cell] += damage
		if damage > 0 && w.features.damage[p.Cell] >= p.Feature.Damage {
			wreck := w.WreckAt(p.Cell)
			w.forgetFeature(w.Ground.Remove(p.Cell))
			w.placeFeature(w.Library.Catalog.Feature(p.Feature.FeatureDead), p.Cell, wreck)
		}
	}
}

func (w *World) distanceToFeature(p ground.Placed, from fixed.Vector) fixed.Number {
	centre := Centre(p.Area())
	centre.Y = w.heightAt(centre)
	half := Centre(image.Rectangle{Max: p.Feature.Size})
	return distanceToBox(from.Sub(centre), half, fixed.Int(p.Feature.Height))
}
