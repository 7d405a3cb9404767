package loadout_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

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
