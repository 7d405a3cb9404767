package script

import (
	"math"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/asset/mesh"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/internal/script/vm"
)

// Body ties the pieces of a running script to those of a model.
type Body struct {
	model   *model.Model
	machine *vm.Machine
	inModel []int // for each piece of the script, or model.None
	moverOf []int // for each piece of the model, the script's, or model.None
}

// Fit gives a unit that has yet to be created its model, which says which pieces start visible and where each is.
func Fit(u *vm.Unit, m *model.Model) *Body {
	const fewestVertices = 3
	b := &Body{model: m, machine: u.Machine, inModel: make([]int, len(u.Machine.Pieces)), moverOf: make([]int, len(m.Pieces))}
	byName := map[string]int{}
	for i := len(m.Pieces) - 1; i >= 0; i-- {
		byName[names.Fold(m.Pieces[i].Name)] = i
		b.moverOf[i] = model.None
	}
	for i := range u.Machine.Pieces {
		piece := &u.Machine.Pieces[i]
		found, ok := byName[names.Fold(piece.Name)]
		if !ok {
			b.inModel[i], piece.Visible = model.None, false
			continue
		}
		b.inModel[i], b.moverOf[found] = found, i
		piece.Visible = len(m.Pieces[found].Vertices) >= fewestVertices
	}
	u.Locate = b.locate
	return b
}

// Pose returns how a piece of the model stands now.
func (b *Body) Pose(modelPiece int) (pose mesh.Pose) {
	if b.moverOf[modelPiece] == model.None {
		return pose
	}
	piece := &b.machine.Pieces[b.moverOf[modelPiece]]
	for axis := range pose.Move {
		pose.Move[axis] = float64(piece.Position[axis]) / std.PerPixel
		pose.Turn[axis] = float64(piece.Angle[axis]) * 2 * math.Pi / std.FullTurn
	}
	pose.Hidden = !piece.Visible
	return pose
}

// locate returns where the origin of a script's piece is, for a unit that faces north.
func (b *Body) locate(piece int) [3]int32 {
	var at mesh.Vector
	for i := b.inModel[piece]; i != model.None; i = b.model.Pieces[i].Parent {
		at = b.Pose(i).Apply(at).Add(mesh.FromModel(b.model.Pieces[i].Offset))
	}
	// The world's x is the model's negated.
	at = at.Scale(std.PerPixel)
	return [3]int32{int32(-math.Round(at[0])), int32(math.Round(at[1])), int32(math.Round(at[2]))}
}
