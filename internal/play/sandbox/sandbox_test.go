package sandbox

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/maps/desk"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

func TestMain(m *testing.M) {
	defer testkit.OwnSettings()()
	m.Run()
}

// studio is an install with a workspace over it.
type studio struct {
	testing.TB
	live      *loadout.Live
	workspace *workspace.Workspace
}

func open(t testing.TB, game string) studio {
	w := testkit.Must(workspace.Open(t.TempDir(), install.Spec{}.At(game)))
	s := studio{TB: t, live: w.Live(), workspace: w}
	t.Cleanup(s.live.Release)
	return s
}

func onDemo(t testing.TB) studio {
	game := t.TempDir()
	testkit.Check(demo.Write(t.Context(), game))
	return open(t, game)
}

func (s studio) now() Install { return Install{View: testkit.Must(s.live.View(s.Context(), true))} }

func (s studio) advance(session *Session, ticks int, commands ...Command) Frame {
	return s.ask(session, Request{Ticks: ticks, Commands: commands, Inspect: true, Selected: []int{1}})
}

func (s studio) ask(session *Session, r Request) (f Frame) {
	data := testkit.Must(session.Advance(s.Context(), r))
	testkit.Check(json.Unmarshal(data[4:][:binary.LittleEndian.Uint32(data)], &f))
	return f
}

func place(unit string, side, count int, x, z float64) Command {
	return Command{Do: Place, Type: unit, Side: side, Value: count, At: [3]float64{x, 0, z}}
}

func TestASavedSceneRunsTheSame(t *testing.T) {
	t.Parallel()
	s := onDemo(t)
	played := testkit.Must(NewField(s.now(), Scene{Seed: 7}))
	s.advance(played, 20, place("OTTER", 0, 4, 1000, 1000), place("WORKS", 0, 1, 800, 800))
	s.advance(played, 280, place("OTTER", 1, 4, 1500, 1000), Command{Do: Build, Type: "OTTER", Units: []int{5}}, Command{Do: Advance, Units: []int{1, 2, 3, 4}})
	want := s.advance(played, 300, Command{Do: Attack, Units: []int{-1}, Target: 7}).Field

	file := testkit.Must(json.Marshal(testkit.Must(played.Scene())))
	loaded := testkit.Must(NewField(s.now(), testkit.Must(ReadScene(bytes.NewReader(file)))))
	s.advance(played, 0, Command{Do: Restart})
	for _, again := range []*Session{played, loaded} {
		s.advance(again, 300)
		if f := s.advance(again, 300); !reflect.DeepEqual(f.Field, want) || len(f.Messages) > 0 {
			t.Errorf("got %+v, %q; want %+v", f.Field, f.Messages, want)
		}
	}
	if want.Units[len(want.Units)-1].Number != -1 || want.Selected.Weapons[0].Shots == 0 {
		t.Errorf("nothing was built, or nothing has fired: %+v", want)
	}
	for text, cause := range map[string]string{`{"version":2}`: "later hapi", `{}`: "no version", `[`: "not a scene"} {
		_, err := ReadScene(strings.NewReader(text))
		testkit.WantError(t, err, cause)
	}
}

func TestArtIsSentOnceAndUnitsAreInstanced(t *testing.T) {
	t.Parallel()
	s := onDemo(t)
	field := testkit.Must(NewField(s.now(), Scene{}))
	first := s.advance(field, 0, place("BADGER", 0, 200, 2000, 2000), place("STILT", 0, 1, 500, 500))
	second := s.advance(field, 1)
	if len(first.Meshes) != 1 || len(first.Pictures) == 0 || len(second.Meshes)+len(second.Pictures) > 0 || len(second.Batches) != 1 || second.Batches[0].Count != 200 {
		t.Errorf("meshes %v then %v, batches %v", first.Meshes, second.Meshes, second.Batches)
	}
	if !strings.Contains(fmt.Sprint(first.Messages), "the game drops STILT") {
		t.Errorf("messages: %q", first.Messages)
	}
}

func TestSavedFilesAndEditedMapsTakeEffect(t *testing.T) {
	t.Parallel()
	s := onDemo(t)
	field := testkit.Must(NewField(s.now(), Scene{Map: "twin isles"}))
	// The ground there is high, so it is drawn north of where it is.
	before := s.advance(field, 5, Command{Do: Place, Type: "BADGER", At: [3]float64{300, 0, 340}, Drawn: true}).Field.Units[0]
	if drawn := before.At[2] - (before.At[1]-9)/2; drawn < 338 || drawn > 342 || before.At[2] < 370 {
		t.Errorf("the unit is at %v", before.At)
	}
	fbi := testkit.Must(fs.ReadFile(s.now().View.FS, "units/badger.fbi"))
	testkit.Write(s.workspace.Dir, "units/badger.fbi", strings.Replace(string(fbi), "MaxDamage=2400", "MaxDamage=50", 1),
		"objects3d/badger.3do", string(testkit.Must(fs.ReadFile(s.now().View.FS, "objects3d/sentry.3do"))))
	in := s.now()
	field.Update(in)
	if f := s.advance(field, 1); f.Tick != 6 || f.Field.Selected.MaxHealth != 50 || f.Field.Units[0].At[1] < before.At[1]+10 || f.Atlas == 0 {
		t.Errorf("at tick %d: %+v", f.Tick, f.Field)
	}

	in.Desk = desk.New(s.workspace)
	defer in.Desk.Close(true)
	maps := testkit.Must(mapedit.NewLibrary(in.View.Renderer))
	edited := testkit.Must(in.Desk.Get(t.Context(), maps, "Twin Isles"))
	testkit.Must(in.Desk.Change(maps, edited, desk.Request{Revision: edited.Revision(), Command: &mapedit.Command{Set: &mapedit.Set{Key: "gravity", Value: "50"}}}))
	field.Update(in)
	if got := field.world.Climate.Gravity; got != 50 {
		t.Errorf("the gravity is %d after an edit that is not saved", got)
	}
}

func TestABreakpointHoldsTheTick(t *testing.T) {
	t.Parallel()
	s := onDemo(t)
	const file = "scripts/stilt.bos"
	testkit.Write(s.workspace.Dir, file, "piece head;\nstatic-var count;\nCreate()\n{\n\twhile (TRUE)\n\t{\n\t\t++count;\n\t\tsleep 100;\n\t}\n}\n")
	stage := testkit.Must(NewStage(s.now(), "stilt"))
	defer stage.Close()
	stops := []Line{{File: file, Line: 7}}
	for i, c := range []struct {
		Request
		tick, line int
		count      int32
	}{
		{Request{Ticks: 10, Breakpoints: stops}, 0, 7, 0},
		{Request{Breakpoints: stops}, 0, 7, 0},
		{Request{Breakpoints: stops, StepLine: true}, 0, 8, 1},
		{Request{Ticks: 1, Breakpoints: stops}, 3, 7, 1},
		{Request{Breakpoints: stops, Commands: []Command{{Do: Restart}}}, 0, 7, 0},
		{Request{Ticks: 1}, 0, 8, 1},
		{Request{Ticks: 10}, 10, 8, 4},
	} {
		c.Inspect = true
		f := s.ask(stage, c.Request)
		if got := f.Stage.Script; f.Tick != c.tick || got.Threads[0].Line != (Line{File: file, Line: c.line}) || got.Statics[0] != (Named{Name: "count", Value: c.count}) {
			t.Errorf("request %d: tick %d, %+v, %v", i, f.Tick, got.Threads[0], got.Statics)
		}
		if !strings.Contains(fmt.Sprint(f.Notes), "the game drops STILT") {
			t.Errorf("notes: %q", f.Notes)
		}
	}
}

func TestAKingdomsUnitOnTheStage(t *testing.T) {
	t.Parallel()
	compiled := bos.Compile(bos.Source{Text: `piece hips; static-var speed, weapon;
		Create() { while (TRUE) { speed = get CURRENT_SPEED; sleep 30; } }
		AimWeapon(heading, pitch, n) { set WEAPON_READY to n; }
		FireWeapon(n) { sleep 200; weapon = n; set WEAPON_LAUNCH_NOW to n; }
		Dying() { sleep 300; set FINISHED_DYING to 1; }`}, bos.Options{Kingdoms: true})
	shape := testkit.Must(fs.ReadFile(onDemo(t).now().View.FS, "objects3d/otter.3do"))
	s := open(t, testkit.Folder(t, "scripts/knight.cob", string(compiled.Bytes), "objects3d/knight.3do", string(shape),
		"units/knight.fbi", "[UNITINFO]{unitname=KNIGHT; maxdamage=9; bmcode=1; maxvelocity=2; acceleration=10;} [WEAPON1]{name=Sword;} [WEAPON2]{name=Bolt;}"))
	s.live.Spec.Game = "takingdoms"
	stage := testkit.Must(NewStage(s.now(), "knight"))
	state := s.advance(stage, 30, Command{Do: Move, On: true}, Command{Do: Fire, Value: 1}).Stage
	if got := state.Script.Statics; got[0].Value != 100 || got[1].Value != 1 || state.Unit.Weapons[1].Shots != 1 {
		t.Errorf("statics %v, weapons %v", got, state.Unit.Weapons)
	}
	if s.advance(stage, 5, Command{Do: Die}).Stage.Dead || !s.advance(stage, 10).Stage.Dead {
		t.Error("it does not die when its script says so")
	}
	_, err := NewField(s.now(), Scene{})
	testkit.WantError(t, err, "Kingdoms")
}

func BenchmarkFrameOfTwoHundredUnits(b *testing.B) {
	s := onDemo(b)
	field := testkit.Must(NewField(s.now(), Scene{}))
	s.advance(field, 1, place("BADGER", 0, 100, 1000, 1000), place("OTTER", 0, 100, 2000, 1000))
	for b.Loop() {
		testkit.Must(field.Advance(b.Context(), Request{Ticks: 1}))
	}
}

func TestASavedFaultThatStopsTheGameIsSaid(t *testing.T) {
	t.Parallel()
	s := onDemo(t)
	field := testkit.Must(NewField(s.now(), Scene{}))
	fbi := string(testkit.Must(fs.ReadFile(s.now().View.FS, "units/badger.fbi")))
	for _, c := range []struct{ text, fault string }{
		{fbi + "[", "units/badger.fbi"},
		{strings.Replace(fbi, "MaxDamage=2400", "MaxDamage=0", 1), "MaxDamage"},
		{fbi + "// mended\r\n", ""},
	} {
		testkit.Write(s.workspace.Dir, "units/badger.fbi", c.text)
		field.Update(s.now())
		if got := s.advance(field, 1).Fault; !strings.Contains(got, c.fault) || (got == "") != (c.fault == "") {
			t.Errorf("the fault is %q, want one with %q", got, c.fault)
		}
	}
}

func TestNextLineGoesOverWhatWaits(t *testing.T) {
	t.Parallel()
	s := onDemo(t)
	const file = "scripts/otter.bos"
	testkit.Write(s.workspace.Dir, file, `piece hips;
		Rest(time)
		{
			sleep time;
			hide hips;
		}
		AimPrimary(h, p)
		{
			turn hips to y-axis <90> speed <90>;
			wait-for-turn hips around y-axis;
			call-script Rest(500);
			call-script Rest(200);
			return 1;
		}`)
	stage := testkit.Must(NewStage(s.now(), "otter"))
	defer stage.Close()
	f := s.ask(stage, Request{Ticks: 2, Inspect: true, Breakpoints: []Line{{File: file, Line: 9}}, Commands: []Command{{Do: Aim, On: true}}})
	if locals := f.Stage.Script.Threads[f.Stage.Held].Locals; len(locals) != 2 || locals[0].Name != "h" || locals[0].Degrees == nil || int(*locals[0].Degrees) != 33 {
		t.Errorf("the locals are %+v", locals)
	}
	if stops := f.Stage.Source[0].Stops; slices.Contains(stops, 8) || !slices.Contains(stops, 9) {
		t.Errorf("it can stop at %v", stops)
	}
	// The second call has a breakpoint inside, and its end leads back to the caller.
	for i, line := range []int{10, 11, 12, 5, 6, 13} {
		r := Request{StepLine: true, Inspect: true}
		if i == 3 {
			r.Breakpoints = []Line{{File: file, Line: 5}}
		}
		if f = s.ask(stage, r); f.Stage.Held < 0 || f.Stage.Script.Threads[f.Stage.Held].Line.Line != line {
			t.Fatalf("step %d is held in thread %d of %+v, want line %d", i, f.Stage.Held, f.Stage.Script.Threads, line)
		}
	}
	if f = s.ask(stage, Request{StepLine: true}); f.Stage.Held >= 0 || !slices.Equal(f.Messages, []string{"AimPrimary has ended"}) {
		t.Errorf("at the end: %q", f.Messages)
	}
}

func TestEachShotOnTheStageIsAimed(t *testing.T) {
	t.Parallel()
	s := onDemo(t)
	testkit.Write(s.workspace.Dir, "scripts/otter.bos", `piece hips; static-var posed, fromRest;
		Restore() { set-signal-mask 2; sleep 400; posed = 0; }
		AimPrimary(heading, pitch) { signal 2; sleep 100; posed = 1; start-script Restore(); return 1; }
		FirePrimary() { fromRest = fromRest + !posed; }`)
	stage := testkit.Must(NewStage(s.now(), "otter"))
	for shots := 1; shots <= 4; shots++ {
		if state := s.advance(stage, 55, Command{Do: Fire}).Stage; state.Unit.Weapons[0].Shots != shots || state.Script.Statics[1].Value != 0 {
			t.Fatalf("shot %d: %+v, %+v", shots, state.Unit.Weapons, state.Script.Statics)
		}
	}
}

func TestARecordedOrderStaysWithItsUnit(t *testing.T) {
	t.Parallel()
	s := onDemo(t)
	field := testkit.Must(NewField(s.now(), Scene{}))
	s.advance(field, 1, place("WORKS", 0, 1, 500, 500), place("WORKS", 1, 1, 3500, 3500),
		Command{Do: Build, Type: "OTTER", Units: []int{1}}, Command{Do: Build, Type: "BADGER", Units: []int{2}})
	s.advance(field, 299)
	before := s.advance(field, 300).Field.Units
	s.advance(field, 1, Command{Do: Remove, Units: []int{before[2].Number}})

	// The side whose unit came first now starts later.
	scene := testkit.Must(field.Scene())
	scene.Commands[2+before[2].Side].Tick = 100
	slices.SortStableFunc(scene.Commands, func(a, b Command) int { return a.Tick - b.Tick })
	field = testkit.Must(NewField(s.now(), scene))
	s.advance(field, 300)
	s.advance(field, 300)
	if after := s.advance(field, 2).Field.Units; len(after) != 3 || after[2].Side == before[2].Side {
		t.Errorf("%+v are left of %+v", after, before)
	}
}

func TestFactoriesRallyAndCancelAndIdleTimeIsKnown(t *testing.T) {
	t.Parallel()
	s := onDemo(t)
	works := place("WORKS", 0, 1, 500, 500)
	works.Tick, works.First = 200, 1
	field := testkit.Must(NewField(s.now(), Scene{Commands: []Command{works}}))
	if f := s.advance(field, 0).Field; f.Idle != 200 || f.Focus[0] != 500 {
		t.Errorf("it is idle for %d ticks, and looks at %v", f.Idle, f.Focus)
	}
	s.advance(field, 200)
	build, cancel := Command{Do: Build, Type: "OTTER", Units: []int{1}}, Command{Do: Cancel, Type: "otter", Units: []int{1}}
	s.advance(field, 300, build, build, cancel, Command{Do: Rally, Units: []int{1}, At: [3]float64{700, 0, 700}})
	s.advance(field, 300)
	f := s.advance(field, 300, cancel)
	if units := f.Field.Units; len(units) != 2 || math.Hypot(float64(units[1].At[0]-700), float64(units[1].At[2]-700)) > 32 || len(f.Messages) != 1 || f.Field.Selected.Products[0].Cost[0] == 0 {
		t.Errorf("the units are %+v; messages %q", units, f.Messages)
	}
}
