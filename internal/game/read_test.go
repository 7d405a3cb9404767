package game_test

import (
	"image"
	"testing"

	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/tdf"
)

func sectionWith(keys string) *tdf.Section {
	return testkit.Must(tdf.Parse([]byte("[S]{" + keys + "}"))).Sections[0]
}

func TestUnitsAreReadWithTheGamesDefaults(t *testing.T) {
	got := *game.ReadUnit(sectionWith(`maxdamage=1;MaxDamage=250.9;WaterLine=260;WorkerTime=59;MaxVelocity=1.5;MoveRate2=1;
		BMcode=2;CanFly=2;Builder=3;Weapon3=Gun;wsec_BadTargetCategory=vtol;StandingFireOrder=;`))
	want := game.UnitInfo{
		MaxDamage: 250, WaterLine: 4, WorkerTime: 59, MaxVelocity: 1.5, MoveRate1: 3, MoveRate2: 1, BMcode: true, Builder: true,
		Weapons: [game.Slots]string{2: "Gun"}, BadTargets: [game.Slots]string{1: "VTOL"},
		StandingMoveOrder: 2, SelfDestructCountdown: 5, BankScale: 1, DamageModifier: 1,
	}
	if got != want || got.WorkPerTick() != 1 {
		t.Errorf("got %+v, with %d work a tick", got, got.WorkPerTick())
	}
	if game.ReadUnit(sectionWith("CanFly=1;")).Flies() {
		t.Error("a building flies")
	}
}

func TestWeaponsAreReadWithTheGamesDefaults(t *testing.T) {
	got := *game.ReadWeapon(sectionWith("reloadtime=.39;weaponvelocity=300;weaponacceleration=5;vlaunch=1;"))
	want := game.WeaponInfo{ReloadTime: 11, WeaponVelocity: 300, WeaponAcceleration: 5, VLaunch: true, Range: 32767, MinBarrelAngle: -11.25}
	if got != want || got.LaunchSpeed() != 0 {
		t.Errorf("got %+v, launched at %g", got, got.LaunchSpeed())
	}
}

func TestAFeatureCoversAtLeastOneCell(t *testing.T) {
	got := *game.ReadFeature(sectionWith("footprintz=3;object=hulk;height=300;"))
	if want := (game.FeatureInfo{Name: "S", Size: image.Pt(1, 3), Model: true, Object: "hulk", Height: 44}); got != want {
		t.Errorf("got %+v", got)
	}
}
