package vfs

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hapi/hapi/internal/testkit"
)

func TestBuiltInProfiles(t *testing.T) {
	t.Parallel()
	want := map[string]string{
		"totala": "rev31.gp3 units weapons 256", "takingdoms": "*.hpi units weapons 0", "custom": "*.gp3 units weapons 16000",
		"ta-3.9.02": "rev31.gp3 units weapons 256", "prota": "ProTA.gp3 units weaponP 256", "escalation": "TAESC.gp3 unitsE weaponE 4096",
		"zero": "TAZ31.gp3 ZUnits ZWeapon 256", "mayhem": "mayhem.gp3 unitsM WeaponM 4096", "mayhem-11": "mayhem.gp3 units WeaponM 4096",
		"twilight": "rev31.gp3 units weapons 4096", "mac": "rev31.gp3 units weapons 256",
	}
	got := map[string]string{}
	for _, name := range ProfileNames() {
		p := testkit.Must(LoadProfile(name))
		got[p.Name] = fmt.Sprint(p.Archives[0].Pattern, " ", p.Folders.Units, " ", p.Folders.Weapons, " ", p.Limits.WeaponIDs)
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

const own = `{"extends": "prota", "archives": [{"pattern": "a"}, {"pattern": "b"}, {"pattern": "c"}, {"pattern": "*.th?"}], "folders": {"units": "u"}}`

func TestProfileFiles(t *testing.T) {
	t.Parallel()
	load := func(text string) (*Profile, error) {
		return LoadProfile(filepath.Join(testkit.Folder(t, "mine.json", text), "mine.json"))
	}
	utf16 := testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(own))
	for _, text := range []string{own, "\xef\xbb\xbf" + own + "\r\n", utf16} {
		p := testkit.Must(load(text))
		if p.Name != "mine" || p.Archives[3] != (Group{Pattern: "*.th?"}) || p.Folders.Units != "u" || p.Folders.AI != "ai" || p.Limits.UnitTypes != 16000 {
			t.Errorf("got %+v", p)
		}
	}
	for text, want := range map[string]string{
		"": "empty", "{\n\"title\": 1}": "line 2", "{\n,}": "line 2", `{"folder": {}}`: `unknown field "folder"`, `{"extends": "x"}`: "built-in ones",
		`{"order": "last"}`: `"order"`, `{"archives": [{"pattern": "["}]}`: "pattern", `{"folders": {"ai": "../x"}}`: "one name", `{} {}`: "follows",
		`{"format": 2, "new": 1}`: "newer hapi",
	} {
		_, err := load(text)
		testkit.WantError(t, err, "mine.json", want)
	}
}

func FuzzProfile(f *testing.F) {
	f.Add([]byte(own))
	f.Add(testkit.Must(builtIn.ReadFile("profiles/totala.json")))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := parseProfile(data, "fuzz", true)
		if err != nil {
			return
		}
		ignoredBecause(p, "x.gp3")
		if _, err := parseProfile(testkit.Must(json.Marshal(p)), "again", true); err != nil {
			t.Errorf("an accepted profile does not read back: %v", err)
		}
	})
}

func TestAProfileSavedAsANSIStillOpens(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "mine.json", "{\"title\": \"Caf\xe9\", \"folders\": {\"units\": \"unitsC\"}}")
	if p := testkit.Must(LoadProfile(filepath.Join(dir, "mine.json"))); p.Folders.Units != "unitsC" {
		t.Errorf("it reads as %+v", p)
	}
}
