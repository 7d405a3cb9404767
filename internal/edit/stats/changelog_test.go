package stats_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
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
	want = "## Weapons\n\n- **CANNON**, fired by Raider: Damage 46 → 1 against Peewee\n\n## Features\n\n- **\\<b\\>\\*x\\***: added"
	if got := markdown(t, log); got != want {
		t.Errorf("got\n%s", got)
	}
	log = testkit.Must(stats.NewChangelog(before, g.catalog(), "units/*"))
	if got := markdown(t, log); !strings.HasPrefix(got, "## Units\n\n- **Raider**\n  - Side CORE → core\n  - Health 1058 → 1260\n  - Can fly no → yes") {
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

func markdown(t *testing.T, log *stats.Changelog) string {
	return strings.Join(testkit.Must(log.Markdown(t.Context(), true)), "\n")
}

func TestNotesAreForPlayers(t *testing.T) {
	t.Parallel()
	before := newGame(t).catalog()
	g := newGame(t, "download/more.tdf", "[a] { UNITMENU=LAB; MENU=2; BUTTON=1; UNITNAME=TANK; }")
	testkit.Must(g.set(catalog.Unit, "name=bot", "Category=notair SCOUT", "Weapon1=CANNON", "Name=www.x.org/<i>", "Ovradjust=1", "ExplodeAs=EMG"))
	testkit.Must(g.set(catalog.Unit, "name=lab", "TEDClass=PLANT"))
	testkit.Must(g.set(catalog.Weapon, "name=emg", "reloadtime=1", "DAMAGE/BOT=2", "DAMAGE/LAB=2"))
	want := `## Units

- **www\.x.org/\<i\>**
  - Name “Peewee” → “www\.x.org/\<i\>”
  - Categories: added SCOUT; removed KBOT
  - First weapon Machine gun → CANNON
  - Death explosion (none) → Machine gun

## Weapons

- **Machine gun**, fired by Raider; explosion of www\.x.org/\<i\>
  - Reload 0.4 → 1 s
  - Damage 8 → 2 against www\.x.org/\<i\>, Café

## Build menus

- **Café**: added Raider`
	if got := markdown(t, testkit.Must(stats.NewChangelog(before, g.catalog()))); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAKeyStartsNoList(t *testing.T) {
	t.Parallel()
	before, after := newGame(t, "features/x.tdf", "[X]{}"), newGame(t, "features/x.tdf", "[X]{1. a=http:/x;- b=2;}")
	got := markdown(t, changelog(t, before.spec, after.spec))
	if want := "  - 1\\. a (none) → http:\\/x\n  - \\- b (none) → 2"; !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestEveryKeyThatIsReadHasAPlainName(t *testing.T) {
	t.Parallel()
	c := newGame(t).catalog()
	for _, kind := range []catalog.Kind{catalog.Unit, catalog.Weapon, catalog.Feature} {
		var columns []string
		for _, k := range c.Keys(kind).All() {
			if !k.Unread {
				columns = append(columns, k.Name)
			}
		}
		for _, figure := range stats.SchemaOf(c, kind).Figures() {
			columns = append(columns, figure.Name)
		}
		for _, column := range columns {
			if odd := names.Fold(column); stats.PlainName(kind, odd) == odd {
				t.Errorf("the %s key %s has none", kind, column)
			}
		}
	}
}

func TestScriptsAndArtAreToldByTheirUnits(t *testing.T) {
	t.Parallel()
	box := func(texture string) string {
		return string(testkit.Model(sample.Box{Texture: texture, High: [3]int{1, 1, 1}}))
	}
	// side has two textures in one file, and the second in the given colour.
	side := func(colour byte, script string, more ...string) *catalog.Catalog {
		texture := func(name string, colour byte) gaf.Sequence {
			return gaf.Sequence{Name: name, Frames: []gaf.Frame{{Image: &gaf.Image{Width: 1, Height: 1, Pix: []byte{colour}}}}}
		}
		textures := testkit.Must(gaf.Encode(&gaf.File{Sequences: []gaf.Sequence{texture("steel", 1), texture("rust", colour)}}))
		return newGame(t, append(more,
			"textures/t.gaf", string(textures), "objects3d/bot.3do", box("steel"), "objects3d/tank.3do", box("rust"),
			"scripts/bot.cob", script, "scripts/bot.bos", script, "readme.txt", script, "scripts/lab.cob", "same", "ai/default.txt", script,
			"weapons/a.tdf", "[CANNON]{ID=2;soundstart=boom;}", "weapons/guns.tdf", "", "sounds/boom.wav", script)...).catalog()
	}
	before, after := side(2, "old"), side(3, "new", "unitpics/lab.pcx", "its first")
	want := `## Scripts and art

- **Scripts**: Peewee
- **Textures**: Raider
- **Pictures**: Café
- **Sounds**: Raider
- **Other files**: ai/default.txt`
	if got := markdown(t, testkit.Must(stats.NewChangelog(before, after))); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := markdown(t, testkit.Must(stats.NewChangelog(before, after, "bot"))); got != "## Scripts and art\n\n- **Scripts**: Peewee" {
		t.Errorf("with a pattern, got\n%s", got)
	}
	if got := markdown(t, testkit.Must(stats.NewChangelog(before, side(2, "old")))); got != "" {
		t.Errorf("with no change, got\n%s", got)
	}
}

func TestOnlyAModAloneIsReadFromFoldersOfALikeName(t *testing.T) {
	t.Parallel()
	empty := install.Spec{}.At(t.TempDir())
	for name, want := range map[string]int{"mod.ufo": 1, "totala1.hpi": 0} {
		side := install.Spec{}.At(testkit.Folder(t, name, testkit.UFO("unitsX/a.fbi", "[UNITINFO]{UnitName=A;}")))
		if got := changelog(t, empty, side).Added; got != want {
			t.Errorf("in %s, %d are added", name, got)
		}
	}
}
