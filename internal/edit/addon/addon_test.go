package addon

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
)

func TestMain(m *testing.M) {
	defer testkit.OwnSettings()()
	m.Run()
}

func prepare(t *testing.T, dir string, action Action, names ...string) *Plan {
	l := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: install.Spec{}.At(dir)}))
	return testkit.Must(Prepare(t.Context(), l, Request{Action: action, Names: names, Overwrite: true}))
}

func TestAFailedMoveTakesBackTheOthers(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "a.ufo", testkit.UFO("a", "old"))
	downloads := testkit.Folder(t, "a.ufo", testkit.UFO("a", "new"), "b.ufo", testkit.UFO("b", ""))
	before := testkit.Contents(os.DirFS(dir))
	plan := prepare(t, dir, Add, filepath.Join(downloads, "a.ufo"), filepath.Join(downloads, "b.ufo"))
	testkit.Check(os.Remove(filepath.Join(downloads, "b.ufo")))
	testkit.WantError(t, plan.Apply(t.Context()), "cannot copy", "b.ufo")
	if after := testkit.Contents(os.DirFS(dir)); !maps.Equal(before, after) || plan.Applied {
		t.Errorf("the folder holds %v", slices.Collect(maps.Keys(after)))
	}
	if latest := testkit.Must(Latest(t.Context(), dir)); latest != nil {
		t.Errorf("the history holds %v", latest)
	}
}

func TestAStalePlanIsRefused(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "a.ufo", testkit.UFO("a", ""), "b.ufo", testkit.UFO("b", ""))
	first, second := prepare(t, dir, Disable, "a"), prepare(t, dir, Disable, "a")
	testkit.Check(first.Apply(t.Context()))
	testkit.WantError(t, second.Apply(t.Context()), "cannot move a.ufo")
	undo := prepare(t, dir, Undo)
	testkit.Check(prepare(t, dir, Disable, "b").Apply(t.Context()))
	testkit.WantError(t, undo.Apply(t.Context()), "the latest change is now another")
}

func TestNamesThatDifferOnlyInCase(t *testing.T) {
	t.Parallel()
	testkit.NeedLinux(t)
	dir := testkit.Folder(t, "TADEMO.ufo", testkit.UFO("features/a.tdf", "[Upper]{}"), "tademo.ufo", testkit.UFO("features/b.tdf", "[Lower]{}"), "disabled/readme.txt", "")
	plan := prepare(t, dir, Disable, "tademo.ufo")
	if !slices.Equal(plan.Moves, []change.Move{{From: "tademo.ufo", To: "disabled/tademo.ufo"}}) || !slices.Equal(plan.Definitions[0].Lost, []string{"Lower"}) {
		t.Errorf("got %+v", plan)
	}
}

func TestWhatAMoveDoesToTheEngine(t *testing.T) {
	t.Parallel()
	own := testkit.UFO("features/a.tdf", "[Own]{}")
	arriving := prepare(t, testkit.Folder(t, "Disabled/TAESC.gp3", own), Enable, "taesc")
	if !strings.Contains(strings.Join(arriving.Notes, ""), "read as TA: Escalation") || len(arriving.Definitions) != 1 {
		t.Errorf("got %+v", arriving)
	}
	leaving := prepare(t, testkit.Folder(t, "TAESC.gp3", own), Disable, "taesc")
	if !strings.Contains(strings.Join(leaving.Notes, ""), "does not run without it") {
		t.Errorf("got %+v", leaving)
	}
}

func TestDamageInANewcomerIsSaid(t *testing.T) {
	t.Parallel()
	archive := []byte(testkit.UFO("sounds/a.wav", string(testkit.Mixed(1, 4000))))
	archive[len(archive)-100] ^= 1
	plan := prepare(t, t.TempDir(), Add, filepath.Join(testkit.Folder(t, "a.ufo", string(archive)), "a.ufo"))
	if len(plan.Findings) != 1 || !plan.Findings[0].IsDamage() || plan.Findings[0].Source != "a.ufo" {
		t.Errorf("got %+v", plan)
	}
}

func TestAnEngineThatSearchesSubfoldersIsRefused(t *testing.T) {
	t.Parallel()
	spec := install.Spec{Context: config.Context{Path: testkit.Folder(t, "a.ufo", testkit.UFO("a", "")), Game: "mac"}}
	_, err := Prepare(t.Context(), testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: spec})), Request{Action: Disable, Names: []string{"a"}})
	testkit.WantError(t, err, "also loads archives in subfolders")
}

func TestANewcomerForAnotherEngineIsSaid(t *testing.T) {
	t.Parallel()
	newcomer := filepath.Join(testkit.Folder(t, "a.ufo", testkit.UFO("units/a.fbi", "[UNITINFO]{}")), "a.ufo")
	plan := prepare(t, testkit.Folder(t, "mayhem.gp3", testkit.UFO("unitsM/b.fbi", "[UNITINFO]{}")), Add, newcomer)
	if !strings.Contains(strings.Join(plan.Notes, ""), "never reads units/") {
		t.Errorf("got %+v", plan)
	}
}
