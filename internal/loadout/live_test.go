package loadout_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func unit(name string, health int) string {
	return fmt.Sprintf("[UNITINFO]{UnitName=%s;MaxDamage=%d;}", name, health)
}

func open(t *testing.T, files ...string) (i *loadout.Live, mod string) {
	game, mod := testkit.Folder(t, "totala1.hpi", testkit.UFO(files...)), t.TempDir()
	i = &loadout.Live{Spec: install.Spec{Context: config.Context{Path: game}}, Mods: []vfs.Mod{{Path: mod, OnTop: true}}}
	t.Cleanup(i.Release)
	return i, mod
}

func TestSavingReadsOnlyThatFile(t *testing.T) {
	t.Parallel()
	i, mod := open(t, "units/a.fbi", unit("a", 1), "units/b.fbi", unit("b", 2))
	before := testkit.Must(testkit.Must(i.View(t.Context(), true)).Catalog())
	for health := 3; health < 6; health++ { // saves of one size, close together
		testkit.Write(mod, "units/b.fbi", unit("b", health))
		after := testkit.Must(testkit.Must(i.Refresh(t.Context())).Catalog())
		if got := after.Find(catalog.Unit, "b").Section.Int("MaxDamage", 0); int(got) != health {
			t.Errorf("b has health %d, want %d", got, health)
		}
		if after.Find(catalog.Unit, "a").Section != before.Find(catalog.Unit, "a").Section {
			t.Error("a was parsed again")
		}
	}
}

func TestACheckAfterASaveEqualsAFreshOne(t *testing.T) {
	t.Parallel()
	const slips = "[UNITINFO]{UnitName=a;MaxDamge=5;Category=ONE;Corpse=a_daed;BuildTime=x;}"
	i, mod := open(t, "units/a.fbi", slips, "features/all/f.tdf", "[a_dead]{metal=70000;}")
	for _, saved := range []struct{ path, text string }{
		{"units/b.fbi", unit("b", 1)},
		{"units/b.fbi", strings.ReplaceAll(slips, "=a;", "=b;")},
		{"features/all/g.tdf", "[a_daed]{}"},
		{"units/a.fbi", unit("a", 2)},
		{"units/b.fbi", unit("b", 3)},
	} {
		testkit.Write(mod, saved.path, saved.text)
		fresh := &loadout.Live{Spec: i.Spec, Mods: i.Mods}
		t.Cleanup(fresh.Release)
		want := testkit.Must(testkit.Must(fresh.Refresh(t.Context())).Report())
		got := testkit.Must(testkit.Must(i.Refresh(t.Context())).Report())
		if !slices.Equal(got.Findings, want.Findings) {
			t.Errorf("after saving %s the findings are\n%v\nwant\n%v", saved.path, got.Findings, want.Findings)
		}
		if !slices.ContainsFunc(got.Findings, func(f check.Finding) bool { return f.About.Key == "metal" && f.About.Name == "a_dead" }) {
			t.Errorf("after saving %s, the fault in a file that has not changed is gone", saved.path)
		}
	}
}

func TestValuesFollowTheTextThatWasParsed(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		i, mod := open(t, "units/a.fbi", unit("a", 1))
		// Here the clock stands still, so two saves of one size get the same time, as on a disk with a coarse clock.
		save := func(text string) {
			testkit.Write(mod, "units/b.fbi", text)
			testkit.Check(os.Chtimes(filepath.Join(mod, "units/b.fbi"), time.Now(), time.Now()))
		}
		save("[UNITINFO]{UnitName=b;MaxDamage=5;BuildTime=1;\nName=x\nSightDistance=7;}")
		old := testkit.Must(i.Refresh(t.Context()))
		testkit.Must(old.Catalog())
		save("[UNITINFO]{UnitName=b;MaxDamage=0;BuildTime=x;\nName=x\nSightDistance=7;}")
		time.Sleep(time.Minute)
		testkit.Must(old.Report())

		fresh := &loadout.Live{Spec: i.Spec, Mods: i.Mods}
		defer fresh.Release()
		want := testkit.Must(testkit.Must(fresh.Refresh(t.Context())).Report())
		if got := testkit.Must(testkit.Must(i.Refresh(t.Context())).Report()); !slices.Equal(got.Findings, want.Findings) {
			t.Errorf("the findings are\n%v\nwant\n%v", got.Findings, want.Findings)
		}

		// Only Kingdoms lets the end of a line stand for a semicolon.
		for engine, want := range map[string]bool{"takingdoms": true, "totala": false} {
			i.Spec.Game = engine
			b := testkit.Must(testkit.Must(i.Refresh(t.Context())).Catalog()).Find(catalog.Unit, "b")
			if sees := b.Unit().SightDistance != 0; sees != want {
				t.Errorf("in %s the unit sees %v far", engine, b.Unit().SightDistance)
			}
		}
	})
}

func TestSavingRedrawsOnlyWhatDependsOnTheFile(t *testing.T) {
	t.Parallel()
	pictured := []string{"anims/a.gaf", "maps/m.tnt", "objects3d/o.3do", "unitpics/p.pcx"}
	for saved, want := range map[string][]string{
		"units/a.fbi":          nil,
		"unitpics/p.pcx":       {"unitpics/p.pcx"},
		"features/all/f.tdf":   {"maps/m.tnt"},
		"textures/t.gaf":       {"maps/m.tnt", "objects3d/o.3do"},
		"palettes/palette.pal": {"anims/a.gaf", "maps/m.tnt", "objects3d/o.3do"},
	} {
		i, mod := open(t, "anims/a.gaf", "", "maps/m.tnt", "", "objects3d/o.3do", "", "unitpics/p.pcx", "", "palettes/palette.pal", "")
		drawAll := func() (drawn []string) {
			v := testkit.Must(i.Refresh(t.Context()))
			for _, name := range pictured {
				l, _ := v.FS.Winner(name)
				testkit.Must(v.Picture(l, "", func() (loadout.Drawn, error) {
					drawn = append(drawn, name)
					return loadout.Drawn{Data: []byte(name)}, nil
				}))
			}
			return drawn
		}
		drawAll()
		testkit.Write(mod, saved, "new")
		if got := drawAll(); !slices.Equal(got, want) {
			t.Errorf("saving %s redrew %v, want %v", saved, got, want)
		}
	}
}

// BenchmarkSave measures from a saved unit to an up-to-date catalogue, and to an up-to-date check.
func BenchmarkSave(b *testing.B) {
	mod := testkit.ModSet(b)
	name := testkit.Must(fs.Glob(os.DirFS(mod), "UnitsM/*"))[0]
	text := string(testkit.Must(os.ReadFile(filepath.Join(mod, name))))
	for _, upTo := range []string{"catalogue", "check"} {
		b.Run(upTo, func(b *testing.B) {
			i := &loadout.Live{Spec: install.Spec{Context: config.Context{Path: b.TempDir(), Game: "mayhem"}}, Mods: []vfs.Mod{{Path: mod, OnTop: true}}}
			testkit.Must(testkit.Must(i.View(b.Context(), true)).Report())
			for b.Loop() {
				text += " "
				testkit.Write(mod, name, text)
				v := testkit.Must(i.Refresh(b.Context()))
				testkit.Must(v.Catalog())
				if upTo == "check" {
					testkit.Must(v.Report())
				}
			}
		})
	}
}
