package convert

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/scene"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game/mesh"
)

// withoutLongFaces cuts up the faces that have more corners than the game has room for.
func withoutLongFaces(faces []scene.Face) (short []scene.Face) {
	for _, f := range faces {
		if len(f.Corners) > mesh.MaxCorners {
			short = append(short, f.Triangles()...)
		} else {
			short = append(short, f)
		}
	}
	return short
}

// splitLargePieces gives the faces that the game has no room for to new children, which move with their piece.
func (i *importer) splitLargePieces(m *model.Model) {
	taken := map[string]bool{}
	for _, piece := range m.Pieces {
		taken[names.Fold(piece.Name)] = true
	}
	for n, whole := range slices.Clone(m.Pieces) {
		if len(whole.Vertices) <= mesh.MaxVertices || mesh.CheckIndices(&whole) != nil {
			continue
		}
		parts := partsOf(whole)
		m.Pieces[n].Vertices, m.Pieces[n].Faces, m.Pieces[n].Selection = parts[0].Vertices, parts[0].Faces, parts[0].Selection
		number := 2
		for _, part := range parts[1:] {
			for ; part.Name == "" || taken[names.Fold(part.Name)]; number++ {
				part.Name = fmt.Sprint(whole.Name, "_", number)
			}
			part.Parent, taken[names.Fold(part.Name)] = n, true
			m.Pieces = append(m.Pieces, part)
		}
		i.converter.Notes.Addf("the piece %s has %d vertices and the game has room for %d, so it shares its faces with %s; a script that hides or explodes it must name those too",
			whole.Name, len(whole.Vertices), mesh.MaxVertices, words.Count(len(parts)-1, "new piece"))
	}
}

// partsOf deals a piece's faces out in order. The selection face goes first, so as to stay with the piece.
func partsOf(whole model.Piece) []model.Piece {
	parts, faces := []model.Piece{{Selection: model.None}}, whole.Faces
	if s := whole.Selection; s != model.None && len(faces) > 0 {
		parts[0].Selection, faces = 0, slices.Concat(faces[s:s+1], faces[:s], faces[s+1:])
	}
	numbers := map[uint16]uint16{}
	for _, face := range faces {
		if len(numbers)+len(face.Corners) > mesh.MaxVertices {
			parts, numbers = append(parts, model.Piece{Selection: model.None}), map[uint16]uint16{}
		}
		part := &parts[len(parts)-1]
		face.Corners = slices.Clone(face.Corners)
		for k, old := range face.Corners {
			if _, known := numbers[old]; !known {
				numbers[old] = uint16(len(part.Vertices))
				part.Vertices = append(part.Vertices, whole.Vertices[old])
			}
			face.Corners[k] = numbers[old]
		}
		part.Faces = append(part.Faces, face)
	}
	return parts
}
