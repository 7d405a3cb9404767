package workspace_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func TestMain(m *testing.M) {
	defer testkit.OwnSettings()()
	m.Run()
}

type fixture struct {
	*workspace.Workspace
	t *testing.T
}

// newFixture opens a workspace with the given files, over an install that has two.
func newFixture(t *testing.T, files ...string) fixture {
	game := testkit.Folder(t, "a.ufo", testkit.UFO("units/old.fbi", "a\r\n", "docs/ spaced.txt", "s"))
	spec := install.Spec{Context: config.Context{Path: game}}
	return fixture{Workspace: testkit.Must(workspace.Open(testkit.Folder(t, files...), spec)), t: t}
}

func (w fixture) mount() *loadout.Loadout {
	v := testkit.Must(loadout.Open(w.t.Context(), loadout.Spec{Install: w.Spec, Mods: []vfs.Mod{w.Mod()}}))
	w.t.Cleanup(v.Close)
	return v
}

func (w fixture) wantFiles(pairs ...string) {
	w.t.Helper()
	want := map[string]string{}
	for pair := range slices.Chunk(pairs, 2) {
		want[pair[0]] = pair[1]
	}
	if got := testkit.Contents(os.DirFS(w.Dir)); !maps.Equal(got, want) {
		w.t.Errorf("the workspace holds %q, want %q", got, want)
	}
}

func TestEveryChangeIsOneUndo(t *testing.T) {
	t.Parallel()
	w, ctx := newFixture(t, "units/a.fbi", "A"), t.Context()
	draft := testkit.Must(workspace.Edit(w.mount().FS, "units/old.fbi"))
	draft.Text = "b\n"
	testkit.Must(w.Save(ctx, w.mount(), "units/old.fbi", draft))
	testkit.Must(w.Save(ctx, w.mount(), "units/old.fbi", draft))
	testkit.Check(w.Duplicate(ctx, w.mount(), "UNITS/A.FBI", ` units \ b.fbi `))
	testkit.Check(w.Move(ctx, w.mount(), "units/a.fbi", "docs"))
	testkit.Check(w.Move(ctx, w.mount(), "Units/", "unitsM"))
	testkit.Check(w.Revert(ctx, w.mount(), "unitsM/b.fbi", ""))
	w.wantFiles("docs/a.fbi", "A", "unitsM/old.fbi", "b\r\n")

	var titles []string
	for range testkit.Must(w.Target().History(ctx)) {
		titles = append(titles, testkit.Must(w.Target().Undo(ctx, change.UndoOptions{})).Title)
	}
	want := []string{"Revert unitsM/b.fbi", "Move Units to unitsM", "Move units/a.fbi to docs/a.fbi", "Duplicate UNITS/A.FBI as units/b.fbi", "Edit units/old.fbi"}
	if !slices.Equal(titles, want) {
		t.Errorf("the history was %q", titles)
	}
	w.wantFiles("units/a.fbi", "A")
}

func TestNothingNewerIsOverwrittenOrDeleted(t *testing.T) {
	t.Parallel()
	w, ctx := newFixture(t, "a.txt", "seen", "b.txt", "B"), t.Context()
	before := w.mount()
	l, _ := before.FS.Winner("a.txt")
	seen := testkit.Must(workspace.Version(l))
	testkit.Write(w.Dir, "a.txt", "newer", "c.txt", "unseen")
	_, saveErr := w.Save(ctx, before, "c.txt", workspace.Draft{Text: "x", Version: safefile.Sum(nil)})
	for name, err := range map[string]error{
		"revert":                w.Revert(ctx, w.mount(), "a.txt", seen),
		"move":                  w.Move(ctx, w.mount(), "b.txt", "A.TXT"),
		"move in an old mount":  w.Move(ctx, before, "b.txt", "c.txt"),
		"save in an old mount":  saveErr,
		"duplicate over itself": w.Duplicate(ctx, w.mount(), "b.txt", "b.txt"),
	} {
		if !errors.Is(err, change.ErrConflict) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	w.wantFiles("a.txt", "newer", "b.txt", "B", "c.txt", "unseen")
}

func TestAddStoresWhatItCan(t *testing.T) {
	t.Parallel()
	w := newFixture(t, "has.txt", "old", "same.txt", "x")
	var files []safefile.Content
	for _, name := range []string{"has.txt", "same.txt", " new / one.txt ", "NEW/ONE.TXT", "units", "../out", "docs/ spaced.txt"} {
		files = append(files, safefile.Content{Path: name, Data: []byte("x")})
	}
	added := testkit.Must(w.Add(t.Context(), w.mount(), files, false))
	testkit.WantError(t, errors.Join(added.Refused...), "already has has.txt", "twice", "units is a folder", "../out")
	if len(added.Stored) != 3 {
		t.Errorf("stored %q", added.Stored)
	}
	w.wantFiles("has.txt", "old", "same.txt", "x", "new/one.txt", "x", "docs/ spaced.txt", "x")
}

func TestErrorsOfTheDiskAreInPlainWords(t *testing.T) {
	t.Parallel()
	w := newFixture(t, "file", "x", "folder/in", "x")
	for _, name := range []string{"file/below.txt", "folder", strings.Repeat("n", 300) + "/a.txt"} {
		_, err := w.Save(t.Context(), w.mount(), name, workspace.Draft{Text: "y", Version: safefile.Sum(nil)})
		if err == nil || strings.Contains(err.Error(), "dirat") || strings.Contains(err.Error(), "openat") {
			t.Errorf("%.20s: got %v", name, err)
		}
	}
	w.wantFiles("file", "x", "folder/in", "x")
}

func TestAWorkspaceNeverOverlapsTheInstall(t *testing.T) {
	t.Parallel()
	spec := newFixture(t).Spec
	for _, dir := range []string{spec.Path, filepath.Join(spec.Path, "mod"), filepath.Dir(spec.Path)} {
		if _, err := workspace.Open(dir, spec); !errors.Is(err, change.ErrProtected) {
			t.Errorf("%s: got %v", dir, err)
		}
	}
}
