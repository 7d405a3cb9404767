package survey_test

import (
	"slices"
	"testing"

	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/maps/survey"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/maptest"
)

// strait has 128 x 128 cells, a start at cell 20, 40 and one at 100, 40, and a channel between them from cell 60 to 67.
func strait(t *testing.T) *survey.Survey {
	l := maptest.Library(t, maptest.Game(t))
	m := maptest.Meadow(t, l, 4)
	for i := range m.Heights {
		if x := i % m.Width; x > 56 && x < 71 {
			m.Heights[i] = uint8(85 - 10*min(x-56, 71-x, 4))
		}
	}
	for _, c := range []mapedit.Command{
		{Start: &mapedit.Start{Number: 1, At: &mapedit.Point{X: 320, Z: 640}}},
		{Start: &mapedit.Start{Number: 2, At: &mapedit.Point{X: 1600, Z: 640}}},
		{Place: &mapedit.Place{Feature: "Ore", At: []mapedit.Point{{X: 20, Z: 30}, {X: 20, Z: 50}, {X: 100, Z: 50}, {X: 20, Z: 100}}}},
		{Place: &mapedit.Place{Feature: "Tree", At: []mapedit.Point{{X: 10, Z: 30}}}},
		{Place: &mapedit.Place{Feature: "Rock", At: []mapedit.Point{{X: 110, Z: 30}}}},
		{Place: &mapedit.Place{Feature: "Vent", At: []mapedit.Point{{X: 110, Z: 44}}}},
	} {
		testkit.Must(l.Do(m, c))
	}
	return testkit.Must(survey.New(l, m, 0))
}

func TestOverlays(t *testing.T) {
	t.Parallel()
	s := strait(t)
	for _, c := range []struct {
		unit     string
		start, x int
		want     string
	}{
		{"tank", 1, 30, "reaches"}, {"tank", 1, 64, "too deep"}, {"tank", 1, 90, "could stand, but cannot get there"}, {"tank", 0, 90, "reaches"},
		{"tank", 1, 57, "reaches, over rough ground"}, {"", 1, 90, "reaches"}, {"", 1, 11, "obstructed"},
		{"mine", 0, 30, "fits"}, {"mine", 0, 57, "too uneven"}, {"mine", 0, 64, "too deep"}, {"mine", 0, 126, "obstructed"},
	} {
		o := testkit.Must(s.Overlay(t.Context(), c.unit, c.start))
		if got := o.Legend[o.Cells[30*o.Width+c.x]].Meaning; got != c.want {
			t.Errorf("%+v: %s", c, got)
		}
	}
	for unit, want := range map[string]string{"plane": "flies", "tonk": "did you mean TANK"} {
		_, err := s.Overlay(t.Context(), unit, 0)
		testkit.WantError(t, err, want)
	}
	_, err := s.Overlay(t.Context(), "", 3)
	testkit.WantError(t, err, "no start position 3")
}

func TestFairness(t *testing.T) {
	t.Parallel()
	s := strait(t)
	f := testkit.Must(s.Fairness(t.Context(), "", 400))
	first, second := f.Starts[0].Figures, f.Starts[1].Figures
	first.Room, second.Room = 0, 0
	if first != (survey.Figures{Deposits: 2, Income: 4.03, Energy: 250, Nearest: 1280}) || second != (survey.Figures{Deposits: 1, Income: 2.02, Metal: 80, Vents: 1, Nearest: 1280}) {
		t.Errorf("%+v and %+v", first, second)
	}
	if f.Gaps.Deposits != 50 || f.Gaps.Nearest != 0 || f.SurfaceIncome != 0.04 || f.Extractor != "MINE" || f.Unit != "BOSS" {
		t.Errorf("%+v", f)
	}
	// Within a step and a half lie a cell and its eight neighbours.
	f = testkit.Must(s.Fairness(t.Context(), "tank", 24))
	if !slices.Equal(f.Starts[0].Walks, []int{0, -1}) || f.Starts[0].Room != 9 || f.Table()[1][9] != "no way" {
		t.Errorf("%+v", f.Table())
	}
}

func BenchmarkLargeMap(b *testing.B) {
	l := maptest.Library(b, maptest.Game(b))
	m := maptest.Large(b, l)
	for name, run := range map[string]func(*survey.Survey){
		"reach":    func(s *survey.Survey) { testkit.Must(s.Overlay(b.Context(), "tank", 1)) },
		"sites":    func(s *survey.Survey) { testkit.Must(s.Overlay(b.Context(), "mine", 0)) },
		"fairness": func(s *survey.Survey) { testkit.Must(s.Fairness(b.Context(), "", 0)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run(testkit.Must(survey.New(l, m, 0)))
			}
		})
	}
}
