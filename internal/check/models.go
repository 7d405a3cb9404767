package check

import (
	"fmt"
	"image"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/vfs"
)

// modelFacts is all that the rules ask of a model, so that it is decoded once.
type modelFacts struct {
	flaw *flaw
	// pieces holds their names, and is nil if the model does not decode.
	pieces []string
	// drawn has the folded names of those that show.
	drawn  map[string]bool
	canvas image.Point
	// lostPlate says that the root names a selection face, and has no faces.
	lostPlate bool
}

func readModel(p *pass, l vfs.Layer) (modelFacts, error) {
	return inspected(p, "model", l, inspectModel)
}

func inspectModel(data []byte) (facts modelFacts) {
	if err := model.Lend(data, func(m *model.Model) { facts = factsOf(m) }); err != nil {
		return modelFacts{flaw: refused("model", err)}
	}
	return facts
}

func factsOf(m *model.Model) (facts modelFacts) {
	facts.canvas, facts.drawn = mesh.Canvas(m), map[string]bool{}
	facts.lostPlate = m.Pieces[0].Selection >= 0 && len(m.Pieces[0].Faces) == 0
	for i := range m.Pieces {
		facts.pieces = append(facts.pieces, m.Pieces[i].Name)
		facts.drawn[names.Fold(m.Pieces[i].Name)] = script.StartsVisible(m, i)
		if found := inspectPiece(&m.Pieces[i]); found != nil && (facts.flaw == nil || found.severity.rank() < facts.flaw.severity.rank()) {
			facts.flaw = found
		}
	}
	return facts
}

func inspectPiece(piece *model.Piece) *flaw {
	if err := mesh.CheckIndices(piece); err != nil {
		return refused("model", err)
	}
	if err := mesh.CheckSorting(piece); err != nil {
		return refused("model", err)
	}
	const split = "split it; an import of the model does so"
	if count := len(piece.Vertices); count > mesh.MaxVertices {
		problem := fmt.Sprintf("the piece %q has %d vertices and the game has room for %d, so it crashes when it draws the model", piece.Name, count, mesh.MaxVertices)
		return &flaw{severity: Error, tooLarge: true, problem: problem, fix: split}
	}
	for n, face := range piece.Faces {
		if count := len(face.Corners); count > mesh.MaxCorners && n != piece.Selection {
			problem := fmt.Sprintf("face %d of the piece %q has %d corners and the game has room for %d; the rest displace the piece's vertices", n, piece.Name, count, mesh.MaxCorners)
			return &flaw{severity: Warning, tooLarge: true, problem: problem, fix: split}
		}
	}
	return nil
}

// unitModel reports a unit whose model the game cannot set on the ground, or draw.
func unitModel(p *pass, d *catalog.Def) {
	shape := p.FileFor(catalog.Model, game.Models, d.Model())
	if !shape.Usable() || !p.deep(shape.File) && !p.deep(d.Doc.File) {
		return
	}
	facts, err := readModel(p, shape.File)
	if err != nil {
		return
	}
	report := func(rule Rule, message, fix string) {
		about := p.at(rule, shape.File, 0, message, fix)
		about.Kind, about.Name, about.Other = d.Kind, d.Name, party(shape)
	}
	u := d.Unit()
	if facts.lostPlate && u.BMcode && !u.Upright && !u.Floater {
		report(damagedFile, fmt.Sprintf("%s leans on its model's selection face, which the root piece names and lacks, so the game crashes when the unit is made", d.Name),
			"give the root piece a ground plate, or set Upright=1")
	}
	if mesh.Fits(facts.canvas, !u.BMcode) {
		return
	}
	rule, side, when := limit, mesh.CanvasSide, ""
	if mesh.Fits(facts.canvas, false) {
		rule, side, when = rule.as(Warning), side/2, " in a building, if anti-aliasing is on"
	}
	message := fmt.Sprintf("the model of %s covers %d x %d pixels, and more than %d x %[4]d overwrite other memory%s", d.Name, facts.canvas.X, facts.canvas.Y, side, when)
	report(rule, message, "make the model smaller, and look for stray vertices")
}
