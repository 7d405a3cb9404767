// Package ground holds the game's rules on terrain: which features survive,
// where a unit can stand and go, where a building fits, and the metal beneath it.
//
// Points and rectangles count cells unless they are said to be in pixels. A
// footprint is placed by its north-west cell.
package ground

import (
	"image"
	"slices"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/codec/asset"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Ground is a map as the game holds it once loaded. Any number of readers may
// share one, as long as nothing calls [Ground.Place] or [Ground.Remove].
type Ground struct {
	Width, Height int
	SeaLevel      int
	// Lost lists the map's features that do not survive loading.
	Lost []Loss

	heights []uint8
	void    []bool
	metal   []uint8
	// holder has, for each cell, 1 plus an index into placed, or 0.
	holder []int32
	placed []Placed // one that was removed has no Feature
}

// Setup is what the map's other files add to its terrain.
type Setup struct {
	// Feature finds a definition by name. For nil the feature is lost, where the game would stop.
	Feature func(name string) *Feature
	// Header is the map's [GlobalHeader], and Schema the one that is played. Either may be absent.
	Header *tdf.Section
	Schema catalog.Schema
}

// New loads a map. Of m it needs only the header and the cells, and it keeps neither.
func New(m *tnt.Map, setup Setup) *Ground {
	g := &Ground{
		Width:    m.Width,
		Height:   m.Height,
		SeaLevel: m.SeaLevel,
		heights:  make([]uint8, len(m.Cells)),
		void:     make([]bool, len(m.Cells)),
		metal:    make([]uint8, len(m.Cells)),
		holder:   make([]int32, len(m.Cells)),
	}
	surface := uint8(game.SchemaKeys.Number(setup.Schema.Section, "SurfaceMetal"))
	for i, cell := range m.Cells {
		g.heights[i] = cell.Height
		g.void[i] = cell.Feature == tnt.Void && m.Version != tnt.VersionEarly
		g.metal[i] = surface
	}
	if setup.Feature != nil {
		g.placeAll(m, setup)
	}
	if m.Version != tnt.VersionKingdoms {
		g.voidMargins(game.MapKeys.Is(setup.Header, "lavaworld"))
	}
	return g
}

// Clone returns a copy in which features can be placed and removed independently.
func (g *Ground) Clone() *Ground {
	c := *g
	c.metal, c.holder, c.placed = slices.Clone(g.metal), slices.Clone(g.holder), slices.Clone(g.placed)
	return &c
}

// voidMargins closes the free cells that a player could not see, and those under lava.
func (g *Ground) voidMargins(lava bool) {
	const lastColumns = 2
	playable := asset.Playable(g.Bounds().Size().Mul(game.CellSize))
	for z := range g.Height {
		for x := range g.Width {
			i := z*g.Width + x
			drawn := z*game.CellSize - game.Lift(int(g.heights[i]))
			closed := x >= g.Width-lastColumns || drawn < 0 || drawn >= playable.Y
			if lava && !closed {
				low, _ := g.Span(image.Pt(x, z))
				closed = low <= g.SeaLevel
			}
			if closed && g.holder[i] == 0 {
				g.void[i] = true
			}
		}
	}
}

// Bounds returns the map's cells.
func (g *Ground) Bounds() image.Rectangle { return image.Rect(0, 0, g.Width, g.Height) }

func (g *Ground) index(cell image.Point) int { return cell.Y*g.Width + cell.X }

// Corner returns the height of a cell's north-west corner. Off the map it is that of the nearest one.
func (g *Ground) Corner(x, z int) int {
	return int(g.heights[max(0, min(z, g.Height-1))*g.Width+max(0, min(x, g.Width-1))])
}

// Span returns the lowest and the highest of a cell's corners.
func (g *Ground) Span(cell image.Point) (low, high int) {
	a, b := g.Corner(cell.X, cell.Y), g.Corner(cell.X+1, cell.Y)
	c, d := g.Corner(cell.X, cell.Y+1), g.Corner(cell.X+1, cell.Y+1)
	return min(a, b, c, d), max(a, b, c, d)
}

// HeightAt returns the height at a point. Both are in pixels, as 16.16 fixed-point numbers.
func (g *Ground) HeightAt(x, z int64) int64 {
	const one = game.CellSize << 16
	x, z = max(x, 0), max(z, 0)
	column, row, east, south := int(x/one), int(z/one), x%one, z%one
	north := int64(g.Corner(column, row))*(one-east) + int64(g.Corner(column+1, row))*east
	below := int64(g.Corner(column, row+1))*(one-east) + int64(g.Corner(column+1, row+1))*east
	return (north*(one-south) + below*south) / (one * game.CellSize)
}

// Metal returns what an extractor's ExtractsMetal is multiplied by, if it covers area.
func (g *Ground) Metal(area image.Rectangle) (sum int) {
	for cell := range Cells(area.Intersect(g.Bounds())) {
		sum += int(g.metal[g.index(cell)]) + 1
	}
	return sum
}

// Footprint returns the cells that something of a size covers when its centre is nearest to a point in pixels.
func Footprint(centre, size image.Point) image.Rectangle {
	const half = game.CellSize / 2
	corner := centre.Sub(size.Mul(half)).Add(image.Pt(half, half))
	// Unlike a division, a shift rounds down on both sides of 0.
	cell := image.Pt(corner.X>>4, corner.Y>>4)
	return image.Rectangle{Min: cell, Max: cell.Add(size)}
}

// Cells yields the cells of an area by rows.
func Cells(area image.Rectangle) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for z := area.Min.Y; z < area.Max.Y; z++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if !yield(image.Pt(x, z)) {
					return
				}
			}
		}
	}
}

// ReadCells reads what [New] needs of a terrain file.
func ReadCells(l vfs.Layer) (*tnt.Map, error) {
	return tree.WithMap(l, func(r *tnt.Reader) (*tnt.Map, error) {
		cells, err := r.Cells()
		return &tnt.Map{Header: r.Header, Cells: cells}, err
	})
}
