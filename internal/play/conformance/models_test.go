package conformance

import (
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/testkit"
)

// The first of the tank's pieces.
const hull, turret = 0, 1

func piece(index int, how func(*model.Piece)) change {
	return edit(modelFile, func(s string) string {
		m := testkit.Must(model.Decode([]byte(s)))
		how(&m.Pieces[index])
		return string(testkit.Must(model.Encode(m)))
	})
}

func vertices(n int) change {
	return piece(turret, func(p *model.Piece) { p.Vertices = append(p.Vertices, make([]model.Vector, n-len(p.Vertices))...) })
}

func init() {
	noCorners := func(face int) func(*model.Piece) { return func(p *model.Piece) { p.Faces[face].Corners = nil } }
	topics["models"] = cases{
		"missing": remove(modelFile),
		"empty":   put(modelFile, ""),
		"cut":     cut(modelFile),

		"piece of 1900 vertices": vertices(1900),
		"piece of 2000 vertices": vertices(2000),
		"piece of 3000 vertices": vertices(3000),

		"no corners in the root's first face": piece(hull, noCorners(0)),
		"no corners in a child's first face":  piece(turret, noCorners(0)),
		"no corners in a child's second face": piece(turret, noCorners(1)),
		"no corners in the selection face":    piece(hull, func(p *model.Piece) { p.Faces[p.Selection].Corners = nil }),
		"corner just out of range":            piece(turret, func(p *model.Piece) { p.Faces[1].Corners[0] = uint16(len(p.Vertices)) }),
		"corner far out of range":             piece(turret, func(p *model.Piece) { p.Faces[1].Corners[0] = 65000 }),
		"selection far out of range":          piece(hull, func(p *model.Piece) { p.Selection = 1 << 24 }),
		"no selection face":                   piece(hull, func(p *model.Piece) { p.Selection = model.None }),
		"textured triangle":                   piece(turret, func(p *model.Piece) { p.Faces[1].Corners = p.Faces[1].Corners[:3] }),

		"texture missing":    piece(turret, func(p *model.Piece) { p.Faces[1].Texture = "hnone" }),
		"texture file cut":   cut(textureFile),
		"texture file empty": put(textureFile, ""),
	}
}
