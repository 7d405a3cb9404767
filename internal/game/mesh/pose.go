package mesh

import (
	"math"

	"github.com/hapi/hapi/asset/model"
)

// Rotation is a quaternion: x, y, z, w.
type Rotation [4]float64

// Apply turns a point about the origin.
func (q Rotation) Apply(v Vector) Vector {
	axis := Vector(q[:3])
	aside := axis.cross(v).Scale(2)
	return v.Add(aside.Scale(q[3])).Add(axis.cross(aside))
}

// Pose is what a script has done to a piece. It is on the script's axes, whose x and z are the model's negated.
type Pose struct {
	Move Vector
	// Turn is about x, y and z, in radians.
	Turn   Vector
	Hidden bool
}

// Rotation returns the turn on the model's axes. The game turns about z, then x, then y.
func (p Pose) Rotation() Rotation {
	sx, cx := math.Sincos(-p.Turn[0] / 2)
	sy, cy := math.Sincos(-p.Turn[1] / 2)
	sz, cz := math.Sincos(-p.Turn[2] / 2)
	return Rotation{cy*sx*cz + sy*cx*sz, sy*cx*cz - cy*sx*sz, cy*cx*sz - sy*sx*cz, cy*cx*cz + sy*sx*sz}
}

// Apply moves a point of the piece, which counts from its origin.
func (p Pose) Apply(v Vector) Vector {
	if p.Turn != (Vector{}) {
		v = p.Rotation().Apply(v)
	}
	return v.Add(Vector{-p.Move[0], p.Move[1], -p.Move[2]})
}

// Place returns where in the model's space a point of a piece is.
func Place(m *model.Model, poseOf func(piece int) Pose, piece int, v Vector) Vector {
	for ; piece != model.None; piece = m.Pieces[piece].Parent {
		v = poseOf(piece).Apply(v).Add(FromModel(m.Pieces[piece].Offset))
	}
	return v
}
