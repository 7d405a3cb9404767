package disk

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// A table stands in for the disk, so that Windows' paths are tested where no junction can be made.
func TestFollowLinks(t *testing.T) {
	t.Parallel()
	native := func(path string) string {
		if runtime.GOOS != "windows" {
			return strings.NewReplacer("C:", "", "D:", "/d").Replace(path)
		}
		return filepath.FromSlash(path)
	}
	links := map[string]string{}
	for from, to := range map[string]string{
		"C:/steam": "D:/library", "D:/library/ta/maps": "../maps", "C:/rooted": "/steam/ta", "C:/loop": "C:/loop/again", "C:/drive": "D:/",
	} {
		links[native(from)] = native(to)
	}
	for name, want := range map[string]string{
		"C:/": "C:/", "C:/plain/a": "C:/plain/a", "C:/steam": "D:/library", "C:/steam/ta/a.ufo": "D:/library/ta/a.ufo",
		"C:/steam/ta/maps/m": "D:/library/maps/m", "C:/rooted/a": "D:/library/ta/a", "C:/drive/a": "D:/a", "C:/loop": "",
	} {
		got, err := followLinks(native(name), func(path string) (string, error) { return links[path], nil })
		if got != native(want) || (err != nil) != (want == "") {
			t.Errorf("%s gives %q, %v; want %q", name, got, err, want)
		}
	}
}

// link makes a junction on Windows, and a symbolic link elsewhere.
func link(t *testing.T, target, name string) {
	if runtime.GOOS != "windows" {
		if err := os.Symlink(target, name); err != nil {
			t.Fatal(err)
		}
		return
	}
	out, _ := exec.CommandContext(t.Context(), "cmd", "/c", "mklink", "/J", name, target).CombinedOutput()
	if _, err := os.Readlink(name); err != nil {
		t.Skipf("no junction can be made here, as under Wine 8: %s", out)
	}
}

func TestLinkedFolders(t *testing.T) {
	t.Parallel()
	top, err := Resolve(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	in := func(path string) string { return filepath.Join(top, path) }
	for _, dir := range []string{"moved/game/units", "secret/key"} {
		if err := os.MkdirAll(in(dir), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	link(t, in("moved"), in("library"))
	link(t, in("secret"), in("moved/game/out"))
	link(t, in("moved/game"), in("moved/game/units/loop"))
	for name, want := range map[string]string{"library": "moved", "library/game": "moved/game", "library/game/out/new": "secret/new"} {
		if got, err := ResolveNew(in(name)); got != in(want) {
			t.Errorf("%s resolves to %s, %v", name, got, err)
		}
	}
	if got, err := followLinks(in("library/game/out/key"), linkTarget); got != in("secret/key") {
		t.Errorf("following by hand gives %s, %v", got, err)
	}
	for confine, want := range map[bool][]string{true: {"units"}, false: {"out", "out/key", "units"}} {
		tree, err := Scan(t.Context(), in("library/game"), Options{Confine: confine})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		tree.Root.Walk(".", func(path string, _ *Node) { got = append(got, path) })
		if !slices.Equal(got, want) || !strings.Contains(tree.Problems[len(tree.Problems)-1].Error(), "loop") {
			t.Errorf("confined %v: got %q, with the problems %v", confine, got, tree.Problems)
		}
	}
}
