package sim

import (
	"math"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/base/fixed"
)

// Shape is a model, with the measures that the rules take from it. They are on the
// script's axes, where +z is the unit's front and +x its right.
type Shape struct {
	Model *model.Model
	// Top is the height of the model at rest.
	Top fixed.Number

	offsets, centres []fixed.Vector
	// plate is the selection face, on which a vehicle rests.
	plate    [4]fixed.Vector
	hasPlate bool
}

func fromModel(v model.Vector) fixed.Vector {
	return fixed.Vector{X: -fixed.Number(v[0]), Y: fixed.Number(v[1]), Z: -fixed.Number(v[2])}
}

// NewShape measures a model.
func NewShape(m *model.Model) *Shape {
	s := &Shape{Model: m}
	heights := make([]fixed.Number, len(m.Pieces))
	for i, piece := range m.Pieces {
		s.offsets = append(s.offsets, fromModel(piece.Offset))
		heights[i] = s.offsets[i].Y
		if piece.Parent != model.None {
			heights[i] += heights[piece.Parent]
		}
		low, high := boxOf(piece.Vertices)
		s.centres = append(s.centres, low.Add(high).Scale(fixed.One/2))
		if len(piece.Vertices) > 0 {
			s.Top = max(s.Top, heights[i]+high.Y)
		}
	}
	s.plate, s.hasPlate = plateOf(&m.Pieces[0])
	return s
}

// boxOf returns the bounds of some vertices and of the origin, which the game counts among them.
func boxOf(vertices []model.Vector) (low, high fixed.Vector) {
	for _, stored := range vertices {
		v := fromModel(stored)
		low = fixed.Vector{X: min(low.X, v.X), Y: min(low.Y, v.Y), Z: min(low.Z, v.Z)}
		high = fixed.Vector{X: max(high.X, v.X), Y: max(high.Y, v.Y), Z: max(high.Z, v.Z)}
	}
	return low, high
}

func plateOf(root *model.Piece) (plate [4]fixed.Vector, ok bool) {
	if root.Selection < 0 || root.Selection >= len(root.Faces) || len(root.Faces[root.Selection].Corners) < len(plate) {
		return plate, false
	}
	for i := range plate {
		vertex := int(root.Faces[root.Selection].Corners[i])
		if vertex >= len(root.Vertices) {
			return plate, false
		}
		plate[i] = fromModel(root.Vertices[vertex])
	}
	return plate, true
}

// Attitude is how something is turned: about z by Roll, then about x by Pitch, then about y by Heading.
type Attitude struct{ Heading, Pitch, Roll fixed.Angle }

func (a Attitude) turn(v fixed.Vector) fixed.Vector {
	v.X, v.Y = a.Roll.Turn(v.X, v.Y)
	v.Y, v.Z = a.Pitch.Turn(v.Y, v.Z)
	v.X, v.Z = a.Heading.Turn(v.X, v.Z)
	return v
}

// Placement says where a piece is in the world: its origin, and where its model's three axes point.
type Placement struct {
	Origin, X, Y, Z fixed.Vector
	Hidden          bool
}

// apply takes a direction on the script's axes into the world.
func (p *Placement) apply(v fixed.Vector) fixed.Vector {
	return p.X.Scale(-v.X).Add(p.Y.Scale(v.Y)).Add(p.Z.Scale(-v.Z))
}

// child returns the placement of a piece that stands at offset from p's, and is turned.
func (p *Placement) child(offset fixed.Vector, a Attitude) Placement {
	c := Placement{Origin: p.Origin.Add(p.apply(offset)), X: p.X, Y: p.Y, Z: p.Z}
	if a != (Attitude{}) {
		c.X = p.apply(a.turn(fixed.Vector{X: -fixed.One}))
		c.Y = p.apply(a.turn(fixed.Vector{Y: fixed.One}))
		c.Z = p.apply(a.turn(fixed.Vector{Z: -fixed.One}))
	}
	return c
}

// standingAt is the placement above the root. A model's x is the world's negated.
func standingAt(at fixed.Vector) Placement {
	return Placement{Origin: at, X: fixed.Vector{X: -fixed.One}, Y: fixed.Vector{Y: fixed.One}, Z: fixed.Vector{Z: fixed.One}}
}

// Place appends a placement for each piece of the model at rest.
func (s *Shape) Place(list []Placement, at fixed.Vector, a Attitude) []Placement {
	return s.place(list, at, func(piece int) (fixed.Vector, Attitude) {
		if piece == 0 {
			return s.offsets[piece], a
		}
		return s.offsets[piece], Attitude{}
	})
}

func (s *Shape) place(list []Placement, at fixed.Vector, pose func(piece int) (fixed.Vector, Attitude)) []Placement {
	first := len(list)
	for i := range s.Model.Pieces {
		above := standingAt(at)
		if parent := s.Model.Pieces[i].Parent; parent != model.None {
			above = list[first+parent]
		}
		list = append(list, above.child(pose(i)))
	}
	return list
}

// pose returns how a piece of the model stands from its parent.
func (u *Unit) pose(piece int) (offset fixed.Vector, a Attitude) {
	offset = u.Type.Shape.offsets[piece]
	if i := u.Type.inScript[piece]; i >= 0 {
		p := &u.Machine.Pieces[i]
		offset = offset.Add(fixed.Vector{X: fixed.Number(p.Position[0]), Y: fixed.Number(p.Position[1]), Z: fixed.Number(p.Position[2])})
		a = Attitude{Pitch: fixed.Angle(p.Angle[0]), Heading: fixed.Angle(p.Angle[1]), Roll: fixed.Angle(p.Angle[2])}
	}
	if u.Type.Shape.Model.Pieces[piece].Parent == model.None {
		a = Attitude{Heading: a.Heading + u.Heading, Pitch: a.Pitch + u.Pitch, Roll: a.Roll + u.Roll}
	}
	return offset, a
}

// Place appends a placement for each piece of the unit's model, as its script has it now.
func (u *Unit) Place(list []Placement) []Placement {
	first := len(list)
	list = u.Type.Shape.place(list, u.At, u.pose)
	for piece, i := range u.Type.inScript {
		list[first+piece].Hidden = i >= 0 && !u.Machine.Pieces[i].Visible
	}
	return list
}

// PieceAt returns where a piece of the script is in the world. One that the model lacks is at the unit's own place.
func (u *Unit) PieceAt(scriptPiece int) fixed.Vector {
	var v fixed.Vector
	for piece := u.Type.modelPiece(scriptPiece); piece != model.None; piece = u.Type.Shape.Model.Pieces[piece].Parent {
		offset, a := u.pose(piece)
		v = a.turn(v).Add(offset)
	}
	v.Z = -v.Z
	return u.At.Add(v)
}

// Bearing returns the heading that faces along v.
func Bearing(v fixed.Vector) fixed.Angle { return fixed.Atan2(-v.X, -v.Z) }

// elevation returns the pitch along v, with up positive. The game takes it from whole pixels.
func elevation(v fixed.Vector) fixed.Angle {
	return fixed.Atan2(-fixed.Int((-v.Y).Floor()), fixed.Int(v.Level().Floor()))
}

// sines is the game's table, which has 13 bits after the point. No entry is near enough to a tie for processors to differ.
var sines = func() (table [512]fixed.Number) {
	for i := range table {
		table[i] = fixed.Number(math.Round(8192*math.Sin(float64(i)*math.Pi/256))) * (fixed.One / 8192)
	}
	return table
}()

// timesSine multiplies as the game does. Its table is coarse enough to put a shell several pixels off.
func timesSine(length fixed.Number, a fixed.Angle) fixed.Number {
	return (length*sines[(a+32)>>7] + fixed.One/2) >> 16
}

// ahead returns a level step of some length along a heading.
func ahead(heading fixed.Angle, length fixed.Number) fixed.Vector {
	return fixed.Vector{X: -timesSine(length, heading), Z: -timesSine(length, heading+fixed.Quarter)}
}

// along is [ahead] for a step that also climbs.
func along(heading, pitch fixed.Angle, length fixed.Number) fixed.Vector {
	v := ahead(heading, timesSine(length, pitch+fixed.Quarter))
	v.Y = timesSine(length, pitch)
	return v
}
