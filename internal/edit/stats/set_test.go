package stats_test

import (
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/stats"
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
