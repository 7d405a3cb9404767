package extract_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/store/extract"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/internal/testkit"
)

func listing(pairs ...string) tree.Listing {
	return testkit.Must(tree.List(testkit.Must(testkit.Open(testkit.Pack(hpi.Defaults(hpi.V2), pairs...)))))
}

func TestExtractUnderWindowsRules(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "1000000000")
	dir := testkit.Folder(t, "Units/a.fbi", "0")
	r := testkit.Must(extract.To(t.Context(), listing("a?b.tdf", "1", "a_b.tdf", "2", "aux.wav", "3", "dot./x", "4", "units/B.FBI", "5"), dir, extract.Options{WindowsNames: true}))
	want := map[string]string{"Units/a.fbi": "0", "a_b.tdf": "1", "a_b~2.tdf": "2", "_aux.wav": "3", "dot_/x": "4", "Units/B.FBI": "5"}
	if got := testkit.Contents(os.DirFS(dir)); !maps.Equal(got, want) || len(r.Warnings) != 4 {
		t.Errorf("got %v, %v", got, r.Warnings)
	}
	if date := testkit.Must(os.Stat(filepath.Join(dir, "_aux.wav"))).ModTime(); date.Unix() != 1e9 {
		t.Errorf("the file's time is %v", date)
	}
}

func TestExtractFollowsNoLinkOut(t *testing.T) {
	t.Parallel()
	testkit.NeedLinux(t)
	outside, dir := testkit.Folder(t, "f", "mine"), t.TempDir()
	testkit.Check(cmp.Or(os.Symlink(outside, filepath.Join(dir, "dir")), os.Symlink(filepath.Join(outside, "f"), filepath.Join(dir, "f"))))
	r := testkit.Must(extract.To(t.Context(), listing("dir/f", "theirs", "f", "theirs"), dir, extract.Options{Force: true}))
	if got := testkit.Contents(os.DirFS(outside)); !maps.Equal(got, map[string]string{"f": "mine"}) || len(r.Failures) != 1 {
		t.Errorf("got %v, %v", got, r.Failures)
	}
}

func TestRunsAtOnceIntoOneNewFolder(t *testing.T) {
	t.Parallel()
	var pairs []string
	want := map[string]string{}
	for i := range 100 {
		name := fmt.Sprintf("d%d/e/f", i)
		pairs, want[name] = append(pairs, name, name), name
	}
	l, dir := listing(pairs...), filepath.Join(t.TempDir(), "new")
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if r := testkit.Must(extract.To(t.Context(), l, dir, extract.Options{})); len(r.Failures)+len(r.Warnings) > 0 {
				t.Errorf("%d files fail: %.300s", len(r.Failures), fmt.Sprint(r.Failures, r.Warnings))
			}
		})
	}
	runs.Wait()
	if got := testkit.Contents(os.DirFS(dir)); !maps.Equal(got, want) {
		t.Errorf("the folder holds %d files, want %d", len(got), len(want))
	}
}

func TestTheNextRunClearsWhatAKillLeft(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, ".hapi-ABCD23451", "half", "units/.hapi-ABCD234517", "half", "units/a.fbi", "1", ".hapi-lock", "another writer's")
	testkit.Must(extract.To(t.Context(), listing("units/a.fbi", "1"), dir, extract.Options{}))
	if got := testkit.Contents(os.DirFS(dir)); !maps.Equal(got, map[string]string{"units/a.fbi": "1", ".hapi-lock": "another writer's"}) {
		t.Errorf("the folder holds %q", got)
	}
}
