package stats_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

func TestFormattingIsNoChange(t *testing.T) {
	t.Parallel()
	const copyright = "Copyright=" + catalog.Copyright + ";"
	before := gameOf(t, "a.ufo", testkit.UFO(
		"units/u.fbi", "[UNITINFO]{UnitName=U;"+copyright+"MaxVelocity=1.50;MaxDamage=7;Category=A  B;YardMap=oo cc;Weapon1=gun;ObjectName=m;Odd=1.0;}",
		"weapons/a.tdf", "[GUN]{ID=1;reloadtime=.5;[DAMAGE]{default=5;}}"))
	after := gameOf(t, "b.ufo", testkit.UFO(
		"unitsM/U.FBI", "// moved\n[unitinfo]\n{\n maxdamage=1;\n odd=1;\n OBJECTNAME=M.3do;\n Weapon1 = GUN;\n YardMap=oocc;\n Category=b a;\n CanFly=0;\n MaxDamage=7.9;\n MaxVelocity=1.5;\n"+copyright+"UnitName=u;}",
		"WeaponM/other.tdf", "[gun]{[damage]{u=5;DEFAULT=5;}reloadtime=0.5;id=1;}"))
	log := changelog(t, before.spec, after.spec)
	if len(log.Definitions) > 0 || log.Unchanged != 2 {
		t.Errorf("the changelog is %+v", log)
	}
}

func TestChangelog(t *testing.T) {
	t.Parallel()
	before := newGame(t, "features/old.tdf", "[Gone] { description=Rock; }").catalog()
	g := newGame(t, "features/new.tdf", "[New_one] { description=<b>*x*; }")
	testkit.Must(g.set(catalog.Unit, "name=tank", "MaxDamage=1260", "Side=core", "Weapon2=", "CanFly=1"))
	testkit.Must(g.set(catalog.Weapon, "name=cannon", "DAMAGE/BOT=1"))
	log := testkit.Must(stats.NewChangelog(before, g.catalog()))
	want := `Units
  Raider: Side CORE → core
  Raider: MaxDamage 1058 → 1260
  Raider: CanFly (none) → 1
  Raider: Weapon2 emg → (none)

Weapons
  CANNON: DAMAGE/BOT (none) → 1

Features
  Rock (Gone): removed
  <b>*x*: added`
	if got := strings.Join(log.Lines(), "\n"); got != want || log.Added != 1 || log.Removed != 1 || log.Changed != 2 {
		t.Errorf("got\n%s\n%+v", got, log)
	}

	log = testkit.Must(stats.NewChangelog(before, g.catalog(), "features/new*", "cannon"))
	want = "## Weapons\n\n- **CANNON**: DAMAGE/BOT (none) → 1\n\n## Features\n\n- **\\<b\\>\\*x\\***: added"
	if got := strings.Join(log.Markdown(), "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
	log = testkit.Must(stats.NewChangelog(before, g.catalog(), "units/*"))
	if got := strings.Join(log.Markdown(), "\n"); !strings.HasPrefix(got, "## Units\n\n- **Raider**\n  - Side CORE → core\n  - MaxDamage") {
		t.Errorf("got\n%s", got)
	}
	_, err := stats.NewChangelog(before, before, "*.wav")
	testkit.WantError(t, err, "nothing matches")
}

func TestAFileThatDoesNotParseIsNamed(t *testing.T) {
	t.Parallel()
	log := changelog(t, newGame(t).spec, newGame(t, "weapons/guns.tdf", "[EMG] { ID=1").spec)
	if len(log.Problems) != 1 || !strings.Contains(log.Problems[0], "weapons/guns.tdf in z.ufo") {
		t.Errorf("the problems are %q", log.Problems)
	}
}

func TestAModThatIsNotReadIsNamed(t *testing.T) {
	t.Parallel()
	var elsewhere []string
	for i := range 30 {
		elsewhere = append(elsewhere, fmt.Sprintf("unitsX/u%d.fbi", i), "[UNITINFO]{}")
	}
	log := changelog(t, newGame(t).spec, newGame(t, elsewhere...).spec)
	if len(log.Problems) != 1 || !strings.Contains(log.Problems[0], "30 units in unitsX/") {
		t.Errorf("the problems are %q", log.Problems)
	}
}
