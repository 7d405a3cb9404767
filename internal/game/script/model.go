package script

import (
	"math"
	"slices"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/internal/script/std"
	"github.com/hapi/hapi/script/vm"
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
	pieces := make([]string, len(u.Machine.Pieces))
	for i, piece := range u.Machine.Pieces {
		pieces[i] = piece.Name
	}
	b := &Body{model: m, machine: u.Machine}
	b.inModel, b.moverOf = Pair(pieces, m)
	for i, piece := range b.inModel {
		u.Machine.Pieces[i].Visible = StartsVisible(m, piece)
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
	at := mesh.Place(b.model, b.Pose, b.inModel[piece], mesh.Vector{}).Scale(std.PerPixel)
	// The world's x is the model's negated.
	return [3]int32{int32(-math.Round(at[0])), int32(math.Round(at[1])), int32(math.Round(at[2]))}
}

// Pair matches a script's pieces with a model's by name. inModel has the model's piece
// for each of the script's, and inScript the reverse. Where there is none they have [model.None].
func Pair(scriptPieces []string, m *model.Model) (inModel, inScript []int) {
	byName := make(map[string]int, len(m.Pieces))
	for i := range slices.Backward(m.Pieces) {
		byName[names.Fold(m.Pieces[i].Name)] = i
	}
	inModel, inScript = slices.Repeat([]int{model.None}, len(scriptPieces)), slices.Repeat([]int{model.None}, len(m.Pieces))
	for i, name := range scriptPieces {
		if found, ok := byName[names.Fold(name)]; ok {
			inModel[i], inScript[found] = found, i
		}
	}
	return inModel, inScript
}

// StartsVisible reports whether the game shows a piece of a model, which may be [model.None], until a script hides it.
func StartsVisible(m *model.Model, piece int) bool {
	return piece != model.None && len(m.Pieces[piece].Vertices) >= mesh.FewestShown
}
