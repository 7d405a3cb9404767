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

// Piece says what is stamped.
type Piece struct {
	Section     string `json:"section,omitempty" jsonschema:"a section's path or name"`
	KeepHeights bool   `json:"keep_heights,omitempty" jsonschema:"change only the picture"`
	KeepPicture bool   `json:"keep_picture,omitempty" jsonschema:"change only the heights"`
	Raise       int    `json:"raise,omitempty" jsonschema:"added to the section's heights"`
	Meet        bool   `json:"meet,omitempty" jsonschema:"also raise or lower it so that its rim meets the ground that is there"`
	// Copied is taken if there is no Section. Its voids and features replace the map's.
	Copied *Map `json:"-"`
}

// stamper puts one piece down, any number of times.
type stamper struct {
	*edit
	Piece
	from *Map
	// numbers has 1 more than the map's number for each of the piece's tiles, or 0.
	numbers []uint32
}

func (e *edit) stamper(p Piece) (s *stamper, err error) {
	s = &stamper{edit: e, Piece: p, from: p.Copied}
	if p.Section != "" {
		s.Copied = nil
		s.from, err = e.library.Section(p.Section)
		if err != nil {
			return nil, err
		}
	}
	switch {
	case s.from == nil:
		return nil, errors.New("name a section, or copy an area first")
	case (e.Kingdoms || s.from.Kingdoms) && !p.KeepPicture:
		return nil, errKingdomsPicture
	}
	s.numbers = make([]uint32, len(s.from.Tiles))
	return s, within("the amount to raise by", p.Raise, -255, 255)
}

// stamp puts the piece's corner at a square, and changes nothing outside clip.
func (s *stamper) stamp(at image.Point, clip image.Rectangle) error {
	squares := s.from.SquareBounds().Add(at).Intersect(clip).Intersect(s.SquareBounds())
	cells, corner := cellsOf(squares), at.Mul(CellsPerSquare)
	s.touch(cells)
	if !s.KeepPicture {
		for p := range ground.Cells(squares) {
			n := s.from.Squares[s.from.square(p.Sub(at))]
			if s.numbers[n] == 0 {
				s.numbers[n] = 1 + s.tileNumber(s.from.Tiles[n])
			}
			s.Squares[s.square(p)] = s.numbers[n] - 1
		}
	}
	if !s.KeepHeights {
		raise := s.Raise
		if s.Meet {
			raise += s.step(cells, corner)
		}
		for p := range ground.Cells(cells) {
			s.Heights[s.cell(p)] = toHeight(int(s.from.Heights[s.from.cell(p.Sub(corner))]) + raise)
		}
	}
	if s.Copied == nil || s.KeepHeights || s.KeepPicture && !s.Kingdoms {
		return nil
	}
	return s.pasteMarks(cells, corner)
}

// step returns the median by which the ground lies above the piece, along the rim of the cells that it will cover.
func (s *stamper) step(cells image.Rectangle, corner image.Point) int {
	var steps []int
	for p := range ground.Cells(cells) {
		if !p.In(cells.Inset(1)) {
			steps = append(steps, int(s.Heights[s.cell(p)])-int(s.from.Heights[s.from.cell(p.Sub(corner))]))
		}
	}
	if len(steps) == 0 {
		return 0
	}
	slices.Sort(steps)
	return steps[len(steps)/2]
}

func toHeight(n int) uint8 { return uint8(max(0, min(n, 255))) }

func (s *stamper) pasteMarks(cells image.Rectangle, corner image.Point) error {
	for p := range ground.Cells(cells) {
		s.lift(p)
		s.Marks[s.cell(p)] = tnt.None
	}
	room := s.room()
	for p := range ground.Cells(cells) {
		if s.from.Marks[s.from.cell(p.Sub(corner))] == tnt.Void && room.obstacle(oneCell(p)) == "" {
			s.Marks[s.cell(p)] = tnt.Void
		}
	}
	for p := range ground.Cells(cells) {
		name, ok := s.from.FeatureAt(p.Sub(corner))
		if !ok {
			continue
		}
		f := s.library.Footing(name)
		if room.obstacle(f.At(p)) != "" {
			s.leftOut++
		} else if err := room.put(f, p); err != nil {
			return err
		}
	}
	return nil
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
	s, err := e.stamper(c.Piece)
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

// Fill repeats a section over an area.
type Fill struct {
	Piece
	Area *Area `json:"area,omitempty" jsonschema:"in squares of 32 pixels; the default is the whole map"`
}

func (c *Fill) apply(e *edit) error {
	s, err := e.stamper(c.Piece)
	if err != nil {
		return err
	}
	area, step := e.SquareBounds(), s.from.SquareBounds().Size()
	if c.Area != nil {
		area = c.Area.Rect().Intersect(area)
	}
	for z := area.Min.Y; z < area.Max.Y; z += step.Y {
		for x := area.Min.X; x < area.Max.X; x += step.X {
			if err := s.stamp(image.Pt(x, z), area); err != nil {
				return err
			}
		}
	}
	return nil
}

// Copy returns an area of squares as a piece that later commands leave alone.
func (m *Map) Copy(area Area) (*Map, error) {
	squares := area.Rect().Intersect(m.SquareBounds())
	if squares.Empty() {
		return nil, errors.New("the area is outside the map")
	}
	piece := &Map{
		Grid:     newGrid(cellsOf(squares).Size()),
		Settings: m.Settings,
		Kingdoms: m.Kingdoms,
		Features: slices.Clip(m.Features),
		Tiles:    slices.Clip(m.Tiles),
		Blocks:   m.Blocks,
	}
	piece.take(&m.Grid, squares.Min.Mul(-1))
	return piece, nil
}

// take fills a grid from another, whose corner lies at a square of it. Beyond
// the other's edge, its last band of ground is repeated, without features.
func (g *Grid) take(from *Grid, at image.Point) {
	const band = 4 // squares; the sides of sections are multiples of it
	inside := func(n, length, band int) int {
		band = min(band, length)
		switch {
		case n < 0:
			return (n%band + band) % band
		case n >= length:
			return length - band + (n-length)%band
		}
		return n
	}
	size := from.SquareBounds().Size()
	for p := range ground.Cells(g.SquareBounds()) {
		g.Squares[g.square(p)] = from.Squares[from.square(image.Pt(inside(p.X-at.X, size.X, band), inside(p.Y-at.Y, size.Y, band)))]
	}
	for p := range ground.Cells(g.CellBounds()) {
		q := p.Sub(at.Mul(CellsPerSquare))
		g.Heights[g.cell(p)] = uint8(from.Corner(inside(q.X, from.Width, band*CellsPerSquare), inside(q.Y, from.Height, band*CellsPerSquare)))
		if q.In(from.CellBounds()) {
			g.Marks[g.cell(p)] = from.Marks[from.cell(q)]
		}
	}
}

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
	grid.take(&e.Grid, shift)
	before := e.CountFeatures()
	e.replaceGrid(grid)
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
