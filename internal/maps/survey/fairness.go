package survey

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
)

// UsualRadius is how many pixels count as near a start position.
const UsualRadius = 1000

// Fairness compares the start positions.
type Fairness struct {
	Unit      string `json:"unit" jsonschema:"the one that walks"`
	Extractor string `json:"extractor" jsonschema:"the one whose income is given"`
	Radius    int    `json:"radius" jsonschema:"how many pixels count as near"`
	// SurfaceIncome is the metal a second of an extractor that stands on no deposit.
	SurfaceIncome float64 `json:"surface_income"`
	Starts        []Share `json:"starts"`
	// Gaps says by what percentage the start that has least of each figure falls short of the one that has most.
	Gaps  Figures  `json:"gaps"`
	Notes []string `json:"notes"`
}

// Figures are what is compared.
type Figures struct {
	Deposits float64 `json:"deposits"`
	Income   float64 `json:"income" jsonschema:"metal a second from an extractor on each deposit"`
	Metal    float64 `json:"metal" jsonschema:"that can be reclaimed"`
	Energy   float64 `json:"energy" jsonschema:"that can be reclaimed"`
	Vents    float64 `json:"vents"`
	Room     float64 `json:"room" jsonschema:"cells that the unit reaches by a walk no longer than the radius"`
	Nearest  float64 `json:"nearest" jsonschema:"the walk in pixels to the nearest other start, or 0 if it reaches none"`
}

func (f *Figures) all() []*float64 {
	return []*float64{&f.Deposits, &f.Income, &f.Metal, &f.Energy, &f.Vents, &f.Room, &f.Nearest}
}

// Share is what one start position has near it.
type Share struct {
	Number int `json:"number"`
	X      int `json:"x" jsonschema:"in pixels"`
	Z      int `json:"z"`
	Figures
	// Walks follows the order of the starts.
	Walks []int `json:"walks" jsonschema:"pixels to each start, or -1 where there is no way"`
}

// extractor is the building by which deposits are valued.
type extractor struct {
	name string
	size image.Point
	rate float64
}

// cheapestExtractor returns the install's, or one like the stock game's first.
func (s *Survey) cheapestExtractor() extractor {
	best, least := extractor{name: "a stock extractor", size: image.Pt(3, 3), rate: 0.001}, math.Inf(1)
	for _, d := range s.catalog.AllPlayed(catalog.Unit) {
		rate, cost := d.Unit().ExtractsMetal, float64(d.Unit().BuildCostMetal)
		if rate > 0 && cost < least {
			best, least = extractor{name: d.Name, size: ground.ClassOf(s.catalog, d).Size, rate: rate}, cost
		}
	}
	return best
}

func hundredths(n float64) float64 { return math.Round(100*n) / 100 }

// Fairness compares the start positions. No unit means the commander, and no radius [UsualRadius].
func (s *Survey) Fairness(ctx context.Context, unit string, radius int) (*Fairness, error) {
	const mostRadius, mostStarts = 1 << 15, 64
	switch {
	case radius < 0 || radius > mostRadius:
		return nil, fmt.Errorf("the radius must be from 1 to %d pixels", mostRadius)
	case s.unknown != nil:
		return nil, fmt.Errorf("what the start positions have is unknown: %w; %s", s.unknown, hint.NameInstall)
	case len(s.starts) == 0:
		return nil, errors.New("the map has no start positions to compare")
	case len(s.starts) > mostStarts:
		return nil, fmt.Errorf("the schema has %d start positions, and the game uses %d", len(s.starts), game.MaxPlayers)
	}
	name, class, err := s.walker(unit)
	if err != nil {
		return nil, err
	}
	mine := s.cheapestExtractor()
	surface := (game.SchemaKeys.Number(s.schema.Section, "SurfaceMetal") + 1) * float64(mine.size.X*mine.size.Y)
	f := &Fairness{
		Unit: name, Extractor: mine.name, Radius: cmp.Or(radius, UsualRadius), SurfaceIncome: hundredths(surface * mine.rate),
		Starts: make([]Share, len(s.starts)), Notes: append([]string{}, s.doubts...),
	}
	passage, features := s.Ground.Passage(class), s.Ground.Features()
	err = parallel.Each(ctx, len(s.starts), func(i int) error {
		start := s.starts[i]
		f.Starts[i] = Share{Number: start.Number, X: start.At.X, Z: start.At.Y}
		s.gather(&f.Starts[i], features, mine, f.Radius)
		s.walk(&f.Starts[i], passage, i, f.Radius)
		return nil
	})
	for i, gap := range f.Gaps.all() {
		least, most := math.Inf(1), 0.0
		for j := range f.Starts {
			figure := *f.Starts[j].all()[i]
			least, most = min(least, figure), max(most, figure)
		}
		if most > 0 {
			*gap = math.Round(100 * (most - least) / most)
		}
	}
	return f, err
}

// gather adds up the features within a straight distance, so that those under water and on cliffs count too.
func (s *Survey) gather(share *Share, features []ground.Placed, mine extractor, radius int) {
	for _, p := range features {
		middle := p.Area().Min.Add(p.Area().Max).Mul(game.CellSize / 2)
		x, z := int64(middle.X)-int64(share.X), int64(middle.Y)-int64(share.Z)
		if max(x, -x, z, -z) > int64(radius) || x*x+z*z > int64(radius)*int64(radius) {
			continue
		}
		switch f := p.Feature; {
		case f.Deposit():
			share.Deposits++
			share.Income += float64(mine.rate * float64(s.Ground.Metal(ground.Footprint(middle, mine.size))))
		case f.Geothermal:
			share.Vents++
		case f.Reclaimable:
			share.Metal += float64(f.Metal)
			share.Energy += float64(f.Energy)
		}
	}
	share.Income = hundredths(share.Income)
}

func (s *Survey) walk(share *Share, passage *ground.Passage, own, radius int) {
	var from []image.Point
	if cell, ok := footing(passage, s.starts[own]); ok {
		from = append(from, cell)
	}
	distances := passage.Distances(from...)
	for i, start := range s.starts {
		cell, stands := footing(passage, start)
		pixels, reaches := distances.To(cell)
		if !stands || !reaches {
			pixels = -1
		} else if i != own && (share.Nearest == 0 || float64(pixels) < share.Nearest) {
			share.Nearest = float64(pixels)
		}
		share.Walks = append(share.Walks, pixels)
	}
	for _, origin := range from {
		near := image.Rectangle{Min: origin, Max: origin.Add(image.Pt(1, 1))}.Inset(-radius / game.CellSize)
		for cell := range ground.Cells(near.Intersect(s.Ground.Bounds())) {
			if pixels, ok := distances.To(cell); ok && pixels <= radius {
				share.Room++
			}
		}
	}
}

// Table returns the comparison as text: a heading, a row for each start, and the gaps.
func (f *Fairness) Table() [][]string {
	heading := []string{"Start", "Deposits", "Metal/s", "Reclaim metal", "Reclaim energy", "Vents", "Room", "Nearest"}
	rows, gaps := [][]string{nil}, []string{"Gap"}
	for _, share := range f.Starts {
		heading = append(heading, "To "+strconv.Itoa(share.Number))
		row := []string{strconv.Itoa(share.Number)}
		for _, figure := range share.all() {
			row = append(row, strconv.FormatFloat(*figure, 'f', -1, 64))
		}
		if share.Nearest == 0 {
			row[len(row)-1] = "none"
		}
		for _, pixels := range share.Walks {
			text := strconv.Itoa(pixels)
			if pixels < 0 {
				text = "no way"
			}
			row = append(row, text)
		}
		rows = append(rows, row)
	}
	for _, gap := range f.Gaps.all() {
		gaps = append(gaps, fmt.Sprintf("%.0f%%", *gap))
	}
	rows[0] = heading
	return append(rows, append(gaps, make([]string, len(f.Starts))...))
}

// Method says how the figures were taken.
func (f *Fairness) Method() string {
	return fmt.Sprintf("Within %d pixels of each start. Metal/s is that of %s on each deposit; elsewhere it gives %v. Room is in cells and walks are in pixels, for %s.",
		f.Radius, f.Extractor, f.SurfaceIncome, f.Unit)
}
