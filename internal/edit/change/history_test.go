package change_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
)

func journalOf(target change.Target) string {
	return testkit.Must(config.FolderFor("journal", testkit.Must(disk.Resolve(target.Path))))
}

func TestTheHistoryFollowsTheSizeOfTheChange(t *testing.T) {
	t.Parallel()
	large := string(testkit.Noise(1, 2<<20))
	for _, form := range forms {
		// Each change moves all that comes after it in the archive.
		target := newTarget(t, form, "ai/a.txt", "0", "sounds/large.wav", large)
		original := onDisk(target)
		const changes = 6
		for i := range changes {
			edits := []string{"ai/a.txt", fmt.Sprintf("%0*d", 7*i+2, i)}
			if form == "mod" {
				edits = append(edits, "sounds/large.wav", edits[1]+large)
			}
			run(t, target, writing(edits...))
		}
		size := 0
		for _, data := range testkit.Contents(os.DirFS(journalOf(target))) {
			size += len(data)
		}
		if size == 0 || size > changes*2000 {
			t.Errorf("%s: the history has %d bytes", form, size)
		}
		for range changes {
			testkit.Must(target.Undo(t.Context(), change.UndoOptions{}))
		}
		if !maps.Equal(onDisk(target), original) {
			t.Errorf("%s is not as it was", form)
		}
	}
}

func TestADamagedHistoryChangesNothing(t *testing.T) {
	t.Parallel()
	for _, form := range forms {
		target := newTarget(t, form, "ai/a.txt", string(testkit.Noise(1, 5000)))
		run(t, target, writing("ai/a.txt", "new"))
		changed := onDisk(target)
		name := filepath.Join(journalOf(target), "00000001.zip")
		data := testkit.Must(os.ReadFile(name))
		data[1000] ^= 1
		testkit.Check(os.WriteFile(name, data, 0o666))
		_, err := target.Undo(t.Context(), change.UndoOptions{})
		testkit.WantError(t, err, "00000001.zip cannot be read")
		if !maps.Equal(onDisk(target), changed) || len(testkit.Must(target.History(t.Context()))) != 1 {
			t.Errorf("%s or its history has changed", form)
		}
	}
}
