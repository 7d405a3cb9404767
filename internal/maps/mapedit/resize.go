package mapedit

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/ground"
)

// Resize cuts the map or extends it. What is on it keeps its size.
type Resize struct {
	Width  int    `json:"width" jsonschema:"in size units of 512 pixels"`
	Height int    `json:"height"`
	Anchor string `json:"anchor,omitempty" jsonschema:"the part that stays in place: nw (the default), n, ne, w, centre, e, sw, s or se"`
}

// Anchors are those of [Resize], by rows.
var Anchors = []string{"nw", "n", "ne", "w", "centre", "e", "sw", "s", "se"}

func checkSize(width, height int) error {
	return errors.Join(within("the width in size units", width, 1, MaxUnits), within("the height in size units", height, 1, MaxUnits))
}

func (c *Resize) apply(e *edit) error {
	if e.Kingdoms {
		return errKingdomsPicture
	}
	if err := checkSize(c.Width, c.Height); err != nil {
		return err
	}
	anchor := slices.Index(Anchors, strings.Replace(strings.ToLower(cmp.Or(c.Anchor, "nw")), "center", "centre", 1))
	if anchor < 0 {
		return fmt.Errorf("there is no anchor %q; use %s", c.Anchor, strings.Join(Anchors, ", "))
	}
	grid := newGrid(image.Pt(c.Width, c.Height).Mul(CellsPerUnit))
	if grid.CellBounds() == e.CellBounds() {
		return nil
	}
	growth := grid.SquareBounds().Size().Sub(e.SquareBounds().Size())
	shift := image.Pt(growth.X*(anchor%3)/2, growth.Y*(anchor/3)/2)
	kept := grid.take(e.library.plainest(e.Map, e.SquareBounds()), shift)

	before := e.CountFeatures()
	e.replaceGrid(grid)
	e.doubtRim(kept)
	for cell := range ground.Cells(e.CellBounds()) {
		if name, ok := e.FeatureAt(cell); ok && !e.library.Footing(name).At(cell).In(e.CellBounds()) {
			e.lift(cell)
		}
	}
	if lost := before - e.CountFeatures(); lost > 0 {
		e.notef("%s fell outside the map", words.Count(lost, "feature"))
	}
	return e.shiftPlaces(shift.Mul(tnt.TileSize))
}

// take fills a grid with a piece of plain ground, and then with that piece's whole map, whose corner lies at a square. It returns the map's cells.
func (g *Grid) take(plain *Clip, at image.Point) patchOfCells {
	from := plain.Map
	for p := range ground.Cells(g.SquareBounds()) {
		square := p.Sub(at)
		if !square.In(from.SquareBounds()) {
			square = square.Mod(plain.Squares)
		}
		g.Squares[g.square(p)] = from.Squares[from.square(square)]
	}
	low, high := plain.Span()
	kept := newPatchOfCells(g.CellBounds())
	for p := range ground.Cells(g.CellBounds()) {
		g.Heights[g.cell(p)] = uint8((low + high) / 2)
		if cell := p.Sub(at.Mul(CellsPerSquare)); cell.In(from.CellBounds()) {
			g.Heights[g.cell(p)], g.Marks[g.cell(p)] = from.Heights[from.cell(cell)], from.Marks[from.cell(cell)]
			kept.add(p)
		}
	}
	return kept
}
