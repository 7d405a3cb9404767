package vfs_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func TestEditsShowWithoutBeingWritten(t *testing.T) {
	t.Parallel()
	files := []string{"Units/m.fbi", "m", "Units/z.fbi", "z", "Units/gone.fbi", "gone", "anims/a.gaf", "a"}
	mods := testkit.Folder(t, "mod.ufo", testkit.UFO(files...))
	testkit.Write(filepath.Join(mods, "mod"), files...)
	edits := []vfs.Edit{
		{Path: "units/M.FBI", Data: []byte("changed")},
		{Path: "units/b.fbi", Data: []byte("new")},
		{Path: "units/gone.fbi", Remove: true},
		{Path: "sounds/deep/s.wav", Data: []byte("s")},
	}
	want := map[string]string{"Units/m.fbi": "changed", "Units/b.fbi": "new", "Units/z.fbi": "z", "anims/a.gaf": "a", "sounds/deep/s.wav": "s"}
	for name, order := range map[string][]string{"mod.ufo": {"m.fbi", "z.fbi", "b.fbi"}, "mod": {"b.fbi", "m.fbi", "z.fbi"}} {
		f := testkit.Must(vfs.Mount(t.Context(), "", vfs.Options{With: []vfs.Mod{{Path: filepath.Join(mods, name), Edits: edits}}}))
		if got := testkit.Contents(f); !maps.Equal(got, want) {
			t.Errorf("%s holds %v", name, got)
		}
		var listed []string
		for _, l := range f.List("units", false) {
			listed = append(listed, l.Name())
		}
		if !slices.Equal(listed, order) {
			t.Errorf("%s lists %v, want %v", name, listed, order)
		}
		if err := fstest.TestFS(f, "Units/b.fbi"); err != nil {
			t.Error(err)
		}
		testkit.Check(f.Close())
	}
	if got := testkit.Contents(os.DirFS(filepath.Join(mods, "mod"))); len(got) != 4 || got["Units/m.fbi"] != "m" {
		t.Errorf("the folder was written: %v", got)
	}
}

func TestAnEditPutsAFolderWhereAFileWasRemoved(t *testing.T) {
	t.Parallel()
	edits := []vfs.Edit{{Path: "docs", Remove: true}, {Path: "docs/a.txt", Data: []byte("a")}}
	mod := vfs.Mod{Path: testkit.Folder(t, "docs", "a file"), Edits: edits}
	f := testkit.Must(vfs.Mount(t.Context(), "", vfs.Options{With: []vfs.Mod{mod}}))
	if got := testkit.Contents(f); !maps.Equal(got, map[string]string{"docs/a.txt": "a"}) {
		t.Errorf("holds %v", got)
	}
}

func TestEditsNeedNoModOnDisk(t *testing.T) {
	t.Parallel()
	mod := vfs.Mod{Path: filepath.Join(t.TempDir(), "new"), Edits: []vfs.Edit{{Path: "a.txt", Data: []byte("a")}}}
	f := testkit.Must(vfs.Mount(t.Context(), "", vfs.Options{With: []vfs.Mod{mod}}))
	if got := testkit.Contents(f); got["a.txt"] != "a" {
		t.Errorf("holds %v", got)
	}
	mod.Edits[0].Path = "../a.txt"
	_, err := vfs.Mount(t.Context(), "", vfs.Options{With: []vfs.Mod{mod}})
	testkit.WantError(t, err, "../a.txt")
}

func TestReuseReadsOnlyChangedArchives(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, "a.ufo", testkit.UFO("a.txt", "a"), "b.ufo", testkit.UFO("b.txt", "b"))
	first := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{}))
	testkit.Check(first.Close())
	testkit.Write(dir, "b.ufo", testkit.UFO("b.txt", "longer than before"))
	second := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{Reuse: first}))
	defer second.Close()
	if first.Sources()[1].Reader != second.Sources()[1].Reader {
		t.Error("a.ufo was read again")
	}
	if !first.Sources()[1].SameAs(second.Sources()[1]) || first.Sources()[2].SameAs(second.Sources()[2]) {
		t.Error("a.ufo alone is the same in both")
	}
	if got := testkit.Contents(second); got["a.txt"] != "a" || got["b.txt"] != "longer than before" {
		t.Errorf("holds %v", got)
	}
}

func TestAMountOfTheSameMomentSharesNoEdit(t *testing.T) {
	t.Parallel()
	game, mod := testkit.Folder(t, "a.ufo", testkit.UFO("packed.txt", "p")), testkit.Folder(t, "ai/one.txt", "1", "ai/two.txt", "2")
	mount := func(o vfs.Options, edits ...vfs.Edit) *vfs.FS {
		o.With = []vfs.Mod{{Path: mod, Edits: edits}}
		f := testkit.Must(vfs.Mount(t.Context(), game, o))
		t.Cleanup(func() { _ = f.Close() })
		return f
	}
	paths := func(f *vfs.FS) (list string) {
		for _, l := range f.List(".", true) {
			list += fmt.Sprint(l.Path(), ":", l.Size(), " ")
		}
		return list
	}
	first := mount(vfs.Options{})
	testkit.Write(mod, "ai/later.txt", "3")
	edited := mount(vfs.Options{Reuse: first, Unchanged: true}, vfs.Edit{Path: "ai/one.txt", Data: []byte("111")}, vfs.Edit{Path: "ai/two.txt", Remove: true})
	for want, f := range map[string]*vfs.FS{
		"ai/one.txt:3 packed.txt:1 ":                             edited,
		"ai/one.txt:1 ai/two.txt:1 packed.txt:1 ":                mount(vfs.Options{Reuse: edited, Unchanged: true}),
		"ai/later.txt:1 ai/one.txt:1 ai/two.txt:1 packed.txt:1 ": mount(vfs.Options{Reuse: edited}),
	} {
		if got := paths(f); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCopiesInHasThoseThatLose(t *testing.T) {
	t.Parallel()
	f := mount(t, testkit.Folder(t, "a.ufo", testkit.UFO("ai/both.txt", "a", "a.txt", "a"), "b.ufo", testkit.UFO("ai/both.txt", "b", "ai/own.txt", "b")), vfs.Options{})
	var got []string
	for _, l := range f.CopiesIn(f.Sources()[2]) {
		got = append(got, l.Source.Name+":"+l.Path())
	}
	if want := []string{"b.ufo:ai/both.txt", "b.ufo:ai/own.txt"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The race detector watches the nodes that they share.
func TestMountsOfTheSameMomentRunAtOnce(t *testing.T) {
	t.Parallel()
	game := testkit.Folder(t, "a.ufo", testkit.UFO("packed.txt", "p"), "ai/loose.txt", "1", "Backup/old.ufo", testkit.UFO("old.txt", "o"))
	mod := testkit.Folder(t, "ai/one.txt", "1", "ai/two.txt", "2")
	first := mount(t, game, vfs.Options{With: []vfs.Mod{{Path: mod}}})
	edits := []vfs.Edit{{Path: "ai/one.txt", Data: []byte("111")}, {Path: "ai/two.txt", Remove: true}}
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			f := mount(t, game, vfs.Options{Reuse: first, Unchanged: true, With: []vfs.Mod{{Path: mod, Edits: edits}}})
			if got, want := testkit.Contents(f), map[string]string{"packed.txt": "p", "ai/loose.txt": "1", "ai/one.txt": "111"}; !maps.Equal(got, want) {
				t.Errorf("holds %v", got)
			}
		})
	}
	all.Wait()
}
