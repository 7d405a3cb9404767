package check_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/testkit"
)

func TestTheLosingMutatorIsNamed(t *testing.T) {
	t.Parallel()
	mutator := func(keys string) string { return testkit.UFO("units/armpw.fbi", fbi("ARMPW", "Side=ARM;"+keys)) }
	r, got := run(t, installTown(t, "a.ccx", mutator("Stealth=1;"), "b.ccx", mutator("Upright=1;")))
	if got != "w:shadowed:0" || r.Findings[0].Source != "b.ccx" {
		t.Errorf("got %v", r.Findings)
	}
}

func TestAnEnginesOwnArchiveMayRetuneMapsThatAreAbsent(t *testing.T) {
	t.Parallel()
	dir := installTown(t, "rev32.gp3", testkit.UFO(mapFile, addOn()[mapFile]))
	if r, got := runAs(t, writeProfile(t, `{"archives":[{"pattern":"rev32.gp3"},{"pattern":"*.hpi"}]}`), dir); got != "w:missing-terrain:1" {
		t.Errorf("got %v", r.Findings)
	}
}

func writeProfile(t *testing.T, text string) string {
	return filepath.Join(testkit.Folder(t, "engine.json", text), "engine.json")
}

func TestKingdomsWithoutItsBaseGameSaysSoOnce(t *testing.T) {
	t.Parallel()
	pack := func(files ...string) string { return string(testkit.Pack(hpi.Defaults(hpi.V2), files...)) }
	units := pack("units/a.fbi", "[UNITINFO]{unitname=a;corpse=x;}", "units/b.fbi", "[UNITINFO]{unitname=b;}")
	if r, got := run(t, testkit.Folder(t, "a.hpi", units)); got != "n:no-base-game:0" || r.NotChecked != 5 {
		t.Errorf("got %v, with %d not checked", r.Findings, r.NotChecked)
	}
	whole := testkit.Folder(t, "a.hpi", units, "gamedata/sidedata.tdf", "[SIDE0]{}", "terrain/0.jpg", "x", "Kingdoms.key", "k")
	if r, _ := run(t, whole); r.Warnings != 6 || r.Notes != 0 {
		t.Errorf("with the game: got %v", r.Findings)
	}
	if r, got := run(t, whole, t.TempDir()); got != "" {
		t.Errorf("an empty folder gives %v", r.Findings)
	}
}

func TestAGameWithoutItsMovementClasses(t *testing.T) {
	t.Parallel()
	f := town()
	delete(f, "gamedata/moveinfo.tdf")
	if r, got := run(t, testkit.Folder(t, "totala1.hpi", testkit.UFO(f.pairs()...))); got != "e:game-data:0" {
		t.Errorf("got %v", r.Findings)
	}
}

func TestAnArchivePastTwoGiB(t *testing.T) {
	t.Parallel()
	testkit.NeedLinux(t) // where the gap takes no room
	small := testkit.UFO("sounds/a.wav", "a")
	trailer := small[strings.LastIndex(small, "Copyright"):]
	for size, want := range map[int64]string{archive.GameLimit: "", archive.GameLimit + 1: "e:limit:0"} {
		dir := testkit.Folder(t, "a.ufo", small, "totala1.hpi", testkit.UFO())
		f := testkit.Must(os.OpenFile(filepath.Join(dir, "a.ufo"), os.O_WRONLY, 0))
		testkit.Must(f.WriteAt([]byte(trailer), size-int64(len(trailer))))
		testkit.Check(f.Close())
		if r, got := run(t, dir); got != want {
			t.Errorf("%d bytes: got %v", size, r.Findings)
		}
	}
}

func TestCorpusModThatPeoplePlayHasNoError(t *testing.T) {
	t.Parallel()
	if r, _ := runAs(t, "mayhem", "", testkit.ModSet(t)); r.Errors > 0 || r.Warnings == 0 {
		t.Errorf("got %d errors and %d warnings: %v", r.Errors, r.Warnings, r.Findings[:r.Errors])
	}
}

func TestCorpusUnitForAnAbsentBuilder(t *testing.T) {
	t.Parallel()
	_, got := run(t, installTown(t), filepath.Join(testkit.Corpus(t), "archives", "Arm Crabe.ufo"))
	if !strings.Contains(got, "w:unknown-builder:3") || !strings.Contains(got, "w:unbuildable:3") {
		t.Errorf("got %s", got)
	}
}
