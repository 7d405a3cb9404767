package render

import (
	"image"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/game/mesh"
)

// canvas draws textured polygons, nearest in front. Of two that are equally near, the first stays.
type canvas struct {
	img      *image.RGBA
	nearness []float32
}

func newCanvas(bounds image.Rectangle) *canvas {
	return &canvas{img: image.NewRGBA(bounds), nearness: slices.Repeat([]float32{-math.MaxFloat32}, bounds.Dx()*bounds.Dy())}
}

// point is a place in the picture, its nearness, and its place in the texture.
type point [5]float64

func lerp(a, b point, t float64) point {
	for i := range a {
		a[i] += (b[i] - a[i]) * t
	}
	return a
}

// brightness lights a polygon from above, to the viewer's left, and reports whether it faces away.
func brightness(corners []mesh.Vector) (light float64, away bool) {
	n := mesh.Normal(corners)
	length := math.Copysign(n.Length()+1e-9, n[2])
	return 0.62 + 0.68*max(0, n.Dot(mesh.Vector{-0.4, -0.65, 0.65})/length), n[2] < 0
}

// gridSteps is how often a textured quad is cut each way. Two triangles would kink the texture of a tapered one.
const gridSteps = 4

// isParallelogram reports whether two triangles would put no part of a quad's texture off by a sixteenth of a pixel.
func isParallelogram(quad []mesh.Vector) bool {
	return quad[0].Add(quad[2]).Sub(quad[1].Add(quad[3])).Length() < 0.25
}

// cost estimates the work of drawing a polygon within bounds, as pixels tested. It errs on the high side.
func cost(corners []mesh.Vector, bounds image.Rectangle) float64 {
	const perRow = 8 * 2 * gridSteps
	var total float64
	for i := 2; i < len(corners); i++ {
		a, b, c := corners[0], corners[i-1], corners[i]
		width := min(max(a[0], b[0], c[0])-min(a[0], b[0], c[0]), float64(bounds.Dx()))
		height := min(max(a[1], b[1], c[1])-min(a[1], b[1], c[1]), float64(bounds.Dy()))
		total += height * (width/2 + perRow)
	}
	return total
}

func (c *canvas) polygon(corners []mesh.Vector, skin *image.NRGBA) {
	light, away := brightness(corners)
	points := make([]point, len(corners))
	for i, v := range corners {
		uv := [4][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}}[i%4]
		points[i] = point{v[0], v[1], v[2], uv[0], uv[1]}
		if away {
			points[i][2] -= 0.5 // of the two sides of a thin plate, the one that faces us wins
		}
	}
	if len(points) != 4 || len(skin.Pix) == 4 || isParallelogram(corners) {
		for i := 2; i < len(points); i++ {
			c.triangle(&points[0], &points[i-1], &points[i], skin, light)
		}
		return
	}
	var grid [gridSteps + 1][gridSteps + 1]point
	for i := range grid {
		u := float64(i) / gridSteps
		from, to := lerp(points[0], points[1], u), lerp(points[3], points[2], u)
		for j := range grid[i] {
			grid[i][j] = lerp(from, to, float64(j)/gridSteps)
		}
	}
	for k := range gridSteps * gridSteps {
		i, j := k%gridSteps, k/gridSteps
		c.triangle(&grid[i][j], &grid[i+1][j], &grid[i+1][j+1], skin, light)
		c.triangle(&grid[i][j], &grid[i+1][j+1], &grid[i][j+1], skin, light)
	}
}

// plane is a quantity that changes evenly over a triangle: its value at the first corner, and its slopes.
type plane struct{ start, perX, perY float64 }

// within narrows the span of a row to where the quantity is not negative.
func (p plane) within(dy, left, right float64) (float64, float64) {
	const slack = 1e-7 // or rounding leaves pinholes along shared edges
	value := p.start + p.perY*dy + slack
	switch edge := -value / p.perX; {
	case p.perX > 0 && edge > left:
		return edge, right
	case p.perX < 0 && edge < right:
		return left, edge
	case p.perX == 0 && value < 0:
		return 1, 0
	}
	return left, right
}

func (c *canvas) triangle(a, b, d *point, skin *image.NRGBA, light float64) {
	area := (b[0]-a[0])*(d[1]-a[1]) - (d[0]-a[0])*(b[1]-a[1])
	if math.Abs(area) < 1e-9 {
		return
	}
	toB := plane{perX: (d[1] - a[1]) / area, perY: -(d[0] - a[0]) / area}
	toD := plane{perX: -(b[1] - a[1]) / area, perY: (b[0] - a[0]) / area}
	toA := plane{start: 1, perX: -toB.perX - toD.perX, perY: -toB.perY - toD.perY}
	across := func(i int) plane {
		return plane{start: a[i], perX: (b[i]-a[i])*toB.perX + (d[i]-a[i])*toD.perX, perY: (b[i]-a[i])*toB.perY + (d[i]-a[i])*toD.perY}
	}
	near, u, v := across(2), across(3), across(4)
	bounds, size := c.img.Rect, skin.Rect.Size()
	factor := int(light * (1 << 16))
	shade := func(v uint8) uint8 { return uint8(min(0xff, int(v)*factor>>16)) }
	top, bottom := max(bounds.Min.Y, int(min(a[1], b[1], d[1]))-1), min(bounds.Max.Y, int(max(a[1], b[1], d[1]))+1)
	// Offsets count from the first corner to a pixel's centre.
	shift := 0.5 - a[0]
	for y := top; y < bottom; y++ {
		dy := float64(y) + 0.5 - a[1]
		left, right := toA.within(dy, float64(bounds.Min.X)+shift-0.5, float64(bounds.Max.X)+shift-0.5)
		left, right = toB.within(dy, left, right)
		left, right = toD.within(dy, left, right)
		if left > right {
			continue
		}
		row, pixels := c.nearness[(y-bounds.Min.Y)*bounds.Dx():], c.img.Pix[(y-bounds.Min.Y)*c.img.Stride:]
		rowNear, rowU, rowV := near.start+near.perY*dy, u.start+u.perY*dy, v.start+v.perY*dy
		for x, last := int(math.Ceil(left-shift)), int(math.Floor(right-shift)); x <= last; x++ {
			dx, at := float64(x)+shift, x-bounds.Min.X
			nearness := float32(rowNear + near.perX*dx)
			if nearness <= row[at] {
				continue
			}
			column := int((rowU + u.perX*dx) * float64(size.X))
			line := int((rowV + v.perX*dx) * float64(size.Y))
			texel := skin.Pix[min(max(line, 0), size.Y-1)*skin.Stride+4*min(max(column, 0), size.X-1):][:4]
			if texel[3] != 0 {
				row[at] = nearness
				pixel := pixels[4*at:][:4]
				pixel[0], pixel[1], pixel[2], pixel[3] = shade(texel[0]), shade(texel[1]), shade(texel[2]), 0xff
			}
		}
	}
}
