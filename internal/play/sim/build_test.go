package sim

import (
	"fmt"
	"image"
	"testing"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/testkit"
)

func offer(builder, product string) []string {
	return []string{"download/" + builder + product + ".tdf", fmt.Sprintf("[MENUENTRY1]{UNITMENU=%s; MENU=2; BUTTON=0; UNITNAME=%s;}", builder, product)}
}

const (
	building = "BMcode=0; YardMap=o; ActivateWhenBuilt=1;"
	stance   = "StartBuilding(h) { a = h; set 5 to 1; } StopBuilding() { set 5 to 0; }"
)

func builderAt(t *testing.T, script, cost string) (*World, *Unit) {
	w := plain(t, unit("CON", "Builder=1; WorkerTime=100; BuildDistance=40;", script), unit("HUT", building+"BuildTime=1452;"+cost, ""), offer("CON", "HUT"))
	u := w.put("CON", 0, 512, 512, north)
	testkit.Check(u.Order(Order{Kind: Build, Product: testkit.Must(w.Library.Unit("HUT")), Target: AtPoint(at(512, 512))}, false))
	w.until(t, "begun", func() bool { return len(w.Units) == 2 })
	return w, u
}

func TestAMobileBuilderStepsOffItsSiteAndBuilds(t *testing.T) {
	t.Parallel()
	w, u := builderAt(t, stance, "BuildCostEnergy=700;")
	hut := w.Units[1]
	w.until(t, "working", func() bool { return hut.work > 0 })
	w.run(241)
	equal(t, "health when half done", hut.Health, 500)
	equal(t, "the ticks left of 1452 / 3", w.until(t, "finished", hut.Finished), 242)
	w.run(30)
	near(t, "metal", w.Sides[0].Stock[Metal], 900, 0.001)
	near(t, "energy", w.Sides[0].Stock[Energy], 300, 0.001)
	equal(t, "on, whole and left alone", hut.IsOn() && hut.Health == 1000 && len(u.Orders) == 0, true)
	testkit.WantError(t, u.Order(Order{Kind: Build, Product: u.Type}, false), "no button for CON")
}

func TestWorkWaitsForTheScriptAndForMetal(t *testing.T) {
	t.Parallel()
	w, _ := builderAt(t, "StartBuilding() { }", "")
	w.run(longWait + 2)
	says(t, fmt.Sprint(w.Notes), "has not set INBUILDSTANCE")

	w, u := builderAt(t, stance, "BuildCostMetal=4000; BuildCostEnergy=760;")
	hut := w.Units[1]
	w.run(900)
	// A quarter is paid for, and at most a second's work more is owed.
	near(t, "the work done", fixed.Int(hut.work), 1452/4+45, 45)
	u.Stop()
	work := hut.work
	w.run(29)
	equal(t, "the work a second after it was left", hut.work, work)
	w.run(100)
	equal(t, "the work lost in ten steps, which cost 110 energy,", work-hut.work, 1452*110/760)
	w.until(t, "decayed", func() bool { return hut.Dead })
}

func TestAFactoryOpensBuildsAndCloses(t *testing.T) {
	t.Parallel()
	const script = `Activate() { set 18 to 1; set 5 to 1; } QueryBuildInfo(p) { p = base; }
		Deactivate() { set 5 to 0; set 18 to 0; } StartBuilding() { ++a; } StopBuilding() { ++b; }`
	w := plain(t, unit("LAB", "BMcode=0; Builder=1; WorkerTime=300; FootprintX=4; FootprintZ=4; YardMap=oooo occo occo occo;", script),
		unit("BOT", "BuildTime=300;", ""), offer("LAB", "BOT"))
	lab := w.put("LAB", 0, 512, 512, south)
	for range 5 {
		testkit.Check(lab.Order(Order{Kind: Build, Product: testkit.Must(w.Library.Unit("BOT"))}, false))
	}
	w.until(t, "on", lab.IsOn)
	w.until(t, "off again", func() bool { return !lab.IsOn() })
	w.run(200)
	equal(t, "units", len(w.Units), 6)
	equal(t, "calls", [2]int32(lab.Machine.Statics()), [2]int32{5, 5})
	for _, u := range w.Units[1:] {
		equal(t, "finished, and outside to the south", u.Finished() && u.area.Min.Y >= lab.area.Max.Y, true)
	}
}

func TestIncome(t *testing.T) {
	t.Parallel()
	l := library(t, unit("MEX", building+"FootprintX=3; FootprintZ=3; ExtractsMetal=0.001; EnergyUse=3;", "SetSpeed(n) { a = n; }"),
		unit("SOLAR", building+"EnergyUse=-20; EnergyStorage=50;", ""), unit("MILL", building+"WindGenerator=30;", "SetSpeed(n) { a = n; }"),
		unit("TIDE", building+"TidalGenerator=1;", ""), unit("MAKER", building+"MakesMetal=1; EnergyUse=600;", ""))
	terrain := landscape(l, func(x, z int) (int, uint16) {
		if image.Pt(x, z) == image.Pt(10, 10) {
			return 40, 1
		}
		return 40, tnt.None
	})
	terrain.Climate.MinWind, terrain.Climate.MaxWind = 2500, 2500
	w := New(l, terrain, 1)
	mex, solar, mill := w.put("MEX", 0, 184, 184, 0), w.put("SOLAR", 1, 300, 300, 0), w.put("MILL", 2, 400, 400, 0)
	w.put("TIDE", 3, 500, 500, 0)
	w.put("MAKER", 4, 600, 600, 0)
	w.run(30)
	near(t, "the extractor's 0.001 × 9 × 224", w.Sides[0].Income[Metal], 2.016, 0.02)
	equal(t, "its SetSpeed", mex.Machine.Statics()[0], 9*224)
	near(t, "the energy left to it", w.Sides[0].Stock[Energy], 997, 0)
	near(t, "solar", w.Sides[1].Stock[Energy], 1020, 0)
	near(t, "wind", w.Sides[2].Income[Energy], 15, 0)
	equal(t, "its SetSpeed", mill.Machine.Statics()[0], 2500*16)
	near(t, "tide", w.Sides[3].Income[Energy], 20, 0)
	near(t, "the maker while it is paid", w.Sides[4].Income[Metal], 1, 0)
	w.run(90)
	near(t, "stock is cut to storage", w.Sides[1].Stock[Energy], 1050, 0)
	near(t, "the maker in debt", w.Sides[4].Income[Metal], 0, 0)
	solar.Switch(false)
	w.run(30)
	near(t, "solar when off", w.Sides[1].Income[Energy], 0, 0)
}

func TestReloadChangesARunningWorld(t *testing.T) {
	t.Parallel()
	w := plain(t, unit("A", "", "Create() { a = 1; }"), unit("B", "Corpse=hulk;", "Killed(s, corpse) { corpse = 1; }"), unit("C", "", "Create() { a = rand(0, 9999); }"))
	u, same := w.put("A", 0, 200, 200, east), w.put("C", 0, 900, 900, east)
	w.put("B", 0, 1024, 1024, east).SelfDestruct()
	u.order(Move, AtPoint(at(1800, 200)))
	u.Health = 500
	w.run(30)
	machine := same.Machine

	l := library(t, unit("A", "MaxVelocity=4; MaxDamage=3000;", "Create() { a = 2; } StartMoving() { b = 1; }"), unit("C", "MaxVelocity=3;", "Create() { a = rand(0, 9999); }"))
	w.Reload(l, landscape(l, level(40)))
	w.run(30)
	near(t, "the speed", u.Speed, 4, 0)
	equal(t, "health", u.Health, 1500)
	equal(t, "the new script's calls", [2]int32(u.Machine.Statics()), [2]int32{2, 1})
	equal(t, "an unchanged script runs on", same.Machine, machine)
	equal(t, "the wreck stays", w.WreckAt(image.Pt(63, 63)) != nil && w.Ground.FeatureAt(image.Pt(63, 63)).Feature != nil, true)

	l = library(t)
	w.Reload(l, landscape(l, level(40)))
	says(t, fmt.Sprint(w.Notes), "stays as it was")
}

func TestTheStageMakesTheGamesCalls(t *testing.T) {
	t.Parallel()
	l := library(t, unit("A", "Weapon1=GUN; Builder=1;", gunner+"StartMoving() { ++a; } FirePrimary() { ++b; } StartBuilding() { ++c; } Killed(s) { d = s; }"), weapon(1, "GUN", laser+"range=1;", 1))
	s := NewStage(l, testkit.Must(l.Unit("A")), false)
	s.Create()
	from := s.Unit.At
	s.Move(true)
	s.Build(true)
	s.Aim(true)
	s.World.run(90)
	says(t, s.Unit.Why(0), "ready to fire")
	s.Fire(0)
	s.World.run(90)
	s.Hit()
	equal(t, "health", s.Unit.Health, 800)
	s.Die(37)
	equal(t, "calls", [4]int32(s.Unit.Machine.Statics()), [4]int32{1, 1, 1, 37})
	equal(t, "its place", s.Unit.At, from)
}
