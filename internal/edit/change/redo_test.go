package change_test

import (
	"errors"
	"maps"
	"os"
	"testing"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/testkit"
)

func TestRedoGoesForwardAsUndoGoesBack(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"mod", "mod.ufo"} {
		target := newTarget(t, name)
		states := []map[string]string{onDisk(target)}
		for _, text := range []string{"one", "two"} {
			run(t, target, writing("ai/a.txt", text+string(testkit.Noise(1, 100<<10)), "ai/"+text+".txt", text))
			states = append(states, onDisk(target))
		}
		for _, to := range []int{1, 0, 1, 2, 1, 2, 1} {
			if history := testkit.Must(target.History(t.Context())); to < len(history) {
				testkit.Must(target.Undo(t.Context(), change.UndoOptions{}))
			} else {
				testkit.Must(target.Redo(t.Context(), ""))
			}
			if !maps.Equal(onDisk(target), states[to]) {
				t.Fatalf("%s is not as it was after %d changes", name, to)
			}
		}
		run(t, target, writing("ai/other.txt", "x"))
		if _, err := target.Redo(t.Context(), ""); !errors.Is(err, change.ErrNoRedo) {
			t.Errorf("after a new change to %s: %v", name, err)
		}
	}
}

func TestRedoKeepsOffNewerWork(t *testing.T) {
	t.Parallel()
	target := newTarget(t, "mod", "ai/a.txt", "old")
	run(t, target, writing("ai/a.txt", "new"))
	testkit.Must(target.Undo(t.Context(), change.UndoOptions{}))
	testkit.Write(target.Path, "ai/a.txt", "by hand")
	_, err := target.Redo(t.Context(), "")
	testkit.WantError(t, err, "ai/a.txt has changed")
}

func TestAChangeOfLetterCaseIsUndoneAndRedone(t *testing.T) {
	t.Parallel()
	target := newTarget(t, "mod", "a.txt", "x")
	want := func(name string) {
		t.Helper()
		if entries := testkit.Must(os.ReadDir(target.Path)); len(entries) != 1 || entries[0].Name() != name {
			t.Errorf("the mod has %v, want %s", entries, name)
		}
	}
	testkit.Check(target.Apply(t.Context(), &change.Plan{Steps: []change.Step{{Path: "A.txt", Expect: safefile.Sum([]byte("x")), Data: []byte("x"), Respell: true}}}))
	want("A.txt")
	testkit.Must(target.Undo(t.Context(), change.UndoOptions{}))
	want("a.txt")
	testkit.Must(target.Redo(t.Context(), ""))
	want("A.txt")
}
