package ground

import (
	"image"
	"sync"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

// MaxModels is how many features that are models can exist at once, wrecks included.
const MaxModels = 2048

// Feature is what the ground needs to know of a feature's definition.
type Feature struct {
	Name string
	// Section is the whole definition.
	Section *tdf.Section
	// Size is the footprint, which is at least one cell.
	Size                  image.Point
	Height, Metal, Energy int

	Blocking, Indestructible, Geothermal, Reclaimable bool
	// Model is set if it is a 3DO and not a sprite.
	Model bool
}

// ReadFeature reads a feature's section.
func ReadFeature(s *tdf.Section) *Feature {
	number := func(key string) int { return int(game.FeatureKeys.Number(s, key)) }
	return &Feature{
		Name:           s.Name,
		Section:        s,
		Size:           image.Pt(max(1, number("footprintx")), max(1, number("footprintz"))),
		Height:         number("height"),
		Metal:          number("metal"),
		Energy:         number("energy"),
		Blocking:       number("blocking") != 0,
		Indestructible: number("indestructible") != 0,
		Geothermal:     number("geothermal") != 0,
		Reclaimable:    number("reclaimable") != 0,
		Model:          s.Value("object") != "",
	}
}

// Features returns a [Setup.Feature] that gives an install's winning definitions. It is safe for concurrent use.
func Features(c *catalog.Catalog) func(name string) *Feature {
	var known sync.Map
	return func(name string) *Feature {
		d := c.Find(catalog.Feature, name)
		if d == nil {
			return nil
		}
		f, ok := known.Load(d)
		if !ok {
			f, _ = known.LoadOrStore(d, ReadFeature(d.Section))
		}
		return f.(*Feature)
	}
}

// Deposit reports whether the feature sets the metal of the ground beneath it.
func (f *Feature) Deposit() bool { return f.Indestructible && f.Metal != 0 }

// At returns the cells that the feature covers.
func (f *Feature) At(cell image.Point) image.Rectangle {
	return image.Rectangle{Min: cell, Max: cell.Add(f.Size)}
}

// Listed returns the north-west cell of a feature that a schema lists: there a model goes by its centre.
func (f *Feature) Listed(position image.Point) image.Point {
	if f.Model {
		return position.Sub(f.Size.Div(2))
	}
	return position
}

// Drawn returns the pixel of the map's picture that the anchor of the feature's sprite lies on.
// corner gives the height of a cell's north-west corner.
func (f *Feature) Drawn(cell image.Point, corner func(x, z int) int) image.Point {
	sum := corner(cell.X, cell.Y) + corner(cell.X+1, cell.Y) + corner(cell.X, cell.Y+1) + corner(cell.X+1, cell.Y+1)
	centre := cell.Mul(game.CellSize).Add(f.Size.Mul(game.CellSize / 2))
	return centre.Sub(image.Pt(0, Lift(sum/4)))
}

// Flat reports whether the feature is drawn beneath all units and other features.
func (f *Feature) Flat() bool { return f.Height < 10 }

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

// obstructed reports whether a void or a blocking feature is in the cell at index i.
func (g *Ground) obstructed(i int) bool {
	return g.void[i] || g.holder[i] != 0 && g.placed[g.holder[i]-1].Feature.Blocking
}
