package change_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
)

func TestMain(m *testing.M) {
	if job := os.Getenv(jobVariable); job != "" {
		os.Exit(work(job, os.Args[1]))
	}
	defer testkit.OwnSettings()()
	m.Run()
}

// forms are the two kinds of target.
var forms = []string{"mod", "mod.ufo"}

// newTarget makes a mod of pairs of path and content, over an install with one weapon.
func newTarget(t *testing.T, name string, files ...string) change.Target {
	game := testkit.Folder(t, "totala1.hpi", testkit.UFO("weapons/w.tdf", "[GUN]\r\n\t{\r\n\tID=1; // first\r\n\trange=10;\r\n\t}\r\n"),
		"patch.ccx", testkit.UFO("ai/ccx.txt", "ccx"), "rev31.gp3", testkit.UFO("ai/gp3.txt", "gp3"))
	target := change.Target{Path: filepath.Join(t.TempDir(), name), Spec: install.Spec{Context: config.Context{Path: game}}}
	if len(files) > 0 && target.IsArchive() {
		testkit.Write(filepath.Dir(target.Path), name, testkit.UFO(files...))
	} else {
		testkit.Write(target.Path, files...)
	}
	return target
}

// contents reads a mod as hapi would.
func contents(t *testing.T, path string) map[string]string {
	f := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Mods: install.Mods([]string{path}, true)})).FS
	defer f.Close()
	return testkit.Contents(f)
}

// onDisk reads all that is in the folder around a mod, temporary files included.
func onDisk(target change.Target) map[string]string {
	return testkit.Contents(os.DirFS(filepath.Dir(target.Path)))
}

func writing(pairs ...string) change.Operation {
	return func(_ context.Context, d *change.Draft) error {
		for i := 0; i < len(pairs); i += 2 {
			if pairs[i+1] == "" {
				d.Remove(pairs[i], "test")
			} else {
				d.Write(pairs[i], []byte(pairs[i+1]), "test")
			}
		}
		return nil
	}
}

func setting(key, value string) change.Operation {
	return func(_ context.Context, d *change.Draft) error {
		doc, err := d.Edit("WEAPONS/W.TDF", "test")
		if err != nil {
			return err
		}
		return doc.Set(doc.Root().Child("GUN"), key, value)
	}
}

func run(t *testing.T, target change.Target, operation change.Operation) *change.Result {
	t.Helper()
	r, err := change.Run(t.Context(), target, change.Options{Title: "test", Diff: true}, operation)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestApplyThenUndo(t *testing.T) {
	t.Parallel()
	for _, form := range forms {
		target := newTarget(t, form, "AI/Old.txt", "old", "gone/gone.txt", "gone", "ai/kept.txt", "kept")
		original := onDisk(target)
		r := run(t, target, writing("ai/old.txt", "new", "gone/gone.txt", "", "sounds/a/b.txt", "added"))
		want := map[string]string{"AI/Old.txt": "new", "AI/kept.txt": "kept", "sounds/a/b.txt": "added"}
		if got := contents(t, target.Path); !maps.Equal(got, want) || !r.Applied {
			t.Errorf("%s holds %v", form, got)
		}
		if got := fmt.Sprintf("%s %s %s", r.Changes[0].Action, r.Changes[1].Action, r.Changes[2].Action); got != "changed removed added" {
			t.Errorf("%s: the actions are %s", form, got)
		}
		run(t, target, writing("ai/old.txt", "newer"))
		if history := testkit.Must(target.History(t.Context())); len(history) != 2 || len(history[0].Changes) != 1 {
			t.Errorf("%s: the history is %v", form, history)
		}
		testkit.Must(target.Undo(t.Context(), change.UndoOptions{}))
		testkit.Must(target.Undo(t.Context(), change.UndoOptions{DryRun: true}))
		if got := contents(t, target.Path); !maps.Equal(got, want) {
			t.Errorf("%s after one undo holds %v", form, got)
		}
		testkit.Must(target.Undo(t.Context(), change.UndoOptions{}))
		if got := onDisk(target); !maps.Equal(got, original) {
			t.Errorf("%s is not as it was: %q", form, got)
		}
		if _, err := target.Undo(t.Context(), change.UndoOptions{}); !errors.Is(err, change.ErrNoHistory) {
			t.Errorf("%s: a third undo gives %v", form, err)
		}
	}
}

func TestChangesBuildOnEachOther(t *testing.T) {
	t.Parallel()
	for _, form := range forms {
		target := newTarget(t, form)
		r := run(t, target, setting("range", "20"))
		if c := r.Changes[0]; c.Overrides != "totala1.hpi" || !strings.Contains(c.Diff, "-\trange=10;\r\n+\trange=20;") {
			t.Errorf("%s: the change is %+v", form, c)
		}
		run(t, target, setting("ID", "2"))
		if got := contents(t, target.Path)["weapons/w.tdf"]; got != "[GUN]\r\n\t{\r\n\tID=2; // first\r\n\trange=20;\r\n\t}\r\n" {
			t.Errorf("%s holds %q", form, got)
		}
		if r := run(t, target, setting("ID", "2")); r.Applied || len(r.Changes) > 0 {
			t.Errorf("%s: the same again gives %+v", form, r)
		}
		testkit.Must(target.Undo(t.Context(), change.UndoOptions{}))
		testkit.Must(target.Undo(t.Context(), change.UndoOptions{}))
		if _, err := os.Stat(target.Path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s was made by a change, and outlives its undoing", form)
		}
	}
}

func TestNothingIsWrittenUnlessAllIsWell(t *testing.T) {
	t.Parallel()
	failing := func(ctx context.Context, d *change.Draft) error {
		return errors.Join(writing("a.txt", "a")(ctx, d), errors.New("no good"))
	}
	for _, form := range forms {
		for want, c := range map[string]struct {
			options   change.Options
			operation change.Operation
		}{
			"":                  {change.Options{DryRun: true}, writing("a.txt", "a")},
			"no good":           {change.Options{}, failing},
			"since the preview": {change.Options{Only: "another"}, writing("a.txt", "a")},
			"cannot be a path":  {change.Options{}, writing("a.txt", "a", "../b.txt", "b")},
			"is a folder":       {change.Options{}, writing("a.txt", "a", "ai", "b")},
			"cannot hold":       {change.Options{}, writing("a.txt", "a", "ai/x.txt/y", "b")},
		} {
			target := newTarget(t, form, "ai/x.txt", "x")
			original := onDisk(target)
			_, err := change.Run(t.Context(), target, c.options, c.operation)
			if want != "" {
				testkit.WantError(t, err, want)
			} else if err != nil {
				t.Error(err)
			}
			if got := onDisk(target); !maps.Equal(got, original) || len(testkit.Must(target.History(t.Context()))) > 0 {
				t.Errorf("%s, %q: it now holds %q", form, want, got)
			}
		}
	}
}

func TestOutsideEditsAreNeverLost(t *testing.T) {
	t.Parallel()
	target := newTarget(t, "mod", "a.txt", "a")
	stale := &change.Plan{Steps: []change.Step{{Path: "b.txt", Data: []byte("b")}, {Path: "A.TXT", Expect: safefile.Sum([]byte("other")), Data: []byte("mine")}}}
	if err := target.Apply(t.Context(), stale); !errors.Is(err, change.ErrConflict) {
		t.Errorf("a stale plan gives %v", err)
	}
	run(t, target, writing("a.txt", "b"))
	if _, err := target.Undo(t.Context(), change.UndoOptions{Only: "another"}); !errors.Is(err, change.ErrConflict) {
		t.Errorf("undoing another change gives %v", err)
	}
	testkit.Write(target.Path, "a.txt", "by hand")
	if _, err := target.Undo(t.Context(), change.UndoOptions{}); !errors.Is(err, change.ErrConflict) {
		t.Errorf("undoing under an edit gives %v", err)
	}
	if got := contents(t, target.Path); !maps.Equal(got, map[string]string{"a.txt": "by hand"}) {
		t.Errorf("it holds %v", got)
	}
}

func TestTheInstallIsNotWritten(t *testing.T) {
	t.Parallel()
	target := newTarget(t, "mod")
	game := target.Spec.Path
	original := testkit.Contents(os.DirFS(game))
	paths := []string{game, filepath.Dir(game), filepath.Join(game, "mymod"), filepath.Join(game, "totala1.hpi"), filepath.Join(game, "rev31.gp3")}
	if link := filepath.Join(t.TempDir(), "link.ufo"); testkit.Symlink(filepath.Join(game, "totala1.hpi"), link) {
		paths = append(paths, link)
	}
	for _, target.Path = range paths {
		if _, err := change.Run(t.Context(), target, change.Options{}, setting("range", "1")); !errors.Is(err, change.ErrProtected) {
			t.Errorf("%s gives %v", target.Path, err)
		}
	}
	if !maps.Equal(testkit.Contents(os.DirFS(game)), original) {
		t.Error("the install has changed")
	}
	target.Path = filepath.Join(game, "000fixes.ufo")
	run(t, target, setting("range", "1"))
	run(t, target, setting("range", "2"))
}

func TestAFileIsNotBlamedForWhatItHadBefore(t *testing.T) {
	t.Parallel()
	target := newTarget(t, "a.ufo")
	testkit.Write(target.Spec.Path, "b.ufo", testkit.UFO("scripts/x.cob", "junk"))
	if r := run(t, target, writing("scripts/x.cob", "junk", "scripts/y.cob", "junk")); len(r.Findings) != 1 || r.Findings[0].Path != "scripts/y.cob" {
		t.Errorf("the findings are %+v", r.Findings)
	}
}

func TestTheResultIsChecked(t *testing.T) {
	t.Parallel()
	target := newTarget(t, "mod.ufo")
	r := run(t, target, writing("weapons/x.tdf", "[OTHER]{ID=1;[DAMAGE]{default=1;}}"))
	if len(r.Findings) != 1 || r.Findings[0].Rule != "weapon-id" {
		t.Errorf("the findings are %+v", r.Findings)
	}
	if r = run(t, target, writing("weapons/x.tdf", "[OTHER]{ID=2;[DAMAGE]{default=1;}}")); len(r.Findings) != 0 || r.Mended != 1 {
		t.Errorf("mending gives %+v", r)
	}
	for path, want := range map[string]string{"ai/ccx.txt": "named mod.ccx it would win", "ai/gp3.txt": "no name can beat rev31.gp3"} {
		if r = run(t, target, writing(path, "mine")); len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], want) {
			t.Errorf("%s gives %q", path, r.Warnings)
		}
	}
}

func TestAPreviewIsOfNoOtherContent(t *testing.T) {
	t.Parallel()
	target := newTarget(t, "mod")
	preview := testkit.Must(change.Run(t.Context(), target, change.Options{DryRun: true}, writing("a.txt", "seen")))
	if _, err := change.Run(t.Context(), target, change.Options{Only: preview.Plan}, writing("a.txt", "else")); !errors.Is(err, change.ErrConflict) {
		t.Errorf("other bytes of the same length give %v", err)
	}
	testkit.Must(change.Run(t.Context(), target, change.Options{Only: preview.Plan}, writing("a.txt", "seen")))
}
