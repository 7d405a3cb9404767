package sim

import (
	"testing"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/testkit"
)

// Package trace holds flight to the game's. These are the orders that a mission cannot give.

const (
	aircraft  = "CanFly=1; MaxVelocity=8; Acceleration=0.25; BrakeRate=4; TurnRate=512; CruiseAlt=100;"
	landsIdle = "DefaultMissionType=VTOL_Standby;"
)

func TestAnIdleAircraftTakesOffForAQueuedOrder(t *testing.T) {
	t.Parallel()
	w := plain(t, unit("A", aircraft+landsIdle, "Activate() { ++a; } Deactivate() { ++b; }"))
	u, goal := w.put("A", 0, 100, 1500, east), at(1008, 400)
	w.run(10)
	testkit.Check(u.Order(Order{Kind: Move, Target: AtPoint(goal)}, true))
	w.run(50)
	equal(t, "the place at half its cruising height", u.At, at(100, 1500).Add(fixed.Vector{Y: fixed.Int(50)}))
	w.until(t, "landed", func() bool { return !u.Flying })
	near(t, "the way left", u.At.Sub(goal).Length(), 0, 2)
	equal(t, "calls", [2]int32(u.Machine.Statics()), [2]int32{1, 1})
}

func TestAnAircraftWithNoDefaultMissionLandsOnlyWhenStopped(t *testing.T) {
	t.Parallel()
	w := plain(t, unit("A", aircraft, ""))
	u := w.put("A", 0, 100, 1500, east)
	u.order(Move, AtPoint(at(608, 1504)))
	w.run(900)
	near(t, "the height", u.At.Y, 140, 0.001)
	u.order(Move, AtPoint(at(1900, 1504)))
	w.run(30)
	u.Stop()
	w.until(t, "landed", func() bool { return !u.Flying })
	near(t, "the place", u.At.X, 700, 100)
}

func TestAnAircraftCirclesItsLastTargetUntilItSeesAnother(t *testing.T) {
	t.Parallel()
	const gun = "lineofsight=1; tolerance=12000; areaofeffect=8;"
	w := plain(t, unit("A", aircraft+landsIdle+"Weapon1=GUN; StandingFireOrder=2; StandingMoveOrder=2; SightDistance=600;", ""), weapon(1, "GUN", gun, 2000))
	u := w.put("A", 0, 200, 1000, east)
	first := w.put("DUMMY", 1, 1000, 1000, east)
	u.order(Attack, At(first))
	w.until(t, "the first dead", func() bool { return first.Dead })
	w.run(900)
	equal(t, "in the air", u.Flying, true)
	second := w.put("DUMMY", 1, 1200, 1000, east)
	w.until(t, "the second dead", func() bool { return second.Dead })
}

func TestABomberTakesNoOrderToAttackAnAircraft(t *testing.T) {
	t.Parallel()
	w := plain(t, unit("A", aircraft+"Weapon1=BOMB;", ""), weapon(1, "BOMB", "dropped=1;", 100))
	err := w.put("A", 0, 200, 1000, east).Order(Order{Kind: Attack, Target: At(w.put("A", 1, 900, 1000, east))}, false)
	testkit.WantError(t, err, "no weapon that an order to attack would use")
}

func TestAnAircraftCanDieOffTheMap(t *testing.T) {
	t.Parallel()
	w := plain(t, unit("A", aircraft+"Weapon1=BOMB; ExplodeAs=BOMB; Corpse=hulk;", "Killed(severity, corpse) { corpse = 1; }"), weapon(1, "BOMB", "dropped=1; areaofeffect=200;", 100))
	u := w.put("A", 0, 900, 900, east)
	u.order(Attack, AtPoint(at(100, 100)))
	w.until(t, "off the map", func() bool { return u.At.X < fixed.Int(-200) })
	u.Health = 0
	w.run(60)
	equal(t, "dead", u.Dead, true)
	equal(t, "wrecks", len(w.features.wrecks), 0)
}

func TestAnAircraftShieldsThoseThatCameToItsCellsLater(t *testing.T) {
	t.Parallel()
	w := plain(t, unit("A", aircraft+"Weapon1=FLAK;", ""), weapon(1, "FLAK", "areaofeffect=96; edgeeffectiveness=1;", 100))
	flock := []*Unit{w.put("A", 0, 1008, 1008, east), w.put("A", 0, 1008, 1008, east), w.put("A", 0, 1024, 1008, east)}
	for _, u := range flock {
		u.Flying = true
	}
	w.run(1)
	burst := func() [3]int {
		w.spread(blast{weapon: flock[0].Type.Weapons[0], at: flock[0].At})
		return [3]int{flock[0].Health, flock[1].Health, flock[2].Health}
	}
	equal(t, "the healths", burst(), [3]int{900, 1000, 900})
	w.Remove(flock[0])
	equal(t, "the healths with the first gone", burst(), [3]int{900, 900, 800})
}
