package sim

import (
	"testing"

	"github.com/hapi/hapi/internal/base/fixed"
)

func TestAUnitShiftsItsGroundOnlyWhenItMisses(t *testing.T) {
	t.Parallel()
	// The second gun's shells burst half way.
	for keys, shifts := range map[string]bool{laser: false, cannon + "burnblow=1; burst=1; weapontimer=0.5;": true} {
		w, u := shooter(t, keys, "", unit("WALL", "MaxDamage=30000;", ""))
		wall := w.put("WALL", 1, 700, 1024, west)
		u.order(Attack, At(wall))
		w.run(200)
		equal(t, keys+" has it left its cell", u.area != u.Type.AreaAt(at(400, 1024)), shifts)
		if shifts {
			near(t, "its goal's distance from the target, its range,", u.placeAt(u.course.goal.centre).Sub(wall.At).Level(), 400, 12)
		}
	}
}

func TestApproachesToATargetOnAnotherLevel(t *testing.T) {
	t.Parallel()
	w, u := shooter(t, laser, "")
	target := w.put("DUMMY", 1, 1000, 1024, west)
	target.At.Y += fixed.Int(9)
	u.order(Attack, At(target))
	w.Tick()
	for _, want := range [][2]int{{0, 400}, {0, 200}, {0, 0}, {200, 400}, {400, 800}, {0, 400}} {
		equal(t, "the goal", u.course.goal, goal{centre: target.area.Min, inner: want[0], outer: want[1]})
		u.shiftGround()
	}
}

func TestStandingMoveOrders(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]struct{ farthest, last float64 }{
		"StandingMoveOrder=0;":                          {0, 0},
		"StandingMoveOrder=1; ManeuverLeashLength=200;": {208, 0},
		"StandingMoveOrder=2;":                          {900, 900},
		"NoChaseCategory=prey;":                         {0, 0},
	} {
		w := plain(t, unit("A", "Weapon1=GUN; DefaultMissionType=Standby;"+keys, ""), weapon(1, "GUN", laser, 1), unit("PREY", "Category=PREY;", ""))
		u, prey := w.put("A", 0, 400, 1024, east), w.put("PREY", 1, 650, 1024, east)
		w.run(90)
		prey.order(Move, AtPoint(at(1500, 1024)))
		var farthest, last fixed.Number
		for range 1500 {
			w.Tick()
			last = u.At.Sub(at(400, 1024)).Level()
			farthest = max(farthest, last)
		}
		slack := 16.0
		if want.last > 0 {
			slack = 300 // anywhere within range on the near side of its prey
		}
		near(t, keys+" the farthest that it goes", farthest, want.farthest, slack)
		near(t, keys+" where it ends", last, want.last, slack)
	}
}

func TestAShellIsNeverAimedDown(t *testing.T) {
	t.Parallel()
	w, u := shooter(t, cannon+"minbarrelangle=-35;", "")
	u.order(Attack, AtPoint(at(440, 1024)))
	down, _ := lowArc(fixed.Int(10), w.gravity, fixed.Int(40), fixed.Int(-10))
	if up := w.firstShot(t).Pitch; down.Signed() >= 0 || up != -down {
		t.Errorf("the pitch is %d, where %d would hit", up.Signed(), down.Signed())
	}
}

func TestAnOrderFiresACommandWeaponOnce(t *testing.T) {
	t.Parallel()
	w, u := shooter(t, laser+"commandfire=1;", "")
	u.order(Attack, AtPoint(at(700, 1024)))
	w.run(200)
	equal(t, "shots and orders", [2]int{u.Arms[0].Shots, len(u.Orders)}, [2]int{1, 0})
}
