package ground

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
)

// YardCell is a letter of a building's YardMap.
type YardCell byte

// Outside reports whether the cell is no part of the building.
func (y YardCell) Outside() bool { return y == '.' }

// OnWater reports whether the cell floats.
func (y YardCell) OnWater() bool { return y == 'w' || y == 'C' || y == 'Y' }

// Blocks reports whether the cell keeps units out while the yard is open, or closed.
func (y YardCell) Blocks(open bool) bool {
	switch y {
	case 'c', 'C':
		return !open
	case 'O':
		return open
	case 'y', 'Y', '.':
		return false
	}
	return true
}

// Building says what ground a building needs.
type Building struct {
	Class     Class
	WaterLine int
	// Yard has a letter for each cell of the footprint, by rows.
	Yard []YardCell
}

// maxYardSide keeps an absurd footprint from taking memory. No map is that wide.
const maxYardSide = 4096

// ReadBuilding reads a unit whose BMcode is 0. Where its YardMap would give the game garbage, the cells are solid land.
func ReadBuilding(class Class, unit *tdf.Section) *Building {
	class.Size = image.Pt(min(class.Size.X, maxYardSide), min(class.Size.Y, maxYardSide))
	b := &Building{Class: class, WaterLine: int(game.UnitKeys.Number(unit, "WaterLine"))}
	letters := cmp.Or(game.ReadYard(unit).Cells, "o")
	for i := range class.Size.X * class.Size.Y {
		b.Yard = append(b.Yard, YardCell(letters[min(i, len(letters)-1)]))
	}
	return b
}

// Misfit says why a site is refused, as the end of a sentence about it.
type Misfit string

// The misfits.
const (
	SiteObstructed Misfit = "is obstructed"
	SiteUneven     Misfit = "is too uneven"
	SiteDeep       Misfit = "is too deep"
	SiteShallow    Misfit = "is too shallow"
	SiteNoVent     Misfit = "has no geothermal vent"
)

// Site returns the height at which a building would stand with its north-west
// cell there, or why it cannot. Units are left to the caller.
func (g *Ground) Site(b *Building, cell image.Point) (height int, misfit Misfit) {
	area := image.Rectangle{Min: cell, Max: cell.Add(b.Class.Size)}
	if !area.In(g.Bounds()) {
		return 0, SiteObstructed
	}
	landLow, landHigh, waterHigh := math.MaxInt, math.MinInt, math.MinInt
	needsVent, hasVent := false, false
	next := 0
	for c := range Cells(area) {
		letter := b.Yard[next]
		next++
		if letter.Outside() {
			continue
		}
		f := g.FeatureAt(c).Feature
		if g.obstructed(g.index(c)) || letter == 'f' && f != nil && f.Indestructible {
			return 0, SiteObstructed
		}
		if letter == 'G' {
			needsVent = true
			hasVent = hasVent || f != nil && f.Geothermal
		}
		low, high := g.Span(c)
		if letter.OnWater() {
			waterHigh = max(waterHigh, high)
		} else {
			landLow, landHigh = min(landLow, low), max(landHigh, high)
		}
	}
	onLand := landLow <= landHigh
	height = g.SeaLevel - b.WaterLine
	if onLand {
		height = landLow
	}
	switch {
	case needsVent && !hasVent:
		return 0, SiteNoVent
	case onLand && landHigh-landLow > b.Class.MaxSlope:
		return 0, SiteUneven
	case onLand && landLow < g.SeaLevel-b.Class.MaxWaterDepth:
		return 0, SiteDeep
	case waterHigh > height, max(landHigh, waterHigh) > g.SeaLevel-b.Class.MinWaterDepth:
		return 0, SiteShallow
	}
	return height, ""
}

// NeedsWater reports whether a unit cannot stand on land.
func NeedsWater(b *Building, unit *game.UnitInfo) bool {
	if unit.BMcode {
		return !unit.Flies() && b.Class.MinWaterDepth > 0
	}
	return b.Class.MinWaterDepth > 0 || slices.ContainsFunc(b.Yard, YardCell.OnWater)
}
