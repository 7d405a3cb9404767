package demo

import (
	"slices"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/sample"
)

// part is a piece of a model. Its box and its pivot count from the model's origin.
type part struct {
	sample.Box
	parent string // empty for the first part
	pivot  [3]int
}

func box(name, texture string, x, y0, y1, z0, z1, taper int) part {
	return part{Box: sample.Box{Name: name, Texture: texture, Low: [3]int{-x, y0, z0}, High: [3]int{x, y1, z1}, Taper: taper}}
}

// on hinges the part to another, at a height and a place along the unit.
func (p part) on(parent string, y, z int) part {
	p.parent, p.pivot = parent, [3]int{0, y, z}
	return p
}

// point is a part with nothing to draw, such as a muzzle.
func point(name, parent string, y, z int) part {
	return part{Box: sample.Box{Name: name}}.on(parent, y, z)
}

// pair returns a left and a right copy of a chain of parts.
func pair(apart int, chain ...part) (both []part) {
	for _, side := range []struct {
		prefix string
		x      int
	}{{"l", apart}, {"r", -apart}} {
		for i, p := range chain {
			p.Name = side.prefix + p.Name
			if i > 0 {
				p.parent = side.prefix + p.parent
			}
			p.Low[0], p.High[0], p.pivot[0] = p.Low[0]+side.x, p.High[0]+side.x, side.x
			both = append(both, p)
		}
	}
	return both
}

func pixels(v [3]int) model.Vector {
	return model.Vector{int32(v[0] * model.Unit), int32(v[1] * model.Unit), int32(v[2] * model.Unit)}
}

func minus(a, b model.Vector) model.Vector {
	return model.Vector{a[0] - b[0], a[1] - b[1], a[2] - b[2]}
}

// encodeModel gives the first part a ground plate of the footprint's size.
func encodeModel(parts []part, footprint int) []byte {
	var m model.Model
	for _, p := range parts {
		piece := p.Piece()
		piece.Parent = max(0, slices.IndexFunc(parts, func(other part) bool { return other.Name == p.parent }))
		piece.Offset = minus(pixels(p.pivot), pixels(parts[piece.Parent].pivot))
		for i, v := range piece.Vertices {
			piece.Vertices[i] = minus(v, pixels(p.pivot))
		}
		if p.Texture == "" {
			piece.Vertices, piece.Faces = make([]model.Vector, 1), nil
		}
		m.Pieces = append(m.Pieces, piece)
	}
	root, half := &m.Pieces[0], 8*footprint
	root.Parent, root.Selection = model.None, len(root.Faces)
	var plate model.Face
	for _, corner := range [][3]int{{-half, 0, -half}, {half, 0, -half}, {half, 0, half}, {-half, 0, half}} {
		plate.Corners = append(plate.Corners, uint16(len(root.Vertices)))
		root.Vertices = append(root.Vertices, pixels(corner))
	}
	root.Faces = append(root.Faces, plate)
	return sample.Must(model.Encode(&m))
}

func tank(paint string, barrelsApart int) []part {
	return slices.Concat(
		[]part{box("hull", "team", 12, 3, 11, -19, 19, 2), box("turret", paint, 8, 11, 18, -7, 10, 2).on("hull", 14, 0)},
		pair(14, box("track", "track", 3, 0, 8, -20, 20, 0)),
		pair(barrelsApart, box("barrel", "steel", 1, 13, 15, -28, -5, 0).on("turret", 14, -5), point("flare", "barrel", 14, -28)),
	)
}

var (
	heronShape = []part{
		box("body", "steel", 3, 0, 6, -24, 18, 1), box("wing", "team", 24, 2, 4, -3, 9, 1), box("fin", "red", 1, 6, 14, 11, 18, 0),
		box("canopy", "gold", 2, 6, 8, -15, -7, 1).on("body", 6, -11),
	}
	moleShape = []part{
		box("base", "steel", 16, 0, 6, -16, 16, 3), box("shaft", "gold", 6, 6, 20, -6, 6, 2), box("arm", "team", 20, 20, 23, -3, 3, 0),
	}
	sentryShape = []part{
		box("base", "steel", 12, 0, 30, -12, 12, 8), box("head", "team", 7, 30, 39, -8, 8, 1).on("base", 34, 0),
		box("barrel", "steel", 1, 33, 36, -23, -7, 0).on("head", 34, -7), point("flare", "barrel", 34, -23),
	}
	worksShape = slices.Concat(
		[]part{box("floor", "steel", 30, 0, 3, -30, 30, 1), box("gantry", "gold", 32, 22, 26, -4, 4, 0).on("floor", 22, 0)},
		pair(32, box("hall", "team", 8, 0, 22, -26, 26, 3)),
	)
	ferretShape = slices.Concat(
		[]part{box("hull", "gold", 7, 3, 9, -14, 14, 2), box("cab", "team", 5, 9, 14, -2, 10, 1).on("hull", 12, 4)},
		pair(8, box("track", "track", 2, 0, 5, -12, 12, 0)),
	)
	stiltShape = slices.Concat(
		[]part{box("head", "team", 9, 26, 36, -9, 9, 2)},
		pair(6, box("leg", "steel", 2, 0, 26, -2, 2, 0).on("head", 26, 0)),
	)
	otterShape = slices.Concat(
		[]part{
			box("hips", "steel", 5, 13, 17, -3, 3, 0), box("torso", "team", 7, 17, 27, -5, 5, 1).on("hips", 23, 0),
			box("visor", "gold", 3, 27, 31, -4, 3, 1).on("torso", 27, 0),
			box("barrel", "olive", 2, 20, 24, -16, -4, 0).on("torso", 22, -4), point("flare", "barrel", 22, -16),
		},
		pair(5, box("leg", "olive", 2, 2, 15, -2, 2, 0).on("hips", 15, 0), box("foot", "steel", 3, 0, 2, -5, 3, 0).on("leg", 2, 0)),
	)
	wreckShape = []part{box("heap", "track", 14, 0, 6, -15, 15, 4), box("stump", "steel", 5, 5, 10, -2, 9, 2)}
)
