package mapedit

import (
	"image"
	"math"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/game/ground"
)

// highestLift is how many pixels north of its place the highest ground is drawn.
const highestLift = 128

// spot is the ground that is seen at a pixel of the picture.
type spot struct {
	// z is its pixel on the ground. Its x is that of the picture.
	z, height float32
	// east and south are by how much it rises over one cell.
	east, south float32
}

func (s spot) seenAt() float32 { return s.z - s.height/2 }

func (s spot) towards(other spot, share float32) spot {
	mix := func(a, b float32) float32 { return a + float32((b-a)*share) }
	return spot{z: mix(s.z, other.z), height: mix(s.height, other.height), east: mix(s.east, other.east), south: mix(s.south, other.south)}
}

func (g *Grid) cornerSpot(x, z int) spot {
	return spot{
		z: float32(z * tnt.CellSize), height: float32(g.Corner(x, z)),
		east: float32(g.Corner(x+1, z)-g.Corner(x-1, z)) / 2, south: float32(g.Corner(x, z+1)-g.Corner(x, z-1)) / 2,
	}
}

// rowSpot returns the ground at a pixel's x, on the north edge of a row of cells.
func (g *Grid) rowSpot(x, row int) spot {
	column := cellAt(x)
	return g.cornerSpot(column, row).towards(g.cornerSpot(column+1, row), float32(x-column*tnt.CellSize)/tnt.CellSize)
}

// cellAt rounds down, also north and west of the map.
func cellAt(pixel int) int { return (pixel - wrapped(pixel, tnt.CellSize)) / tnt.CellSize }

func wrapped(n, length int) int { return (n%length + length) % length }

// scan visits the pixels of an area of the picture, step apart, each with the nearest ground that is seen there.
func (g *Grid) scan(pixels image.Rectangle, step int, visit func(x, y int, s spot)) {
	for x := pixels.Min.X + step/2; x < pixels.Max.X; x += step {
		row := cellAt(pixels.Max.Y+highestLift) + 1
		near := g.rowSpot(x, row)
		for y := pixels.Max.Y - (step+1)/2; y >= pixels.Min.Y; row-- {
			far := g.rowSpot(x, row-1)
			for ; y >= pixels.Min.Y && float32(y) >= far.seenAt(); y -= step {
				visit(x, y, near.towards(far, (near.seenAt()-float32(y))/(near.seenAt()-far.seenAt())))
			}
			near = far
		}
	}
}

// heightSeen returns that of the ground which is seen at a pixel of the picture.
func (g *Grid) heightSeen(pixel image.Point) (height int) {
	g.scan(oneCell(pixel), 1, func(_, _ int, s spot) { height = round(s.height) })
	return height
}

func round(n float32) int { return int(math.Round(float64(n))) }

// project returns the pixel of the picture at which a pixel of the ground is seen.
func (g *Grid) project(p image.Point) image.Point {
	row := cellAt(p.Y)
	s := g.rowSpot(p.X, row).towards(g.rowSpot(p.X, row+1), float32(p.Y-row*tnt.CellSize)/tnt.CellSize)
	return image.Pt(p.X, round(s.seenAt()))
}

func pixelsOf(squares image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: squares.Min.Mul(tnt.TileSize), Max: squares.Max.Mul(tnt.TileSize)}
}

// settle takes the heights for those that are seen at each place of the picture, and moves each to the ground that is seen there.
func (g *Grid) settle() {
	seen := g.clone()
	for cell := range ground.Cells(g.CellBounds()) {
		// past is how far south of the cell the ground lies that a row of the picture shows.
		past := func(row int) int { return 2*(row-cell.Y)*tnt.CellSize + seen.Corner(cell.X, row) }
		row := cell.Y - highestLift/tnt.CellSize
		for past(row) < 0 {
			row++
		}
		north, south := seen.Corner(cell.X, row-1), seen.Corner(cell.X, row)
		g.Heights[g.cell(cell)] = toHeight(south + round(float32((north-south)*past(row))/float32(past(row)-past(row-1))))
	}
}
