package safefile_test

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/testkit"
)

func wantFiles(t *testing.T, dir string, pairs ...string) {
	t.Helper()
	want := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		want[pairs[i]] = pairs[i+1]
	}
	if got := testkit.Contents(os.DirFS(dir)); !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestWriteLeavesOldOrNew(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "a", "old")
	name := filepath.Join(dir, "a")
	write := func(overwrite bool, then func() error) error {
		return safefile.Write(t.Context(), name, overwrite, func(f *safefile.File) error {
			testkit.Must(f.Write([]byte("new")))
			return then()
		})
	}
	if err := write(false, nil); !errors.Is(err, safefile.ErrExists) {
		t.Errorf("writing unasked gives %v", err)
	}
	testkit.WantError(t, write(true, func() error { return errors.New("no good") }), "no good")
	wantFiles(t, dir, "a", "old")
	testkit.WantError(t, write(true, func() error { return os.WriteFile(name, []byte("by hand"), 0o666) }), "another program")
	wantFiles(t, dir, "a", "by hand")
	testkit.Check(write(true, func() error { return nil }))
	wantFiles(t, dir, "a", "new")
}

func TestPutLeavesNoHalfFile(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "a", "old")
	root := testkit.Must(os.OpenRoot(dir))
	defer root.Close()
	d := testkit.Must(safefile.OpenDir(root, "."))
	defer d.Close()
	testkit.WantError(t, d.Put("a", time.Time{}, func(w io.Writer) error {
		testkit.Must(w.Write([]byte("half")))
		return errors.New("no good")
	}), "no good")
	wantFiles(t, dir, "a", "old")
}

func TestPutOutlivesAnotherRunsSweep(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	root := testkit.Must(os.OpenRoot(dir))
	defer root.Close()
	d := testkit.Must(safefile.OpenDir(root, "."))
	defer d.Close()
	tries := 0
	testkit.Check(d.Put("a", time.Unix(1e9, 0), func(w io.Writer) error {
		if tries++; tries == 1 {
			testkit.Must(safefile.Sweep(root, "."))
		}
		_, err := w.Write([]byte("whole"))
		return err
	}))
	if wantFiles(t, dir, "a", "whole"); tries != 2 {
		t.Errorf("the file was written %d times", tries)
	}
}

func TestReplaceTakesBackAFailure(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "a", "old", "b", "gone", "file", "in the way")
	f := testkit.Must(safefile.LockFolder(t.Context(), dir))
	err := f.Replace(t.Context(), []safefile.Edit{
		{Path: "a", Data: []byte("new")}, {Path: "b", Remove: true}, {Path: "c/d", Data: []byte("new")}, {Path: "file/e", Data: []byte("new")},
	})
	f.Unlock()
	testkit.WantError(t, err, "cannot write", filepath.Join("file", "e"))
	wantFiles(t, dir, "a", "old", "b", "gone", "file", "in the way")
	if _, err := os.Stat(filepath.Join(dir, "c")); err == nil {
		t.Error("a new folder is left")
	}
}

// The stage is a stored format too: a later release must take back what this one left.
func TestSettleTakesBackAKill(t *testing.T) {
	t.Parallel()
	file := func(path string) string {
		return fmt.Sprintf(`{"path":%q,"sum":%q}`, path, safefile.Sum([]byte("new")))
	}
	dir := testkit.Folder(t,
		".hapi-change/list.json", `{"version":1,"files":[`+file("swapped")+","+file("added")+","+file("edited")+`,{"path":"removed","sum":""},`+file("half")+","+file("waiting")+"]}",
		"swapped", "new", ".hapi-change/0.old", "old",
		"added", "new",
		"edited", "by hand", ".hapi-change/2.old", "old",
		".hapi-change/3.old", "old",
		".hapi-change/4.old", "old", ".hapi-change/4.new", "new",
		"waiting", "old", ".hapi-change/5.new", "new")
	testkit.Check(safefile.Settle(t.Context(), dir))
	wantFiles(t, dir, "swapped", "old", "edited", "by hand", "removed", "old", "half", "old", "waiting", "old")
}
