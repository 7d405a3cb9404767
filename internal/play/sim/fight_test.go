package sim

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/testkit"
)

const (
	laser  = "turret=1; lineofsight=1;"
	cannon = "turret=1; ballistic=1;"
)

// shooter puts a unit with one weapon at (400, 1024), facing east.
func shooter(t testing.TB, weaponKeys, script string, more ...[]string) (*World, *Unit) {
	t.Helper()
	w := plain(t, append(more, unit("A", "Weapon1=GUN;", script), weapon(1, "GUN", weaponKeys, 100))...)
	return w, w.put("A", 0, 400, 1024, east)
}

func (w *World) firstShot(t testing.TB) *Projectile {
	t.Helper()
	w.until(t, "fired", func() bool { return len(w.Projectiles) > 0 })
	return w.Projectiles[0]
}

func TestAimGetsTheBearingFromTheHullAndThePitchUp(t *testing.T) {
	t.Parallel()
	w, u := shooter(t, laser, "AimFromPrimary(p) { p = turret; } AimPrimary(h, p) { a = h; b = p; return 1; } RockUnit(x, z) { c = x; d = z; }")
	u.order(Attack, AtPoint(at(400, 924).Add(fixed.Vector{Y: fixed.Int(110)})))
	w.firstShot(t)
	got := u.Machine.Statics()
	equal(t, "the angles", [2]int32(got), [2]int32{16384, 8192})
	equal(t, "the rocking", [2]int32(got[2:]), [2]int32{0, -800})
}

func TestWhyAWeaponIsNotFiring(t *testing.T) {
	t.Parallel()
	spin := "Idle() { while (1) { sleep 100; } } Create() {" + strings.Repeat("start-script Idle();", 7) + " while (1) { sleep 100; } }"
	for _, c := range []struct{ keys, script, want string }{
		{laser, "aimprimary() { return 1; }", "has no AimPrimary"},
		{laser, "AimPrimary() { return 0; }", "AimPrimary returned 0"},
		{laser, "AimPrimary() { set-signal-mask 2; signal 2; return 1; }", "ended, as by a signal"},
		{laser, "AimPrimary() { spin turret around y-axis speed 900; wait-for-turn turret around y-axis; return 1; }", "has not returned in over 10 s"},
		{laser, "AimPrimary() { return 1 / a; }", "division by zero"},
		{laser, spin + gunner, "all 8"},
		{"ballistic=1;", "", "can never fire"},
		{cannon + "weaponvelocity=100;", "", "no arc"},
		{cannon + "minbarrelangle=30;", "", "minbarrelangle"},
		{"lineofsight=1;", "", "does not face"},
		{laser + "range=100;", "", "no enemy is in range"},
		{laser + "toairweapon=1;", "", "not flying"},
		{laser + "waterweapon=1;", "", "not in the water"},
		{laser + "energypershot=5000;", "", "lacks the energy"},
		{laser + "commandfire=1;", "", "only on an order"},
		{laser + "stockpile=1; reloadtime=60;", "", "still being made"},
	} {
		w, u := shooter(t, c.keys, c.script)
		w.put("DUMMY", 1, 700, 1056, west)
		w.run(400)
		says(t, u.Why(0), c.want)
		equal(t, c.want+": shots", u.Arms[0].Shots, 0)
	}
}

func TestReloadAndBurst(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		keys          string
		health, kills int
		want          []int
	}{
		{laser, 1000, 0, []int{0, 30, 60}},
		{laser, 500, 0, []int{0, 33, 66}},
		{laser, 1000, 10, []int{0, 26, 52}},
		{laser + "burst=3; burstrate=0.1;", 1000, 0, []int{3, 6, 9, 33, 36, 39, 63, 66, 69}},
	} {
		w, u := shooter(t, c.keys, "")
		u.Health, u.Kills = c.health, c.kills
		u.order(Attack, AtPoint(at(790, 1024)))
		w.until(t, "fired", func() bool { return u.Arms[0].Shots > 0 })
		var got []int
		seen := map[*Projectile]bool{}
		for tick := range 70 {
			for _, p := range w.Projectiles {
				if !seen[p] {
					got, seen[p] = append(got, tick), true
				}
			}
			w.Tick()
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: shots leave at %v", c, got)
		}
	}
}

func TestAShellsRange(t *testing.T) {
	t.Parallel()
	// V = 10 and g = 112/900, so 45° carries V²/g = 803.6 px on the level.
	speed, gravity := fixed.Int(10), fixed.Int(112)/900
	pitch, _ := lowArc(speed, gravity, fixed.Float(803.57/2), 0)
	near(t, "the pitch for half of that, 15°,", fixed.Int(pitch.Signed()), 65536/24.0, 2)
	for distance, want := range map[int]bool{803: true, 804: false} {
		_, reaches := lowArc(speed, gravity, fixed.Int(distance), 0)
		equal(t, fmt.Sprint("reaching ", distance), reaches, want)
	}
	w, u := shooter(t, cannon+"range=900;", "")
	u.order(Attack, AtPoint(at(1100, 1024)))
	p := w.firstShot(t)
	w.until(t, "down", func() bool { return p.spent })
	near(t, "where it lands", p.At.X, 1100, 20)
}

func TestOnlyBallisticShotsStray(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]float64{cannon: 1000, laser: 0, laser + "burst=2; sprayangle=600;": 300} {
		w, u := shooter(t, keys+"accuracy=2000; reloadtime=0.1;", "")
		u.order(Attack, AtPoint(at(790, 1024)))
		widest := 0
		for range 900 {
			w.Tick()
			for _, p := range w.Projectiles {
				widest = max(widest, (p.Heading - east).Size())
			}
		}
		near(t, keys+" the widest error", fixed.Int(widest), want*0.97, want*0.03)
	}
}

func TestStraightShotsAndBeams(t *testing.T) {
	t.Parallel()
	w, u := shooter(t, laser+"beamweapon=1; duration=0.1;", "")
	u.order(Attack, AtPoint(at(700, 1024).Add(fixed.Vector{Y: fixed.Int(10)})))
	p := w.firstShot(t)
	w.run(9)
	near(t, "the beam's length, (3 + 1) × 10,", p.At.Sub(p.Tail).Length(), 40, 0.01)
	w.until(t, "gone", func() bool { return p.spent })
	near(t, "where it ends, its range from the muzzle,", p.At.X, 820, 0.1)
}

func TestEachFamilyHitsItsTarget(t *testing.T) {
	t.Parallel()
	const missile = "selfprop=1; lineofsight=1; guidance=1; turnrate=30000; startvelocity=60; weaponacceleration=300;"
	const rocket = missile + "vlaunch=1; twophase=1; noautorange=1; weapontimer=1; flighttime=20; areaofeffect=64;"
	for name, keys := range map[string]string{
		"straight": laser, "shell": cannon, "missile": missile + "turret=1;", "hull": "lineofsight=1; tolerance=16000;",
		"rocket": rocket, "bomb": "dropped=1; commandfire=1; areaofeffect=48; reloadtime=0.2; range=1280;",
		"fighter": missile + "tolerance=8000;", "gunship": "lineofsight=1; tolerance=9000;",
	} {
		carrier := map[string]string{"bomb": aircraft + "AttackRunLength=60;", "fighter": aircraft, "gunship": aircraft + "HoverAttack=1;"}[name]
		w := plain(t, unit("A", "Weapon1=GUN;"+carrier, ""), weapon(1, "GUN", keys, 100))
		u, target := w.put("A", 0, 200, 700, north), w.put("DUMMY", 1, 1100, 1024, west)
		u.order(Attack, At(target))
		w.until(t, name+" has killed", func() bool { return target.Dead })
		equal(t, name+": kills", u.Kills, 1)
	}
}

func TestMissiles(t *testing.T) {
	t.Parallel()
	const missile = "selfprop=1; lineofsight=1; guidance=1; turnrate=30000; weaponacceleration=450;"
	w, u := shooter(t, missile+"vlaunch=1; twophase=1; cruise=1; noautorange=1; weapontimer=2; flighttime=60; range=5000;", "")
	u.order(Attack, AtPoint(at(1950, 1024)))
	p := w.firstShot(t)
	w.run(19)
	near(t, "the speed after 20 ticks at 0.5", p.speed, 10, 0)
	near(t, "the climb by then", p.At.Y-p.Tail.Y, 105, 0.01)
	w.run(42)
	equal(t, "the pitch a tick into the second phase", p.Pitch, fixed.Quarter-1000)
	w.until(t, "about to dive", func() bool { return p.At.X > fixed.Int(1950-1040) })
	// One step of the table of sines is 12 px at that distance.
	near(t, "the height that it steers for", p.At.Y+p.Velocity.Y.Share(fixed.Int(1950)-p.At.X, p.Velocity.X), 740, 6)
	w.until(t, "down", func() bool { return p.spent })
	near(t, "where it lands", p.At.X, 1950, 16)

	w, u = shooter(t, missile+"turret=1; tracks=1; range=900;", "", unit("PLANE", aircraft+"MaxVelocity=4; MaxDamage=100;", ""))
	plane := w.put("PLANE", 1, 600, 700, south)
	plane.order(Patrol, AtPoint(at(600, 1400)))
	w.run(120)
	w.until(t, "shot down", func() bool { return plane.Dead })
	equal(t, "missiles needed", u.Arms[0].Shots <= 3, true)
}

func TestOnlyATorpedoReachesASubmarine(t *testing.T) {
	t.Parallel()
	l := library(t, unit("SHIP", "Floater=1; MaxWaterDepth=255; WaterLine=2; Weapon1=GUN; Weapon2=FISH;", ""), unit("SUB", "MaxWaterDepth=255;", ""),
		weapon(1, "GUN", laser, 100), weapon(2, "FISH", "selfprop=1; waterweapon=1; guidance=1; turnrate=9000; tolerance=8000;", 100))
	w := New(l, landscape(l, level(0)), 1)
	ship, sub := w.put("SHIP", 0, 400, 1024, north), w.put("SUB", 1, 700, 1024, west)
	ship.order(Attack, At(sub))
	w.run(5)
	says(t, ship.Why(0), "the target is under water")
	w.until(t, "sunk", func() bool { return sub.Dead })
	equal(t, "shots of the gun", ship.Arms[0].Shots, 0)
}

func TestWhatAShotRunsInto(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string][3]int{
		laser:                  {1000, 900, 1000},
		laser + "noexplode=1;": {1000, 700, 600},
		// A step of 80 px comes down on neither.
		laser + "weaponvelocity=2400;": {1000, 1000, 1000},
	} {
		w, u := shooter(t, keys+"reloadtime=60;", "")
		others := []*Unit{w.put("DUMMY", 0, 464, 1024, west), w.put("DUMMY", 1, 544, 1024, west), w.put("DUMMY", 1, 704, 1024, west)}
		u.order(Attack, At(others[2]))
		w.run(60)
		for i, other := range others {
			if (other.Health == 1000) != (want[i] == 1000) {
				t.Errorf("%s: unit %d has %d health, want about %d", keys, i, other.Health, want[i])
			}
		}
	}
}

func TestDamage(t *testing.T) {
	t.Parallel()
	w := plain(t, unit("A", "Weapon1=BOMB; Weapon2=HUGE;", ""), unit("SOFT", "", ""), unit("HARD", "DamageModifier=0.25; MaxDamage=32000;", "Create() { set 20 to 1; }"),
		weapon(1, "BOMB", "areaofeffect=128; edgeeffectiveness=0.25;", 400), weapon(2, "HUGE", "areaofeffect=128;", 30000))
	owner := w.put("A", 0, 1024, 992, east)
	for _, c := range []struct {
		name                             string
		slot, distance, rank, victimRank int
		want                             int
	}{
		{"DUMMY", 0, 0, 0, 0, 400},
		{"DUMMY", 0, 32, 0, 0, 175}, // 0.75 × ¼ + 0.25
		{"DUMMY", 0, 63, 0, 0, 100},
		{"DUMMY", 0, 64, 0, 0, 0},
		{"DUMMY", 0, 0, 5, 0, 520},
		{"DUMMY", 0, 0, 0, 5, 320},
		{"SOFT", 0, 0, 0, 0, 7},
		{"HARD", 0, 0, 0, 0, 100},
		{"HARD", 1, 0, 0, 0, 30000},
	} {
		victim := w.put(c.name, 0, 1024, 1024, east)
		owner.Kills, victim.Kills = 5*c.rank, 5*c.victimRank
		w.spread(blast{weapon: owner.Type.Weapons[c.slot], at: at(1024+16+c.distance, 1024), owner: owner})
		equal(t, fmt.Sprintf("%+v: the damage", c), victim.Type.MaxHealth-victim.Health, c.want)
		w.Remove(victim)
	}
	equal(t, "the shooter's health", owner.Health, 1000)
}

func TestAHitTellsTheScriptItsSide(t *testing.T) {
	t.Parallel()
	w := plain(t, unit("A", "", "HitByWeapon(x, z) { a = x; b = z; } TakeDamage(h) { c = h; }"))
	u := w.put("A", 0, 1024, 1024, north)
	for i, c := range []struct {
		from fixed.Vector
		want [2]int32
	}{{at(1024, 900), [2]int32{-400, 0}}, {at(1024, 1100), [2]int32{400, 0}}, {at(1100, 1024), [2]int32{0, 400}}} {
		u.takeHit(100, c.from, nil)
		w.Tick()
		equal(t, "the arguments", [3]int32(u.Machine.Statics()), [3]int32{c.want[0], c.want[1], int32(90 - 10*i)})
	}
}

func TestParalysis(t *testing.T) {
	t.Parallel()
	w, u := shooter(t, laser+"paralyzer=1; reloadtime=100;", "", unit("IMMUNE", "ImmuneToParalyzer=1;", ""))
	victim := w.put("DUMMY", 1, 700, 1024, west)
	u.order(Attack, At(victim))
	w.until(t, "paralysed", victim.Paralysed)
	victim.order(Move, AtPoint(at(900, 1024)))
	victim.paralyse(1000)
	victim.paralyse(1000)
	equal(t, "ticks at rest, 100 and then 1800,", w.until(t, "moving", func() bool { return victim.Heading != west }), 1900)
	equal(t, "health", victim.Health, 1000)
	immune := w.put("IMMUNE", 1, 100, 100, west)
	immune.paralyse(100)
	equal(t, "paralysis of the immune", immune.Paralysed(), false)
}

func TestDeathLeavesABlastAndAWreck(t *testing.T) {
	t.Parallel()
	killed := "Killed(severity, corpse) { a = severity; corpse = 1 + (severity > 55) + (severity > 90); }"
	for _, c := range []struct {
		damage, severity int
		wreck            string
	}{{1100, 55, "hulk"}, {1200, 60, "heap"}, {9000, 100, ""}} {
		w := plain(t, unit("A", "Corpse=hulk; ExplodeAs=BOOM;", killed), weapon(1, "BOOM", "areaofeffect=100; edgeeffectiveness=1;", 80))
		u, friend := w.put("A", 0, 1024, 1024, east), w.put("DUMMY", 0, 1072, 1024, east)
		u.takeHit(c.damage, u.At, nil)
		w.Tick()
		equal(t, "the severity", int(u.Machine.Statics()[0]), c.severity)
		equal(t, "the friend's health", friend.Health, 920)
		wreck := ""
		if f := w.Ground.FeatureAt(image.Pt(63, 63)).Feature; f != nil {
			wreck = f.Name
		}
		equal(t, "the wreck", wreck, c.wreck)
		if wreck != "hulk" {
			continue
		}
		_, err := w.Add(friend.Type, 0, u.At, east)
		testkit.WantError(t, err, "obstructed")
		for _, want := range []string{"hulk", "heap"} {
			w.spread(blast{weapon: u.Type.deathBlast, at: u.At})
			equal(t, "the wreck after a blast", w.Ground.FeatureAt(image.Pt(63, 63)).Feature.Name, want)
		}
	}
}

func TestAWreckSinks(t *testing.T) {
	t.Parallel()
	l := library(t, unit("SHIP", "Floater=1; MaxWaterDepth=255; Corpse=hulk;", "Killed(s, corpse) { corpse = 1; }"))
	w := New(l, landscape(l, level(0)), 1)
	w.put("SHIP", 0, 1024, 1024, east).SelfDestruct()
	w.run(40)
	near(t, "its height", w.WreckAt(image.Pt(63, 63)).Height, 20-40*0.175, 0.01)
}

func TestChoiceOfTarget(t *testing.T) {
	t.Parallel()
	w := plain(t, unit("A", "Weapon1=GUN; wpri_BadTargetCategory=junk;", ""), unit("JUNK", "Category=big JUNK;", ""), unit("SHY", "ShootMe=0;", ""), weapon(1, "GUN", laser, 500))
	u := w.put("A", 0, 400, 1024, east)
	junk, shy, far := w.put("JUNK", 1, 400, 1100, west), w.put("SHY", 1, 400, 950, west), w.put("DUMMY", 1, 800, 1024, west)
	w.until(t, "the far one dead", func() bool { return far.Dead })
	equal(t, "the bad target's health by then", junk.Health, 1000)
	w.run(300)
	equal(t, "the bad target dead at last", junk.Dead, true)
	equal(t, "the health of the one without ShootMe", shy.Health, 1000)
	says(t, u.Why(0), "lacks ShootMe")
}

func armies(t testing.TB, each int, seed uint64) *World {
	walker := gunner + `StartMoving() { signal 4; set-signal-mask 4; while (1) { turn base to z-axis <rand(1,2)> now; sleep 100; } } StopMoving() { signal 4; }`
	walker = strings.Replace(walker, "<rand(1,2)>", "rand(1, 200)", 1)
	l := library(t, unit("A", "Weapon1=GUN; Corpse=hulk; MaxDamage=400;", walker+"Killed(s, corpse) { corpse = 1; }"), unit("B", aircraft+"Weapon1=DART; MaxDamage=200;", ""),
		weapon(1, "GUN", cannon+"areaofeffect=48; accuracy=500;", 60), weapon(2, "DART", "selfprop=1; guidance=1; turnrate=20000; tolerance=8000;", 60))
	terrain := landscape(l, func(x, z int) (int, uint16) { return 40 + (x*x+z*7)%5, 0xffff })
	terrain.Climate.MaxWind = 3000
	w := New(l, terrain, seed)
	for i := range each {
		name, x, z := []string{"A", "A", "A", "B"}[i%4], 48*(i/30), 300+48*(i%30)
		w.put(name, 0, 700-x, z, east).order(Advance, Target{})
		w.put(name, 1, 1300+x, z, west).order(Advance, Target{})
	}
	return w
}

func (w *World) sum() (sum int64) {
	for _, u := range w.Units {
		sum = sum*31 + int64(u.At.X) + 3*int64(u.At.Y) + 5*int64(u.At.Z) + int64(u.Heading) + int64(u.Roll) + int64(u.Health)
	}
	return sum
}

// The sum must be the same on every processor. A change of any rule changes it.
func TestASeedDecidesEverything(t *testing.T) {
	t.Parallel()
	plain, watched, other := armies(t, 20, 1), armies(t, 20, 1), armies(t, 20, 2)
	watched.Watch = func(Event) {}
	for _, w := range []*World{plain, watched, other} {
		w.run(600)
	}
	equal(t, "the sum", plain.sum(), 1357980641450615265)
	equal(t, "the sum when watched", watched.sum(), plain.sum())
	if other.sum() == plain.sum() || len(plain.Units) == 40 {
		t.Errorf("another seed gives the same, or no unit has died")
	}
}
