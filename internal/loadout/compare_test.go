package loadout_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

func TestTheSourceOfTheEnginesArchiveIsCheckedThoughItLoses(t *testing.T) {
	t.Parallel()
	game, source := testkit.Folder(t, "rev31.gp3", soundFiles().packed()), testkit.Folder(t, soundFiles().pairs()...)
	if r := testkit.Must(opened(t, game, vfs.Mod{Path: source}).Verdict(t.Context())); len(r.Findings) > 0 {
		t.Errorf("the unchanged source has %v", r.Findings)
	}
	testkit.Write(source, "units/b.fbi", fbi("b", "MaxDamage=0;ObjectName=gone;"))
	v := opened(t, game, vfs.Mod{Path: source, Name: "source.ufo"})
	if got := rulesOf(testkit.Must(v.Verdict(t.Context())).Findings); got != "fatal-value missing-model shadowed" {
		t.Errorf("the broken source has %s", got)
	}
	want := []string{"as source.ufo the mod loses 1 file to other copies, such as units/b.fbi in rev31.gp3"}
	if got := testkit.Must(v.LossWarnings(t.Context())); !slices.Equal(got, want) {
		t.Errorf("the warnings are %q", got)
	}
}

func TestAnOverfullMenuIsNotBlamedOnAModThatOnlyCopiesOneOfItsEntries(t *testing.T) {
	t.Parallel()
	addOn := files{"units/lab.fbi": fbi("lab", "MaxDamage=9;Builder=1;"), "gamedata/sidedata.tdf": "[CANBUILD]{[lab]{}}"}
	for i := range 40 {
		name := fmt.Sprint("u", i)
		addOn["units/"+name+".fbi"] = fbi(name, "MaxDamage=9;")
		addOn["download/"+name+".tdf"] = fmt.Sprintf("[E]{UNITMENU=lab;MENU=%d;BUTTON=%d;UNITNAME=%s;}", 2+i/6, i%6, name)
	}
	game := testkit.Folder(t, "z.ufo", addOn.packed())
	if got := fmt.Sprint(testkit.Must(opened(t, game).Report()).Findings); !strings.Contains(got, "has 40 products") {
		t.Fatalf("the menu is not overfull: %s", got)
	}
	w := testkit.Must(workspace.Open(testkit.Folder(t, "download/u0.tdf", addOn["download/u0.tdf"]+" "), at(game)))
	f := testkit.Must(w.Forecast(t.Context(), opened(t, game, w.Mod()), "m.ufo"))
	verdict := testkit.Must(opened(t, game, vfs.Mod{Path: w.Dir, Name: "m.ufo"}).Verdict(t.Context()))
	if got := rulesOf(slices.Concat(f.Report.Findings, f.Inherited, verdict.Findings)); got != "" {
		t.Errorf("the mod is blamed for %s", got)
	}
}

func TestAPackIsJudgedInThePlaceOfItsSources(t *testing.T) {
	t.Parallel()
	addOn := func(name string) string {
		return files{
			"units/" + name + ".fbi":   fbi(name, "MaxDamage=0;ObjectName=a;Weapon1="+name+";"),
			"weapons/" + name + ".tdf": "[" + name + "]{ID=7;[DAMAGE]{}}",
		}.packed()
	}
	game := testkit.Folder(t, "totala1.hpi", soundFiles().packed(), "c.ufo", addOn("c"), "d.ufo", addOn("d"))
	merge := mod.Merge{Sources: []string{filepath.Join(game, "c.ufo"), filepath.Join(game, "d.ufo")}}
	inGame := merge.Over(t.Context(), change.Target{Path: filepath.Join(game, "pack.ufo"), Spec: at(game)})
	if r := testkit.Must(change.Run(t.Context(), inGame, change.Options{DryRun: true}, merge.Draft)); r.Refusal != "" || r.Mended == 0 {
		t.Errorf("the pack ends %d findings, and is refused: %s", r.Mended, r.Refusal)
	}

	w := testkit.Must(workspace.Open(t.TempDir(), at(game)))
	testkit.Must(change.Run(t.Context(), merge.Over(t.Context(), w.Target()), change.Options{}, merge.Draft))
	f := testkit.Must(w.Forecast(t.Context(), opened(t, game, w.Mod()), "pack.ufo"))
	if !slices.Equal(f.Merged, []string{"c.ufo", "d.ufo"}) || slices.Contains(f.Ranking, "c.ufo") || len(f.Loses) > 0 || f.Report.Errors > 0 {
		t.Errorf("the forecast is %+v, with %v", f, f.Report.Findings)
	}
}

func TestFind(t *testing.T) {
	t.Parallel()
	f := soundFiles()
	f["units/badger.fbi"], f["docs/a.3do"] = fbi("badger", "Name=Heavy Tank;ObjectName=b;"), "x"
	v := opened(t, testkit.Folder(t, "totala1.hpi", f.packed()))
	for typed, want := range map[string]string{
		`OBJECTS3D\B.3DO`: "objects3d/b.3do", "/objects3d/b": "objects3d/b.3do", "Spare": "objects3d/spare.3do", "spare.3do": "objects3d/spare.3do",
		"badger": "objects3d/b.3do", "heavy tank": "objects3d/b.3do", "wreck": "objects3d/spare.3do", "a": "objects3d/a.3do",
	} {
		if l, err := v.Find(typed, ".3do"); err != nil || l.Path() != want {
			t.Errorf("%s: got %v, want %s", typed, err, want)
		}
	}
	for typed, cause := range map[string]string{"a.3do": "docs/a.3do", "GUN": "not found", "objects3d": "folder", "": "folder"} {
		_, err := v.Find(typed, ".3do")
		testkit.WantError(t, err, cause)
	}
}

func TestAFileOnDiskIsOpenedOverTheMods(t *testing.T) {
	t.Parallel()
	spec := loadout.Spec{Mods: []vfs.Mod{{Path: testkit.Folder(t, "textures/t.gaf", "the mod's", "objects3d/a.3do", "the mod's")}}}
	file := filepath.Join(testkit.Folder(t, "objects3d/a.3do", "own"), "objects3d", "a.3do")
	v, l, err := loadout.OpenFile(t.Context(), spec, file, nil)
	testkit.Check(err)
	defer v.Close()
	if _, err := v.Find("t.gaf"); err != nil || l.DiskPath() != file {
		t.Errorf("opened %s; the mod's texture: %v", l.DiskPath(), err)
	}
}

func TestAModsHeaderMakesAnAddOnsScriptStale(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"n.h", "n.bos"} {
		addOn := files{"scripts/b.bos": "#include \"" + name + "\"\nF() { sleep N; }", "scripts/b.cob": cob("F() { sleep 1; }"), "scripts/" + name: "#define N 1"}
		header := vfs.Mod{Path: testkit.Folder(t, "scripts/"+name, "#define N 2"), Name: "m.ufo"}
		v := opened(t, testkit.Folder(t, "z.ufo", addOn.packed()), header)
		if got := rulesOf(testkit.Must(v.Verdict(t.Context())).Findings); got != "script-stale" {
			t.Errorf("%s causes %q", name, got)
		}
	}
}

func TestASourceThatLosesIsStillHeldAgainstItsScript(t *testing.T) {
	t.Parallel()
	const source = "Create() { sleep 1; }"
	compiled := bos.Compile(bos.Source{Name: "a.bos", Text: source}, bos.Options{}).Bytes
	game := testkit.Folder(t, "scripts/a.bos", "// a loose file wins")
	mod := vfs.Mod{Path: filepath.Join(testkit.Folder(t, "m.ufo", testkit.UFO("scripts/a.bos", source, "scripts/a.cob", string(compiled))), "m.ufo"), Installed: true}
	before := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: install.Spec{}.At(game), Mods: []vfs.Mod{mod}}))
	defer before.Close()
	mod.Edits = []vfs.Edit{{Path: "scripts/a.bos", Data: []byte("Create() { sleep 22; }")}}
	c := testkit.Must(loadout.Compare(t.Context(), before, testkit.Must(before.With(t.Context(), []vfs.Mod{mod}))))
	if len(c.Caused.Findings) != 1 || c.Caused.Findings[0].Rule != "script-stale" {
		t.Errorf("it causes %+v", c.Caused.Findings)
	}
}
