package conformance

import (
	"fmt"
	"maps"
	"os"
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
		"anims/armint.gaf":    squares(16, "PANELTOP", "PANELSIDE", "PANELBOT"),
		"weapons/weapons.tdf": section("NOWEAPON", "ID=0", "explosiongaf=fx", "explosionart=explode2"), "ai/default.txt": "plan any\r\n",
	}
	addInterface(base)
	return files{
		"totala1.hpi": base.packed(), "TotalA.exe": testkit.WithVersion(testkit.Executable(), 10, 9), "ddraw.dll": testkit.NoDiscLibrary,
		"totala.ini": "[Preferences]\r\nUnitType = 16000;\r\nWeaponType = 256;\r\n",
	}
})

// findings returns those of a full check.
func findings(t *testing.T, dir string) []check.Finding {
	v := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: install.Spec{}.At(dir)}))
	defer v.Close()
	report := testkit.Must(v.Report())
	if report.Partial {
		t.Fatal("the check finds no base game")
	}
	return report.Findings
}

func errorsAmong(findings []check.Finding) (found []string) {
	for _, f := range findings {
		if f.Severity == check.Error {
			found = append(found, f.Rule+": "+f.Message)
		}
	}
	return found
}

func findingsWithStandIn(t *testing.T, in *input) []check.Finding {
	dir := t.TempDir()
	for _, f := range []files{standIn(), in.folder()} {
		for name, content := range f {
			testkit.Write(dir, name, content)
		}
	}
	return findings(t, dir)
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
	sound := findingsWithStandIn(t, all().input())
	// The rules that a record bears out: an error where the game failed, or a warning where a step did not happen.
	seen, played := map[string]bool{}, 0
	eachCase(t, func(t *testing.T, id string, in *input, r record) {
		if r.Input != in.hash() {
			t.Fatal("the case has no record, or has changed since; CONTRIBUTING.md says how to make one")
		}
		played++
		found := findingsWithStandIn(t, in)
		caused := slices.DeleteFunc(slices.Clone(found), func(f check.Finding) bool {
			return slices.ContainsFunc(sound, func(usual check.Finding) bool { return usual.Message == f.Message })
		})
		for _, f := range caused {
			if r.isFault() && f.Severity == check.Error || !r.isFault() && len(r.Unmet) > 0 && f.Severity == check.Warning {
				seen[f.Rule] = true
			}
		}
		isFault := r.isFault()
		if o := in.overruled; o.reason != "" {
			if o.isFault == isFault || len(caused) == 0 {
				t.Errorf("the record already agrees, or the check is silent, where %s", o.reason)
			}
			isFault = o.isFault
		}
		if errs := errorsAmong(found); isFault != (len(errs) > 0) {
			t.Errorf("the game did\n%s\nand the check's errors are %q", r, errs)
		}
	})
	for _, topic := range topics {
		played -= len(topic)
	}
	if played == 0 { // -run has left none out
		wantMarks(t, seen)
	}
}

// wantMarks holds the manual's column of evidence to the records.
func wantMarks(t *testing.T, seen map[string]bool) {
	manual := string(testkit.Must(os.ReadFile("../../../docs/check.md")))
	for _, rule := range check.Rules() {
		mark := "inferred"
		if seen[rule.ID] {
			mark = "seen"
		}
		if row := fmt.Sprintf("| `%s` | %s | %s |", rule.ID, rule.Severity, mark); !strings.Contains(manual, row) {
			t.Errorf("the manual has no row that starts with %s", row)
		}
	}
}

func TestNothingIsLeftOfACaseThatIsGone(t *testing.T) {
	for _, file := range testkit.Must(filepath.Glob(recordFile("*"))) {
		topic := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
		for name := range readRecords(topic) {
			if topics[topic][name] == nil {
				t.Errorf("%s has no case %q", topic, name)
			}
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
		inGame, inStandIn := errorsAmong(findings(t, lay(t, game, in).Dir)), errorsAmong(findingsWithStandIn(t, in))
		if (len(inGame) > 0) != (len(inStandIn) > 0) {
			t.Errorf("the errors are %q in the game's folder, and %q in the stand-in", inGame, inStandIn)
		}
	})
}
