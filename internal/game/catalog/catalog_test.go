package catalog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestTheFirstDefinitionOfANameWins(t *testing.T) {
	t.Parallel()
	c := loadFolder(t,
		"a.ufo", testkit.UFO("features/z.tdf", "[Rock]{description=Stone;metal=1;metal=2;[inner]{k=v;}}\n[ROCK]{}"),
		"b.ufo", testkit.UFO("features/z.tdf", "[rock]{}[Lost]{}", "features/deep/a.tdf", "[rock]{}[Tree]{}", "features/a.txt", "[Text]{}"))
	var lines []string
	for _, d := range c.Winners(catalog.Feature) {
		lines = append(lines, d.Name+" "+d.Where())
	}
	wantLines(t, lines, "Rock features/z.tdf in a.ufo", "Tree features/deep/a.tdf in b.ufo")

	rock := c.Describe(c.Find(catalog.Feature, "rOCK"))
	lines = nil
	for _, f := range rock.Fields {
		lines = append(lines, f.Key+"="+f.Value)
	}
	for _, p := range rock.Hides {
		lines = append(lines, fmt.Sprint(p.Source, " ", p.Path, ":", p.Line))
	}
	wantLines(t, lines, "description=Stone", "metal=2", "inner/k=v",
		"a.ufo features/z.tdf:2", "b.ufo features/deep/a.tdf:1", "b.ufo features/z.tdf:1")
}

func TestAMistakeKeepsWhatCameBeforeIt(t *testing.T) {
	t.Parallel()
	c := loadArchive(t, "features/f.tdf", "[Good]{metal=1;}\n[Bad]{metal=1;")
	if c.Find(catalog.Feature, "good") == nil || c.Docs(catalog.Feature)[0].Err == nil {
		t.Error("the definition or the error is lost")
	}
}

func TestWhatEachKeyLeadsTo(t *testing.T) {
	t.Parallel()
	c := loadArchive(t,
		"units/u.fbi", unitText("U", "ObjectName=m;Corpse=dead;Weapon1=A;Weapon2=B;Weapon3=C;ExplodeAs=D;SelfDestructAs=E;"),
		"weapons/w.tdf", "[A]{ID=1;soundhit=boom.wav;explosiongaf=fx;explosionart=Flash;}",
		"features/f.tdf", "[dead]{object=m;featuredead=heap;featureburnt=ash;featurereclamate=smudge;burnweapon=A;}",
		"anims/fx.gaf", sequences("flash"), "sounds/boom.wav", "x")
	needs := func(kind catalog.Kind, name string) (lines []string) {
		for _, ref := range c.Needs(c.Find(kind, name).Node()) {
			if ref.Key != "" {
				lines = append(lines, fmt.Sprint(ref.Key, " ", ref.To.Kind, " ", ref.To.Name, " ", ref.To.Found()))
			}
		}
		slices.Sort(lines)
		return lines
	}
	wantLines(t, needs(catalog.Unit, "u"), "Corpse feature dead true", "ExplodeAs weapon D false", "ObjectName model objects3d/m.3do false",
		"SelfDestructAs weapon E false", "Weapon1 weapon A true", "Weapon2 weapon B false", "Weapon3 weapon C false")
	wantLines(t, needs(catalog.Weapon, "a"), "explosionart sequence Flash true", "explosiongaf animation anims/fx.gaf true", "soundhit sound sounds/boom.wav true")
	wantLines(t, needs(catalog.Feature, "dead"), "burnweapon weapon A true", "featureburnt feature ash false", "featuredead feature heap false",
		"featurereclamate feature smudge false", "object model objects3d/m.3do false")

	var users []string
	for _, ref := range c.NeededBy(c.Find(catalog.Weapon, "a").Node()) {
		users = append(users, ref.From.Name+" "+ref.Key)
	}
	wantLines(t, users, "dead burnweapon", "U Weapon1")
}

func TestLogosAreTheLastPlaceForATexture(t *testing.T) {
	t.Parallel()
	c := loadArchive(t, "textures/LOGOS.GAF", sequences("both", "logo"), "textures/z.gaf", sequences("both"))
	wantLines(t, []string{c.Texture("Both").File.Path(), c.Texture("logo").File.Path()}, "textures/z.gaf", "textures/LOGOS.GAF")
}

func TestABundleLeavesOutTheBaseGame(t *testing.T) {
	t.Parallel()
	c := loadFolder(t,
		"totala1.hpi", testkit.UFO("sounds/boom.wav", "x", "objects3d/u.3do", "x"),
		"a.ufo", testkit.UFO("units/u.fbi", unitText("U", "Weapon1=A;"), "scripts/u.cob", "x", "sounds/spare.wav", "x", "sounds/zap.wav", "x",
			"weapons/w.tdf", "[A]{ID=1;soundhit=boom;} [Neighbour]{ID=2;soundhit=zap;}"))
	files, missing, err := c.Bundle(t.Context(), []catalog.Node{c.Find(catalog.Unit, "u").Node()})
	testkit.Check(err)
	var lines []string
	for _, f := range files {
		lines = append(lines, f.Path)
	}
	for _, ref := range missing {
		lines = append(lines, "missing "+ref.To.Name)
	}
	wantLines(t, lines, "scripts/u.cob", "sounds/zap.wav", "units/u.fbi", "weapons/w.tdf", "missing unitpics/U.pcx")
}

func TestUnusedFiles(t *testing.T) {
	t.Parallel()
	c := loadFolder(t,
		"b.ufo", testkit.UFO("sounds/replaced.wav", "x", "sounds/theirs.wav", "x"),
		"a.ufo", testkit.UFO("weapons/w.tdf", "[A]{ID=1;soundhit=boom;}", "sounds/boom.wav", "x", "sounds/spare.wav", "x", "sounds/replaced.wav", "y",
			"gamedata/allsound.tdf", "[Click]{sound=beep;}", "sounds/beep.wav", "x", "bitmaps/title.pcx", "x", "anims/old.gaf", string(sample.GAF())))
	var lines []string
	for _, hit := range c.Unused(func(s *vfs.Source) bool { return s.Name == "a.ufo" }).Hits {
		lines = append(lines, hit.Path)
	}
	slices.Sort(lines)
	wantLines(t, lines, "anims/old.gaf", "sounds/spare.wav")
}
