package ground

import (
	"image"
	"slices"

	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

// Class says what ground a unit can cross. Two can be compared with ==.
type Class struct {
	// Size is the footprint, which is at least one cell.
	Size                         image.Point
	MaxWaterDepth, MinWaterDepth int
	MaxSlope, MaxWaterSlope      int
	// Above these a cell only costs the path finder more.
	BadSlope, BadWaterSlope int
}

// ReadClass reads a movement class, or the same keys of a unit.
func ReadClass(s *tdf.Section) Class {
	number := func(key string) int { return int(game.ClassKeys.Number(s, key)) }
	return Class{
		Size:          image.Pt(max(1, number("FootprintX")), max(1, number("FootprintZ"))),
		MaxWaterDepth: number("MaxWaterDepth"),
		MinWaterDepth: number("MinWaterDepth"),
		MaxSlope:      min(number("MaxSlope"), number("MaxWaterSlope")),
		MaxWaterSlope: number("MaxWaterSlope"),
		BadSlope:      number("BadSlope"),
		BadWaterSlope: number("BadWaterSlope"),
	}
}

// ClassOf returns a unit's movement class, or its own figures if it names none that exists.
func ClassOf(c *catalog.Catalog, unit *catalog.Def) Class { return ReadClass(c.Ground(unit)) }

// Commander returns the unit that the first side starts with, or nil.
func Commander(c *catalog.Catalog) *catalog.Def {
	for _, side := range c.Sides() {
		if d := c.Played(catalog.Unit, side.Value("commander")); d != nil {
			return d
		}
	}
	return nil
}

// Going says what one cell is like for a class.
type Going uint8

// From Obstructed on, a cell cannot be crossed.
const (
	Easy       Going = iota
	Rough            // steeper than the class's bad slope
	Obstructed       // a void, a blocking feature, or off the map
	TooSteep
	TooDeep
	TooShallow
)

// Passable reports whether the class can cross such a cell.
func (v Going) Passable() bool { return v < Obstructed }

func (v Going) String() string {
	return [...]string{"open", "rough", "obstructed", "too steep", "too deep", "too shallow"}[v]
}

// Going judges a single cell, whatever the class's footprint.
func (g *Ground) Going(c *Class, cell image.Point) Going {
	if !cell.In(g.Bounds()) || g.obstructed(g.index(cell)) {
		return Obstructed
	}
	low, high := g.Span(cell)
	limit, bad := c.MaxSlope, c.BadSlope
	if low < g.SeaLevel {
		limit, bad = c.MaxWaterSlope, c.BadWaterSlope
	}
	switch {
	case low < g.SeaLevel-c.MaxWaterDepth:
		return TooDeep
	case high > g.SeaLevel-c.MinWaterDepth:
		return TooShallow
	case high-low > limit:
		return TooSteep
	case high-low > bad:
		return Rough
	}
	return Easy
}

// Standing returns the worst going under a footprint whose north-west cell is given.
func (g *Ground) Standing(c *Class, cell image.Point) (worst Going) {
	for under := range Cells(image.Rectangle{Min: cell, Max: cell.Add(c.Size)}) {
		worst = max(worst, g.Going(c, under))
	}
	return worst
}

// Passage holds [Ground.Standing] for one class and every cell.
type Passage struct {
	Class Class

	ground *Ground
	going  []Going
}

// Passage works out where a class can stand.
func (g *Ground) Passage(c Class) *Passage {
	p := &Passage{Class: c, ground: g, going: make([]Going, len(g.heights))}
	p.Update(g.Bounds())
	return p
}

// Update catches up with features that were placed or removed within an area.
func (p *Passage) Update(area image.Rectangle) {
	g, reach := p.ground, p.Class.Size.Sub(image.Pt(1, 1))
	area = image.Rectangle{Min: area.Min.Sub(reach), Max: area.Max}.Intersect(g.Bounds())
	under := image.Rectangle{Min: area.Min, Max: area.Max.Add(reach)}.Intersect(g.Bounds())
	// Each cell is judged once; then the worst is taken along the rows, and of those along the columns.
	row, across := make([]Going, under.Dx()), make([]Going, area.Dx()*under.Dy())
	for z := range under.Dy() {
		for x := range row {
			row[x] = g.Going(&p.Class, under.Min.Add(image.Pt(x, z)))
		}
		for x := range area.Dx() {
			across[z*area.Dx()+x] = worstOf(row[x:], p.Class.Size.X, 1)
		}
	}
	for z := range area.Dy() {
		for x := range area.Dx() {
			p.going[g.index(area.Min.Add(image.Pt(x, z)))] = worstOf(across[z*area.Dx()+x:], p.Class.Size.Y, area.Dx())
		}
	}
}

// worstOf looks at count entries, a step apart. Past the list's end is off the map.
func worstOf(list []Going, count, step int) (worst Going) {
	for i := range count {
		if i*step >= len(list) {
			return max(worst, Obstructed)
		}
		worst = max(worst, list[i*step])
	}
	return worst
}

// At returns the worst going under a footprint whose north-west cell is given.
func (p *Passage) At(cell image.Point) Going {
	if !cell.In(p.ground.Bounds()) {
		return Obstructed
	}
	return p.going[p.ground.index(cell)]
}

// Open reports whether the class can stand with its north-west cell there.
func (p *Passage) Open(cell image.Point) bool { return p.At(cell).Passable() }

// Nearest returns the open cell that is closest to one, looking at most reach cells away.
func (p *Passage) Nearest(cell image.Point, reach int) (best image.Point, ok bool) {
	least := reach*reach + 1
	for c := range Cells(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))}.Inset(-reach)) {
		d := c.Sub(cell)
		if squared := d.X*d.X + d.Y*d.Y; squared < least && p.Open(c) {
			best, least, ok = c, squared, true
		}
	}
	return best, ok
}

// On returns a copy of the passage for g, a clone of its ground in which nothing has changed yet.
func (p *Passage) On(g *Ground) *Passage {
	return &Passage{Class: p.Class, ground: g, going: slices.Clone(p.going)}
}
