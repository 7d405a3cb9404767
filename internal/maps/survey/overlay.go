package survey

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game/ground"
)

// Overlay judges every cell for a unit whose middle is on it.
type Overlay struct {
	Unit   string   `json:"unit"`
	Width  int      `json:"width" jsonschema:"in cells"`
	Height int      `json:"height"`
	Legend []Shade  `json:"legend"`
	Notes  []string `json:"notes"`
	// Cells has an index into Legend for each, by rows.
	Cells []byte `json:"-"`
}

// Shade is one verdict of an overlay.
type Shade struct {
	Meaning string `json:"meaning"`
	// Color is written as in CSS, with the opacity that suits it over a map.
	Color string `json:"color"`
	Cells int    `json:"cells"`

	color color.NRGBA
}

var (
	green  = color.NRGBA{R: 0x30, G: 0xe0, B: 0x60, A: 0x48}
	yellow = color.NRGBA{R: 0xf0, G: 0xe0, B: 0x30, A: 0x70}
	violet = color.NRGBA{R: 0xc0, G: 0x50, B: 0xff, A: 0x80}
	black  = color.NRGBA{R: 0x10, G: 0x10, B: 0x10, A: 0x90}
	red    = color.NRGBA{R: 0xff, G: 0x30, B: 0x30, A: 0x90}
	blue   = color.NRGBA{R: 0x20, G: 0x50, B: 0xff, A: 0x80}
	orange = color.NRGBA{R: 0xff, G: 0x90, B: 0x20, A: 0x70}
)

func shade(meaning string, c color.NRGBA) Shade {
	return Shade{Meaning: meaning, Color: fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A), color: c}
}

// Image shows an overlay with one opaque pixel for each cell.
func (o *Overlay) Image() *image.Paletted {
	img := &image.Paletted{Pix: o.Cells, Stride: o.Width, Rect: image.Rect(0, 0, o.Width, o.Height)}
	for _, s := range o.Legend {
		s.color.A = 0xff
		img.Palette = append(img.Palette, s.color)
	}
	return img
}

// fill asks judge about the north-west cell of a footprint around each cell.
func (s *Survey) fill(ctx context.Context, o *Overlay, size image.Point, judge func(image.Point) int) (*Overlay, error) {
	o.Width, o.Height, o.Notes = s.Ground.Width, s.Ground.Height, append(o.Notes, s.doubts...)
	o.Cells = make([]byte, o.Width*o.Height)
	err := parallel.Each(ctx, o.Height, func(z int) error {
		for x := range o.Width {
			o.Cells[z*o.Width+x] = byte(judge(image.Pt(x, z).Sub(size.Div(2))))
		}
		return nil
	})
	for _, verdict := range o.Cells {
		o.Legend[verdict].Cells++
	}
	return o, err
}

// Overlay shows where a building fits, or where any other unit can go from a
// start position. Start 0 means any of them, and no unit the commander.
func (s *Survey) Overlay(ctx context.Context, unit string, start int) (*Overlay, error) {
	if unit != "" {
		d, err := s.unit(unit)
		if err != nil {
			return nil, err
		}
		if !d.Unit().BMcode {
			return s.sites(ctx, d.Name, ground.ReadBuilding(ground.ClassOf(s.catalog, d), d.Section))
		}
	}
	return s.going(ctx, unit, start)
}

// Buildable is [Survey.Overlay], where no unit means a typical small building on land.
func (s *Survey) Buildable(ctx context.Context, unit string, start int) (*Overlay, error) {
	if unit != "" {
		return s.Overlay(ctx, unit, start)
	}
	class := ground.Class{Size: image.Pt(3, 3), MinWaterDepth: -10000, MaxSlope: 10}
	return s.sites(ctx, "a building of 3 x 3 cells on land", ground.ReadBuilding(class, nil))
}

func (s *Survey) sites(ctx context.Context, name string, b *ground.Building) (*Overlay, error) {
	misfits := []ground.Misfit{"", ground.SiteObstructed, ground.SiteUneven, ground.SiteDeep, ground.SiteShallow, ground.SiteNoVent}
	o := &Overlay{Unit: name, Notes: []string{}, Legend: []Shade{
		shade("fits", green), shade("obstructed", black), shade("too uneven", red),
		shade("too deep", blue), shade("too shallow", orange), shade("no geothermal vent", violet),
	}}
	return s.fill(ctx, o, b.Class.Size, func(cell image.Point) int {
		_, misfit := s.Ground.Site(b, cell)
		return slices.Index(misfits, misfit)
	})
}

func (s *Survey) going(ctx context.Context, unit string, from int) (*Overlay, error) {
	name, class, err := s.walker(unit)
	if err != nil {
		return nil, err
	}
	o := &Overlay{Unit: name, Notes: []string{}, Legend: []Shade{
		ground.Easy: shade("reaches", green), ground.Rough: shade("reaches, over rough ground", yellow),
		ground.Obstructed: shade("obstructed", black), ground.TooSteep: shade("too steep", red),
		ground.TooDeep: shade("too deep", blue), ground.TooShallow: shade("too shallow", orange),
		shade("could stand, but cannot get there", violet),
	}}
	passage := s.Ground.Passage(class)
	regions, reached, found := passage.Regions(), map[int32]bool{}, false
	for _, start := range s.starts {
		if from != 0 && start.Number != from {
			continue
		}
		found = true
		if cell, ok := footing(passage, start); ok {
			reached[regions[cell.Y*s.Ground.Width+cell.X]] = true
		} else {
			o.Notes = append(o.Notes, fmt.Sprintf("%s cannot stand within 512 pixels of start position %d", name, start.Number))
		}
	}
	if !found && from != 0 {
		return nil, fmt.Errorf("the schema has no start position %d", from)
	}
	if !found {
		o.Notes = append(o.Notes, "the map has no start positions, so all open ground counts as reached")
	}
	return s.fill(ctx, o, class.Size, func(cell image.Point) int {
		going := passage.At(cell)
		if going.Passable() && found && !reached[regions[cell.Y*s.Ground.Width+cell.X]] {
			return len(o.Legend) - 1
		}
		return int(going)
	})
}
