package mapedit

import (
	"fmt"
	"image"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game"
)

// Flaw is a way in which ground plays otherwise than it looks.
type Flaw string

// The flaws that a stamp can leave.
const (
	Cliff   Flaw = "cliff"
	Dry     Flaw = "dry"
	Flooded Flaw = "flooded"
)

// Doubt is a place where a command has left a flaw. It is stored with drafts.
type Doubt struct {
	Flaw    Flaw
	Samples []Sample
}

// Sample is a cell that has a flaw. For a cliff, Other is the cell beside it. For water it is the square in which the cell is seen, which had Tile.
type Sample struct {
	Cell, Other image.Point
	Tile        uint32
}

const (
	// cliffStep is more than tanks climb in one cell.
	cliffStep = 16
	// leastSamples keeps a drawn cliff that crosses a rim from counting.
	leastSamples = 8
)

func (m *Map) stepAt(s Sample) int {
	step := m.Corner(s.Cell.X, s.Cell.Y) - m.Corner(s.Other.X, s.Other.Y)
	return max(step, -step)
}

func (m *Map) has(flaw Flaw, s Sample) bool {
	if flaw == Cliff {
		return m.stepAt(s) > cliffStep
	}
	isWet := m.Corner(s.Cell.X, s.Cell.Y) < m.SeaLevel
	return m.Squares[m.square(s.Other)] == s.Tile && isWet == (flaw == Flooded)
}

// Remaining returns the doubts that still hold, each with the samples that do. No two share one.
func (m *Map) Remaining(doubts []Doubt) (left []Doubt) {
	seen := map[Sample]bool{}
	for _, d := range doubts {
		var samples []Sample
		for _, s := range d.Samples {
			if m.has(d.Flaw, s) && !seen[s] {
				seen[s], samples = true, append(samples, s)
			}
		}
		if len(samples) >= leastSamples {
			left = append(left, Doubt{Flaw: d.Flaw, Samples: samples})
		}
	}
	return left
}

// Describe says what is wrong and what to do, and returns a pixel of the ground to look at.
func (m *Map) Describe(d Doubt) (message, fix string, at image.Point) {
	middle := d.Samples[len(d.Samples)/2]
	cell := fmt.Sprintf("near cell %d, %d", middle.Cell.X, middle.Cell.Y)
	switch d.Flaw {
	case Cliff:
		message = fmt.Sprintf("the rim of a piece %s is a cliff of %d that the picture does not show", cell, m.stepAt(middle))
		fix = "have it meet the ground, lay the sections that belong around it, or smooth the rim"
	case Dry:
		message = fmt.Sprintf("the water that is drawn %s is dry land: it lies at %d, and the sea at %d", cell, m.Corner(middle.Cell.X, middle.Cell.Y), m.SeaLevel)
		fix = "raise the sea level, or put it on lower ground"
	case Flooded:
		message = fmt.Sprintf("the land that is drawn %s is under water: it lies at %d, and the sea at %d", cell, m.Corner(middle.Cell.X, middle.Cell.Y), m.SeaLevel)
		fix = "lower the sea level, or put it on higher ground"
	}
	return message, fix, middle.Cell.Mul(tnt.CellSize)
}

// doubtRim records the cliffs between some cells and the rest.
func (e *edit) doubtRim(cells patchOfCells) {
	d := Doubt{Flaw: Cliff}
	for cell := range cells.all {
		for _, step := range [...]image.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
			if s := (Sample{Cell: cell, Other: cell.Add(step)}); !cells.has(s.Other) && e.has(Cliff, s) {
				d.Samples = append(d.Samples, s)
			}
		}
	}
	e.doubts = append(e.doubts, d)
}

// doubtWater records the cells whose picture is of water though they are dry, or is of land though they were lowered into the sea.
func (e *edit) doubtWater(cells patchOfCells, raise int) {
	colours := e.library.Colors(e.Map)
	if colours == nil {
		return
	}
	const mostSamples = 4096
	dry, flooded := Doubt{Flaw: Dry}, Doubt{Flaw: Flooded}
	for cell := range cells.all {
		height := e.Corner(cell.X, cell.Y)
		seen := cell.Mul(tnt.CellSize).Sub(image.Pt(0, game.Lift(height)))
		if !seen.In(pixelsOf(e.SquareBounds())) || len(dry.Samples)+len(flooded.Samples) == mostSamples {
			continue
		}
		s := Sample{Cell: cell, Other: seen.Div(tnt.TileSize)}
		s.Tile = e.Squares[e.square(s.Other)]
		if s.Tile == drawn {
			continue
		}
		colour := colours[e.indexAt(seen)]
		isBlue := int(colour.B) > int(colour.R)+32 && colour.B > colour.G
		switch wasWet := height-raise < max(e.SeaLevel, usualSea); {
		case wasWet && isBlue && height >= e.SeaLevel:
			dry.Samples = append(dry.Samples, s)
		case !wasWet && height < e.SeaLevel && raise < 0:
			flooded.Samples = append(flooded.Samples, s)
		}
	}
	e.doubts = append(e.doubts, dry, flooded)
}
