package conformance

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hapi/hapi/asset/fnt"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/winetest"
)

// standIn takes the game's place for the check. It has files of our own under the names that the cases
// rely on. No record depends on it, so add to it whatever a new rule expects of a sound game.
var standIn = sync.OnceValue(func() files {
	font := fnt.Font{Height: 8}
	base := files{
		sidesFile: sideData(2), classesFile: section("CLASS0", "Name=TANKSH2"), paletteFile: greys,
		"gamedata/sound.tdf": section("NONE"), "fonts/console.fnt": string(testkit.Must(fnt.Encode(&font))),
		"anims/armint.gaf": squares(16, "PANELTOP", "PANELSIDE", "PANELBOT"), "anims/fx.gaf": squares(16, "cannonshell"),
		"weapons/weapons.tdf": section("NOWEAPON", "ID=0", "explosiongaf=fx", "explosionart=cannonshell"), "ai/default.txt": "plan any\r\n",
	}
	addInterface(base)
	return files{"totala1.hpi": base.packed(), "TotalA.exe": testkit.Executable(), "totala.ini": "[Preferences]\r\nUnitType = 16000;\r\nWeaponType = 256;\r\n"}
})

// checkErrors returns the errors of a full check.
func checkErrors(t *testing.T, dir string) (found []string) {
	v := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: install.Spec{}.At(dir)}))
	defer v.Close()
	report := testkit.Must(v.Report())
	if report.Partial {
		t.Fatal("the check finds no base game")
	}
	for _, f := range report.Findings {
		if f.Severity == check.Error {
			found = append(found, f.Rule+": "+f.Message)
		}
	}
	return found
}

func errorsWithStandIn(t *testing.T, in *input) []string {
	dir := t.TempDir()
	for _, f := range []files{standIn(), in.folder()} {
		for name, content := range f {
			testkit.Write(dir, name, content)
		}
	}
	return checkErrors(t, dir)
}

func eachCase(t *testing.T, test func(t *testing.T, id string, in *input, r record)) {
	for _, topic := range slices.Sorted(maps.Keys(topics)) {
		records := readRecords(topic)
		for _, name := range slices.Sorted(maps.Keys(topics[topic])) {
			id := topic + "/" + name
			t.Run(id, func(t *testing.T) { test(t, id, topics[topic][name].input(), records[name]) })
		}
	}
}

func TestCheckAgreesWithTheRecords(t *testing.T) {
	eachCase(t, func(t *testing.T, id string, in *input, r record) {
		t.Parallel()
		if r.Input != in.hash() {
			t.Fatal("the case has no record, or has changed since; docs/engine.md says how to make one")
		}
		found := errorsWithStandIn(t, in)
		agrees, listed := r.isFault() == (len(found) > 0), slices.Contains(disagreements, id)
		switch {
		case agrees && listed:
			t.Error("the check agrees with the game: take the case off the list of disagreements")
		case !agrees && !listed:
			t.Errorf("the game did\n%s\nand the check's errors are %q", r, found)
		}
	})
}

func TestNothingIsLeftOfACaseThatIsGone(t *testing.T) {
	ids := slices.Clone(disagreements)
	for _, file := range testkit.Must(filepath.Glob(recordFile("*"))) {
		topic := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
		for name := range readRecords(topic) {
			ids = append(ids, topic+"/"+name)
		}
	}
	for _, id := range ids {
		if topic, name, _ := strings.Cut(id, "/"); topics[topic][name] == nil {
			t.Errorf("there is no case %q", id)
		}
	}
}

// Without this, a record of a game that ran would not show that the mistake was met.
func TestTheSoundAddonDoesEverything(t *testing.T) {
	if r := readRecords("units")["sound"]; r.Input == "" || r.isFault() || len(r.Unmet) > 0 {
		t.Errorf("its record is %s", r)
	}
}

func TestTheStandInGetsTheGamesVerdict(t *testing.T) {
	game := winetest.Game(t)
	eachCase(t, func(t *testing.T, _ string, in *input, _ record) {
		inGame, inStandIn := checkErrors(t, lay(t, game, in).Dir), errorsWithStandIn(t, in)
		if (len(inGame) > 0) != (len(inStandIn) > 0) {
			t.Errorf("the errors are %q in the game's folder, and %q in the stand-in", inGame, inStandIn)
		}
	})
}
