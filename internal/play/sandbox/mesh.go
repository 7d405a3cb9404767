package sandbox

import (
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/render"
	faces "github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/internal/play/sim"
)

// mesh is a model as triangles, which a page is sent once.
type mesh struct {
	id    int
	shape *sim.Shape
	// vertices has eight numbers for each: its place in its piece, its place in its
	// texture, its piece, its texture's cell, and 1 if the side's number is added to that.
	vertices []float32
	radius   float32
}

// mostTriangles keeps an absurd model from taking the page's memory.
const mostTriangles = 200_000

// model returns the mesh of the model that a definition names, or nil.
func (a *art) model(name string) *mesh {
	if name == "" {
		return nil
	}
	shape, err := a.library.Shape(name)
	if err != nil {
		a.notes.Addf("something is not drawn: %v", err)
		return nil
	}
	return a.mesh(shape, name)
}

func (a *art) mesh(shape *sim.Shape, name string) *mesh {
	if m := a.meshes[shape]; m != nil {
		return m
	}
	m := &mesh{id: len(a.meshes), shape: shape}
	a.meshes[shape], a.newMeshes = m, append(a.newMeshes, m)
	colours := render.Grey()
	if file, err := a.library.ModelFile(name); err == nil {
		colours = a.renderer.PaletteFor(file, &a.notes)
	}
	origins := make([]faces.Vector, len(shape.Model.Pieces))
	for i := range shape.Model.Pieces {
		piece := &shape.Model.Pieces[i]
		origins[i] = faces.FromModel(piece.Offset)
		if piece.Parent != model.None {
			origins[i] = origins[i].Add(origins[piece.Parent])
		}
		for k, face := range piece.Faces {
			if !faces.LookOf(piece, k).Drawn() || faces.CheckCorners(piece, k) != nil || len(m.vertices) > 3*8*mostTriangles {
				continue
			}
			corners := make([]faces.Vector, len(face.Corners))
			for n, vertex := range face.Corners {
				corners[n] = faces.FromModel(piece.Vertices[vertex])
				m.radius = max(m.radius, float32(corners[n].Add(origins[i]).Sub(faces.Vector{1: shape.Top.Float() / 2}).Length()))
			}
			if face.Texture == "" {
				m.addFan(corners, skin{piece: i, cell: a.colour(colours, uint8(face.Color))})
				continue
			}
			cell, byTeam := a.texture(face.Texture)
			m.addQuad(corners, skin{piece: i, cell: cell, byTeam: byTeam})
		}
	}
	return m
}

// skin is what all vertices of a face share.
type skin struct {
	piece, cell int
	byTeam      bool
}

func (m *mesh) addVertex(p faces.Vector, uv [2]float32, s skin) {
	m.vertices = append(m.vertices, float32(p[0]), float32(p[1]), float32(p[2]), uv[0], uv[1], float32(s.piece), float32(s.cell), truth(s.byTeam))
}

func (m *mesh) addFan(corners []faces.Vector, s skin) {
	for i := 2; i < len(corners); i++ {
		for _, n := range [3]int{0, i - 1, i} {
			m.addVertex(corners[n], [2]float32{}, s)
		}
	}
}

// addQuad makes four triangles about the middle. With two, the texture of a face that tapers would kink along the diagonal.
func (m *mesh) addQuad(corners []faces.Vector, s skin) {
	uv := [4][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	middle := corners[0].Add(corners[1]).Add(corners[2]).Add(corners[3]).Scale(0.25)
	for i := range corners {
		next := (i + 1) % len(corners)
		m.addVertex(corners[i], uv[i], s)
		m.addVertex(corners[next], uv[next], s)
		m.addVertex(middle, [2]float32{0.5, 0.5}, s)
	}
}

func truth(so bool) float32 {
	if so {
		return 1
	}
	return 0
}
