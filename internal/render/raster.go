package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/asset/model"
)

// canvas draws textured polygons, nearest in front.
type canvas struct {
	img      *image.RGBA
	nearness []float32
}

func newCanvas(bounds image.Rectangle) *canvas {
	return &canvas{image.NewRGBA(bounds), slices.Repeat([]float32{-math.MaxFloat32}, bounds.Dx()*bounds.Dy())}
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
func brightness(corners []model.Vector) (light float64, away bool) {
	var n model.Vector // Newell's method, which copes with warped polygons
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		n = n.Add(model.Vector{(a[1] - b[1]) * (a[2] + b[2]), (a[2] - b[2]) * (a[0] + b[0]), (a[0] - b[0]) * (a[1] + b[1])})
	}
	length := math.Copysign(math.Sqrt(n[0]*n[0]+n[1]*n[1]+n[2]*n[2])+1e-9, n[2])
	return 0.62 + 0.68*max(0, (-0.4*n[0]-0.65*n[1]+0.65*n[2])/length), n[2] < 0
}

func (c *canvas) polygon(corners []model.Vector, skin *image.NRGBA) {
	light, away := brightness(corners)
	points := make([]point, len(corners))
	for i, v := range corners {
		uv := [4][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}}[i%4]
		if points[i] = (point{v[0], v[1], v[2], uv[0], uv[1]}); away {
			points[i][2] -= 0.5 // of the two sides of a thin plate, the one that faces us wins
		}
	}
	if len(points) != 4 || len(skin.Pix) == 4 {
		for i := 2; i < len(points); i++ {
			c.triangle(points[0], points[i-1], points[i], skin, light)
		}
		return
	}
	// Two triangles would kink the texture of a tapered quad; a grid does not.
	const steps = 4
	at := func(i, j int) point {
		u := float64(i) / steps
		return lerp(lerp(points[0], points[1], u), lerp(points[3], points[2], u), float64(j)/steps)
	}
	for k := range steps * steps {
		i, j := k%steps, k/steps
		c.triangle(at(i, j), at(i+1, j), at(i+1, j+1), skin, light)
		c.triangle(at(i, j), at(i+1, j+1), at(i, j+1), skin, light)
	}
}

func (c *canvas) triangle(a, b, d point, skin *image.NRGBA, light float64) {
	area := (b[0]-a[0])*(d[1]-a[1]) - (d[0]-a[0])*(b[1]-a[1])
	if math.Abs(area) < 1e-9 {
		return
	}
	box := image.Rect(int(min(a[0], b[0], d[0]))-1, int(min(a[1], b[1], d[1]))-1, int(max(a[0], b[0], d[0]))+1, int(max(a[1], b[1], d[1]))+1).Intersect(c.img.Rect)
	size := skin.Rect.Size()
	shade := func(v uint8) uint8 { return uint8(min(0xff, float64(v)*light)) }
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			dx, dy := float64(x)+0.5-a[0], float64(y)+0.5-a[1]
			toB, toD := (dx*(d[1]-a[1])-dy*(d[0]-a[0]))/area, (dy*(b[0]-a[0])-dx*(b[1]-a[1]))/area
			const slack = 1e-7 // or rounding leaves pinholes along shared edges
			if toB < -slack || toD < -slack || toB+toD > 1+slack {
				continue
			}
			mix := func(i int) float64 { return a[i] + (b[i]-a[i])*toB + (d[i]-a[i])*toD }
			nearest := &c.nearness[c.img.PixOffset(x, y)/4]
			if float32(mix(2)) < *nearest {
				continue
			}
			texel := skin.NRGBAAt(skin.Rect.Min.X+min(int(mix(3)*float64(size.X)), size.X-1), skin.Rect.Min.Y+min(int(mix(4)*float64(size.Y)), size.Y-1))
			if texel.A != 0 {
				*nearest = float32(mix(2))
				c.img.SetRGBA(x, y, color.RGBA{shade(texel.R), shade(texel.G), shade(texel.B), 0xff})
			}
		}
	}
}
