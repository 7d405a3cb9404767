package catalog_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

func TestPlayedIsTheEnginesCopy(t *testing.T) {
	t.Parallel()
	c := loadFolder(t, "units/loose.fbi", unitText("loose", ""), "a.ufo", testkit.UFO(
		"weapons/a.tdf", "[GUN]{ID=5;range=1;}[LOST]{ID=2;[DAMAGE]{ARMCOM=7;}}[NOID]{}",
		"weapons/b.tdf", "[GUN]{ID=3;range=2;}[THIEF]{ID=2;[DAMAGE]{default=9;}}",
		"units/copy.fbi", unitText("tank", "MaxDamage=1;"), "units/tank.fbi", unitText("tank", "MaxDamage=2;"),
		"units/pirate.fbi", strings.Replace(unitText("pirate", ""), "1997", "97", 1),
		"units/y.fbi", "[OTHER]{}", "units/z.fbi", unitText("late", "")))
	var got []string
	for _, d := range slices.Concat(c.AllPlayed(catalog.Weapon), c.AllPlayed(catalog.Unit)) {
		got = append(got, d.Name+" "+d.Doc.File.Name())
	}
	if want := []string{"GUN b.tdf", "THIEF b.tdf", "tank tank.fbi"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if thief := c.Played(catalog.Weapon, "thief"); thief.Damage("armcom") != 7 || thief.Damage("ARMPW") != 9 {
		t.Errorf("the damages are %d and %d", thief.Damage("armcom"), thief.Damage("ARMPW"))
	}
	var free []int
	ids := c.UnusedWeaponIDs()
	for id, ok := ids.Lowest(); ok; id, ok = ids.Lowest() {
		free = append(free, id)
	}
	if len(free) != 252 || !slices.Equal(free[:3], []int{1, 4, 6}) {
		t.Errorf("the free IDs are %v", free)
	}
}
