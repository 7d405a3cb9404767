package script

import (
	"slices"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/base/names"
)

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
	const fewestVertices = 3
	return piece != model.None && len(m.Pieces[piece].Vertices) >= fewestVertices
}
