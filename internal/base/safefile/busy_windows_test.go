package safefile_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/testkit"
)

// replacers each put "new" in the file a of a folder.
var replacers = map[string]func(t *testing.T, dir string) error{
	"File": func(t *testing.T, dir string) error {
		return safefile.Write(t.Context(), filepath.Join(dir, "a"), true, func(f *safefile.File) error { return writeNew(f) })
	},
	"Folder": func(t *testing.T, dir string) error {
		f := testkit.Must(safefile.LockFolder(t.Context(), dir))
		defer f.Unlock()
		return f.Replace(t.Context(), []safefile.Edit{{Path: "a", Data: []byte("new")}, {Path: "absent", Remove: true}})
	},
	"Dir": func(_ *testing.T, dir string) error {
		root := testkit.Must(os.OpenRoot(dir))
		defer root.Close()
		d := testkit.Must(safefile.OpenDir(root, "."))
		defer d.Close()
		return d.Put("a", time.Time{}, writeNew)
	},
}

func writeNew(w io.Writer) error {
	_, err := w.Write([]byte("new"))
	return err
}

func wantRefusal(t *testing.T, err error, advice string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), advice) || strings.Contains(err.Error(), ".hapi-") {
		t.Errorf("got %v, want %q and no temporary name", err, advice)
	}
}

func TestATargetInTheWay(t *testing.T) {
	t.Parallel()
	for kind, replace := range replacers {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			dir := testkit.Folder(t, "a", "old")
			name := filepath.Join(dir, "a")
			testkit.Check(os.Chmod(name, 0o444))
			wantRefusal(t, replace(t, dir), "read-only")
			testkit.Check(os.Chmod(name, 0o666))

			game := testkit.Must(os.Open(name))
			wantRefusal(t, replace(t, dir), "close the game")
			wantFiles(t, dir, "a", "old")

			time.AfterFunc(50*time.Millisecond, func() { _ = game.Close() })
			testkit.Check(replace(t, dir))
			wantFiles(t, dir, "a", "new")
		})
	}
}

func TestAnOpenTargetIsFoundBeforeTheWorkAndAfter(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "a", "old")
	name := filepath.Join(dir, "a")
	f := testkit.Must(safefile.Begin(t.Context(), name, true))
	game := testkit.Must(os.Open(name))
	defer game.Close()
	wantRefusal(t, f.Commit(), "close the game")
	f.Abort()
	_, err := safefile.Begin(t.Context(), name, true)
	wantRefusal(t, err, "close the game")
	wantFiles(t, dir, "a", "old")
}
