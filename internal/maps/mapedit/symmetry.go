package mapedit

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/game/ground"
)

// Symmetry says where a change is repeated. Its centre is that of the playable area. The zero value is none.
type Symmetry string

// Turn is the matrix, by rows, that takes an offset from the centre to its image.
type Turn [4]int

func (t Turn) of(p image.Point) image.Point { return image.Pt(t[0]*p.X+t[1]*p.Y, t[2]*p.X+t[3]*p.Y) }

func (t Turn) back() Turn { return Turn{t[0], t[2], t[1], t[3]} }

var (
	same     = Turn{1, 0, 0, 1}
	flipX    = Turn{-1, 0, 0, 1}
	flipZ    = Turn{1, 0, 0, -1}
	halfTurn = Turn{-1, 0, 0, -1}
)

// Symmetries has the turns of each, of which the first changes nothing.
var Symmetries = map[Symmetry][]Turn{
	"":             {same},
	"left-right":   {same, flipX},
	"top-bottom":   {same, flipZ},
	"quarters":     {same, halfTurn, flipX, flipZ},
	"diagonal":     {same, {0, -1, -1, 0}},
	"half-turn":    {same, halfTurn},
	"quarter-turn": {same, halfTurn, {0, -1, 1, 0}, {0, 1, -1, 0}},
}

func (s Symmetry) check() error {
	if Symmetries[s] == nil {
		return fmt.Errorf("there is no symmetry %q; use left-right, top-bottom, quarters, diagonal, half-turn or quarter-turn", string(s))
	}
	return nil
}

// Playable returns the size in pixels of the part of the picture that players see.
func (g *Grid) Playable() image.Point { return asset.Playable(g.PixelBounds().Size()) }

// Centre returns the corner of a cell about which symmetries turn.
func (g *Grid) Centre() image.Point { return g.Playable().Div(2 * tnt.CellSize) }

func (e *edit) turns() []Turn { return Symmetries[e.symmetry] }

func (e *edit) turnPixel(t Turn, p image.Point) image.Point {
	centre := e.Centre().Mul(tnt.CellSize)
	return centre.Add(t.of(p.Sub(centre)))
}

// turnArea returns the north-west cell of a footprint's image. Features cannot be turned, so only its middle is.
func (e *edit) turnArea(t Turn, cells image.Rectangle) image.Point {
	middle := cells.Min.Add(cells.Max).Mul(tnt.CellSize / 2)
	return ground.Footprint(e.turnPixel(t, middle), cells.Size()).Min
}

// pixelImages returns a pixel and its images, each once.
func (e *edit) pixelImages(p image.Point) (images []image.Point) {
	for _, t := range e.turns() {
		if at := e.turnPixel(t, p); !slices.Contains(images, at) {
			images = append(images, at)
		}
	}
	return images
}

// Symmetrize makes the picture, heights, voids and features symmetric. It leaves the start positions alone.
type Symmetrize struct{}

// original returns the one among a pixel and its images on the map that the others copy: the northmost, and of those the westmost.
func (e *edit) original(p image.Point) image.Point {
	best := p
	for _, t := range e.turns() {
		at := e.turnPixel(t, p)
		if (at.Y < best.Y || at.Y == best.Y && at.X < best.X) && at.In(e.PixelBounds()) {
			best = at
		}
	}
	return best
}

func (*Symmetrize) apply(e *edit) error {
	if e.symmetry == "" {
		return errors.New("choose a symmetry first")
	}
	r := e.reflection(e.SquareBounds())
	r.original = func(p image.Point) (image.Point, bool) {
		from := e.original(p)
		return from, from != p
	}
	r.heights(e.CellBounds())
	if !e.Kingdoms {
		r.picture(e.SquareBounds())
	}
	var kept []ground.Placed
	for cell := range ground.Cells(e.CellBounds()) {
		corner := cell.Mul(tnt.CellSize)
		if name, ok := e.FeatureAt(cell); ok {
			p := ground.Placed{Feature: e.library.Footing(name), Cell: cell}
			if middle := corner.Add(p.Feature.Size.Mul(tnt.CellSize / 2)); e.original(middle) == middle {
				kept = append(kept, p)
			}
			e.lift(cell)
		}
	}
	for cell := range ground.Cells(e.CellBounds()) {
		middle := cell.Mul(tnt.CellSize).Add(image.Pt(tnt.CellSize/2, tnt.CellSize/2))
		e.Marks[e.cell(cell)] = e.Marks[e.cell(e.original(middle).Div(tnt.CellSize))]
	}
	room := e.room()
	for _, p := range kept {
		obstacle, err := room.placeAll(p.Feature, p.Cell)
		if err != nil {
			return err
		}
		if obstacle != "" {
			e.leftOut++
		}
	}
	return nil
}
