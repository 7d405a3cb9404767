package ai_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ai"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func unit(name, keys string) []string {
	return []string{"units/" + name + ".fbi", "[UNITINFO]{UnitName=" + name + ";Copyright=" + catalog.Copyright + ";Side=ARM;" + keys + "}"}
}

// load has a commander who builds LAB, which lists the others.
func load(t *testing.T, more ...string) *catalog.Catalog {
	files := slices.Concat(unit("COM", "Builder=1;"), unit("LAB", "Builder=1;Category=ARM PLANT;"), unit("TANK", "Category=ARM LAND;"), unit("BOT", "Category=ARM LAND;"),
		unit("TRUCK", "CanLoad=1;"), unit("SPY", "Side=Arm;"), unit("LONER", ""), more, []string{
			"gamedata/sidedata.tdf", "[SIDE0]{name=ARM;commander=COM;}[CANBUILD]{[COM]{canbuild1=LAB;}[LAB]{canbuild1=TANK;canbuild2=BOT;canbuild3=TRUCK;canbuild4=SPY;}}",
		})
	f := testkit.Must(vfs.Mount(t.Context(), testkit.Folder(t, "totala1.hpi", testkit.UFO(append(files, "ai/default.txt", "#")...)), vfs.Options{}))
	t.Cleanup(func() { _ = f.Close() })
	return testkit.Must(catalog.Load(t.Context(), f))
}

func report(c *catalog.Catalog, text, difficulty string) *ai.Report {
	return ai.NewRoster(c).Report(ai.Profile{File: ai.Files(c)[0], Commands: game.ReadProfile([]byte(text))}, difficulty)
}

func unitIn(r *ai.Report, name string) ai.Unit {
	return r.Units[slices.IndexFunc(r.Units, func(u ai.Unit) bool { return u.Name == name })]
}

// The game's memory held these figures after the same lines.
func TestFiguresAreTheEngines(t *testing.T) {
	t.Parallel()
	c := load(t)
	for text, want := range map[string][2]int{
		"weight TANK 0.7":                        {69, -1},
		"weight tank .29":                        {28, -1},
		"weight TANK 0.07":                       {7, -1},
		"weight TANK 1e30":                       {0, -1},
		"weight TANK 5d-1\nlimit TANK 3.9":       {50, 3},
		"weight TANK 0.5x\nlimit TANK -5":        {50, -5},
		"plan easy any\nlimit TANK 2":            {100, -1},
		"plan medium#x\nlimit TANK 2":            {100, 2},
		"weight ARM 0.2\nweight LAND 4":          {80, -1},
		"weight ARM 0.2\nweight TANK 9":          {100, -1},
		"weight TANK 0.5\nweight ALL 0":          {50, -1},
		"limit LAND 4\nlimit ARM 6":              {100, 6},
		"limit TANK 1\nlimit TANK 2":             {100, 1},
		"plan hard\nlimit TANK 1\nplan ANY\n":    {100, -1},
		"// weight TANK 0\n# limit TANK 0\nTANK": {100, -1},
	} {
		if u := unitIn(report(c, text, "medium"), "TANK"); [2]int{u.Weight, u.Limit} != want {
			t.Errorf("%q gives weight %d and limit %d, want %v", text, u.Weight, u.Limit, want)
		}
	}
}

func TestAUnitsOwnLineRunsOnlyIfItIsDownloadable(t *testing.T) {
	t.Parallel()
	c := load(t, slices.Concat(unit("A", "Downloadable=1;ai_weight=weight A 0.5;ai_limit=limit A 1;"), unit("B", "ai_weight=weight B 0.5;"),
		unit("C", "ai_weight=weight LAND 0.5;"), []string{"download/c.tdf", "[E]{UNITMENU=LAB;MENU=2;UNITNAME=C;}"})...)
	r := report(c, "", "easy")
	for name, want := range map[string]int{"A": 50, "B": 100, "TANK": 25} {
		if u := unitIn(r, name); u.Weight != want || u.Limit != -1 {
			t.Errorf("%s has weight %d and limit %d, want %d and none", name, u.Weight, u.Limit, want)
		}
	}
	if got := fmt.Sprint(r.Idle[0].Why, r.Idle[1].Why); len(r.Idle) != 2 || !strings.Contains(got, "never runs ai_limit") || !strings.Contains(got, "Downloadable") {
		t.Errorf("the idle lines are %+v", r.Idle)
	}
}

func TestWhyAUnitIsNeverBuilt(t *testing.T) {
	t.Parallel()
	c := load(t)
	for _, test := range []struct{ text, unit, want string }{
		{"", "TANK", ""},
		{"", "COM", "it starts with one"},
		{"\nweight LAND 0\nweight TANK 5", "TANK", "its weight is 0, by ai/default.txt:2"},
		{"limit TANK", "TANK", "its limit is 0, by ai/default.txt:1"},
		{"limit PLANT 0", "TANK", "it never gets a builder for it: LAB"},
		{"", "TRUCK", "the engine has no use for a unit with CanLoad or IsFeature"},
		{"", "SPY", "its Side is not spelled exactly as that of its builders: LAB"},
		{"", "LONER", "no builder has it in [CANBUILD] or by a download entry"},
	} {
		if u := unitIn(report(c, test.text, "hard"), test.unit); u.Never != test.want || (len(u.BuiltBy) > 0) != (test.want == "") {
			t.Errorf("with %q, %s is built by %v, or never since %q; want %q", test.text, test.unit, u.BuiltBy, u.Never, test.want)
		}
	}
	want := []ai.Odds{{Name: "BOT", Percent: 44.4}, {Name: "SPY", Percent: 44.4, Wasted: true}, {Name: "TANK", Percent: 11.1}}
	if got := report(c, "weight TANK 0.25", "hard").Builders[1]; got.Name != "LAB" || !slices.Equal(got.Products, want) {
		t.Errorf("the odds are %+v", got)
	}
}

func TestIdleLinesSayWhy(t *testing.T) {
	t.Parallel()
	text := "weight TNAK 1\nwieght TANK 1\nweight ARM 2\nlimit LAND 1\nlimit ALL 2\nweight BOT 0.5\nweight BOT 0.1\n// a remark\nplan soon\nlimit BOT 1\nplan easy\nlimit GONE 1"
	want := map[int]string{1: "no unit and no category", 2: "write weight", 3: "none goes above 100", 4: "default.txt:5", 7: "default.txt:6 comes first", 10: "no difficulty", 12: "no unit"}
	idle := report(load(t), text, "hard").Idle
	for _, l := range idle {
		if why, ok := want[l.Line.Line]; !ok || !strings.Contains(l.Why, why) {
			t.Errorf("line %d is idle since %q", l.Line.Line, l.Why)
		}
	}
	if len(idle) != len(want) {
		t.Errorf("%d lines are idle, want %d", len(idle), len(want))
	}
}

var profiles = rapid.Custom(func(t *rapid.T) []string {
	line := rapid.OneOf(
		rapid.StringMatching(`plan (any|easy|hard|easy medium|medium hard|never)`),
		rapid.StringMatching(`weight (TANK|BOT|LAND|ARM|ALL|X) (0|0\.03|0\.5|0\.7|1|3)( # why)?`),
		rapid.StringMatching(`limit (TANK|BOT|LAND|ALL) (-1|0|4|9|)`),
	)
	return rapid.SliceOfN(line, 0, 12).Draw(t, "lines")
})

func figures(r *ai.Report) map[string]int {
	all := map[string]int{}
	for _, u := range r.Units {
		all["weight "+u.Name], all["limit "+u.Name] = u.Weight, u.Limit
	}
	return all
}

func TestWithoutItsIdleLinesAProfileDoesTheSame(t *testing.T) {
	t.Parallel()
	c := load(t, unit("A", "Downloadable=1;Category=ARM LAND;ai_weight=weight BOT 0.5;")...)
	testkit.Property(t, func(t *rapid.T) {
		lines := profiles.Draw(t, "profile")
		whole := report(c, strings.Join(lines, "\n"), "hard")
		for _, idle := range whole.Idle {
			if idle.Path == whole.Path {
				lines[idle.Line.Line-1] = ""
			}
		}
		if cut := report(c, strings.Join(lines, "\n"), "hard"); !maps.Equal(figures(whole), figures(cut)) {
			t.Fatalf("without %+v the figures are %v, and were %v", whole.Idle, figures(cut), figures(whole))
		}
	})
}

func TestSetChangesOneFigureAndNoOther(t *testing.T) {
	t.Parallel()
	c := load(t)
	testkit.Property(t, func(t *rapid.T) {
		before := strings.Join(profiles.Draw(t, "profile"), "\r\n")
		s := ai.Setting{
			Verb: rapid.SampledFrom([]string{"weight", "limit"}).Draw(t, "verb"), Subject: "TANK", Value: rapid.IntRange(0, 100).Draw(t, "value"),
			Difficulties: rapid.SampledFrom([][]string{{"hard"}, {"easy", "hard"}, game.Difficulties}).Draw(t, "difficulties"),
		}
		after := string(testkit.Must(ai.NewRoster(c).Set([]byte(before), s)))
		for _, difficulty := range game.Difficulties {
			want := figures(report(c, before, difficulty))
			if slices.Contains(s.Difficulties, difficulty) {
				want[s.Verb+" TANK"] = s.Value
			}
			if got := figures(report(c, after, difficulty)); !maps.Equal(got, want) {
				t.Fatalf("at %s %q gives %v, want %v", difficulty, after, got, want)
			}
		}
		if again := string(testkit.Must(ai.NewRoster(c).Set([]byte(after), s))); again != after {
			t.Fatalf("a second run makes %q of %q", again, after)
		}
	})
}

func TestSetKeepsTheText(t *testing.T) {
	t.Parallel()
	r := ai.NewRoster(load(t))
	for _, test := range []struct {
		before, after string
		ai.Setting
	}{
		{"plan hard\r\n\tLimit  tank 3 # caf\xe9\r\n", "plan hard\r\n\tLimit  tank 8 # caf\xe9\r\n", ai.Setting{Verb: "limit", Subject: "TANK", Value: 8, Difficulties: []string{"hard"}}},
		{"plan easy\nweight ARM 0.2\n\nplan hard\n", "plan easy\nweight ARM 0.2\nweight TANK 2.5\n\nplan hard\n", ai.Setting{Verb: "weight", Subject: "TANK", Value: 50, Difficulties: []string{"easy"}}},
		{"weight LAND 0.2", "weight LAND 3", ai.Setting{Verb: "weight", Subject: "LAND", Value: 300, Difficulties: game.Difficulties}},
	} {
		if got := string(testkit.Must(r.Set([]byte(test.before), test.Setting))); got != test.after {
			t.Errorf("%q becomes %q, want %q", test.before, got, test.after)
		}
	}
}
