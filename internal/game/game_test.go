package game_test

import (
	"slices"
	"testing"

	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

func section(text string) *tdf.Section { return &testkit.Must(tdf.Parse([]byte(text))).Section }

func TestValuesReadAsInTheGame(t *testing.T) {
	t.Parallel()
	unit, weapon := game.UnitKeys, game.WeaponKeys
	for _, c := range []struct {
		table     *game.Table
		text, key string
		want      float64
	}{
		{unit, "maxdamage=1,000;", "MaxDamage", 1},
		{unit, "BuildTime=9.9;", "buildtime", 9},
		{unit, "Stealth=2;", "Stealth", 0},
		{unit, "Stealth=3;", "Stealth", 1},
		{unit, "WaterLine=260;", "WaterLine", 4},
		{unit, "SightDistance=70000;", "SightDistance", 4464},
		{unit, "BuildAngle=-5;", "BuildAngle", -5},
		{unit, "SelfDestructCountdown=9;", "SelfDestructCountdown", 1},
		{unit, "", "SelfDestructCountdown", 5},
		{unit, "BankScale=;", "BankScale", 0},
		{unit, "", "BankScale", 1},
		{unit, "BrakeRate=0.00001;", "BrakeRate", 0},
		{unit, "MaxVelocity=1.5;", "MoveRate1", 3},
		{unit, "MaxSlope=33;", "BadSlope", 16},
		{unit, "CloakCost=7;", "CloakCostMoving", 7},
		{unit, "CloakCost=7;", "MinCloakDistance", 80},
		{unit, "", "MinCloakDistance", 0},
		{unit, "Unheard=1.5;", "Unheard", 1.5},
		{weapon, "reloadtime=0.52;", "reloadtime", 0.5},
		{weapon, "", "range", 32767},
		{weapon, "", "areaofeffect", 0},
		{game.FeatureKeys, "", "autoreclaimable", 1},
	} {
		if got := c.table.Number(section(c.text), c.key); got != c.want {
			t.Errorf("%s of %q is %v, want %v", c.key, c.text, got, c.want)
		}
	}
	gun := section("reloadtime=0.4;[damage]{default=8;ArmCom=2;}")
	if got := []int{game.Damage(gun, "ARMCOM"), game.Damage(gun, "ARMPW"), weapon.Find("reloadtime").Ticks(gun)}; !slices.Equal(got, []int{2, 8, 12}) {
		t.Errorf("damages and ticks are %v", got)
	}
	if got := game.FeatureKeys.Find("FrenchDescription").Text(section("description=\xe9234567890123456789012;")); got != "é234567890123456789" {
		t.Errorf("the text is cut to %q", got)
	}
	if got := unit.Find("MaxDamage").Format(274.5) + " " + unit.Find("MaxVelocity").Format(1.1*1.1); got != "275 1.21" {
		t.Errorf("formatted as %s", got)
	}
}

func TestFoldersFollowTheEngine(t *testing.T) {
	t.Parallel()
	p := testkit.Must(vfs.LoadProfile("totala"))
	p.Folders.Units, p.UnitExtension = "unitsX", "FBX"
	if got := game.Units.Path(p, `old\a.b.fbi`); got != "unitsX/old/a.b.fbx" {
		t.Errorf("the path is %s", got)
	}
	for name, want := range map[string]bool{"UNITSX/a.FBX": true, "units/a.fbx": false, "unitsX/old/a.fbx": false, "unitsX/a.fbi": false, "unitsXY/a.fbx": false} {
		if game.Units.Holds(p, name) != want {
			t.Errorf("holds %s: want %v", name, want)
		}
	}
	if !game.Features.Holds(p, "Features/a/b.TDF") || game.FolderFor(p, "A.3DO") != game.Models || game.FolderFor(p, "a.tdf") != nil || game.FolderCalled(p, "units") != nil {
		t.Error("a folder is mistaken")
	}
	if all := game.AllFolderNames(p); !slices.Contains(all, "unitsX") || !slices.Contains(all, "weaponE") || !slices.Contains(all, "weapons") {
		t.Errorf("the names are %v", all)
	}
}
