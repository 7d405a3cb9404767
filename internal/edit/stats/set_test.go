package stats_test

import (
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/stats"
	rules "github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

func (g game) set(kind catalog.Kind, where string, texts ...string) (*change.Result, error) {
	assignments, err := stats.ParseAssignments(texts)
	if err != nil {
		return nil, err
	}
	return g.run(stats.Set(kind, stats.Selection{Where: where}, assignments))
}

func TestSetChangesNothingButTheValue(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	path := "units/TANK.fbi"
	old := testkit.Contents(g.catalog().FS)[path]
	wantNote(t, testkit.Must(g.set(catalog.Unit, "Side=CORE", "MaxDamage*=1.1", "BuildCostMetal=100")), "1 unit matched, 1 changed")
	want := map[string]string{path: strings.Replace(old, "1058", "1164", 1)}
	if got := testkit.Contents(os.DirFS(g.mod)); !maps.Equal(got, want) {
		t.Errorf("the mod holds %q", got)
	}
	if again := testkit.Must(g.set(catalog.Unit, "Side=CORE", "MaxDamage=1164")); len(again.Changes) > 0 {
		t.Errorf("setting what is there changes %v", again.Changes)
	}
}

func TestArithmetic(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	testkit.Must(g.set(catalog.Unit, "", "MaxDamage*=1.15", "MaxVelocity*=1.1", "BuildCostMetal/=3", "BuildCostMetal*=3", "BuildCostMetal += 1",
		"DamageModifier-=0.25", "ShieldPower*=2"))
	g.want(catalog.Unit, "MaxDamage,MaxVelocity,BuildCostMetal,DamageModifier,ShieldPower",
		"BOT,288,1.98,51,0.75, LAB,12,3.3,1,0.75,8 TANK,1217,1.2375,101,0.75,")
	testkit.Must(g.set(catalog.Unit, "name=bot", "MaxDamage-=88", "name=Tiny é", "Weapon1=", "DamageModifier=", "CanFly=1"))
	g.want(catalog.Unit, "MaxDamage,title,Weapon1,DamageModifier,CanFly", "BOT,200,Tiny é,,1,1 LAB,12,Café,DGUN,0.75,0 TANK,1217,Raider,CANNON,0.75,0")
}

func TestDamages(t *testing.T) {
	t.Parallel()
	g := newGame(t, "weapons/dud.tdf", "[DUD] { ID=9; }")
	wantNote(t, testkit.Must(g.set(catalog.Weapon, "name=emg|cannon", "damage*=2")), "stays as it is in EMG;")
	testkit.Must(g.set(catalog.Weapon, "name=emg", "DAMAGE/all*=10"))
	testkit.Must(g.set(catalog.Weapon, "name=dud|stun", "DAMAGE/bot+=1"))
	g.want(catalog.Weapon, "damage,DAMAGE/TANK,DAMAGE/BOT", "CANNON,92,92,92 DGUN,5000,5000,5000 DUD,0,0,1 EMG,160,40,160 STUN,100,100,101")
}

func TestAKeyOfTheMovementClassIsLeftAlone(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	wantNote(t, testkit.Must(g.set(catalog.Unit, "", "FootprintX=3")), "movement class: FootprintX of TANK")
	g.want(catalog.Unit, "FootprintX", "BOT,3 LAB,3 TANK,2")
}

func TestBadAssignmentsWriteNothing(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	for text, words := range map[string]string{
		"MaxDamage": "no assignment", "MaxDamage>=1": "no assignment", "MaxDamage*=1,1": "not a number", "MaxDamage=NaN": "not a number",
		"MaxDamage/=0": "divided by 0", "MaxDamage*=1e300": "room for", "WaterLine=256": "room for", "MaxVelocity=40000": "room for",
		"MaxDamge=1": "did you mean MaxDamage", "dps=1": "cannot be set", "UnitName=X": "a rename changes them all", "Side*=2": "holds text",
		"CanFly=2": "0 or 1", "CanFly=0.4": "0 or 1", "Side=A;B": "Side", "Side=я": "Side", "title=" + strings.Repeat("x", 32): "keeps 31",
		"Category*=2": "list of words", "Category+=": "list of words", "Category+=A,B": "spaces between", "NoChaseCategory+=VTOL": "one category",
		"Category+=" + strings.Repeat("x", 95): "keeps 99",
	} {
		_, err := g.set(catalog.Unit, "", "BuildTime=5", text)
		g.refuses(err, words)
	}
	_, err := g.set(catalog.Unit, "Side=none", "BuildTime=5")
	g.refuses(err, "no unit matches")

	g = newGame(t, "features/x.tdf", "[Run] { metal=5\n energy=7; }", "features/y.tdf", "[Cut] { metal=1; } [")
	_, err = g.set(catalog.Feature, "", "metal=2")
	g.refuses(err, "Run: metal: no ; ends its value on line 1", "features/y.tdf in z.ufo cannot be edited")
}

// The last weapon with an ID counts, so the file that moves to the front loses to its twin.
func TestAnEditReachesTheCopyThatComesIntoPlay(t *testing.T) {
	t.Parallel()
	g := newGame(t, "weapons/twin.tdf", "[CANNON] { ID=2; range=240; reloadtime=1.55; [DAMAGE] { default=46; } }")
	r := testkit.Must(g.set(catalog.Weapon, "name=cannon", "range=300"))
	g.want(catalog.Weapon, "range", "CANNON,300 DGUN,900 EMG,180 STUN,32767")
	if len(r.Notes) != 1 {
		t.Errorf("the notes are %q", r.Notes)
	}

	// The first feature of a name counts, so the rock's file brings its other feature to the front.
	g = newGame(t, "features/other.tdf", "[TANK] { metal=1; }")
	r = testkit.Must(g.set(catalog.Feature, "name=rock", "metal=1"))
	if len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], "another definition, or none, for TANK") {
		t.Errorf("the warnings are %q", r.Warnings)
	}
}

func TestKingdomsWeaponsLieInTheUnitsFile(t *testing.T) {
	t.Parallel()
	const archer = "[UNITINFO] {\nUnitName=ARCH;\nbuildcost=10;\n[WEAPON1] {\nrange=5;\n[DAMAGE] { default=3; }\n}\n}\n[WEAPON2] { range=7; }"
	g := gameOf(t, "data.hpi", string(testkit.Pack(hpi.Defaults(hpi.V2), "units/arch.fbi", archer)))
	g.spec.Game = "takingdoms"
	testkit.Must(g.set(catalog.Weapon, "", "range*=2", "damage+=1"))
	g.want(catalog.Weapon, "range,damage", "ARCH.WEAPON1,10,4 ARCH.WEAPON2,14,1")
	g.want(catalog.Unit, "buildcost,WEAPON1/range", "ARCH,10,10")
}

func TestWordsAreAddedAndRemoved(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	wantNote(t, testkit.Must(g.set(catalog.Unit, "", "Category-=air")), "3 units matched, 1 changed")
	testkit.Must(g.set(catalog.Unit, "", "category+=tank SCOUT scout", "Category-=KBOT"))
	g.want(catalog.Unit, "Category", "BOT,NOTAIR tank SCOUT LAB,tank SCOUT TANK,TANK NOTAIR SCOUT")
	testkit.Must(g.set(catalog.Unit, "", "Category-=tank"))
	g.want(catalog.Unit, "Category", "BOT,NOTAIR SCOUT LAB,SCOUT ALL TANK,NOTAIR SCOUT")

	// The game cuts this list off before LAST, which an edit must not.
	long := strings.Repeat("x", 110)
	path, text := unit("LONG", "Category=FIRST "+long+" LAST;")
	g = newGame(t, path, text)
	_, err := g.set(catalog.Unit, "name=long", "Category+=LAST")
	g.refuses(err, "LAST stands beyond the 99")
	testkit.Must(g.set(catalog.Unit, "name=long", "Category-=FIRST"))
	if got := g.catalog().Find(catalog.Unit, "LONG").Section.Value("Category"); got != long+" LAST" {
		t.Errorf("it has %s", got)
	}
}

func TestWeaponsArePickedByTheirUnits(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	g.want(catalog.Weapon, "units", "CANNON,TANK DGUN,LAB TANK EMG,BOT TANK STUN,")
	wantNote(t, testkit.Must(g.set(catalog.Weapon, "unit=bot", "range+=1")), "other units share what changes: TANK (EMG)")
	// An ARM unit carries the EMG and so does a builder, but they are not the same one.
	testkit.Must(g.set(catalog.Weapon, "unit.Side=ARM, Unit.Builder=1", "range+=10"))
	testkit.Must(g.set(catalog.Weapon, "units~tank,damage=46,unitsonly=0", "range+=100"))
	g.want(catalog.Weapon, "range", "CANNON,340 DGUN,910 EMG,181 STUN,32767")
}

const gameData = "[SIDE0] { name=ARM; commander=BOT; [LOGO] { x1=5; } }\n[SIDE1] { name=CORE; [LOGO] { x1=7; } }\n[CANBUILD] { }"

func TestEveryKeyThatTheGameReadsCanBeSet(t *testing.T) {
	t.Parallel()
	for kind, name := range map[catalog.Kind]string{
		catalog.Unit: "BOT", catalog.Weapon: "STUN", catalog.Feature: "Rock", catalog.Map: "Wide",
		catalog.MovementClass: "TANK2", catalog.SoundClass: "BEEP", catalog.Side: "ARM",
	} {
		g := newGame(t, "gamedata/sidedata.tdf", gameData, "gamedata/sound.tdf", "[BEEP] { }")
		want := map[string]string{}
		var texts []string
		for _, k := range g.catalog().Keys(kind).All() {
			isName := k.Name == "UnitName" || strings.EqualFold(k.Name, "name") && (kind == catalog.Side || kind == catalog.MovementClass)
			if k.Unread || isName {
				continue
			}
			switch {
			case k.Type == rules.Flag && k.Number(g.catalog().Find(kind, name).Section) == 1:
				want[k.Name] = "0"
			case k.Type == rules.Flag:
				want[k.Name] = "1"
			default:
				want[k.Name] = "7"
			}
			texts = append(texts, k.Name+"="+want[k.Name])
		}
		testkit.Must(g.set(kind, "name="+name, texts...))
		section := g.catalog().Find(kind, name).Section
		for key, value := range want {
			if got := section.Value(key); got != value {
				t.Errorf("%s of a %s is %q, want %s", key, kind, got, value)
			}
		}
	}
}

func TestAKeyWithTheNameOfAFigure(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	testkit.Must(g.set(catalog.Weapon, "name=emg", "dropped=1"))
	g.want(catalog.Weapon, "dropped,key.dropped", "CANNON,0,0 DGUN,0,0 EMG,0,1 STUN,0,0")
}

func TestAValueThatFollowedAnotherIsWritten(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	wantNote(t, testkit.Must(g.set(catalog.Unit, "", "MinCloakDistance*=2")), "0 changed")
	testkit.Must(g.set(catalog.Unit, "name=bot", "CloakCost=10", "CloakCostMoving=0"))
	g.want(catalog.Unit, "CloakCost,CloakCostMoving", "BOT,10,0 LAB,0,0 TANK,0,0")
	testkit.Must(g.set(catalog.Weapon, "name=cannon", "damage=90", "DAMAGE/bot=46"))
	g.want(catalog.Weapon, "damage,DAMAGE/BOT", "CANNON,90,46 DGUN,5000,5000 EMG,8,8 STUN,100,100")
}

func TestClassesSidesAndInnerSections(t *testing.T) {
	t.Parallel()
	g := newGame(t, "gamedata/sidedata.tdf", gameData, "gamedata/sound.tdf", "[BEEP] { ok1=a; }", "maps/Hill.ota", "[GlobalHeader] { [Schema 0] { } }")
	refuses := func(kind catalog.Kind, text, words string) {
		_, err := g.set(kind, "", text)
		g.refuses(err, words)
	}
	refuses(catalog.MovementClass, "Name=X", "units go by the name")
	refuses(catalog.MovementClass, "MaxSlop=1", "movement-classes have no key")
	refuses(catalog.Side, "nameprefix=LONG", "keeps 3")
	refuses(catalog.SoundClass, "ok01=x", "no key")
	refuses(catalog.Map, "Schema 0/SurfaceMetal=3", "the map has no [Schema 0]")

	testkit.Must(g.set(catalog.MovementClass, "unit=tank", "FootprintX+=1"))
	g.want(catalog.Unit, "FootprintX", "BOT,0 LAB,0 TANK,3")
	testkit.Must(g.set(catalog.SoundClass, "", "ok2=b"))
	g.want(catalog.SoundClass, "all", "BEEP,a,b")
	testkit.Must(g.set(catalog.Side, "name=core", "commander=TANK", "logo/x1*=1.1"))
	g.want(catalog.Side, "commander,LOGO/x1,units", "ARM,BOT,5,BOT LAB CORE,TANK,8,TANK")
	testkit.Must(g.set(catalog.Map, "name=hill", "schema 0/SurfaceMetal=3"))
	g.want(catalog.Map, "Schema 0/SurfaceMetal", "Hill,3 Square, Wide,")

	sheet := strings.Replace(g.csv(stats.Query{Kind: catalog.MovementClass}), "TANK2,3,", "TANK2,4,", 1)
	testkit.Must(g.run(stats.Import(testkit.Must(stats.ReadSheet(strings.NewReader(sheet))), stats.ImportOptions{})))
	g.want(catalog.MovementClass, "FootprintX", "TANK2,4")
}
