package check_test

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// The terrain stays the same file throughout, so a result that was remembered too long would show.
func TestAMapIsLoadedAgainWhenWhatItNeedsChanges(t *testing.T) {
	t.Parallel()
	mod := addOn()
	withWrecks(image.Pt(8, 5))(mod)
	dir := installTown(t, "mod.ufo", testkit.UFO(mod.pairs()...))
	first := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{}))
	defer first.Close()
	store := new(filememo.Store)
	findings := func(f *vfs.FS) string {
		cat := testkit.Must(catalog.LoadWith(t.Context(), f, store, catalog.Standard))
		return fmt.Sprint(testkit.Must(check.Install(t.Context(), cat)).Findings)
	}
	base := town()
	for _, step := range []struct{ path, text, want string }{
		{wreckFile, strings.Replace(mod[wreckFile], "footprintx=2", "footprintx=6", 1), "feature-dropped"},
		{mapFile, strings.Replace(mod[mapFile], "XPos=200", "XPos=1823", 1), "obstructed"},
		{"units/ARMCOM.fbi", strings.Replace(base["units/ARMCOM.fbi"], "Side=", "MinWaterDepth=9;Side=", 1), "too shallow"},
	} {
		if got := findings(first); got != "[]" {
			t.Fatalf("before a change to %s: %s", step.path, got)
		}
		over := filepath.Join(testkit.Folder(t, "over.ufo", testkit.UFO(step.path, step.text)), "over.ufo")
		f := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{Reuse: first, With: []vfs.Mod{{Path: over, OnTop: true}}}))
		if got := findings(f); !strings.Contains(got, step.want) {
			t.Errorf("after a change to %s, want %q: %s", step.path, step.want, got)
		}
		testkit.Check(f.Close())
	}
}
