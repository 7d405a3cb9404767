package compare_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func listing(pairs ...string) tree.Listing {
	return testkit.Must(tree.List(testkit.Must(testkit.Open(testkit.Pack(hpi.Defaults(hpi.V2), pairs...)))))
}

// Players compare fingerprints across releases.
func TestFingerprintRecipe(t *testing.T) {
	t.Parallel()
	a, b := sha256.Sum256([]byte("1")), sha256.Sum256([]byte("2"))
	want := fmt.Sprintf("%x", sha256.Sum256([]byte("a/x\x00"+string(a[:])+"b\x00"+string(b[:]))))
	if got := testkit.Must(compare.Fingerprint(testkit.Must(compare.HashEach(t.Context(), listing("B", "2", "A/x", "1").Files)))); got.Hash != want || len(got.Folders) != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestChangesComeInPathOrderWhetherKeptOrHandedOver(t *testing.T) {
	t.Parallel()
	before := layers(t, "z.txt", "gone\n", "same.txt", "same\n", "M.txt", "old\n")
	after := layers(t, "same.txt", "same\n", "m.txt", "new\n", "A.txt", "added\n")
	kept := testkit.Must(compare.Diff(t.Context(), before, after, compare.Options{Patch: true}))
	var summary []string
	for _, c := range kept.Changes {
		summary = append(summary, c.Status+" "+c.Path)
	}
	if want := []string{"added A.txt", "changed m.txt", "removed z.txt"}; !slices.Equal(summary, want) {
		t.Errorf("got %q, want %q", summary, want)
	}

	var handed []compare.Change
	found := func(c compare.Change) { handed = append(handed, c) }
	d := testkit.Must(compare.Diff(t.Context(), before, after, compare.Options{Patch: true, Found: found}))
	if !slices.Equal(handed, kept.Changes) {
		t.Errorf("handed over %v, but kept %v", handed, kept.Changes)
	}
	if len(d.Changes) != 0 || d.Added != 1 || d.Changed != 1 || d.Removed != 1 || d.Unchanged != 1 {
		t.Errorf("got %+v", d)
	}
}

func layers(t *testing.T, pairs ...string) []vfs.Layer {
	t.Helper()
	f := testkit.Must(vfs.Mount(t.Context(), testkit.Folder(t, "a.ufo", testkit.UFO(pairs...)), vfs.Options{}))
	t.Cleanup(func() { _ = f.Close() })
	return f.List(".", true)
}
