package install_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// layered is an install with an override, an equal copy, a loose unit, and two archives that count for nothing.
func layered(t *testing.T) install.Spec {
	dir := testkit.Folder(t,
		"a.ufo", testkit.UFO("units/tank.fbi", "heavy", "scripts/tank.cob", "same", "docs/x/notes.txt", "1"),
		"b.ufo", testkit.UFO("scripts/tank.cob", "same"),
		"totala1.hpi", testkit.UFO("units/tank.fbi", "light!", "units/car.fbi", "car", "docs/notes.txt", "2"),
		"units/car.fbi", "loose",
		"savegame/one.sav", "mine",
		"zip.ufo", "PK\x03\x04")
	return specOf(dir)
}

func specOf(path string) install.Spec {
	return install.Spec{Context: config.Context{Path: path, Game: "totala"}}
}

func mountWith(t *testing.T, spec install.Spec, options vfs.Options) *vfs.FS {
	f := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: spec, Mods: options.With, Without: options.Without})).FS
	t.Cleanup(func() { _ = f.Close() })
	return f
}

// wantEach compares a list with the lines that describe it.
func wantEach[T any](t *testing.T, list []T, describe func(T) string, want ...string) {
	t.Helper()
	var got []string
	for _, item := range list {
		got = append(got, describe(item))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFileIsFoundAsUsersTypeIt(t *testing.T) {
	t.Parallel()
	f := mountWith(t, layered(t), vfs.Options{})
	for _, typed := range []string{`UNITS\Tank.fbi`, "/units/tank.fbi", "TANK.FBI", "tank"} {
		if l, err := install.Locate(f, typed, ".fbi"); err != nil || l.Path() != "units/tank.fbi" || l.Source.Name != "a.ufo" {
			t.Errorf("%s is not found: %v", typed, err)
		}
	}
	_, err := install.Locate(f, "notes.txt")
	testkit.WantError(t, err, "ambiguous", "docs/notes.txt", "docs/x/notes.txt")
	_, err = install.Locate(f, "docs")
	testkit.WantError(t, err, "is a folder")
	if _, err = install.Locate(f, "x/tank.fbi"); !errors.Is(err, install.ErrNotFound) {
		t.Errorf("a wrong folder gives %v", err)
	}
	found := testkit.Must(install.Find(f, "TAN"))
	wantEach(t, found.Hits, func(h install.Hit) string { return h.Path + " " + h.Source }, "scripts/tank.cob a.ufo", "units/tank.fbi a.ufo")
}

func TestEveryCopyIsListedWithTheWinnerFirst(t *testing.T) {
	t.Parallel()
	f := mountWith(t, layered(t), vfs.Options{})
	which := func(name string) *install.Layering {
		return install.Which(t.Context(), f, testkit.Must(install.Locate(f, name)))
	}
	describe := func(c install.Copy) string { return fmt.Sprint(c.Source, " ", c.Size, c.Equal) }
	wantEach(t, which("tank.fbi").Layers, describe, "a.ufo 5 false", "totala1.hpi 6 false")
	wantEach(t, which("tank.cob").Layers, describe, "a.ufo 4 false", "b.ufo 4 true")
	if notes := which("car.fbi").Notes; len(notes) != 1 || !strings.Contains(notes[0], "drops a loose file") {
		t.Errorf("the notes on a loose unit are %q", notes)
	}
}

func TestConflictsLeaveOutEqualCopiesUnlessAsked(t *testing.T) {
	t.Parallel()
	f := mountWith(t, layered(t), vfs.Options{})
	describe := func(o install.Override) string { return o.Path + " " + o.Loser }
	different := testkit.Must(install.FindConflicts(t.Context(), f, false))
	wantEach(t, different.Overrides(""), describe, "units/car.fbi totala1.hpi", "units/tank.fbi totala1.hpi")
	if different.Paths != 2 || different.EqualHidden != 1 {
		t.Errorf("%d paths, and %d equal copies", different.Paths, different.EqualHidden)
	}
	for _, s := range different.Archives {
		if s.AddsNothing != (s.Name == "b.ufo") {
			t.Errorf("%s adds nothing: %v", s.Name, s.AddsNothing)
		}
	}
	all := testkit.Must(install.FindConflicts(t.Context(), f, true))
	wantEach(t, all.Overrides("B.UFO"), describe, "scripts/tank.cob b.ufo")
}

func TestWhatAddingAModWouldChange(t *testing.T) {
	t.Parallel()
	spec := layered(t)
	mod := filepath.Join(testkit.Folder(t, "m.ufo", testkit.UFO("units/tank.fbi", "mine", "docs/notes.txt", "3", "new.txt", "4")), "m.ufo")
	before := mountWith(t, spec, vfs.Options{})
	after := mountWith(t, spec, vfs.Options{With: install.Mods([]string{mod}, false)})
	impact := testkit.Must(install.Compare(t.Context(), before, after))
	var changes []string
	for _, c := range impact.Changes {
		changes = append(changes, fmt.Sprint(c.Status, " ", c.Path))
	}
	wantEach(t, changes, strings.Clone, "changed docs/notes.txt", "added new.txt")
	wantEach(t, impact.Loses, func(c install.Contest) string { return c.Path + " " + c.Other }, "units/tank.fbi a.ufo")
}

func TestTotalsAndListings(t *testing.T) {
	t.Parallel()
	f := mountWith(t, layered(t), vfs.Options{})
	stats := install.Count(f)
	wantEach(t, stats.Mounted, func(m install.Mounted) string { return fmt.Sprint(m.Name, " ", m.Files) }, "a.ufo 3", "b.ufo 1", "totala1.hpi 3")
	wantEach(t, stats.Skipped, func(s install.Skipped) string { return s.Name }, "zip.ufo")
	if stats.Files != 6 || stats.LooseFiles != 2 || stats.Overridden != 3 || stats.Bytes != 20 {
		t.Errorf("the totals are %+v", stats)
	}
	if content := install.Content(f); len(content) != 5 {
		t.Errorf("without the saved game there are %d files", len(content))
	}
	wantEach(t, testkit.Must(install.ListFolder(f, "docs")), func(e install.DirEntry) string { return e.Path }, "docs/x", "docs/notes.txt")
	if got, err := install.FindFolder(f, "DOCS/X"); got != "docs/x" {
		t.Errorf("the folder is spelt %q, %v", got, err)
	}
}

func TestAFlatCopyLoadsTheSameFiles(t *testing.T) {
	t.Parallel()
	spec, target := layered(t), t.TempDir()
	l := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: spec}))
	defer l.Close()
	flat := testkit.Must(l.Flatten(t.Context(), loadout.FlattenOptions{Target: target, Playable: true, Verify: true}))
	if flat.Packed != 1 || flat.Verified != 6 || len(flat.Failures) > 0 {
		t.Errorf("flattening gives %+v", flat)
	}
	written := testkit.Contents(os.DirFS(target))
	if written["units/tank.fbi"] != "" || written["units/car.fbi"] != "loose" {
		t.Error("a unit must be loose in the copy exactly if it was loose in the install")
	}
	if l, _ := mountWith(t, specOf(target), vfs.Options{}).Winner("units/tank.fbi"); l.Size() != 5 {
		t.Error("the copy lacks the winning unit")
	}
	_, err := l.Flatten(t.Context(), loadout.FlattenOptions{Target: filepath.Join(spec.Path, "flat")})
	testkit.WantError(t, err, "inside the install")
}

func TestALoneArchiveMountsOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	dir := layered(t).Path
	if files := mountWith(t, specOf(filepath.Join(dir, "b.ufo")), vfs.Options{}).List(".", true); len(files) != 1 {
		t.Errorf("the archive gives %d files", len(files))
	}
	_, err := loadout.Open(t.Context(), loadout.Spec{Install: specOf(filepath.Join(dir, "zip.ufo"))})
	testkit.WantError(t, err, "zip.ufo", "ZIP")
}

func TestWhereTheInstallComesFrom(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("HAPI_CONTEXT", "")
	if _, err := (install.Spec{}).Resolve(); !errors.Is(err, install.ErrNone) {
		t.Errorf("with no context: %v", err)
	}
	testkit.Check(config.Update(t.Context(), func(c *config.Config) error {
		testkit.Must(c.Add("first", config.Context{Path: "/one", Game: "totala"}, false))
		testkit.Must(c.Add("second", config.Context{Path: "/two", Game: "takingdoms"}, false))
		return nil
	}))
	want := func(given config.Context, want string) {
		t.Helper()
		got, err := install.Spec{Context: given}.Resolve()
		if got.Path+" "+got.Game != want {
			t.Errorf("%+v resolves to %+v, %v", given, got, err)
		}
	}
	want(config.Context{}, "/one totala")
	want(config.Context{Path: "second", Game: "custom"}, "/two custom")
	t.Setenv("HAPI_CONTEXT", "second")
	want(config.Context{}, "/two takingdoms")
	want(config.Context{Path: "first"}, "/one totala")
}
