package stats_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func TestMain(m *testing.M) {
	defer testkit.OwnSettings()()
	m.Run()
}

// unit returns the path and the text of a unit's file, with a line for each of the keys.
func unit(name, keys string) (string, string) {
	lines := strings.ReplaceAll("UnitName="+name+"; Copyright="+catalog.Copyright+"; "+keys, "; ", ";\r\n\t")
	return "units/" + name + ".fbi", "// caf\xe9\r\n[UNITINFO]\r\n{\r\n\t" + lines + "\r\n}\r\n"
}

func baseFiles() []string {
	files := []string{
		"weapons/guns.tdf", `[EMG] { ID=1; name=Machine gun; range=180; reloadtime=.4; burst=3; [DAMAGE] { default=8; tank=4; } }
			[CANNON] { ID=2; range=240; reloadtime=1.55; [DAMAGE] { default=46; } }
			[DGUN] { ID=3; range=900; reloadtime=1; commandfire=1; [DAMAGE] { default=5000; } }
			[STUN] { ID=4; paralyzer=1; [DAMAGE] { default=100; } }`,
		"features/f.tdf", "[Rock] { description=Rock; metal=50; } [TANK] { metal=9; }",
		"gamedata/moveinfo.tdf", "[CLASS0] { Name=TANK2; FootprintX=2; }",
		"download/d.tdf", `[a] { UNITMENU=LAB; MENU=2; BUTTON=0; UNITNAME=BOT; } [b] { UNITMENU=TANK; MENU=2; BUTTON=0; UNITNAME=BOT; }`,
		"maps/Wide.ota", "[GlobalHeader] { size=12 x 2; numplayers=2, 10; }",
		"maps/Square.ota", "[GlobalHeader] { size=9 x 9; numplayers=4; }",
	}
	for name, keys := range map[string]string{
		"BOT":  "Name=Peewee; Side=ARM; Category=KBOT NOTAIR; BMcode=1; BuildCostMetal=50; BuildTime=1452; MaxDamage=250; MaxVelocity=1.8; TurnRate=1120; Weapon1=EMG;",
		"TANK": "Name=Raider; Side=CORE; Category=TANK NOTAIR; BMcode=1; BuildCostMetal=100; MaxDamage=1058; MaxVelocity=1.125; MovementClass=tank2; FootprintX=7; Builder=1; WorkerTime=59; Weapon1=CANNON; Weapon2=emg; Weapon3=DGUN;",
		"LAB":  "Name=Caf\xe9; Side=ARM; Category=AIR; MaxDamage=10; MaxVelocity=3; Builder=1; WorkerTime=100; WaterLine=260; BuildTime=1,000; ShieldPower=4; Weapon1=DGUN;",
	} {
		path, text := unit(name, keys)
		files = append(files, path, text)
	}
	return files
}

// game is an install, and a mod that lies over it.
type game struct {
	*testing.T
	spec install.Spec
	mod  string
}

// newGame has the base files in totala1.hpi, and the given ones in an add-on.
func newGame(t *testing.T, addOn ...string) game {
	return gameOf(t, "totala1.hpi", testkit.UFO(baseFiles()...), "z.ufo", testkit.UFO(addOn...))
}

func gameOf(t *testing.T, files ...string) game {
	spec := install.Spec{Context: config.Context{Path: testkit.Folder(t, files...), Game: "totala"}}
	return game{T: t, spec: spec, mod: filepath.Join(t.TempDir(), "mod")}
}

func (g game) catalog() *catalog.Catalog {
	var mods []vfs.Mod
	if _, err := os.Stat(g.mod); err == nil {
		mods = install.Mods([]string{g.mod}, true)
	}
	f := testkit.Must(loadout.Open(g.Context(), loadout.Spec{Install: g.spec, Mods: mods})).FS
	g.Cleanup(func() { _ = f.Close() })
	return testkit.Must(catalog.Load(g.Context(), f))
}

func (g game) csv(q stats.Query) string {
	var out strings.Builder
	testkit.Check(testkit.Must(stats.NewTable(g.catalog(), q)).WriteCSV(&out))
	return out.String()
}

var lastCell = regexp.MustCompile(`,[^,]*\n`)

// want compares some columns with the rows given, which have spaces between them.
func (g game) want(kind catalog.Kind, keys, rows string) {
	g.Helper()
	_, got, _ := strings.Cut(g.csv(stats.Query{Kind: kind, Keys: strings.Split(keys, ",")}), "\n")
	if got = strings.TrimSpace(lastCell.ReplaceAllString(got, " ")); got != rows {
		g.Errorf("%s:\n got %s\nwant %s", keys, got, rows)
	}
}

func (g game) run(operation change.Operation) (*change.Result, error) {
	return change.Run(g.Context(), change.Target{Path: g.mod, Spec: g.spec}, change.Options{Title: "test"}, operation)
}

// refuses checks that an error has the words, and that nothing was written.
func (g game) refuses(err error, words ...string) {
	g.Helper()
	testkit.WantError(g, err, words...)
	if _, err := os.Stat(g.mod); err == nil {
		g.Error("the mod was made all the same")
	}
}

func wantNote(t *testing.T, r *change.Result, words string) {
	t.Helper()
	if !strings.Contains(strings.Join(r.Notes, "\n"), words) {
		t.Errorf("no note has %q: %q", words, r.Notes)
	}
}

func changelog(t testing.TB, before, after install.Spec) *stats.Changelog {
	open := func(spec install.Spec) *loadout.Loadout {
		return testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: spec}))
	}
	return testkit.Must(stats.Diff(t.Context(), open(before), open(after)))
}
