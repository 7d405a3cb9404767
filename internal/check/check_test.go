package check_test

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

var (
	shape   = string(testkit.Model(sample.Box{Name: "base", High: [3]int{1, 1, 1}}))
	terrain = string(sample.TNT(sample.Map{Picture: image.NewPaletted(image.Rect(0, 0, 1824, 1152), nil), Features: []string{"Rock"}, Cell: func(int, int) (uint8, uint16) { return 0, 0xffff }}))
)

const playable = "[GlobalHeader]{[Schema 0]{Type=Network 1;[specials]{[s]{specialwhat=StartPos1;}}}}"

// fbi is a unit's file, with extra from its fifth line on and what else a unit cannot do without.
func fbi(name, extra string) string {
	for _, key := range []string{"MaxDamage=", "BuildTime="} {
		if !strings.Contains(extra, key) {
			extra += key + "9;"
		}
	}
	return "[UNITINFO]\n{\nUnitName=" + name + ";\nCopyright=" + catalog.Copyright + ";\n" + extra + "\n}\n"
}

// unit is a whole unit, whose file has the given text.
func unit(name, text string) []string {
	return []string{"units/" + name + ".fbi", text, "objects3d/" + name + ".3do", shape, "scripts/" + name + ".cob", script, "unitpics/" + name + ".pcx", picture}
}

func with(extra string) []string { return unit("u", fbi("u", extra)) }

// retail has the blemishes of the real thing, none of which stops the game.
var retail = testkit.UFO(append(unit("com", fbi("com", "Weapon1=UNDEFINED; WorkerTime=lots;\nstray\nName=x;")),
	"weapons/w.tdf", "[GUN]{ID=255;turret=1;lineofsight=1;[DAMAGE]{}}", "weapons/old/w.tdf", "[", "gamedata/unitview.tdf", "[a]{};",
	"features/urban/cars2.tdf", "[CarScar05]{a=2;}[Unused]{object=gone;}", "features/urban/cars.tdf", "[CarScar05]{a=1;}", "anims/a.gaf", sprite("a"))...)

func run(t testing.TB, dir string, mods ...string) (*check.Report, string) {
	return runAs(t, "", dir, mods...)
}

func runAs(t testing.TB, profile, dir string, mods ...string) (*check.Report, string) {
	spec := install.Spec{Context: config.Context{Path: dir, Game: profile}}
	v := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: spec, Mods: install.Mods(mods, true)}))
	defer v.Close()
	r := testkit.Must(v.Verdict(t.Context()))
	var rules []string
	for _, finding := range r.Findings {
		rules = append(rules, fmt.Sprintf("%.1s:%s:%d", finding.Severity, finding.Rule, finding.Line))
	}
	return r, strings.Join(rules, " ")
}

func TestWhatAModCauses(t *testing.T) {
	game := testkit.Folder(t, "totala1.hpi", retail, "Backup/totala1.hpi", retail, "a.ccx", testkit.UFO("sounds/top.wav", "top"))
	if r, got := run(t, game); r.Errors > 0 || r.Warnings != 3 || r.Notes != 2 {
		t.Errorf("the base game gives %s", got)
	}
	for _, c := range []struct {
		files       []string
		want, words string
	}{
		{with("Version=3.1; Weapon1=gun; Corpse=carscar05;"), "", ""},
		{[]string{"anims/a.gaf", "", "units/com.fbi", "[UNITINFO]{}"}, "", ""},
		{[]string{"units/com.fbi", ""}, "e:unit-info:1", "to hide another copy"},
		{[]string{"mymap/maps/m.tnt", terrain}, "e:wrong-root:0", "folder mymap"},
		{unit("u", fbi("u", "")+"\x1a"), "e:tdf-syntax:7", "Ctrl-Z"},
		{unit("u", "\xff\xfe[\x00U\x00"), "e:tdf-syntax:1", "UTF-16"},
		{unit("u", "\xef\xbb\xbf"+fbi("u", "")), "e:unit-info:1 w:tdf-suspect:1", "byte order mark"},
		{unit("u", "[UNITINFO]{UnitName=u;MaxDamage=1;BuildTime=1;}"), "e:unit-copyright:1", catalog.Copyright},
		{with("Version=3.2;"), "e:unit-version:5", ""},
		{append(with(""), "units/copy.fbi", fbi("u", "")), "e:unit-name:3", "duplicate"},
		{with("ObjectName=gone;"), "e:missing-model:5", "objects3d/gone.3do"},
		{append(with("ObjectName=bad;"), "objects3d/bad.3do", "x"), "e:missing-model:0", "damaged"},
		{with("")[:4], "e:missing-script:3 w:missing-asset:3", ""},
		{with("Corpse=u_dead;"), "e:missing-feature:5", "u_dead"},
		{with("Corpse=unused;"), "e:missing-model:1", "of the feature Unused"},
		{[]string{"maps/m.ota", playable}, "e:missing-terrain:1", ""},
		{[]string{"maps/m.ota", playable, "maps/m.tnt", terrain}, "e:missing-feature:0", "Rock"},
		{[]string{"maps/m.ota", "[GlobalHeader]{[Schema 1]{Type=Network 1;}}"}, "w:map-unplayable:1", ""},
		{[]string{"weapons/a.tdf", "[MINE]{\nID=255;[DAMAGE]{}}"}, "e:weapon-id:2", "MINE a free ID: 1"},
		{[]string{"weapons/a.tdf", "[A]{ID=256;[DAMAGE]{}}\n[B]{[DAMAGE]{}}"}, "e:weapon-id:1 e:weapon-id:2", ""},
		{[]string{"weapons/a.tdf", "[GUN]{ID=255;turret=1;lineofsight=1;[DAMAGE]{}}"}, "", ""},
		{[]string{"weapons/a.tdf", "[GUN]{ID=255;range=9;[DAMAGE]{}}"}, "w:order-differs:1", ""},
		{[]string{"download/d.tdf", strings.Repeat("[M]{}\n", 6)}, "e:limit:6", ""},
		{with("MaxDamage=1,000;"), "w:tdf-suspect:5", "as 1"},
		{with("Weapon2=nothing;"), "w:missing-weapon:5", ""},
		{[]string{"sounds/top.wav", "mine"}, "w:shadowed:0", "a.ccx"},
	} {
		mods := testkit.Folder(t, "mod.ufo", testkit.UFO(c.files...))
		for _, mod := range []string{filepath.Join(mods, "mod.ufo"), testkit.Folder(t, c.files...)} {
			if r, got := run(t, game, mod); got != c.want || !strings.Contains(fmt.Sprint(r.Findings), c.words) {
				t.Errorf("%s: got %q, want %q with %q\n%v", c.files[0], got, c.want, c.words, r.Findings)
			}
		}
	}
}

func TestInstalls(t *testing.T) {
	var eleven, crowd []string
	for i := range 11 {
		eleven = append(eleven, fmt.Sprintf("a%02d.hpi", i), testkit.UFO())
	}
	for i := range 512 {
		crowd = append(crowd, unit(fmt.Sprint("u", i), fbi(fmt.Sprint("u", i), ""))...)
	}
	corrupt := []byte(testkit.UFO("sounds/a.wav", strings.Repeat("x", 999), "units/u.fbi", strings.Repeat(" ", 999)))
	corrupt[len(corrupt)-40] ^= 1
	corrupt[150] ^= 1
	v2 := func(date, text string) string {
		t.Setenv("SOURCE_DATE_EPOCH", date)
		return string(testkit.Pack(hpi.Defaults(hpi.V2), unit("u", "[UNITINFO]{\nunitname=u\n"+text+"}")...))
	}
	for want, files := range map[string][]string{
		"e:archive-skipped:0":                       {"a.ufo", "PK"},
		"w:archive-corrupt:0":                       {"a.ufo", testkit.WithWrongAdler(hpi.V1, "ai/plan.txt", strings.Repeat("plan any\n", 99))},
		"e:archive-corrupt:0 e:archive-corrupt:0":   {"a.ufo", string(corrupt)},
		"e:loose-definition:1 e:loose-definition:1": append(with(""), "weapons/w.tdf", "["),
		"w:hpi-slot:0":                              eleven,
		"e:limit:0":                                 {"a.ufo", testkit.UFO(crowd...)},
		"w:unsigned:0 w:unsigned:0 w:order-differs:0 n:no-base-game:0": {"a.hpi", v2("9", "a=1"), "b.hpi", v2("5", "a=2"), "Kingdoms.key", "k"},
	} {
		if !strings.Contains(want, "no-base-game") {
			files = append(files, "ccdata.ccx", testkit.UFO())
		}
		if r, got := run(t, testkit.Folder(t, files...)); got != want {
			t.Errorf("got %q, want %q\n%v", got, want, r.Findings)
		}
	}
}

func TestWithNoInstallOutsideReferencesAreOnlyCounted(t *testing.T) {
	if r, got := run(t, "", testkit.Folder(t, "units/u.fbi", fbi("u", "Corpse=c;"))); got != "" || r.NotChecked != 4 {
		t.Errorf("got %q, with %d not checked", got, r.NotChecked)
	}
}

func TestTheFirstStoredFeatureWins(t *testing.T) {
	f := testkit.Must(vfs.Mount(t.Context(), testkit.Folder(t, "totala1.hpi", retail), vfs.Options{}))
	defer f.Close()
	d := testkit.Must(testkit.Must(catalog.Load(t.Context(), f)).Report(catalog.Feature, "carscar05")).Definitions[0]
	if d.Path != "features/urban/cars2.tdf" || d.Hides[0].Path != "features/urban/cars.tdf" {
		t.Errorf("got %+v", d)
	}
}

func TestAnArchiveThatOnlyItsShortNameMountsIsAWarning(t *testing.T) {
	for name, want := range map[string]check.Severity{"x.ufox": check.Warning, "x.ufo.bak": check.Note} {
		r, _ := run(t, testkit.Folder(t, "totala1.hpi", retail, name, testkit.UFO("a", "b")))
		if !slices.ContainsFunc(r.Findings, func(f check.Finding) bool { return f.Source == name && f.Severity == want }) {
			t.Errorf("%s gives %v", name, r.Findings)
		}
	}
}

func TestTheProposedVersionIsOneThatTheEngineLoads(t *testing.T) {
	t.Parallel()
	profile := filepath.Join(testkit.Folder(t, "old.json", `{"format": 1, "extends": "totala", "unit_version": 3}`), "old.json")
	r, got := runAs(t, profile, testkit.Folder(t, "totala1.hpi", testkit.UFO(with("Version=3.1;")...)))
	if got != "e:unit-version:5" || r.Findings[0].About.Proposed.Value != "3" || r.Findings[0].Fix != "write Version=3; or lower" {
		t.Errorf("got %+v", r.Findings)
	}
}
