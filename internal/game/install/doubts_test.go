package install_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func unitPack(dir string, count int) string {
	var files []string
	for i := range count {
		files = append(files, fmt.Sprintf("%s/u%d.fbi", dir, i), "")
	}
	return testkit.UFO(files...)
}

func mountAs(t *testing.T, game string, files ...string) *vfs.FS {
	spec := install.Spec{Context: config.Context{Path: testkit.Folder(t, files...), Game: game}}
	f := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: spec})).FS
	t.Cleanup(func() { testkit.Check(f.Close()) })
	return f
}

func TestDoubts(t *testing.T) {
	t.Parallel()
	large, renamed := unitPack("units", 20), unitPack("unitsE", 20)
	for name, c := range map[string]struct {
		game  string
		files []string
		want  string
	}{
		"retail":                          {files: []string{"totala1.hpi", large, "rev31.gp3", large}},
		"a patched engine":                {files: []string{"totala1.hpi", large, "rev31.gp3", large, "TAESC.gp3", renamed}},
		"its own name":                    {game: "escalation", files: []string{"TAESC.gp3", renamed}},
		"a name and no evidence":          {game: "escalation", files: []string{"a.ufo", renamed}},
		"small or set aside":              {files: []string{"x.gp3", unitPack("units", 19), "a.ufo.bak", large, "a.old", large, "Backup/b.gp3", large}},
		"a backup of the units":           {files: []string{"a.ufo", testkit.UFO("units/a.fbi", "", "units2/a.fbi", "")}},
		"another engine":                  {game: "totala", files: []string{"TAESC.gp3", renamed}, want: "contradiction TAESC.gp3 true"},
		"the right archive, wrong folder": {game: "custom", files: []string{"TAESC.gp3", renamed}, want: "contradiction TAESC.gp3 true"},
		"the other game":                  {game: "totala", files: []string{"a.hpi", string(testkit.Pack(hpi.Defaults(hpi.V2)))}, want: "contradiction (loose files) true"},
		"other limits":                    {game: "totala", files: []string{"totala.ini", "[Preferences]\nUnitType=600"}, want: "contradiction totala.ini false"},
		"an unknown .gp3":                 {files: []string{"x.gp3", large}, want: "unread x.gp3 true"},
		"one that the game ignores too":   {files: []string{"x.gp3", large, "TotalA.exe", testkit.Executable()}, want: "unread x.gp3 false"},
		"another engine's folder":         {files: []string{"totala1.hpi", large, "a.ufo", renamed}, want: "unread a.ufo true"},
		"a retail pack beside a mod":      {files: []string{"TAESC.gp3", renamed, "a.ufo", large}, want: "unread a.ufo false"},
		"an engine without its archive":   {game: "mayhem", files: []string{"totala1.hpi", large}, want: "unread (loose files) true"},
		"the folder above the game":       {files: []string{"TA/totala1.hpi", large}, want: "unread TA/totala1.hpi true"},
		"a Mac install":                   {game: "mac", files: []string{"TA/totala1.hpi", large}},
		"a damaged loader":                {files: []string{"dplayx.dll", "junk"}, want: "unread dplayx.dll false"},
	} {
		var got []string
		for _, d := range install.Doubts(mountAs(t, c.game, c.files...)) {
			got = append(got, fmt.Sprint(d.Kind, " ", d.Source, " ", d.Grave))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAnEnginesOwnArchiveIsAMod(t *testing.T) {
	t.Parallel()
	pack := unitPack("units", 1)
	for game, want := range map[string]string{"totala": "REV31.gp3 totala1.hpi", "mayhem": "totala1.hpi", "twilight": "totala1.hpi"} {
		f := mountAs(t, game, "REV31.gp3", pack, "mayhem.gp3", pack, "totala1.hpi", pack, "a.ufo", pack)
		var base []string
		for _, s := range f.Sources() {
			if install.IsBase(f.Profile(), s) {
				base = append(base, s.Name)
			}
		}
		if strings.Join(base, " ") != want {
			t.Errorf("%s: the base game is %v", game, base)
		}
	}
}
