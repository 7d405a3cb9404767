package convert

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/scene"
	"github.com/hapi/hapi/internal/game/mesh"
)

func (i *importer) vector(v mesh.Vector) (out model.Vector, err error) {
	for axis, pixels := range flip(v).Scale(i.options.Scale) {
		if !(math.Abs(pixels) < math.MaxInt16) {
			return out, fmt.Errorf("a position of %g pixels is past the limit of %d", pixels, math.MaxInt16)
		}
		out[axis] = int32(math.Round(pixels * model.Unit))
	}
	return out, nil
}

func (i *importer) piece(node scene.Node) (piece model.Piece, err error) {
	for _, f := range node.Faces {
		if _, err := i.surface(f.Material); err != nil {
			return piece, err
		}
	}
	if original := i.unchanged(node); original != nil {
		piece = *original
	} else if piece, err = i.rebuild(node); err != nil {
		return piece, err
	}
	piece.Name, piece.Parent = node.Name, node.Parent
	piece.Offset, err = i.vector(node.Offset)
	return piece, err
}

// unchanged returns the piece that a node was exported from, if its mesh still shows just that.
func (i *importer) unchanged(node scene.Node) *model.Piece {
	stored, err := model.Decode(node.Original)
	if err != nil || i.options.Scale != 1 {
		return nil
	}
	var paints []paint
	was, err := nodeOf(stored.Pieces[0], func(p paint) int {
		paints = append(paints, p)
		return len(paints) - 1
	})
	if err != nil {
		return nil
	}
	before := countEdges(was.Faces, func(material int) paint { return paints[material] })
	now := countEdges(node.Faces, func(material int) paint { return i.surfaces[material].paint })
	// Blender leaves out loose edges unless it is asked for them.
	sameLine := node.Line == nil || slices.EqualFunc(was.Line, node.Line, func(a, b mesh.Vector) bool { return single(a) == single(b) })
	if !maps.Equal(before, now) || !sameLine {
		return nil
	}
	return &stored.Pieces[0]
}

// single is a position as glTF stores it.
func single(v mesh.Vector) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

// directedEdge is the side of a triangle. All of them together tell a mesh from any other, in whatever order an editor writes it.
type directedEdge struct {
	from, to [3]float32
	uv       [2]float64
	paint    paint
}

func countEdges(faces []scene.Face, paintOf func(material int) paint) map[directedEdge]int {
	edges := map[directedEdge]int{}
	for _, f := range faces {
		for _, t := range f.Triangles() {
			for k, c := range t.Corners {
				e := directedEdge{from: single(c.At), to: single(t.Corners[(k+1)%3].At), paint: paintOf(f.Material)}
				if e.paint.look == mesh.Textured {
					e.uv = c.UV
				}
				edges[e]++
			}
		}
	}
	return edges
}

// rebuild makes a piece of a node's mesh. With no mesh it is a point, or the two ends of an edge.
func (i *importer) rebuild(node scene.Node) (model.Piece, error) {
	i.rebuilt++
	piece := model.Piece{Selection: model.None}
	numbers := map[model.Vector]uint16{}
	vertex := func(at mesh.Vector) (uint16, error) {
		v, err := i.vector(at)
		if _, known := numbers[v]; !known && err == nil {
			if len(piece.Vertices) > math.MaxUint16 {
				return 0, errors.New("more than the limit of 65,536 vertices")
			}
			numbers[v] = uint16(len(piece.Vertices))
			piece.Vertices = append(piece.Vertices, v)
		}
		return numbers[v], err
	}
	for _, f := range joinTriangles(withoutLongFaces(i.withoutNeedlessSeams(node.Faces))) {
		face, corners, err := i.face(f)
		if err != nil {
			return piece, err
		}
		for _, c := range corners {
			n, err := vertex(c.At)
			if err != nil {
				return piece, err
			}
			face.Corners = append(face.Corners, n)
		}
		if i.surfaces[f.Material].paint.look == mesh.Selection && piece.Selection == model.None {
			piece.Selection = len(piece.Faces)
		}
		piece.Faces = append(piece.Faces, face)
	}
	if len(node.Faces) > 0 {
		return piece, nil
	}
	if node.Line == nil {
		node.Line = []mesh.Vector{{}}
	}
	for _, end := range node.Line {
		if _, err := vertex(end); err != nil {
			return piece, err
		}
	}
	return piece, nil
}

// withoutNeedlessSeams drops the texture coordinates of faces that have no texture.
func (i *importer) withoutNeedlessSeams(faces []scene.Face) []scene.Face {
	for _, f := range faces {
		for k, c := range f.Corners {
			if i.surfaces[f.Material].paint.look != mesh.Textured || !isFinite(c.UV[0]+c.UV[1]) {
				f.Corners[k].UV = [2]float64{}
			}
		}
	}
	return faces
}

func isFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// face returns a face without its corners, and those in the game's order.
func (i *importer) face(f scene.Face) (model.Face, []scene.Corner, error) {
	s := i.surfaces[f.Material]
	start, whole := wholeImageStart(f.Corners)
	if !whole {
		topLeft := slices.MinFunc(f.Corners, func(a, b scene.Corner) int { return cmp.Compare(a.UV[0]+a.UV[1], b.UV[0]+b.UV[1]) })
		start = max(0, slices.Index(f.Corners, topLeft))
	}
	corners := slices.Concat(f.Corners[start:], f.Corners[:start])
	slices.Reverse(corners[1:])
	switch {
	case s.paint.look == mesh.Selection:
		return model.Face{}, corners, nil
	case s.paint.look == mesh.Colored:
		return model.Face{Color: uint32(s.paint.color), Flags: model.Colored}, corners, nil
	case s.image == nil && !whole:
		index, err := i.skin.colorIndex("", s.Color)
		return model.Face{Color: uint32(index), Flags: model.Colored}, corners, err
	}
	if len(corners) == 3 {
		corners = append(corners, corners[2])
		i.triangles++
	}
	if whole && s.paint.texture != "" {
		return model.Face{Texture: s.paint.texture}, corners, nil
	}
	name, err := i.skin.cut(place{s, [4][2]float64{corners[0].UV, corners[1].UV, corners[2].UV, corners[3].UV}})
	return model.Face{Texture: name}, corners, err
}
