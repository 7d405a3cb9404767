// Package mesh holds the game's rules for turning a model into polygons: which faces it draws, and where a pose puts them.
package mesh

import (
	"errors"
	"fmt"
	"math"

	"github.com/hapi/hapi/asset/model"
)

// Vector is a position in map pixels, on a model's axes.
type Vector [3]float64

// FromModel converts a stored position.
func FromModel(v model.Vector) Vector {
	return Vector{float64(v[0]) / model.Unit, float64(v[1]) / model.Unit, float64(v[2]) / model.Unit}
}

// Add returns v + w.
func (v Vector) Add(w Vector) Vector { return Vector{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

// Sub returns v - w.
func (v Vector) Sub(w Vector) Vector { return Vector{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }

// Scale returns v times k.
func (v Vector) Scale(k float64) Vector { return Vector{v[0] * k, v[1] * k, v[2] * k} }

// Dot returns the dot product.
func (v Vector) Dot(w Vector) float64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

func (v Vector) cross(w Vector) Vector {
	return Vector{v[1]*w[2] - v[2]*w[1], v[2]*w[0] - v[0]*w[2], v[0]*w[1] - v[1]*w[0]}
}

// Length returns the distance from the origin.
func (v Vector) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Normal returns a polygon's normal, whose length is twice the area. It uses
// Newell's method, which copes with warped polygons.
func Normal(corners []Vector) (n Vector) {
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		n = n.Add(Vector{(a[1] - b[1]) * (a[2] + b[2]), (a[2] - b[2]) * (a[0] + b[0]), (a[0] - b[0]) * (a[1] + b[1])})
	}
	return n
}

// Look is what the game makes of a face.
type Look int

// The looks. Only the first two are drawn.
const (
	Textured Look = iota
	Colored
	Selection
	// NotQuad is a textured face whose corners are not four.
	NotQuad
	// Blank is a point, a line, or a face with neither texture nor colour.
	Blank
)

// Drawn reports whether the game draws such a face.
func (l Look) Drawn() bool { return l == Textured || l == Colored }

// LookOf returns the look of a piece's face.
func LookOf(piece *model.Piece, face int) Look {
	f := &piece.Faces[face]
	switch {
	case face == piece.Selection:
		return Selection
	case len(f.Corners) < 3:
		return Blank
	case f.Texture != "" && len(f.Corners) != 4:
		return NotQuad
	case f.Texture != "":
		return Textured
	case f.Flags&model.Colored != 0:
		return Colored
	}
	return Blank
}

// Count returns how many of a model's faces have the look.
func Count(m *model.Model, look Look) (n int) {
	for i := range m.Pieces {
		for face := range m.Pieces[i].Faces {
			if LookOf(&m.Pieces[i], face) == look {
				n++
			}
		}
	}
	return n
}

// Polygon is a drawn face in the model's space. Seen from outside, its corners run clockwise.
type Polygon struct {
	Corners []Vector
	Texture string // if empty, Color applies
	Color   uint8
}

// Polygons returns the faces that the game draws. poses has one for each piece, or is nil for a model at rest.
func Polygons(m *model.Model, poses []Pose) ([]Polygon, error) {
	const mostFaces, mostCorners = 100_000, 1_000_000
	if poses == nil {
		poses = make([]Pose, len(m.Pieces))
	}
	poseOf := func(piece int) Pose { return poses[piece] }
	var polygons []Polygon
	corners := 0
	for i := range m.Pieces {
		piece := &m.Pieces[i]
		if poses[i].Hidden {
			continue
		}
		placed := make([]Vector, len(piece.Vertices))
		for k, v := range piece.Vertices {
			placed[k] = Place(m, poseOf, i, FromModel(v))
		}
		for k, face := range piece.Faces {
			if !LookOf(piece, k).Drawn() {
				continue
			}
			if err := CheckCorners(piece, k); err != nil {
				return nil, err
			}
			corners += len(face.Corners)
			if len(polygons) == mostFaces || corners > mostCorners {
				return nil, errors.New("more than the limit of 100,000 faces, or of a million corners")
			}
			polygon := Polygon{Texture: face.Texture, Color: uint8(face.Color)}
			for _, n := range face.Corners {
				polygon.Corners = append(polygon.Corners, placed[n])
			}
			polygons = append(polygons, polygon)
		}
	}
	return polygons, nil
}

// CheckCorners refuses a face that names a vertex which its piece lacks.
func CheckCorners(piece *model.Piece, face int) error {
	for _, n := range piece.Faces[face].Corners {
		if int(n) >= len(piece.Vertices) {
			return fmt.Errorf("piece %q: vertex %d is out of range: there are %d", piece.Name, n, len(piece.Vertices))
		}
	}
	return nil
}
