package mapedit

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
)

// Scatter strews features under a brush. With one seed, going over a place again adds nothing.
type Scatter struct {
	Features []string `json:"features"`
	Dabs
	Density int    `json:"density" jsonschema:"how many cells in 1,000 get one, if there is room"`
	Seed    uint32 `json:"seed,omitempty"`
	// Anywhere is for what belongs on the sea floor or on cliffs.
	Anywhere bool `json:"anywhere,omitempty" jsonschema:"also under water and on steep ground"`
}

func (c *Scatter) apply(e *edit) error {
	if err := errors.Join(c.check(), within("the density", c.Density, 1, 1000), within("the number of features", len(c.Features), 1, 256)); err != nil {
		return err
	}
	var features []*ground.Feature
	for _, name := range c.Features {
		f, err := e.library.defined(name)
		if err != nil {
			return err
		}
		features = append(features, f)
	}
	room := e.room()
	var starts []catalog.Start
	for _, schema := range e.Schemas() {
		starts = append(starts, schema.Starts...)
	}
	var random rand.PCG
	for _, at := range c.At {
		for _, r := range e.under([]image.Point{at.Pt()}, c.Radius, tnt.CellSize/2) {
			const spread = 0x9e3779b97f4a7c15 // neighbouring seeds would give related numbers
			random.Seed(uint64(c.Seed)*spread, uint64(e.cell(r.cell))*spread)
			if random.Uint64()%1000 >= uint64(c.Density) {
				continue
			}
			f := features[random.Uint64()%uint64(len(features))]
			cell := r.cell.Sub(f.Size.Div(2))
			isUnfit := func(t Turn) bool { return !c.suits(room, f.At(e.turnArea(t, f.At(cell))), starts) }
			if slices.ContainsFunc(e.turns(), isUnfit) {
				continue
			}
			if _, err := room.placeAll(f, cell); err != nil {
				return err
			}
		}
	}
	return nil
}

// suits keeps what is strewn where players see it, and off the ground that they first build on.
func (c *Scatter) suits(r *room, area image.Rectangle, starts []catalog.Start) bool {
	const aroundStarts, aroundDeposits = 6, 2 // cells
	drawn := area.Min.Mul(tnt.CellSize).Sub(image.Pt(0, game.Lift(r.Corner(area.Min.X, area.Min.Y))))
	if !drawn.In(image.Rectangle{Max: r.Playable()}) || !c.Anywhere && !r.isGentleLand(area) {
		return false
	}
	if slices.ContainsFunc(starts, func(s catalog.Start) bool { return s.At.Div(tnt.CellSize).In(area.Inset(-aroundStarts)) }) {
		return false
	}
	for near := range r.overlapping(area.Inset(-aroundDeposits)) {
		if near.Deposit() || near.Geothermal {
			return false
		}
	}
	return true
}

// isGentleLand reports whether an area is dry and no cliff.
func (m *Map) isGentleLand(area image.Rectangle) bool {
	const steepest = 12 // for each cell of its longer side
	low, high := 255, 0
	for p := range ground.Cells(image.Rectangle{Min: area.Min, Max: area.Max.Add(image.Pt(1, 1))}.Intersect(m.CellBounds())) {
		low, high = min(low, m.Corner(p.X, p.Y)), max(high, m.Corner(p.X, p.Y))
	}
	return low >= m.SeaLevel && high-low <= steepest*max(area.Dx(), area.Dy())
}
