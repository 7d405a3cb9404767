package tree_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/tree"
)

func listing(pairs ...string) tree.Listing {
	return testkit.Must(tree.List(testkit.Must(testkit.Open(testkit.Pack(hpi.Defaults(hpi.V2), pairs...)))))
}

func TestExtractUnderWindowsRules(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "1000000000")
	dir := testkit.Folder(t, "Units/a.fbi", "0")
	r := testkit.Must(tree.Extract(t.Context(), listing("a?b.tdf", "1", "a_b.tdf", "2", "aux.wav", "3", "dot./x", "4", "units/B.FBI", "5"), dir, tree.ExtractOptions{WindowsNames: true}))
	want := map[string]string{"Units/a.fbi": "0", "a_b.tdf": "1", "a_b~2.tdf": "2", "_aux.wav": "3", "dot_/x": "4", "Units/B.FBI": "5"}
	if got := testkit.Contents(os.DirFS(dir)); !maps.Equal(got, want) || len(r.Warnings) != 4 {
		t.Errorf("got %v, %v", got, r.Warnings)
	}
	if date := testkit.Must(os.Stat(filepath.Join(dir, "_aux.wav"))).ModTime(); date.Unix() != 1e9 {
		t.Errorf("the file's time is %v", date)
	}
}

func TestExtractFollowsNoLinkOut(t *testing.T) {
	testkit.NeedLinux(t)
	outside, dir := testkit.Folder(t, "f", "mine"), t.TempDir()
	testkit.Check(cmp.Or(os.Symlink(outside, filepath.Join(dir, "dir")), os.Symlink(filepath.Join(outside, "f"), filepath.Join(dir, "f"))))
	r := testkit.Must(tree.Extract(t.Context(), listing("dir/f", "theirs", "f", "theirs"), dir, tree.ExtractOptions{Force: true}))
	if got := testkit.Contents(os.DirFS(outside)); !maps.Equal(got, map[string]string{"f": "mine"}) || len(r.Failures) != 1 {
		t.Errorf("got %v, %v", got, r.Failures)
	}
}

func TestSearchAgreesWithALineByLineOne(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.StringMatching(`[abAB@\[é ]{0,12}`), 1, 30).Draw(t, "lines")
		expr := rapid.SampledFrom([]string{"ab", "(?i)ab@", "^a", "b$", "aB|Ba", "a|.é", "(?i)É", "(ab)+ ", "a*", `(?i:a)B\[?`}).Draw(t, "expr")
		// The padding puts the lines across the boundary between two pieces of the file.
		padding := rapid.SampledFrom([]int{0, 256<<10 - 40}).Draw(t, "padding")
		lines[0] = strings.Repeat("-", padding) + lines[0]
		var got, want []int
		for i, line := range lines {
			if regexp.MustCompile(expr).MatchString(line) {
				want = append(want, i+1)
			}
		}
		file := tree.FromBytes("f", []byte(strings.ReplaceAll(strings.Join(lines, "\r\n")+"\n", "é", "\xe9")))
		testkit.Must(testkit.Must(tree.NewSearch(expr, false)).Run(t.Context(), []tree.File{file}, func(m tree.Match) error {
			got = append(got, m.Line)
			return nil
		}))
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// Players compare fingerprints across releases.
func TestFingerprintRecipe(t *testing.T) {
	a, b := sha256.Sum256([]byte("1")), sha256.Sum256([]byte("2"))
	want := fmt.Sprintf("%x", sha256.Sum256([]byte("a/x\x00"+string(a[:])+"b\x00"+string(b[:]))))
	if got := testkit.Must(tree.Fingerprint(t.Context(), listing("B", "2", "A/x", "1").Files)); got.Hash != want || len(got.Folders) != 2 {
		t.Errorf("got %+v", got)
	}
}
