package conformance

import (
	"slices"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/sample"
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

// polygon gives the turret a face of a flat colour.
func polygon(corners int) change {
	return piece(turret, func(p *model.Piece) {
		face := model.Face{Color: 86, Flags: 1}
		for i := range corners {
			face.Corners = append(face.Corners, uint16(i%len(p.Vertices)))
		}
		p.Faces = append(p.Faces, face)
	})
}

// stretched puts a corner of the turret so many pixels out, and one as far the other way.
func stretched(pixels int32) change {
	return piece(turret, func(p *model.Piece) {
		p.Vertices[0], p.Vertices[1] = model.Vector{pixels << 16, 0, pixels << 16}, model.Vector{-pixels << 16, 0, -pixels << 16}
	})
}

// as makes a change to another model in place of the tank's.
func as(path string, c change) change {
	return func(in *input) {
		sound := in.file(modelFile)
		c(in)
		in.addon[path], in.addon[modelFile] = in.file(modelFile), sound
	}
}

func plates(width, height, frames int, packed bool) change {
	var list []sample.Sequence
	for _, name := range []string{"team", "blue", "track", "steel"} {
		list = append(list, sample.Sequence{Name: name, Ticks: 2, Frames: slices.Repeat([]sample.Frame{{Image: plain(width, height), Packed: packed}}, frames)})
	}
	return put(textureFile, string(sample.GAF(list...)))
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
		"corner just out of range": all(piece(turret, func(p *model.Piece) { p.Faces[1].Corners[0] = uint16(len(p.Vertices)) }),
			survives("the game reads the corner from what follows the vertices")),
		"corner far out of range":    piece(turret, func(p *model.Piece) { p.Faces[1].Corners[0] = 65000 }),
		"selection far out of range": piece(hull, func(p *model.Piece) { p.Selection = 1 << 24 }),
		"no selection face":          piece(hull, func(p *model.Piece) { p.Selection = model.None }),
		"textured triangle":          piece(turret, func(p *model.Piece) { p.Faces[1].Corners = p.Faces[1].Corners[:3] }),

		"texture missing":    piece(turret, func(p *model.Piece) { p.Faces[1].Texture = "hnone" }),
		"texture file cut":   cut(textureFile),
		"texture file empty": put(textureFile, ""),

		"texture of no frames": put(textureFile, noFrames("steel")),

		"no corners in one of two faces": piece(turret, func(p *model.Piece) { p.Faces = []model.Face{p.Faces[0], {}} }),
		"face of 25 corners":             polygon(25),
		"face of 40 corners":             polygon(40),
		"face of 300 corners":            polygon(300),
		"piece of 2100 vertices":         vertices(2100),
		"wreck of 3000 vertices":         as("objects3d/hwreck.3do", vertices(3000)),
		"500 pixels across":              stretched(250),
		"700 pixels across":              stretched(350),
		"2000 pixels across":             stretched(1000),
		"300 pieces": edit(modelFile, func(s string) string {
			m := testkit.Must(model.Decode([]byte(s)))
			for range 300 {
				m.Pieces = append(m.Pieces, m.Pieces[turret])
			}
			return string(testkit.Must(model.Encode(m)))
		}),

		"building 280 pixels across": as("objects3d/hpost.3do", stretched(140)),
		"building 400 pixels across": as("objects3d/hpost.3do", stretched(200)),

		"piece of 1900 vertices that flies off": all(vertices(1900), script("corpsetype = 1;", "explode turret type 4; corpsetype = 1;")),
		"piece of 300 faces that shatters":      all(piece(turret, func(p *model.Piece) { p.Faces = slices.Repeat(p.Faces[1:2], 300) }), script("corpsetype = 1;", "explode turret type 1; corpsetype = 1;")),

		"selection 0 of no faces, upright": all(tank("Upright=1"), piece(hull, func(p *model.Piece) { p.Faces, p.Selection = nil, 0 })),
		"texture of 1 pixel":               plates(1, 1, 1, false),
		"texture 33 by 17":                 plates(33, 17, 1, false),
		"texture of 1024":                  plates(1024, 1024, 1, false),
		"texture of 0":                     plates(0, 0, 1, false),
		"texture packed":                   plates(256, 256, 1, true),
		"texture of 10 frames":             plates(32, 32, 10, false),
		"piece without vertices":           piece(turret, func(p *model.Piece) { p.Vertices, p.Faces = nil, nil }),
		"root without vertices":            piece(hull, func(p *model.Piece) { p.Vertices, p.Faces, p.Selection = nil, nil, model.None }),
		"selection 0 of no faces":          piece(hull, func(p *model.Piece) { p.Faces, p.Selection = nil, 0 }),
		"of 5000 faces":                    piece(turret, func(p *model.Piece) { p.Faces = slices.Repeat(p.Faces[1:2], 5000) }),
		"piece 3000 pixels up":             piece(turret, func(p *model.Piece) { p.Offset[1] = 3000 << 16 }),
		"textured pentagon":                piece(turret, func(p *model.Piece) { p.Faces[1].Corners = append(p.Faces[1].Corners, 0) }),
		"face of 2 corners":                piece(turret, func(p *model.Piece) { p.Faces[1].Corners = p.Faces[1].Corners[:2] }),
	}
}
