package mapedit

import (
	"errors"
	"image"
	"slices"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ground"
)

// Piece says what is stamped.
type Piece struct {
	Section     string `json:"section,omitempty"`
	KeepHeights bool   `json:"keep_heights,omitempty"`
	KeepPicture bool   `json:"keep_picture,omitempty"`
	Raise       int    `json:"raise,omitempty"`
	Meet        bool   `json:"meet,omitempty" jsonschema:"also raise or lower it so that its rim meets the ground"`
	// Copied is taken if there is no Section.
	Copied *Clip `json:"-"`
}

// stamper puts one piece down, any number of times.
type stamper struct {
	*edit
	Piece
	from *Clip
	// isSection is set if from is a whole section. It has no ground beyond its last row, and nothing stands on it.
	isSection bool
	carries   cargo
	// numbers has the map's number for each of the piece's tiles.
	numbers map[uint32]uint32
	drawer  *drawer
}

func (e *edit) stamper(p Piece, carries cargo) (*stamper, error) {
	s := &stamper{edit: e, Piece: p, from: p.Copied, carries: carries, numbers: map[uint32]uint32{}}
	if p.Section != "" {
		section, err := e.library.Section(p.Section)
		if err != nil {
			return nil, err
		}
		s.from, s.isSection = &Clip{Map: section, Squares: section.SquareBounds()}, true
	}
	switch {
	case s.from == nil:
		return nil, errors.New("name a section, or copy an area first")
	case (e.Kingdoms || s.from.Map.Kingdoms) && !p.KeepPicture:
		return nil, errKingdomsPicture
	}
	return s, within("the amount to raise by", p.Raise, -255, 255)
}

// laying is one use of a stamper.
type laying struct {
	// squares are those that are covered. origin is where the piece's corner lies, or that of one of its repeats.
	squares image.Rectangle
	origin  image.Point
	repeats bool
	raise   int
}

// source returns the pixel of the piece's own picture that goes to one of the map's.
func (s *stamper) source(l laying, pixel image.Point) image.Point {
	area := pixelsOf(s.from.Squares)
	pixel = pixel.Sub(l.origin.Mul(tnt.TileSize)).Add(area.Min)
	if l.repeats {
		return pixel.Mod(area)
	}
	return pixel
}

func (s *stamper) lay(l laying) error {
	l.squares, l.raise = l.squares.Intersect(s.SquareBounds()), s.Raise
	if l.squares.Empty() {
		return nil
	}
	if s.Meet {
		l.raise += s.step(l)
	}
	carries := !s.isSection && !s.KeepHeights && (!s.KeepPicture || s.Kingdoms)
	if carries {
		if err := s.clear(pixelsOf(l.squares)); err != nil {
			return err
		}
	}
	if !s.KeepPicture {
		s.layPicture(l)
	}
	var cells patchOfCells
	if !s.KeepHeights {
		cells = s.layHeights(l)
		s.doubtRim(cells)
	}
	if !s.KeepHeights && !s.KeepPicture {
		s.doubtWater(cells, l.raise)
	}
	s.layTwins(l, cells)
	if carries {
		return s.carry(l, cells)
	}
	return nil
}

// step returns the median by which the ground lies above the piece, along the rim of the picture that it will cover.
func (s *stamper) step(l laying) int {
	var steps []int
	cells := cellsOf(l.squares)
	for cell := range ground.Cells(cells) {
		if !cell.In(cells.Inset(1)) {
			pixel := cell.Mul(tnt.CellSize)
			steps = append(steps, s.heightSeen(pixel)-s.from.Map.heightSeen(s.source(l, pixel)))
		}
	}
	return median(steps)
}

func median(numbers []int) int { return slices.Sorted(slices.Values(numbers))[len(numbers)/2] }

func (s *stamper) layPicture(l laying) {
	from := s.from.Map
	s.touch(cellsOf(l.squares))
	for p := range ground.Cells(l.squares) {
		square := s.source(l, p.Mul(tnt.TileSize)).Div(tnt.TileSize)
		n := from.Squares[from.square(square)]
		switch {
		case n != drawn:
			if _, known := s.numbers[n]; !known {
				s.numbers[n] = s.tileNumber(from.Tiles[n])
			}
			n = s.numbers[n]
		case s.Style == nil:
			if s.drawer == nil {
				s.drawer = s.library.Painter(from).drawerFor(from)
			}
			n = s.tileNumber(s.drawer.tile(from, square))
		}
		s.Squares[s.square(p)] = n
	}
}

// layHeights gives the piece's ground to the cells that are seen in its picture. Ground that is raised by some
// height must lie half as many pixels farther south to be seen in the same place.
func (s *stamper) layHeights(l laying) patchOfCells {
	outline, reach := pixelsOf(l.squares), cellsOf(l.squares)
	reach.Min.Y, reach.Max.Y = reach.Min.Y-highestLift/tnt.CellSize, reach.Max.Y+highestLift/tnt.CellSize
	laid := newPatchOfCells(reach.Intersect(s.CellBounds()))
	s.touch(laid.bounds)
	for cell := range ground.Cells(laid.bounds) {
		pixel := cell.Mul(tnt.CellSize)
		unraised := pixel.Sub(image.Pt(0, l.raise/2))
		height := s.heightAt(l, unraised)
		// A section is drawn to meet its neighbours cell for cell, so it brings its own cells, wherever they are seen.
		y := unraised.Y + tnt.CellSize/2 - 1
		if !s.isSection {
			y = unraised.Y - game.Lift(height)
		}
		wouldHide := !s.isSection && pixel.Y-game.Lift(s.Corner(cell.X, cell.Y)) < outline.Max.Y
		if (y >= outline.Min.Y || outline.Min.Y == 0) && (y < outline.Max.Y || wouldHide || l.squares.Max.Y == s.SquareBounds().Max.Y) {
			s.Heights[s.cell(cell)] = toHeight(height + l.raise)
			laid.add(cell)
		}
	}
	return laid
}

// heightAt returns the piece's height for a pixel of the map's ground, which lies on the west edge of a cell.
func (s *stamper) heightAt(l laying, pixel image.Point) int {
	part := wrapped(pixel.Y, tnt.CellSize)
	corner := func(south int) int {
		at := s.source(l, pixel.Add(image.Pt(0, south-part)))
		return s.from.Map.Corner(at.X/tnt.CellSize, at.Y/tnt.CellSize)
	}
	return (corner(0)*(tnt.CellSize-part) + corner(tnt.CellSize)*part + tnt.CellSize/2) / tnt.CellSize
}

func toHeight(n int) uint8 { return uint8(max(0, min(n, 255))) }

// patchOfCells is a set of cells within some bounds.
type patchOfCells struct {
	bounds image.Rectangle
	is     []bool
}

func newPatchOfCells(bounds image.Rectangle) patchOfCells {
	return patchOfCells{bounds: bounds, is: make([]bool, bounds.Dx()*bounds.Dy())}
}

func (p patchOfCells) index(cell image.Point) int {
	return (cell.Y-p.bounds.Min.Y)*p.bounds.Dx() + cell.X - p.bounds.Min.X
}

func (p patchOfCells) add(cell image.Point)      { p.is[p.index(cell)] = true }
func (p patchOfCells) has(cell image.Point) bool { return cell.In(p.bounds) && p.is[p.index(cell)] }

func (p patchOfCells) all(yield func(image.Point) bool) {
	for cell := range ground.Cells(p.bounds) {
		if p.has(cell) && !yield(cell) {
			return
		}
	}
}

// Stamp puts a section down.
type Stamp struct {
	Piece
	At []Point `json:"at" jsonschema:"the north-west corner of each copy, in squares of 32 pixels"`
}

func (c *Stamp) apply(e *edit) error {
	if err := within("the number of places", len(c.At), 1, maxPoints); err != nil {
		return err
	}
	s, err := e.stamper(c.Piece, copiesOfAll)
	if err != nil {
		return err
	}
	for _, at := range c.At {
		if err := s.stamp(at.Pt(), e.SquareBounds()); err != nil {
			return err
		}
	}
	return nil
}

// stamp puts the piece's corner at a square, and covers nothing outside clip.
func (s *stamper) stamp(at image.Point, clip image.Rectangle) error {
	return s.lay(laying{squares: image.Rectangle{Min: at, Max: at.Add(s.from.Squares.Size())}.Intersect(clip), origin: at})
}

// Fill repeats a section over an area.
type Fill struct {
	Piece
	Area *Area `json:"area,omitempty" jsonschema:"in squares of 32 pixels; the default is the whole map"`
}

func (c *Fill) apply(e *edit) error {
	e.symmetry = ""
	s, err := e.stamper(c.Piece, onlyFeatures)
	if err != nil {
		return err
	}
	area := e.SquareBounds()
	if c.Area != nil {
		area = c.Area.Rect().Intersect(area)
	}
	if s.isSection {
		return s.lay(laying{squares: area, origin: area.Min, repeats: true})
	}
	step := s.from.Squares.Size()
	for z := area.Min.Y; z < area.Max.Y; z += step.Y {
		for x := area.Min.X; x < area.Max.X; x += step.X {
			if err := s.stamp(image.Pt(x, z), area); err != nil {
				return err
			}
		}
	}
	return nil
}
