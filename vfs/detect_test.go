package vfs_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func summary(p *vfs.Profile) string {
	return fmt.Sprint(p.Name, " ", p.Archives[0].Pattern, " ", p.Folders, " ", p.Limits.UnitTypes, " ", p.Limits.WeaponIDs)
}

func mayhemExecutable() string {
	return testkit.Executable("rev%s.GP3", "may%s.GP3", "31", "hem", "units", "unitsM", "weapons", "WeaponM", `%s\totala.ini`, `%s\Settings.ini`)
}

func TestDetection(t *testing.T) {
	t.Parallel()
	const (
		stock  = "{units weapons gamedata guis unitpics download ai}"
		limits = "[Preferences]\nUnitType = 9000;\nWeaponType = 8000;\n"
	)
	empty := testkit.UFO("f", "")
	for name, c := range map[string]struct {
		files      []string
		want, clue string
	}{
		"nothing": {want: "totala rev31.gp3 " + stock + " 512 256"},
		"retail, with another engine's archive left over": {
			files: []string{"totala.EXE", testkit.Executable(), "TAESC.gp3", empty, "totala.ini", "[Preferences]\nUnitLimit=500"},
			want:  "totala rev31.gp3 " + stock + " 512 256", clue: "the stock folders",
		},
		"the community patch, by its settings": {
			files: []string{"TotalA.exe", testkit.Executable(), "TOTALA.INI", limits},
			want:  "ta-3.9.02 rev31.gp3 " + stock + " 9000 8000", clue: "single player only",
		},
		"the community patch, by its version": {
			files: []string{"TotalA.exe", testkit.Executable("v3.1", "v3.9.02")},
			want:  "ta-3.9.02 rev31.gp3 " + stock + " 16000 256",
		},
		"an executable names its own settings file": {
			files: []string{"TotalA.exe", mayhemExecutable(), "Old.exe", testkit.Executable(), "Settings.ini", limits, "totala.ini", "[Preferences]\nUnitType=1"},
			want:  "mayhem mayhem.gp3 {unitsM WeaponM gamedata guis unitpics download ai} 9000 8000", clue: "another engine",
		},
		"an unknown engine under another file name": {
			files: []string{"TotalA.exe", "a launcher", "new.exe", testkit.Executable("31", "New", "ai", "an")},
			want:  "patched revNew.GP3 {units weapons gamedata guis unitpics download an} 16000 256", clue: "not a build of",
		},
		"a loader over the retail executable": {
			files: []string{"TotalA.exe", testkit.Executable(), "ProTA.ini", limits, "dplayx.dll", testkit.PatchLoader(
				"[Settings]", "Gp3FileName=ProTA.gp3", "DownloadPath=downloadP", "ConfigFileName=ProTA.ini", "[00101F26]", "patch=50")},
			want: "prota ProTA.gp3 {units weaponP gamedata guis unitpics downloadP ai} 9000 256", clue: "ignores that",
		},
		"a loader without the executable": {
			files: []string{"dplayx.dll", testkit.PatchLoader("[Settings]", "Gp3FileName=mayhem.gp3"), "mayhem.gp3", testkit.UFO("units/a.fbi", ""), "TAESC.gp3", testkit.UFO("a", "larger than the other")},
			want:  "mayhem mayhem.gp3 {units WeaponM gamedata guiM unitpicM downloadsM ai} 16000 4096",
		},
		"a known .gp3 of an older version": {
			files: []string{"rev31.gp3", empty, "prota.GP3", testkit.UFO("weapons/w.tdf", "", "gamedata/sidedata.tdf", "", "guis/a.gui", "", "unitpics/a.pcx", "", "download/a.tdf", "")},
			want:  "prota ProTA.gp3 " + stock + " 16000 256", clue: "no executable",
		},
		"an unknown .gp3 with renamed folders": {
			files: []string{"x.gp3", testkit.UFO("unitsX/a.fbi", "", "XWeapon/w.tdf", "", "aX/default.txt", "")},
			want:  "patched x.gp3 {unitsX XWeapon gamedata guis unitpics download aX} 16000 256",
		},
		"an unknown .gp3 with stock folders is a stray": {
			files: []string{"x.gp3", testkit.UFO("units/a.fbi", "", "units_old/a.fbi", "")},
			want:  "totala rev31.gp3 " + stock + " 512 256",
		},
		"files that cannot be used are named": {
			files: []string{"TotalA.exe", testkit.Executable("units", `..\up`), "dplayx.dll", "junk"},
			want:  "totala rev31.gp3 " + stock + " 512 256", clue: "must be one name",
		},
	} {
		f := mount(t, testkit.Folder(t, c.files...), vfs.Options{})
		if got := summary(f.Profile()); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
		}
		if evidence := fmt.Sprint(f.Detection().Evidence); !strings.Contains(evidence, c.clue) {
			t.Errorf("%s: the evidence is %s", name, evidence)
		}
	}
}

func TestAGivenProfile(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "mayhem.gp3", testkit.UFO("units/a.fbi", ""))
	changed := testkit.Must(vfs.LoadProfile("mayhem"))
	changed.Limits.BuildList = 0
	for want, given := range map[string]*vfs.Profile{
		"units":  testkit.Must(vfs.LoadProfile("mayhem")),
		"unitsE": testkit.Must(vfs.LoadProfile("escalation")),
		"unitsM": changed,
	} {
		f := mount(t, dir, vfs.Options{Profile: given})
		if got := f.Profile().Folders.Units; got != want || f.Detection().Profile.Folders.Units != "units" {
			t.Errorf("%s reads %s, want %s", given.Name, got, want)
		}
	}
}

func TestOnlyAModThatReplacesAnArchiveIsEvidence(t *testing.T) {
	t.Parallel()
	mods := testkit.Folder(t, holders("TAESC.gp3")...)
	with := vfs.Options{With: []vfs.Mod{{Path: filepath.Join(mods, "TAESC.gp3")}}}
	for dir, want := range map[string]string{"": "escalation", mods: "escalation", t.TempDir(): "totala"} {
		if got := mount(t, dir, with).Profile().Name; got != want {
			t.Errorf("in %q: got %s, want %s", dir, got, want)
		}
	}
}

func TestMacInstall(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, append(holders("Data/totala1.hpi Data/rev31.gp3 Extras/Units/a.ufo b.ufo"), "f", "loose")...)
	mac := testkit.Must(vfs.LoadProfile("mac"))
	wantLayers(t, mount(t, dir, vfs.Options{Profile: mac}).Layers("f"), "Data/rev31.gp3 Extras/Units/a.ufo b.ufo Data/totala1.hpi")
	mac.ArchiveFolders = []string{"data"}
	f := mount(t, dir, vfs.Options{Profile: mac})
	wantLayers(t, f.Layers("f"), "Data/rev31.gp3 b.ufo Data/totala1.hpi")
	if skipped := f.Skipped(); len(skipped) != 1 || skipped[0].Name != "Extras/Units/a.ufo" {
		t.Errorf("skipped: %v", skipped)
	}
}

func TestTheProgramFilesSayWhichDefinitionsLoad(t *testing.T) {
	t.Parallel()
	patched := testkit.WithVersion(testkit.Executable("DDRAW.dll", "TDRAW.dll"), 4, 12)
	for _, c := range []struct {
		files      []string
		version    float64
		dropsLoose bool
	}{
		{[]string{"TotalA.exe", testkit.Executable(), "tdraw.dll", testkit.NoDiscLibrary}, 3.1, true},
		{[]string{"TotalA.exe", patched, "tdraw.dll", "MZ another library"}, 4.9, true},
		{[]string{"TotalA.exe", patched, "tdraw.dll", testkit.NoDiscLibrary, "totala.ini", "[Preferences]\nUnitType=9000"}, 4.9, false},
	} {
		p := mount(t, testkit.Folder(t, c.files...), vfs.Options{}).Profile()
		if p.UnitVersion != c.version || p.DropsLoose("units/a.fbi") != c.dropsLoose {
			t.Errorf("with %.20q: version %v, and loose definitions %v", c.files[2:], p.UnitVersion, p.LooseDefinitions)
		}
	}
}
