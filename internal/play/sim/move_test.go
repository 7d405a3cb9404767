package sim

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/internal/testkit"
)

func TestSignsOfTurnsAndMoves(t *testing.T) {
	t.Parallel()
	const flare = 2
	for _, c := range []struct {
		what, script string
		heading      fixed.Angle
		want         [3]float64
	}{
		{"heading 0 faces north", "", north, [3]float64{0, 10, -20}},
		{"heading 16384 faces west", "", west, [3]float64{-20, 10, 0}},
		{"a turret turns to its left", "turn turret to y-axis 16384 now;", north, [3]float64{-20, 10, 0}},
		{"a barrel rises at minus the pitch", "turn turret to x-axis -16384 now;", north, [3]float64{0, 30, 0}},
		{"a barrel recoils backward", "move flare to z-axis -6 * 65536 now;", north, [3]float64{0, 10, -14}},
		{"+x is the unit's right", "move flare to x-axis 5 * 65536 now;", south, [3]float64{-5, 10, 20}},
		{"z lifts the right side", "move flare to x-axis 5 * 65536 now; turn turret to z-axis 16384 now;", north, [3]float64{0, 15, -20}},
		{"x comes before y", "turn turret to x-axis -8192 now; turn turret to y-axis 16384 now;", north, [3]float64{-14.142, 24.142, 0}},
	} {
		u := plain(t, unit("A", "", "Create() {"+c.script+"}")).put("A", 0, 512, 512, c.heading)
		for _, got := range []fixed.Vector{u.PieceAt(flare).Sub(u.At), u.Place(nil)[flare].Origin.Sub(u.At)} {
			near(t, c.what+": x", got.X, c.want[0], 0.01)
			near(t, c.what+": y", got.Y, c.want[1], 0.01)
			near(t, c.what+": z", got.Z, c.want[2], 0.01)
		}
	}
}

func TestPlacementsAgreeWithTheRenderersPoses(t *testing.T) {
	t.Parallel()
	u := plain(t).put("DUMMY", 0, 512, 512, north)
	random := rand.New(rand.NewPCG(1, 2))
	poses := make([]mesh.Pose, len(u.Machine.Pieces))
	for i := range poses {
		for axis := range 3 {
			p := &u.Machine.Pieces[i]
			p.Angle[axis], p.Position[axis] = random.Int32N(65536), random.Int32N(9<<16)
			poses[i].Turn[axis], poses[i].Move[axis] = float64(p.Angle[axis])*math.Pi/32768, float64(p.Position[axis])/65536
		}
	}
	want := mesh.Vector{3, 5, 7}
	for i := 2; i >= 0; i-- {
		want = poses[i].Apply(want).Add(mesh.FromModel(u.Type.Shape.Model.Pieces[i].Offset))
	}
	p := u.Place(nil)[2]
	got := p.Origin.Sub(u.At).Add(p.X.Scale(fixed.Int(3))).Add(p.Y.Scale(fixed.Int(5))).Add(p.Z.Scale(fixed.Int(7)))
	near(t, "x", got.X, -want[0], 0.01)
	near(t, "y", got.Y, want[1], 0.01)
	near(t, "z", got.Z, want[2], 0.01)
}

func TestAVehicleSpeedsUpTurnsAndStops(t *testing.T) {
	t.Parallel()
	w := plain(t, unit("A", "MoveRate1=1;", "StartMoving() { ++a; } StopMoving() { ++b; } MoveRate1() { ++c; } MoveRate2() { ++d; }"))
	u := w.put("A", 0, 512, 1024, east)
	u.order(Move, AtPoint(at(1024, 1024)))
	equal(t, "ticks to top speed, 2 / 0.125,", w.until(t, "at top speed", func() bool { return u.Speed == fixed.Int(2) }), 16)
	near(t, "the distance by then, 0.125 × (1 + … + 16),", u.At.X, 512+17, 0.001)
	w.until(t, "at rest", func() bool { return u.Speed == 0 })
	near(t, "the place of rest", u.At.X, 1024, 5)
	equal(t, "calls", [4]int32(u.Machine.Statics()), [4]int32{1, 1, 2, 1})

	u.order(Move, AtPoint(at(100, 1024)))
	w.run(16)
	equal(t, "the turn in 16 ticks", (u.Heading - east).Size(), 16*1024)
}

func TestSlopeAndWaterSlowAUnit(t *testing.T) {
	t.Parallel()
	l := library(t, unit("KBOT", "Upright=1; MaxWaterDepth=100;", ""), unit("SHIP", "Floater=1; WaterLine=3; MinWaterDepth=3; MaxWaterDepth=255;", ""),
		unit("HOVER", "CanHover=1; MaxWaterDepth=255;", ""))
	// 8 in 16 is a pitch of 4836: step 2 with the nose down, and step −3 with it up.
	ramp := landscape(l, func(x, _ int) (int, uint16) { return 40 + 8*max(0, min(x-30, 24)), tnt.None })
	sea := landscape(l, level(0))
	for _, c := range []struct {
		name          string
		terrain       *Terrain
		from, to      int
		heading       fixed.Angle
		speed, height float64
	}{
		{"DUMMY", ramp, 560, 1500, east, 2 * 0.70, -1},
		{"DUMMY", ramp, 800, 100, west, 2 * 0.50, -1},
		{"KBOT", ramp, 560, 1500, east, 2, -1},
		{"KBOT", sea, 560, 1500, east, 1, 0},
		{"SHIP", sea, 560, 1500, east, 2, 17},
		{"HOVER", sea, 560, 1500, east, 2, 20},
	} {
		w := New(l, c.terrain, 1)
		u := w.put(c.name, 0, c.from, 1024, c.heading)
		u.order(Move, AtPoint(at(c.to, 1024)))
		w.run(30)
		near(t, c.name+"'s speed", u.Speed, c.speed, 0.001)
		if c.height >= 0 {
			near(t, c.name+"'s height", u.At.Y, c.height, 0.001)
		}
	}
	across := New(l, ramp, 1).put("DUMMY", 0, 640, 1024, north)
	equal(t, "the roll with the high side on the right", across.Roll, 4836)
}

func TestPathsGoAroundCliffsWaterFeaturesAndUnits(t *testing.T) {
	t.Parallel()
	l := library(t, unit("HOUSE", "BMcode=0; FootprintX=4; FootprintZ=30; YardMap=o;", ""))
	for name, wall := range map[string]func(z int) (int, uint16){
		"cliff":     func(int) (int, uint16) { return 90, tnt.None },
		"water":     func(int) (int, uint16) { return 0, tnt.None },
		"features":  func(z int) (int, uint16) { return 40, []uint16{0, tnt.None}[z%2] },
		"building":  func(int) (int, uint16) { return 40, tnt.None },
		"bystander": func(int) (int, uint16) { return 40, tnt.None },
	} {
		w := New(l, landscape(l, func(x, z int) (int, uint16) {
			if x == 64 && z > 49 && z < 80 {
				return wall(z)
			}
			return 40, tnt.None
		}), 1)
		aside := 15 * 16
		switch name {
		case "building":
			w.put("HOUSE", 0, 1024, 1024, south)
		case "bystander":
			aside = 48
			for z := 1024 - 32; z <= 1024+32; z += 32 {
				w.put("DUMMY", 0, 1024, z, south)
			}
		}
		u := w.put("DUMMY", 0, 800, 1024, east)
		u.order(Move, AtPoint(at(1250, 1024)))
		var farthest fixed.Number
		w.until(t, "past the "+name, func() bool {
			farthest = max(farthest, (u.At.Z - fixed.Int(1024)).Abs())
			if !w.Ground.Standing(&u.Type.Class, u.area.Min).Passable() || w.obstacle(u.area, u) != nil {
				t.Fatalf("it stands in the %s", name)
			}
			return len(u.Orders) == 0
		})
		equal(t, name+": the cells at the end", u.area, u.Type.AreaAt(at(1250, 1024)))
		near(t, name+": the detour", farthest, float64(aside+24), 32)
	}
}

func TestAnOrderToAnIslandEndsAtTheShore(t *testing.T) {
	t.Parallel()
	l := library(t)
	w := New(l, landscape(l, func(x, _ int) (int, uint16) { return min(40, 8*max(60-x, x-70, 0)), tnt.None }), 1)
	u := w.put("DUMMY", 0, 500, 1024, east)
	u.order(Move, AtPoint(at(1500, 1024)))
	w.until(t, "given up", func() bool { return len(u.Orders) == 0 })
	near(t, "x", u.At.X, 58*16, 20)
	_, err := w.Add(u.Type, 0, at(65*16, 500), south)
	testkit.WantError(t, err, "DUMMY cannot stand there", "too deep")
}

func TestTwoColumnsPassThroughEachOther(t *testing.T) {
	t.Parallel()
	w := plain(t)
	goals := map[*Unit]fixed.Vector{}
	for i := range 12 {
		x, z := 48*(i/4), 900+48*(i%4)
		// The goals have lanes between them, or the first to arrive could shut one in.
		goals[w.put("DUMMY", 0, 700-x, z, east)] = at(1500-2*x, z)
		goals[w.put("DUMMY", 0, 1100+x, z, west)] = at(300+2*x, z)
	}
	for u, goal := range goals {
		u.order(Move, AtPoint(goal))
	}
	w.run(1500)
	for u, goal := range goals {
		near(t, "the way left", u.At.Sub(goal).Level(), 0, 12)
	}
}

func TestAPatrolGoesToAndFro(t *testing.T) {
	t.Parallel()
	w := plain(t)
	u := w.put("DUMMY", 0, 500, 500, east)
	u.order(Patrol, AtPoint(at(800, 500)))
	for _, x := range []int{800, 500, 800} {
		w.until(t, "at an end", func() bool { return within(u.At, at(x, 500), fixed.Int(6)) })
	}
	u.Stop()
	w.run(20)
	equal(t, "the speed after a stop", u.Speed, 0)
}

func TestAUnitThatWouldCrashTheGameSaysSo(t *testing.T) {
	t.Parallel()
	w := plain(t, unit("STIFF", "TurnRate=0;", ""), unit("GHOST", "MaxDamage=0;", ""), unit("BARE", "ObjectName=none;", ""), unit("FAKE", "Copyright=me;", ""))
	testkit.WantError(t, w.put("STIFF", 0, 500, 500, east).Order(Order{Kind: Move}, false), "TurnRate is 0")
	for name, want := range map[string]string{"GHOST": "MaxDamage is 0", "BARE": "none.3do is missing", "FAKE": "the game drops FAKE", "DUMMI": "DUMMY"} {
		_, err := w.Library.Unit(name)
		testkit.WantError(t, err, want)
	}
}

func TestAScriptHearsOfTheWater(t *testing.T) {
	t.Parallel()
	l := library(t, unit("A", "Upright=1; MaxWaterDepth=255;", "setSFXoccupy(medium) { a = 10 * a + medium; }"))
	w := New(l, landscape(l, func(x, _ int) (int, uint16) { return max(0, 40-2*max(0, x-20)), tnt.None }), 1)
	w.sea += fixed.One // or it would only just cover the model
	u := w.put("A", 0, 200, 1024, east)
	u.order(Move, AtPoint(at(800, 1024)))
	w.run(600)
	equal(t, "above the water, at its surface, in it and under it", u.Machine.Statics()[0], 4123)
}

func TestAUnitWithNoMovementClassSaysSo(t *testing.T) {
	t.Parallel()
	w := plain(t, unit("A", "MovementClass=TANK;", ""), []string{"gamedata/moveinfo.tdf", "[CLASS0]{Name=TANK; FootprintX=2; FootprintZ=2;}"})
	w.put("A", 0, 500, 500, east)
	equal(t, "notes of a unit with one", len(w.Notes), 0)
	w.put("DUMMY", 0, 600, 500, east)
	says(t, strings.Join(w.Notes, ""), "DUMMY has no movement class")
}

func TestTheQueueGivesTheLowestFirst(t *testing.T) {
	t.Parallel()
	var q queue
	var want []int
	for _, n := range testkit.Noise(1, 2000) {
		if n%3 > 0 || len(want) == 0 {
			q.add(int(n), int(n))
			want = append(want, int(n))
			continue
		}
		slices.Sort(want)
		equal(t, "the next", q.take(), want[0])
		want = want[1:]
	}
}
