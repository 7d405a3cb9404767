package ground

import (
	"image"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// MaxModels is how many features that are models can exist at once, wrecks included.
const MaxModels = 2048

// Feature is a type of feature.
type Feature = game.FeatureInfo

// Placed is a feature on the map.
type Placed struct {
	Feature *Feature
	Cell    image.Point
}

// Area returns the cells that it covers.
func (p Placed) Area() image.Rectangle { return p.Feature.At(p.Cell) }

// Cause says why a feature is lost, as the end of a sentence about it.
type Cause string

// The causes.
const (
	Undefined        Cause = "is not defined"
	OverEdge         Cause = "reaches over the map's edge"
	OnVoid           Cause = "overlaps a void"
	OnIndestructible Cause = "overlaps an indestructible feature"
	Replaced         Cause = "is overlapped by a later feature"
)

// Loss is a feature that the map holds and the game does not keep.
type Loss struct {
	Name  string
	Cell  image.Point
	Cause Cause
}

func (g *Ground) placeAll(m *tnt.Map, setup Setup) {
	load := func(name string, f *Feature, cell image.Point) {
		if f == nil {
			g.Lost = append(g.Lost, Loss{Name: name, Cell: cell, Cause: Undefined})
			return
		}
		removed, refusal := g.Place(f, cell)
		if refusal != "" {
			g.Lost = append(g.Lost, Loss{Name: name, Cell: cell, Cause: refusal})
		}
		for _, p := range removed {
			g.Lost = append(g.Lost, Loss{Name: p.Feature.Name, Cell: p.Cell, Cause: Replaced})
		}
	}
	table := make([]*Feature, len(m.Features))
	for i, name := range m.Features {
		table[i] = setup.Feature(name)
	}
	for i, cell := range m.Cells {
		if n := int(cell.Feature); n < len(table) {
			load(m.Features[n], table[n], image.Pt(i%m.Width, i/m.Width))
		}
	}
	for _, item := range setup.Schema.Children("features") {
		name, cell := item.Value("Featurename"), catalog.Position(item)
		f := setup.Feature(name)
		if f != nil {
			cell = f.Listed(cell)
		}
		if name != "" {
			load(name, f, cell)
		}
	}
}

// Place puts a feature down as the game does, and returns those that it has
// removed to make room. If the game would drop it instead, nothing changes.
func (g *Ground) Place(f *Feature, cell image.Point) (removed []Placed, refusal Cause) {
	area := f.At(cell)
	if !area.In(g.Bounds()) {
		return nil, OverEdge
	}
	for c := range Cells(area) {
		if g.void[g.index(c)] {
			return nil, OnVoid
		}
		if other := g.FeatureAt(c).Feature; other != nil && other.Indestructible {
			return nil, OnIndestructible
		}
	}
	g.placed = append(g.placed, Placed{Feature: f, Cell: cell})
	for c := range Cells(area) {
		if old := g.Remove(c); old.Feature != nil {
			removed = append(removed, old)
		}
		g.holder[g.index(c)] = int32(len(g.placed))
		if f.Deposit() {
			g.metal[g.index(c)] = uint8(f.Metal)
		}
	}
	return removed, ""
}

// Remove takes away the feature that covers a cell, if any, and returns it.
func (g *Ground) Remove(cell image.Point) Placed {
	p := g.FeatureAt(cell)
	if p.Feature == nil {
		return p
	}
	g.placed[g.holder[g.index(cell)]-1] = Placed{}
	for c := range Cells(p.Area()) {
		g.holder[g.index(c)] = 0
	}
	return p
}

// FeatureAt returns the feature that covers a cell, or one whose Feature is nil.
func (g *Ground) FeatureAt(cell image.Point) Placed {
	if !cell.In(g.Bounds()) || g.holder[g.index(cell)] == 0 {
		return Placed{}
	}
	return g.placed[g.holder[g.index(cell)]-1]
}

// Features returns all that stand, in the order in which they were placed.
func (g *Ground) Features() (list []Placed) {
	for _, p := range g.placed {
		if p.Feature != nil {
			list = append(list, p)
		}
	}
	return list
}

// Models counts those of them that are models.
func (g *Ground) Models() (count int) {
	for _, p := range g.Features() {
		if p.Feature.Model {
			count++
		}
	}
	return count
}

// obstructed reports whether a void or a blocking feature is in the cell at index i.
func (g *Ground) obstructed(i int) bool {
	return g.void[i] || g.holder[i] != 0 && g.placed[g.holder[i]-1].Feature.Blocking
}

// Undefined counts the features that were left out for want of a definition.
func (g *Ground) Undefined() (n int) {
	for _, loss := range g.Lost {
		if loss.Cause == Undefined {
			n++
		}
	}
	return n
}
