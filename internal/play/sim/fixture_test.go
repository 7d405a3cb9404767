package sim

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// testModel is 32 px square and 20 high. Its turret is 10 up, and its flare 20 ahead of that.
func testModel() *model.Model {
	base := sample.Box{Name: "base", Low: [3]int{-16, 0, -16}, High: [3]int{16, 20, 16}}.Piece()
	base.Parent, base.Selection = model.None, len(base.Faces)
	// Front right, front left, back left, back right.
	base.Faces = append(base.Faces, model.Face{Corners: []uint16{0, 1, 5, 4}})
	return &model.Model{Pieces: []model.Piece{
		base,
		{Name: "turret", Parent: 0, Offset: model.Vector{0, 10 * model.Unit, 0}, Selection: model.None},
		{Name: "flare", Parent: 1, Offset: model.Vector{0, 0, -20 * model.Unit}, Selection: model.None},
	}}
}

const (
	heading = "piece base, turret, flare; static-var a, b, c, d;\n"
	gunner  = `AimFromPrimary(p) { p = turret; } QueryPrimary(p) { p = flare; }
		AimPrimary(h, p) { turn turret to y-axis h now; turn turret to x-axis 0 - p now; return 1; }`
)

// unit returns a unit's files. A later key wins, so keys override the usual ones.
func unit(name, keys, script string) []string {
	compiled := bos.Compile(bos.Source{Name: name, Text: heading + cmp.Or(script, gunner)}, bos.Options{})
	testkit.Check(compiled.Err())
	fbi := fmt.Sprintf(`[UNITINFO]{UnitName=%s; Version=1; Copyright=%s; ObjectName=box; BMcode=1; MaxDamage=1000; ShootMe=1;
		FootprintX=2; FootprintZ=2; MaxSlope=15; MaxWaterDepth=12; MaxVelocity=2; Acceleration=0.125; BrakeRate=0.25; TurnRate=1024;
		BuildCostMetal=100; SightDistance=300; %s}`, name, catalog.Copyright, keys)
	return []string{"units/" + name + ".fbi", fbi, "scripts/" + name + ".cob", string(compiled.Bytes)}
}

func weapon(id int, name, keys string, damage int) []string {
	return []string{"weapons/" + name + ".tdf", fmt.Sprintf("[%s]{ID=%d; range=400; reloadtime=1; weaponvelocity=300; %s [DAMAGE]{default=%d; SOFT=7;}}", name, id, keys, damage)}
}

func library(t testing.TB, files ...[]string) *Library {
	t.Helper()
	usual := slices.Concat(unit("DUMMY", "", ""), []string{
		"objects3d/box.3do", string(testkit.Must(model.Encode(testModel()))),
		"features/all/f.tdf", `[hulk]{object=box; footprintx=2; footprintz=2; height=20; blocking=1; damage=150; featuredead=heap;}
			[heap]{object=box; footprintx=2; footprintz=2; damage=9000;} [ore]{footprintx=3; footprintz=3; indestructible=1; metal=223;}`,
	})
	dir := testkit.Folder(t, "totala1.hpi", testkit.UFO(slices.Concat(append(files, usual)...)...))
	f := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{}))
	t.Cleanup(func() { _ = f.Close() })
	return NewLibrary(testkit.Must(catalog.Load(t.Context(), f)))
}

// landscape is 128 cells a side, with the sea at 20, no wind and a gravity of 0.125 px a tick².
func landscape(l *Library, cell func(x, z int) (height int, feature uint16)) *Terrain {
	m := &tnt.Map{Header: tnt.Header{Version: tnt.VersionTA, Width: 128, Height: 128, SeaLevel: 20, Features: []string{"hulk", "ore"}}}
	for c := range ground.Cells(image.Rect(0, 0, 128, 128)) {
		height, feature := cell(c.X, c.Y)
		m.Cells = append(m.Cells, tnt.Cell{Height: uint8(height), Feature: feature})
	}
	return l.NewTerrain("test", m, &tdf.Section{Fields: []tdf.Field{{Key: "gravity", Value: "112"}, {Key: "tidalstrength", Value: "20"}}})
}

func level(height int) func(x, z int) (int, uint16) {
	return func(int, int) (int, uint16) { return height, tnt.None }
}

func plain(t testing.TB, files ...[]string) *World {
	t.Helper()
	l := library(t, files...)
	return New(l, landscape(l, level(40)), 1)
}

func at(x, z int) fixed.Vector {
	return fixed.Vector{X: fixed.Int(x), Y: fixed.Int(40), Z: fixed.Int(z)}
}

const north, west, south, east fixed.Angle = 0, 16384, 32768, 49152

func (w *World) put(name string, side, x, z int, heading fixed.Angle) *Unit {
	return testkit.Must(w.Add(testkit.Must(w.Library.Unit(name)), side, at(x, z), heading))
}

func (u *Unit) order(kind OrderKind, target Target) {
	testkit.Check(u.Order(Order{Kind: kind, Target: target}, false))
}

func (w *World) run(ticks int) {
	for range ticks {
		w.Tick()
	}
}

// until returns how many ticks it takes for something to become so.
func (w *World) until(t testing.TB, what string, so func() bool) int {
	t.Helper()
	for ticks := range 6000 {
		if so() {
			return ticks
		}
		w.Tick()
	}
	t.Fatalf("after 200 s, still not: %s; notes: %q", what, w.Notes)
	return 0
}

func near(t testing.TB, what string, got fixed.Number, want, slack float64) {
	t.Helper()
	if math.Abs(got.Float()-want) > slack {
		t.Errorf("%s is %.3f, want %.3f ± %g", what, got.Float(), want, slack)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func says(t testing.TB, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%q does not say %q", got, want)
	}
}
