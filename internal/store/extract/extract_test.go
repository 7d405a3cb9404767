package extract_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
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
	dir := testkit.Folder(t, ".hapi-ABCD23451", "half", "units/.hapi-ABCD234517", "half", "units/a.fbi", "1", ".hapi-lock", "another writer's",
		".hapi-new/weapons/b.tdf", "half", ".hapi-new/weapons/c.tdf", "half", ".hapi-new.lock", "")
	testkit.Must(extract.To(t.Context(), listing("units/a.fbi", "1", "weapons/b.tdf", "2"), dir, extract.Options{}))
	if got := testkit.Contents(os.DirFS(dir)); !maps.Equal(got, map[string]string{"units/a.fbi": "1", "weapons/b.tdf": "2", ".hapi-lock": "another writer's"}) {
		t.Errorf("the folder holds %q", got)
	}
}

// during calls do once a file has been begun, and lets its error stand for one in reading.
func during(path string, do func() error) tree.File {
	f := tree.FromBytes(path, []byte("whole"))
	open := f.Open
	f.Open = func() (fs.File, error) { return testkit.Must(open()), do() }
	return f
}

func TestANewFolderAppearsWithWholeFilesOnly(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files := []tree.File{
		during("units/deep/a.fbi", func() error {
			if _, err := os.Stat(filepath.Join(dir, "units", "deep", "a.fbi")); err == nil {
				t.Error("a kill now would leave an empty file")
			}
			return nil
		}),
		during("units/bad.fbi", func() error { return errors.New("unreadable") }),
	}
	r := testkit.Must(extract.To(t.Context(), tree.Listing{Files: files}, dir, extract.Options{}))
	if got := testkit.Contents(os.DirFS(dir)); !maps.Equal(got, map[string]string{"units/deep/a.fbi": "whole"}) || len(r.Failures) != 1 {
		t.Errorf("got %q, %v", got, r.Failures)
	}
	if left := testkit.Must(os.ReadDir(dir)); len(left) != 1 {
		t.Errorf("the target holds %v", left)
	}
}

func TestAFolderThatAppearsMeanwhileKeepsItsFiles(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files := []tree.File{during("units/deep/a.fbi", func() error {
		deep := filepath.Join(dir, "units", "deep")
		return cmp.Or(os.MkdirAll(deep, 0o777), os.WriteFile(filepath.Join(deep, "mine"), []byte("mine"), 0o666))
	})}
	testkit.Must(extract.To(t.Context(), tree.Listing{Files: files}, dir, extract.Options{}))
	if got := testkit.Contents(os.DirFS(dir)); !maps.Equal(got, map[string]string{"units/deep/a.fbi": "whole", "units/deep/mine": "mine"}) {
		t.Errorf("got %q", got)
	}
}

func TestAFileInAFoldersPlaceStopsNoOther(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files := []tree.File{tree.FromBytes("units/z", []byte("1")), during("units/deep/a.fbi", func() error {
		return cmp.Or(os.Mkdir(filepath.Join(dir, "units"), 0o777), os.WriteFile(filepath.Join(dir, "units", "deep"), []byte("mine"), 0o666))
	})}
	r := testkit.Must(extract.To(t.Context(), tree.Listing{Files: files}, dir, extract.Options{}))
	if got := testkit.Contents(os.DirFS(dir)); !maps.Equal(got, map[string]string{"units/z": "1", "units/deep": "mine"}) || r.Written != 1 || len(r.Failures) != 1 {
		t.Errorf("got %q, %+v", got, r)
	}
}

func TestLinksUnderTheNamesOfTheDraftsDoNoHarm(t *testing.T) {
	t.Parallel()
	testkit.NeedLinux(t)
	outside, dir := t.TempDir(), t.TempDir()
	testkit.Check(os.Symlink(".hapi-new", filepath.Join(dir, "units")))
	if r := testkit.Must(extract.To(t.Context(), listing("units/a.fbi", "1"), dir, extract.Options{})); r.Written != 0 || len(r.Failures) != 1 {
		t.Errorf("a file among the drafts gives %+v", r)
	}
	testkit.Check(os.Symlink(filepath.Join(outside, "made"), filepath.Join(dir, ".hapi-new.lock")))
	r := testkit.Must(extract.To(t.Context(), listing("weapons/b.tdf", "2"), dir, extract.Options{}))
	if made := testkit.Must(os.ReadDir(outside)); len(made) > 0 || r.Written != 1 {
		t.Errorf("outside is %v, and the result %+v", made, r)
	}
}

func TestARunDoesNotWaitForAnother(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files := []tree.File{during("units/a.fbi", func() error {
		_, err := extract.To(t.Context(), listing("units/b.fbi", "1"), dir, extract.Options{})
		return err
	})}
	testkit.Must(extract.To(t.Context(), tree.Listing{Files: files}, dir, extract.Options{}))
	if got := testkit.Contents(os.DirFS(dir)); !maps.Equal(got, map[string]string{"units/a.fbi": "whole", "units/b.fbi": "1"}) {
		t.Errorf("got %q", got)
	}
}

func TestWhatIsWholeOutlivesCtrlC(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	_, err := extract.To(ctx, listing("units/a.fbi", "1"), dir, extract.Options{Progress: func(_, _ int64) { cancel() }})
	if got := testkit.Contents(os.DirFS(dir)); !errors.Is(err, context.Canceled) || !maps.Equal(got, map[string]string{"units/a.fbi": "1"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnArchiveMayHoldTheNamesOfTheDrafts(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files := []tree.File{tree.FromBytes(".HAPI-new/a", []byte("1")), tree.FromBytes(".hapi-new.lock", []byte("2"))}
	r := testkit.Must(extract.To(t.Context(), tree.Listing{Files: files}, dir, extract.Options{}))
	if got := testkit.Contents(os.DirFS(dir)); got[r.OnDisk[0]] != "1" || got[r.OnDisk[1]] != "2" || len(r.Warnings) != 2 {
		t.Errorf("got %q, %v", got, r.Warnings)
	}
}
