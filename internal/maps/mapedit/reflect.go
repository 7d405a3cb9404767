package mapedit

import (
	"image"
	"slices"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game/ground"
)

// reflection gives part of a map the ground of another part, turned.
type reflection struct {
	*edit
	// before is the map as it was, with tiles for its drawn ground. was has its squares as they were.
	before *Map
	was    []uint32
	// original returns the pixel of the ground that another is to copy, if there is one.
	original func(image.Point) (image.Point, bool)
}

// reflection starts one that reads and writes only some areas of squares.
func (e *edit) reflection(areas ...image.Rectangle) *reflection {
	return &reflection{edit: e, before: e.library.baked(e.Map, areas...), was: slices.Clone(e.Squares)}
}

func (r *reflection) heights(cells image.Rectangle) patchOfCells {
	changed := newPatchOfCells(cells.Intersect(r.CellBounds()))
	r.touch(cells)
	for cell := range ground.Cells(changed.bounds) {
		if from, ok := r.original(cell.Mul(tnt.CellSize)); ok {
			r.Heights[r.cell(cell)] = uint8(r.before.Corner(from.X/tnt.CellSize, from.Y/tnt.CellSize))
			changed.add(cell)
		}
	}
	return changed
}

// picture shows at each pixel what was seen of the ground that the one seen there now copies. So a hill is
// still seen from the south, though its light is turned with it.
func (r *reflection) picture(squares image.Rectangle) {
	squares, bounds := squares.Intersect(r.SquareBounds()), pixelsOf(r.SquareBounds())
	r.touch(cellsOf(squares))
	for square := range ground.Cells(squares) {
		tile, copied, fromDrawn := new(*r.before.tileAt(square)), 0, 0
		r.scan(pixelsOf(oneCell(square)), 1, func(x, y int, s spot) {
			from, ok := r.original(image.Pt(x, round(s.z)))
			if !ok {
				return
			}
			from = image.Pt(max(0, min(from.X, bounds.Max.X-1)), max(0, min(from.Y-round(s.height/2), bounds.Max.Y-1)))
			copied++
			if r.was[r.square(from.Div(tnt.TileSize))] == drawn {
				fromDrawn++
			}
			tile[y%tnt.TileSize*tnt.TileSize+x%tnt.TileSize] = r.before.indexAt(from)
		})
		switch {
		case copied > 0 && fromDrawn == copied && (copied == tileBytes || r.was[r.square(square)] == drawn):
			r.Squares[r.square(square)] = drawn
		case copied > 0:
			r.Squares[r.square(square)] = r.tileNumber(tile)
		}
	}
}

// layTwins repeats a piece that has just been laid, under the symmetry.
func (s *stamper) layTwins(l laying, cells patchOfCells) {
	if s.symmetry == "" {
		return
	}
	outline := pixelsOf(l.squares)
	isOwn := func(m *Map, p image.Point) bool {
		if s.KeepHeights {
			return m.project(p).In(outline)
		}
		return p.X >= 0 && p.Y >= 0 && cells.has(p.Div(tnt.CellSize))
	}
	const reach = highestLift / tnt.TileSize
	own := l.squares.Inset(-reach)
	for _, t := range s.turns()[1:] {
		twin := image.Rectangle{Min: s.turnPixel(t, pixelsOf(own).Min).Div(tnt.TileSize), Max: s.turnPixel(t, pixelsOf(own).Max).Div(tnt.TileSize)}.Canon().Inset(-reach)
		r := s.reflection(own.Inset(-reach), twin)
		r.original = func(p image.Point) (image.Point, bool) {
			from := s.turnPixel(t.back(), p)
			return from, !isOwn(r.before, p) && isOwn(r.before, from)
		}
		if !s.KeepHeights {
			s.doubtRim(r.heights(cellsOf(twin)))
		}
		if !s.KeepPicture {
			r.picture(twin)
		}
	}
}
