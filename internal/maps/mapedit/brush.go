package mapedit

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game/ground"
)

// MaxRadius is that of the largest brush, in pixels.
const MaxRadius = 1024

// Dabs are the places where a round brush is put down.
type Dabs struct {
	At     []Point `json:"at" jsonschema:"the centre of each dab, in pixels on the ground"`
	Radius int     `json:"radius" jsonschema:"in pixels, from 8 to 1024; a cell is 16"`
}

func (d Dabs) check() error {
	const mostDabs = 4096
	return errors.Join(within("the number of dabs", len(d.At), 1, mostDabs), within("the radius in pixels", d.Radius, tnt.CellSize/2, MaxRadius))
}

// reach is a cell under a brush.
type reach struct {
	cell image.Point
	// near is 1 at the centre, and falls to 0 at the rim.
	near float64
}

// under lists the cells that lie under any of the centres, each once. A cell is where offset puts it within its square of pixels.
func (e *edit) under(centres []image.Point, radius, offset int) (cells []reach) {
	// A brush always covers the cell that it points at.
	rim := max(float64(radius), tnt.CellSize/math.Sqrt2+0.1)
	for i, centre := range centres {
		box := oneCell(centre.Div(tnt.CellSize)).Inset(-radius/tnt.CellSize - 2).Intersect(e.CellBounds())
		for cell := range ground.Cells(box) {
			at := cell.Mul(tnt.CellSize).Add(image.Pt(offset, offset))
			nearest, least := 0, math.Inf(1)
			for j, other := range centres {
				x, z := float64(at.X-other.X), float64(at.Y-other.Y)
				if squared := x*x + z*z; squared < least {
					nearest, least = j, squared
				}
			}
			if nearest == i && least < rim*rim {
				cells = append(cells, reach{cell: cell, near: 1 - math.Sqrt(least)/rim})
			}
		}
		e.touch(box)
	}
	return cells
}

// Brush changes heights or voids.
type Brush struct {
	Mode string `json:"mode" jsonschema:"raise, lower, level, smooth, void or unvoid"`
	Dabs
	Strength int `json:"strength,omitempty" jsonschema:"how far one dab raises or lowers its centre, from 1 to 64; the default is 4"`
	Level    int `json:"level,omitempty"`
}

var brushModes = []string{"raise", "lower", "level", "smooth", "void", "unvoid"}

func (c *Brush) apply(e *edit) error {
	if !slices.Contains(brushModes, c.Mode) {
		return fmt.Errorf("there is no brush %q; use %s", c.Mode, strings.Join(brushModes, ", "))
	}
	if err := errors.Join(c.check(), within("the strength", c.Strength, 0, 64), within("the level", c.Level, 0, 255)); err != nil {
		return err
	}
	for _, at := range c.At {
		centres := e.pixelImages(at.Pt())
		if c.Mode == "void" || c.Mode == "unvoid" {
			e.paintVoids(e.under(centres, c.Radius, tnt.CellSize/2), c.Mode == "void")
			continue
		}
		// All are worked out before any is set, so that smoothing has no direction.
		cells := e.under(centres, c.Radius, 0)
		heights := make([]uint8, len(cells))
		for i, r := range cells {
			heights[i] = toHeight(c.height(e, r))
		}
		for i, r := range cells {
			e.Heights[e.cell(r.cell)] = heights[i]
		}
	}
	return nil
}

func (c *Brush) height(e *edit, r reach) int {
	const usualStrength = 4
	strength := float64(cmp.Or(c.Strength, usualStrength))
	old := e.Corner(r.cell.X, r.cell.Y)
	bell := r.near * r.near * (3 - 2*r.near)
	if c.Radius <= tnt.CellSize {
		bell = 1
	}
	switch c.Mode {
	case "raise":
		return old + int(math.Round(strength*bell))
	case "lower":
		return old - int(math.Round(strength*bell))
	case "level":
		return c.Level
	}
	around := 0
	for p := range ground.Cells(oneCell(r.cell).Inset(-1)) {
		around += e.Corner(p.X, p.Y)
	}
	return old + int(math.Round((float64(around)/9-float64(old))*min(1, 2*bell)))
}

// paintVoids passes over the cells under features, which a void would cost the map.
func (e *edit) paintVoids(cells []reach, void bool) {
	room := e.room()
	for _, r := range cells {
		switch mark := &e.Marks[e.cell(r.cell)]; {
		case !void && *mark == tnt.Void:
			*mark = tnt.None
		case void && room.obstacle(oneCell(r.cell)) == "":
			*mark = tnt.Void
		}
	}
}

type seaLevel int

func (c *seaLevel) apply(e *edit) error {
	e.SeaLevel = int(*c)
	return within("the sea level", e.SeaLevel, 0, 255)
}
