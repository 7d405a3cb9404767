package duel

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/sim"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
)

func mount(t testing.TB, dir string) *sim.Library {
	var spec install.Spec
	spec.Path = dir
	f := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: spec})).FS
	t.Cleanup(func() { _ = f.Close() })
	return sim.NewLibrary(testkit.Must(catalog.Load(t.Context(), f)))
}

func demoLibrary(t testing.TB) *sim.Library {
	dir := t.TempDir()
	testkit.Check(demo.Write(t.Context(), dir))
	return mount(t, dir)
}

func TestIntervals(t *testing.T) {
	t.Parallel()
	values := []float64{2, 4, 4, 4, 5, 5, 7, 9}
	won, lost := outcome{survivors: [2]int{1, 0}}, outcome{survivors: [2]int{0, 1}}
	for name, c := range map[string][2]Estimate{
		"Wilson's for 45 of 100": {wilson(45, 100), {Mean: 0.45, Low: 0.356, High: 0.548}},
		"Wilson's for 0 of 10":   {wilson(0, 10), {High: 0.278}},
		"Student's":              {meanOf(8, 10, func(i int) float64 { return values[i] }), {Mean: 5, Low: 3.212, High: 6.788}},
		"one run":                {meanOf(1, 10, func(int) float64 { return 3 }), {Mean: 3, High: 10}},
		"two runs that turn":     {shift([]outcome{lost, lost}, []outcome{won, won}), {Mean: 1, Low: -0.193, High: 1}},
	} {
		if d := c[0].Low - c[1].Low + c[1].High - c[0].High; c[0].Mean != c[1].Mean || max(d, -d) > 0.004 {
			t.Errorf("%s: got %#v, want %#v", name, c[0], c[1])
		}
	}
}

func TestArmies(t *testing.T) {
	t.Parallel()
	l := demoLibrary(t)
	// A Badger costs 320, an Otter 90 and a Heron 110.
	for _, c := range []struct {
		first, second string
		metal         int64
		want          string
	}{
		{"BADGER", "OTTER", 0, "10xBADGER 36xOTTER"},
		{"BADGER", "7 x otter", 0, "2xBADGER 7xOTTER"},
		{"5xBADGER", "OTTER,HERON", 0, "5xBADGER 8xOTTER+8xHERON"},
		{"5xBADGER", "OTTER", 960, "3xBADGER 11xOTTER"},
	} {
		f := testkit.Must(Prepare(l, c.first, c.second, Options{EqualMetal: true, Metal: c.metal}))
		if got := f.armies[0].String() + " " + f.armies[1].String(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
	_, err := Prepare(l, "BADGER", "OTTER", Options{Metal: 1e6})
	testkit.WantError(t, err, "limit of 1000")

	f := testkit.Must(Prepare(l, "BADGER", "OTTER", Options{}))
	var order []string
	for run := range 4 {
		units := testkit.Must(f.World(run, nil)).Units
		order = append(order, units[0].Type.Name+map[bool]string{true: " west", false: " east"}[units[0].At.X < units[1].At.X])
	}
	if want := []string{"BADGER west", "BADGER east", "OTTER east", "OTTER west"}; !slices.Equal(order, want) {
		t.Errorf("the unit with the first turn is %q", order)
	}

	r := testkit.Must(Run(t.Context(), Installs{Plain: l}, "4xOTTER", "4xOTTER", Options{Runs: 40}))
	if rate := r.Armies[0].WinRate; rate.Low > 0.5 || rate.High < 0.4 || r.Timeouts > 0 {
		t.Errorf("equal armies: %v wins, and %d timeouts", r.Wins, r.Timeouts)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Run(ctx, Installs{Plain: l}, "MOLE", "MOLE", Options{Runs: MaxRuns})
	testkit.WantError(t, err, "canceled")
}

// benchmarkArmies takes the Peewee and the A.K. of the game that HAPI_INSTALL names, or else the demo's Otter.
func benchmarkArmies(b *testing.B) (l *sim.Library, first, second string) {
	if dir := os.Getenv("HAPI_INSTALL"); dir != "" {
		return mount(b, dir), "ARMPW", "CORAK"
	}
	return demoLibrary(b), "OTTER", "OTTER"
}

func BenchmarkHundredRunsOfTenAgainstTen(b *testing.B) {
	l, first, second := benchmarkArmies(b)
	for b.Loop() {
		testkit.Must(Run(b.Context(), Installs{Plain: l}, "10x"+first, "10x"+second, Options{Runs: 100, Seed: 1}))
	}
}

// BenchmarkLargerArmies shows what grows with an army: the shots, or the ticks that units spend waiting to get at the enemy.
func BenchmarkLargerArmies(b *testing.B) {
	l, first, second := benchmarkArmies(b)
	for _, count := range []string{"10", "100", "50", "500"} {
		b.Run(count, func(b *testing.B) {
			f := testkit.Must(Prepare(l, count+"x"+first, count+"x"+second, Options{Seed: 1}))
			shots, turns := 0, 0
			for run := 0; b.Loop(); run++ {
				w := testkit.Must(f.World(run, nil))
				all := slices.Clone(w.Units)
				for o := new(outcome); !o.count(w); w.Tick() {
					turns += len(w.Units)
				}
				for _, u := range all {
					shots += u.Arms[0].Shots + u.Arms[1].Shots + u.Arms[2].Shots
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(shots), "ns/shot")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(turns), "ns/unit-tick")
		})
	}
}

// The armies start larger, and only the ticks from the first shot on in which 500 or more are alive are timed.
func BenchmarkFiveHundredFighting(b *testing.B) {
	l, first, second := benchmarkArmies(b)
	f := testkit.Must(Prepare(l, "300x"+first, "300x"+second, Options{Seed: 1}))
	ticks := 0
	for b.Loop() {
		b.StopTimer()
		w := testkit.Must(f.World(0, nil))
		for len(w.Projectiles) == 0 {
			w.Tick()
		}
		b.StartTimer()
		for ; len(w.Units) >= 500; ticks++ {
			w.Tick()
		}
	}
	b.ReportMetric(float64(ticks)/30/b.Elapsed().Seconds(), "x-real-time")
}

func TestASilentWeaponIsGivenItsOwnCause(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testkit.Check(demo.Write(t.Context(), dir))
	slow := bos.Compile(bos.Source{Text: "piece hips; AimPrimary(heading, pitch) { sleep 9000; return 1; }"}, bos.Options{})
	testkit.Write(dir, "scripts/otter.cob", string(slow.Bytes))
	r := testkit.Must(Run(t.Context(), Installs{Plain: mount(t, dir)}, "OTTER", "6xBADGER", Options{Runs: 2}))
	if notes := strings.Join(r.Notes, "; "); !strings.Contains(notes, "before AimPrimary returned") {
		t.Errorf("the notes are %q", notes)
	}
}
