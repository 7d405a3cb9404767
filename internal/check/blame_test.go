package check_test

import (
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

func TestAModIsBlamedOnlyForWhatItBrings(t *testing.T) {
	t.Parallel()
	flawed := fbi("com", "Weapon1=UNDEFINED;\nstray\nName=x;\nCorpse=gone;")
	files := append(unit("com", flawed), "weapons/a.tdf", "[A]{ID=1;[DAMAGE]{}}", "weapons/b.tdf", "[B]{ID=1;[DAMAGE]{}}")
	base, addOn := testkit.Folder(t, "totala1.hpi", testkit.UFO(files...)), testkit.Folder(t, "older.ufo", testkit.UFO(files...), "totala1.hpi", testkit.UFO())
	for _, c := range []struct {
		game      string
		files     []string
		want      string
		inherited int
	}{
		{base, []string{"Units/readme.txt", "x", "WEAPONS/readme.txt", "x", "Objects3D/readme.txt", "x"}, "", 0},
		{base, []string{"UNITS/COM.FBI", "// mine\n" + strings.Replace(flawed, "Corpse", "Stealth=1;\ncorpse", 1)}, "", 3},
		{base, []string{"weapons/a.tdf", "[A]{ID=1;range=9;[DAMAGE]{}}"}, "", 0},
		{base, []string{"units/com.fbi", strings.Replace(flawed, "Name=x;", "Name=x;Weapon2=UNDEFINED;", 1)}, "w:missing-weapon:7", 3},
		{addOn, []string{"units/com.fbi", flawed}, "e:missing-feature:8", 2},
	} {
		if r, got := run(t, c.game, testkit.Folder(t, c.files...)); got != c.want || c.inherited > 0 && r.Inherited != c.inherited {
			t.Errorf("%s: got %q with %d inherited, want %q\n%v", c.files[0], got, r.Inherited, c.want, r.Findings)
		}
	}
}

func TestSinceAndConcerns(t *testing.T) {
	t.Parallel()
	state := func(keys string) *check.Report {
		r, _ := run(t, testkit.Folder(t, "a.ufo", testkit.UFO(with(keys)...), "totala1.hpi", testkit.UFO()))
		return r
	}
	before, after := state("Weapon1=OLD;Weapon2=KEPT;"), state("\nWeapon2=KEPT;Weapon3=NEW;")
	brought, mended := after.Since(before), before.Since(after)
	if len(brought.Findings) != 1 || brought.Warnings != 1 || len(mended.Findings) != 1 || mended.Findings[0].About.Key != "Weapon1" {
		t.Fatalf("brought %v, mended %v", brought.Findings, mended.Findings)
	}
	want := check.Topic{Kind: catalog.Unit, Name: "u", Key: "Weapon3", SectionLine: 1, Other: check.Party{Kind: catalog.Weapon, Name: "NEW"}}
	if got := brought.Findings[0]; !got.Concerns(catalog.Weapon, "new") || got.About != want {
		t.Errorf("got %+v", got)
	}
}
