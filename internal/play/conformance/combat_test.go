package conformance

import (
	"encoding/json"
	"image"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/play/duel"
	"github.com/hapi/hapi/internal/play/engine"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/winetest"
)

const combatFile = "testdata/combat.json"

// combat is what the game did with the demo's units.
type combat struct {
	Drills map[string]*drillResult `json:"drills"`
	Duels  map[string]duelResult   `json:"duels"`
}

func readCombat() (c combat) {
	testkit.Check(json.Unmarshal(testkit.Must(os.ReadFile(combatFile)), &c))
	return c
}

// drills each send a unit against a building that stands some way to the east and south. A MARK lacks ShootMe.
// The places are such that no unit shifts its ground, which it does at random.
var drills = []struct {
	name, unit, target string
	offset             image.Point
	// slack is the damage that depends on the tick at which a weapon looks around.
	slack int
}{
	{"a walker with a laser", "OTTER", "MARK", image.Pt(480, 128), 0},
	{"a tank with a cannon", "BADGER", "MARK", image.Pt(560, 208), 0},
	{"a burst", "BURSTER", "MARK", image.Pt(208, 96), 0},
	{"a burst that falls short", "BURSTER", "MARK", image.Pt(160, 224), 0},
	{"a tower", "SENTRY", "MARK", image.Pt(160, 96), 0},
	{"a second weapon does not follow the order", "TWOGUN", "MARK", image.Pt(480, 0), 0},
	{"a second weapon chooses for itself", "TWOGUN", "LURE", image.Pt(208, 0), 25},
	{"no turret, straight ahead", "STIFF", "MARK", image.Pt(480, 0), 0},
	{"no turret, to the side", "STIFF", "MARK", image.Pt(0, 208), 0},
}

type drillResult struct {
	// FirstHit is the ticks from the unit's first step. It is 0 for one that takes none.
	FirstHit int `json:"first_hit"`
	// Distance is from the target at the end.
	Distance int `json:"distance"`
	// Damage is what is done in drillSpan ticks from the first hit.
	Damage int `json:"damage"`

	start        fixed.Vector
	setOut, hurt int
}

const drillTicks, drillSpan = 1200, 605

func drillUnits() (units []combatant) {
	// The game finds no routes in a battle's first two seconds.
	const east, delay = 3 * fixed.Quarter, 2
	for i, d := range drills {
		at := arenaCentre(i).Sub(image.Pt(256, 0))
		units = append(units, combatant{unit: d.unit, foe: d.target, delay: delay, at: at, heading: east},
			combatant{unit: d.target, player: 1, at: at.Add(d.offset)})
	}
	return units
}

// watchDrills adds what is seen at one tick to the results.
func watchDrills(results map[string]*drillResult, tick int, units []engine.Unit) {
	const markHealth = 30000
	var pairs [arenaCount][2]engine.Unit
	for _, u := range units {
		pairs[arenaOf(u.Position)][u.Player] = u
	}
	for i, d := range drills {
		unit, target := pairs[i][0], pairs[i][1]
		if results[d.name] == nil {
			results[d.name] = &drillResult{start: unit.Position}
		}
		r := results[d.name]
		if r.setOut == 0 && unit.Position != r.start {
			r.setOut = tick
		}
		if r.hurt == 0 && target.Health < markHealth {
			r.hurt = tick
		}
		if r.setOut > 0 && r.hurt > 0 {
			r.FirstHit = r.hurt - r.setOut
		}
		if tick <= r.hurt+drillSpan {
			r.Damage = markHealth - target.Health
		}
		r.Distance = target.Position.Sub(unit.Position).Level().Floor()
	}
}

func simulateDrills(l *sim.Library) map[string]*drillResult {
	w := sim.New(l, sim.Open(image.Pt(arenasAcross, arenasAcross).Mul(arenaSide/game.CellSize), false, false), 1)
	for _, c := range drillUnits() {
		at := w.OnGround(fixed.Vector{X: fixed.Int(c.at.X), Z: fixed.Int(c.at.Y)})
		u := testkit.Must(w.Add(testkit.Must(l.Unit(c.unit)), c.player, at, c.heading))
		if c.foe != "" {
			testkit.Check(u.Order(sim.Order{Kind: sim.Advance}, false))
		}
	}
	results := map[string]*drillResult{}
	for ; w.Ticks < drillTicks; w.Tick() {
		var units []engine.Unit
		for _, u := range w.Units {
			units = append(units, engine.Unit{Player: u.Side, Position: u.At, Health: u.Health})
		}
		watchDrills(results, w.Ticks, units)
	}
	return results
}

var duels = []string{"1xBADGER 5xOTTER", "2xSENTRY 3xOTTER", "3xBADGER 3xBADGER"}

type duelResult struct {
	Runs int `json:"runs"`
	// Wins are the first army's, and Ticks those of all runs together.
	Wins  int `json:"wins"`
	Ticks int `json:"ticks"`
}

const duelSeconds = 300

// playDuels plays an arenaCount of runs from the first given, formed up as a duel has them.
func playDuels(t *testing.T, env []string, fighters *input, f *duel.Fight, first int, r *duelResult) {
	var units []combatant
	// The human has the first turn in a tick, so the player of each army follows from the order of the units.
	var firstArmy [arenaCount]int
	for arena := range arenaCount {
		w := testkit.Must(f.World(first+arena, nil))
		firstArmy[arena] = w.Units[0].Side
		ends := [2]*sim.Unit{w.Units[0], w.Units[len(w.Units)-1]}
		for _, u := range w.Units {
			player, at := u.Side^firstArmy[arena], u.At.Sub(sim.Centre(w.Ground.Bounds()))
			units = append(units, combatant{
				unit: u.Type.Name, foe: ends[1-player].Type.Name, player: player, heading: u.Heading,
				at: arenaCentre(arena).Add(image.Pt(at.X.Floor(), at.Z.Floor())),
			})
		}
	}
	g := enterArenas(t, env, fighters, units)
	defer g.Close()
	over := map[int]bool{}
	testkit.Check(g.Wait(t.Context(), func() bool {
		var alive [arenaCount][2]bool
		for _, u := range g.Units() {
			alive[arenaOf(u.Position)][u.Player] = true
		}
		for arena, left := range alive {
			if over[arena] || left[0] && left[1] && g.Tick() < duelSeconds*game.TicksPerSecond {
				continue
			}
			over[arena] = true
			r.Runs++
			r.Ticks += g.Tick()
			if left[firstArmy[arena]] && !left[1-firstArmy[arena]] {
				r.Wins++
			}
		}
		return len(over) == arenaCount
	}))
}

func TestCombatInTheGame(t *testing.T) {
	winetest.Game(t)
	env, fighters := winetest.Start(t), demoFighters(t)
	l := libraryOf(t, fighters)
	played := readCombat()
	t.Run("drills", func(t *testing.T) {
		played.Drills = map[string]*drillResult{}
		g := enterArenas(t, env, fighters, drillUnits())
		testkit.Check(g.Wait(t.Context(), func() bool {
			watchDrills(played.Drills, g.Tick(), g.Units())
			return g.Tick() >= drillTicks
		}))
	})
	for _, armies := range duels {
		t.Run(armies, func(t *testing.T) {
			const runs = 4 * arenaCount
			first, second, _ := strings.Cut(armies, " ")
			f := testkit.Must(duel.Prepare(l, first, second, duel.Options{}))
			var r duelResult
			for run := 0; run < runs; run += arenaCount {
				playDuels(t, env, fighters, f, run, &r)
			}
			played.Duels[armies] = r
		})
	}
	if *recording {
		testkit.Check(os.WriteFile(combatFile, append(testkit.Must(json.MarshalIndent(played, "", "\t")), '\n'), 0o666))
	}
	holdSimulationTo(t, l, played)
}

func TestTheSimulationFightsAsTheGameDid(t *testing.T) {
	t.Parallel()
	holdSimulationTo(t, libraryOf(t, demoFighters(t)), readCombat())
}

func holdSimulationTo(t *testing.T, l *sim.Library, played combat) {
	// The game runs on while it is read, so some ticks are not seen.
	const unseenTicks = 4
	simulated := simulateDrills(l)
	for _, d := range drills {
		got, want := simulated[d.name], played.Drills[d.name]
		if want == nil {
			t.Fatalf("%s is not recorded", d.name)
		}
		late, more := got.FirstHit-want.FirstHit, got.Damage-want.Damage
		if max(late, -late) > unseenTicks || max(more, -more) > d.slack || got.Distance != want.Distance {
			t.Errorf("%s: the simulation has %s, and the game %s", d.name, testkit.Must(json.Marshal(got)), testkit.Must(json.Marshal(want)))
		}
	}
	for _, armies := range duels {
		first, second, _ := strings.Cut(armies, " ")
		got := testkit.Must(duel.Run(t.Context(), duel.Installs{Plain: l}, first, second, duel.Options{Runs: 100, Seed: 1, Seconds: duelSeconds}))
		want := played.Duels[armies]
		rate, seconds := float64(want.Wins)/float64(want.Runs), float64(want.Ticks)/game.TicksPerSecond/float64(want.Runs)
		report := t.Errorf
		if math.Abs(got.Armies[0].WinRate.Mean-rate) <= 0.15 && math.Abs(got.Seconds.Mean/seconds-1) <= 0.2 {
			report = t.Logf
		}
		report("%s: the first army wins %.2f in %.0f s, and in the game %.2f in %.0f s", armies, got.Armies[0].WinRate.Mean, got.Seconds.Mean, rate, seconds)
	}
}
