package mesh

import (
	"fmt"
	"image"

	"github.com/hapi/hapi/asset/model"
)

// The sizes of the buffers in which TA draws a model.
const (
	MaxVertices = 2000 // of a piece
	MaxCorners  = 25   // of a face
	// CanvasSide is that of a square with as many pixels as a unit's picture may have.
	CanvasSide = 600
)

// FewestShown is how many vertices a piece needs to be drawn.
const FewestShown = 3

// CheckIndices refuses a piece that names a vertex or a face which it lacks.
func CheckIndices(piece *model.Piece) error {
	for face := range piece.Faces {
		if err := CheckCorners(piece, face); err != nil {
			return err
		}
	}
	// The game looks for the selection face only in a piece that has faces.
	if faces := len(piece.Faces); faces > 0 && (piece.Selection < model.None || piece.Selection >= faces) {
		return fmt.Errorf("the piece %q has %d faces, and names face %d as its selection face", piece.Name, faces, piece.Selection)
	}
	return nil
}

// CheckSorting refuses a face without corners that the game sorts, since it divides by their number. It
// puts the selection face first, or leaves the first in place, and sorts the others if there are two or more.
func CheckSorting(piece *model.Piece) error {
	const fewestSorted = 2
	if len(piece.Faces)-1 < fewestSorted {
		return nil
	}
	for n, face := range piece.Faces {
		if len(face.Corners) == 0 && n != max(piece.Selection, 0) {
			return fmt.Errorf("face %d of the piece %q has no corners", n, piece.Name)
		}
	}
	return nil
}

// Canvas returns the size of the picture in which the game draws a unit's model at rest.
func Canvas(m *model.Model) image.Point {
	const margin = 4
	var low, high image.Point
	origins := make([]Vector, len(m.Pieces))
	for n := range m.Pieces {
		piece := &m.Pieces[n]
		origins[n] = FromModel(piece.Offset)
		if piece.Parent != model.None {
			origins[n] = origins[n].Add(origins[piece.Parent])
		}
		if len(piece.Vertices) < FewestShown {
			continue
		}
		for _, v := range piece.Vertices {
			at := origins[n].Add(FromModel(v))
			x, y := int(at[0]), int(at[2]-at[1]/2)
			low, high = image.Pt(min(low.X, x), min(low.Y, y)), image.Pt(max(high.X, x), max(high.Y, y))
		}
	}
	return high.Sub(low).Add(image.Pt(margin, margin))
}

// Fits reports whether the game has room for a unit's picture. With anti-aliasing, it draws a building at twice the size.
func Fits(canvas image.Point, building bool) bool {
	if building {
		canvas = canvas.Mul(2)
	}
	return int64(canvas.X)*int64(canvas.Y) <= CanvasSide*CanvasSide
}
