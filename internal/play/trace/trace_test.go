package trace

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/base/fixed"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/play/engine"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/winetest"
	"github.com/hapi/hapi/script/vm"
	"github.com/hapi/hapi/vfs"
)

var recording = flag.Bool("record", false, "write the traces that the game gives")

func TestMain(m *testing.M) { os.Exit(winetest.Main(m)) }

// trace is what a scenario's units did.
type trace struct {
	// Input is a hash of the scenario.
	Input string
	// Frames has a pose for each actor, at each step.
	Frames [][]pose
}

type pose struct {
	At                   fixed.Vector
	Heading, Pitch, Roll fixed.Angle
	Health               int
	Pieces               []vm.Piece
}

// watch makes a trace from a function that plays up to a tick.
func (s scenario) watch(playTo func(tick int) []pose) trace {
	tr := trace{Input: fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, s.files(), s.lastTick, s.step)))}
	for tick := firstTick; tick <= s.lastTick; tick += s.step {
		poses := playTo(tick)
		for _, p := range poses {
			slices.SortFunc(p.Pieces, func(a, b vm.Piece) int { return strings.Compare(a.Name, b.Name) })
		}
		tr.Frames = append(tr.Frames, poses)
	}
	return tr
}

func traceFile(name string) string {
	return "testdata/" + strings.ReplaceAll(name, " ", "-") + ".json.gz"
}

func readTrace(name string) (tr trace) {
	packed := bytes.NewReader(testkit.Must(os.ReadFile(traceFile(name))))
	testkit.Check(json.NewDecoder(testkit.Must(gzip.NewReader(packed))).Decode(&tr))
	return tr
}

func writeTrace(name string, tr trace) {
	var packed bytes.Buffer
	w := testkit.Must(gzip.NewWriterLevel(&packed, gzip.BestCompression))
	testkit.Check(json.NewEncoder(w).Encode(tr))
	testkit.Check(w.Close())
	testkit.Check(os.WriteFile(traceFile(name), packed.Bytes(), 0o666))
}

func TestTheSimulationFollowsTheTraces(t *testing.T) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) { s.compare(t, s.simulate(t), readTrace(name)) })
	}
}

func TestEngine(t *testing.T) {
	game := winetest.Game(t)
	env := winetest.Start(t)
	for _, name := range slices.Sorted(maps.Keys(scenarios)) {
		t.Run(name, func(t *testing.T) {
			s := scenarios[name]
			if got := s.play(t, game, env); *recording {
				writeTrace(name, got)
			} else {
				s.compare(t, got, readTrace(name))
			}
		})
	}
}

// compare reports where each actor first strays.
func (s scenario) compare(t *testing.T, got, want trace) {
	if got.Input != want.Input {
		t.Fatal("the scenario has changed since it was recorded")
	}
	for i, a := range s.actors {
		for n, frame := range want.Frames {
			if fault := got.Frames[n][i].differs(frame[i]); fault != "" {
				t.Errorf("tick %d, unit %d, %s: %s", firstTick+n*s.step, i, a.unit, fault)
				break
			}
		}
	}
}

// The game rounds in its own way, so places and attitudes drift a little. Health and pieces must be the same.
const (
	placeSlack   = fixed.One
	headingSlack = 182 // a degree
	tiltSlack    = 372 // a pixel of height under one side of the model
)

func (p pose) differs(want pose) string {
	if off := p.At.Sub(want.At).Length(); off > placeSlack {
		return fmt.Sprintf("it is %.2f pixels off, at %v and not %v", off.Float(), p.At, want.At)
	}
	if (p.Heading-want.Heading).Size() > headingSlack || max((p.Pitch-want.Pitch).Size(), (p.Roll-want.Roll).Size()) > tiltSlack {
		return fmt.Sprintf("heading, pitch and roll are %d, %d, %d and not %d, %d, %d", p.Heading, p.Pitch, p.Roll, want.Heading, want.Pitch, want.Roll)
	}
	if p.Health != want.Health {
		return fmt.Sprintf("its health is %d and not %d", p.Health, want.Health)
	}
	for i, w := range want.Pieces {
		if g := p.Pieces[i]; g.Position != w.Position || g.Angle != w.Angle || g.Visible != w.Visible {
			return fmt.Sprint(w.Name, " has ", g.Position, g.Angle, g.Visible, " and not ", w.Position, w.Angle, w.Visible)
		}
	}
	return ""
}

func (s scenario) simulate(t *testing.T) trace {
	files := testkit.Must(vfs.Mount(t.Context(), testkit.Folder(t, "totala1.hpi", testkit.UFO(s.files()...)), vfs.Options{}))
	defer files.Close()
	library := sim.NewLibrary(testkit.Must(catalog.Load(t.Context(), files)))
	w := sim.New(library, testkit.Must(library.Map("Trace")), 1)
	w.Draw = engine.Drawn
	at := func(x, z int) fixed.Vector { return w.OnGround(fixed.Vector{X: fixed.Int(x), Z: fixed.Int(z)}) }
	var cast []*sim.Unit
	for _, a := range s.actors {
		u := testkit.Must(w.Add(testkit.Must(library.Unit(a.unit)), a.side, at(a.x, a.z), fixed.Angle(a.degrees*65536/360)))
		cast = append(cast, u)
	}
	return s.watch(func(tick int) (poses []pose) {
		for w.Ticks < tick {
			for i, a := range s.actors {
				if a.order != "" && w.Ticks+1 == orderTick {
					testkit.Check(cast[i].Order(sim.Order{Kind: a.order, Target: sim.AtPoint(at(a.goalX, a.goalZ))}, false))
				}
			}
			w.Tick()
		}
		for _, u := range cast {
			poses = append(poses, pose{At: u.At, Heading: u.Heading, Pitch: u.Pitch, Roll: u.Roll, Health: u.Health, Pieces: slices.Clone(u.Machine.Pieces)})
		}
		return poses
	})
}

func (s scenario) play(t *testing.T, game string, env []string) trace {
	folder := testkit.Must(engine.Lay(game, filepath.Join(t.TempDir(), "game")))
	testkit.Check(folder.Put("trace.ufo", []byte(testkit.UFO(s.files()...))))
	g := testkit.Must(engine.Start(folder, engine.Options{Silent: true, Env: env}))
	defer g.Close()
	testkit.Check(g.EnterMission(t.Context()))
	g.Hold()
	testkit.Check(g.Step(t.Context(), firstTick))
	g.EndChance()

	var slots []int
	units := g.Units()
	for _, a := range s.actors {
		isActor := func(u engine.Unit) bool { return u.Position.X == fixed.Int(a.x) && u.Position.Z == fixed.Int(a.z) }
		i := slices.IndexFunc(units, isActor)
		if i < 0 {
			t.Fatalf("the game has no %s at %d, %d, but %+v", a.unit, a.x, a.z, units)
		}
		slots = append(slots, units[i].Slot)
	}
	return s.watch(func(tick int) []pose {
		testkit.Check(g.Step(t.Context(), tick))
		if g.Tick() != tick {
			t.Fatalf("the game has run past tick %d", tick)
		}
		poses := make([]pose, len(slots))
		for _, u := range g.Units() {
			if i := slices.Index(slots, u.Slot); i >= 0 {
				poses[i] = pose{At: u.Position, Heading: u.Heading, Pitch: u.Pitch, Roll: u.Roll, Health: u.Health, Pieces: g.Pieces(u.Slot)}
			}
		}
		return poses
	})
}
