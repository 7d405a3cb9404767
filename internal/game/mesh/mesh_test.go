package mesh_test

import (
	"math"
	"testing"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/internal/testkit"
)

// gun is a turret 5 up, whose barrel has its tip 10 ahead.
func gun() *model.Model {
	return &model.Model{Pieces: []model.Piece{
		{Name: "turret", Parent: model.None, Offset: model.Vector{0, 5 * model.Unit, 0}},
		{
			Name: "barrel", Selection: model.None, Offset: model.Vector{0, 0, -4 * model.Unit},
			Vertices: []model.Vector{{0, 0, -6 * model.Unit}},
			Faces:    []model.Face{{Corners: []uint16{0, 0, 0}, Flags: model.Colored}},
		},
	}}
}

func TestPoses(t *testing.T) {
	t.Parallel()
	const quarter = math.Pi / 2
	for name, c := range map[string]struct {
		turret, barrel mesh.Pose
		tip            mesh.Vector
	}{
		"at rest":                             {tip: mesh.Vector{0, 5, -10}},
		"a positive heading turns left":       {turret: mesh.Pose{Turn: mesh.Vector{0, quarter, 0}}, tip: mesh.Vector{10, 5, 0}},
		"a negative pitch raises the barrel":  {barrel: mesh.Pose{Turn: mesh.Vector{-quarter, 0, 0}}, tip: mesh.Vector{0, 11, -4}},
		"a negative move recoils":             {barrel: mesh.Pose{Move: mesh.Vector{0, 0, -6}}, tip: mesh.Vector{0, 5, -4}},
		"roll comes before pitch":             {turret: mesh.Pose{Turn: mesh.Vector{-quarter, 0, quarter}}, tip: mesh.Vector{0, 15, 0}},
		"a positive roll lifts the right arm": {turret: mesh.Pose{Turn: mesh.Vector{0, 0, quarter}}, barrel: mesh.Pose{Move: mesh.Vector{3, 0, 0}}, tip: mesh.Vector{0, 8, -10}},
		"pitch comes before heading":          {barrel: mesh.Pose{Turn: mesh.Vector{-quarter, quarter, 0}}, tip: mesh.Vector{0, 11, -4}},
	} {
		got := testkit.Must(mesh.Polygons(gun(), []mesh.Pose{c.turret, c.barrel}))[0].Corners[0]
		if got.Sub(c.tip).Length() > 1e-9 {
			t.Errorf("%s: the tip is at %v, want %v", name, got, c.tip)
		}
	}
	if got := testkit.Must(mesh.Polygons(gun(), []mesh.Pose{{}, {Hidden: true}})); len(got) > 0 {
		t.Error("a hidden piece is drawn")
	}
}

func TestMissingVertex(t *testing.T) {
	t.Parallel()
	m := gun()
	m.Pieces[1].Faces[0].Corners[2] = 2
	_, err := mesh.Polygons(m, nil)
	testkit.WantError(t, err, "barrel", "vertex 2 is out of range")
}
