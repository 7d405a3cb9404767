package engine

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestTheInstallIsNeverWritten(t *testing.T) {
	install := testkit.Folder(t, "totala.EXE", "program", "totala1.hpi", "archive", "Settings.ini", "settings",
		"SAVEGAME/first.sav", "save", "Maps/Isle.tnt", "terrain", "errorlog.txt", "old crash")
	before := testkit.Contents(os.DirFS(install))
	f := testkit.Must(Lay(install, filepath.Join(t.TempDir(), "game")))
	if got := testkit.Contents(os.DirFS(f.Dir)); !maps.Equal(got, before) {
		t.Fatalf("the scratch folder holds %v", got)
	}
	if !os.SameFile(testkit.Must(os.Stat(f.Path("TOTALA1.HPI"))), testkit.Must(os.Stat(filepath.Join(install, "totala1.hpi")))) {
		t.Error("the archive was copied")
	}

	// The game writes its files in place.
	testkit.Write(f.Dir, "Settings.ini", "new", "SAVEGAME/first.sav", "new", "errorlog.txt", "new")
	testkit.Check(f.Put("TOTALA1.HPI", []byte("new")))
	testkit.Check(f.Put("maps/isle.TNT", []byte("new")))
	if got := testkit.Contents(os.DirFS(install)); !maps.Equal(got, before) {
		t.Errorf("the install now holds %v", got)
	}
	got := testkit.Contents(os.DirFS(f.Dir))
	if len(got) != len(before) || string(testkit.Must(os.ReadFile(f.Path("maps/isle.tnt")))) != "new" {
		t.Errorf("the scratch folder now holds %v", got)
	}
}

func TestLayFollowsLinksButNotInCircles(t *testing.T) {
	testkit.NeedLinux(t)
	install, saves := testkit.Folder(t, "TotalA.exe", ""), testkit.Folder(t, "first.sav", "save")
	for name, target := range map[string]string{"savegame": saves, "again": install, "broken.ufo": "nothing"} {
		testkit.Check(os.Symlink(target, filepath.Join(install, name)))
	}
	f := testkit.Must(Lay(install, filepath.Join(t.TempDir(), "game")))
	testkit.Write(f.Dir, "savegame/first.sav", "new")
	if got := testkit.Contents(os.DirFS(f.Dir)); !maps.Equal(got, map[string]string{"TotalA.exe": "", "savegame/first.sav": "new"}) {
		t.Errorf("the scratch folder holds %v", got)
	}
	if got := testkit.Contents(os.DirFS(saves))["first.sav"]; got != "save" {
		t.Errorf("the player's save holds %q", got)
	}
}

func TestFolderRefusals(t *testing.T) {
	install := testkit.Folder(t, "TotalA.exe", "")
	_, err := Lay(t.TempDir(), filepath.Join(t.TempDir(), "game"))
	testkit.WantError(t, err, "no TotalA.exe")
	_, err = Lay(install, filepath.Join(install, "game"))
	testkit.WantError(t, err, "inside the install")

	f := testkit.Must(Lay(install, filepath.Join(t.TempDir(), "game")))
	for _, name := range []string{"../x.ufo", `..\x.ufo`, "C:x.ufo", "ddraw.dll."} {
		testkit.WantError(t, f.Put(name, nil), "not a path")
	}
	for _, name := range []string{"totala.exe", "ddraw.DLL"} {
		testkit.WantError(t, f.Put(name, nil), "is a program")
	}
}
