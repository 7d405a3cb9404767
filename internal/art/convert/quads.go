package convert

import (
	"cmp"
	"math"
	"slices"

	"github.com/hapi/hapi/internal/art/scene"
	"github.com/hapi/hapi/internal/game/mesh"
)

// joinTriangles makes quads of the pairs of triangles that can be one, the best pairs first. Other faces stay as they are.
func joinTriangles(faces []scene.Face) []scene.Face {
	// Equal corners have equal texture coordinates, so no pair is joined across a seam.
	type edge struct {
		from, to scene.Corner
		material int
	}
	type side struct{ face, corner int }
	type pair struct {
		first, second int
		quad          scene.Face
		cost          float64
	}
	var pairs []pair
	open := map[edge]side{}
	for i, f := range faces {
		if len(f.Corners) != 3 {
			continue
		}
		for k, from := range f.Corners {
			to, apex := f.Corners[(k+1)%3], f.Corners[(k+2)%3]
			open[edge{from, to, f.Material}] = side{i, k}
			other, ok := open[edge{to, from, f.Material}]
			if !ok || other.face == i {
				continue
			}
			quad := scene.Face{Corners: []scene.Corner{from, faces[other.face].Corners[(other.corner+2)%3], to, apex}, Material: f.Material}
			if cost, ok := joinCost(quad.Corners, other.face == i-1); ok {
				pairs = append(pairs, pair{other.face, i, quad, cost})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.cost, b.cost) })
	joined, taken := slices.Clone(faces), make([]bool, len(faces))
	for _, p := range pairs {
		if !taken[p.first] && !taken[p.second] {
			taken[p.first], taken[p.second] = true, true
			joined[p.first], joined[p.second] = p.quad, scene.Face{}
		}
	}
	return slices.DeleteFunc(joined, func(f scene.Face) bool { return f.Corners == nil })
}

// joinCost rates a quad whose diagonal runs from its first corner to its third. Exporters write
// the halves of a quad in turn, so such neighbours come first and may be bent further.
func joinCost(corners []scene.Corner, inTurn bool) (cost float64, ok bool) {
	const (
		flat, bent       = 0.996, 0.707 // the cosines of 5 and of 45 degrees
		ofWhole, ofOrder = 100, 10
	)
	if inTurn {
		cost -= ofOrder
	}
	if _, whole := wholeImageStart(corners); whole {
		return cost - ofWhole, true
	}
	a, b, c, d := corners[0].At, corners[1].At, corners[2].At, corners[3].At
	first, second := unit(mesh.Normal([]mesh.Vector{a, b, c})), unit(mesh.Normal([]mesh.Vector{a, c, d}))
	flatness := first.Dot(second)
	if flatness < bent || flatness < flat && !inTurn {
		return 0, false
	}
	for i, corner := range corners {
		before, after := corners[(i+3)%4].At, corners[(i+1)%4].At
		if mesh.Normal([]mesh.Vector{before, corner.At, after}).Dot(first) < 0 {
			return 0, false // the game fills only convex faces
		}
		cost += math.Abs(unit(before.Sub(corner.At)).Dot(unit(after.Sub(corner.At))))
	}
	// Rounded, so that the last bits, which differ between processors, decide nothing.
	return math.Round(1000*(cost+1-flatness)) / 1000, true
}

func unit(v mesh.Vector) mesh.Vector { return v.Scale(1 / max(v.Length(), 1e-12)) }

// wholeImageStart reports whether a quad shows a whole image, not mirrored, and which corner has its top left.
func wholeImageStart(corners []scene.Corner) (int, bool) {
	const slack = 1e-4
	near := func(a, b [2]float64) bool { return math.Abs(a[0]-b[0]) < slack && math.Abs(a[1]-b[1]) < slack }
	start := slices.IndexFunc(corners, func(c scene.Corner) bool { return near(c.UV, scene.WholeImage[0]) })
	if start < 0 || len(corners) != len(scene.WholeImage) {
		return 0, false
	}
	for k, uv := range scene.WholeImage {
		if !near(corners[(start+4-k)%4].UV, uv) {
			return 0, false
		}
	}
	return start, true
}
