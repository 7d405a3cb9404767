package scene

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/game/mesh"
)

// mostConcaveCorners is the limit on a face that is not convex, since cutting it takes the square of that or more.
const mostConcaveCorners = 256

// turn is above 0 if a, b and c run anticlockwise about a normal.
func turn(a, b, c, normal mesh.Vector) float64 {
	return mesh.Normal([]mesh.Vector{a, b, c}).Dot(normal)
}

func (f Face) normal() mesh.Vector {
	positions := make([]mesh.Vector, len(f.Corners))
	for i, c := range f.Corners {
		positions[i] = c.At
	}
	return mesh.Normal(positions)
}

// around returns the triangle of a corner and its two neighbours.
func around(corners []Corner, i int) (before, at, after Corner) {
	return corners[(i+len(corners)-1)%len(corners)], corners[i], corners[(i+1)%len(corners)]
}

func (f Face) isConvex() bool {
	normal := f.normal()
	// A corner on a straight side is a little off it once its position has been rounded.
	slack := 1e-4 * normal.Dot(normal)
	for i := range f.Corners {
		if a, b, c := around(f.Corners, i); turn(a.At, b.At, c.At, normal) < -slack {
			return false
		}
	}
	return true
}

// clipEars cuts a face that is not convex into triangles, by taking off one corner at a time.
func (f Face) clipEars() (triangles []Face, err error) {
	if len(f.Corners) > mostConcaveCorners {
		return nil, fmt.Errorf("a face that is not convex has more than the limit of %d corners; triangulate it", mostConcaveCorners)
	}
	normal, left := f.normal(), slices.Clone(f.Corners)
	for i, missed := 0, 0; len(left) > 3 && missed < len(left); i = (i + 1) % len(left) {
		if !isEar(left, i, normal) {
			missed++
			continue
		}
		a, b, c := around(left, i)
		triangles = append(triangles, Face{Corners: []Corner{a, b, c}, Material: f.Material})
		left, missed = slices.Delete(left, i, i+1), 0
	}
	// More than a triangle is left only of a face that crosses itself, and so has no inside to go by.
	return append(triangles, Face{Corners: left, Material: f.Material}.Triangles()...), nil
}

// isEar reports whether a corner points outward, with no other in its triangle.
func isEar(corners []Corner, i int, normal mesh.Vector) bool {
	before, at, after := around(corners, i)
	a, b, c := before.At, at.At, after.At
	return turn(a, b, c, normal) > 0 && !slices.ContainsFunc(corners, func(other Corner) bool {
		p := other.At
		return p != a && p != b && p != c && turn(a, b, p, normal) >= 0 && turn(b, c, p, normal) >= 0 && turn(c, a, p, normal) >= 0
	})
}
