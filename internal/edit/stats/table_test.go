package stats_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

func TestValuesAreWhatTheGameReads(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	g.want(catalog.Unit, "buildtime,WaterLine,FootprintX,DamageModifier,shieldpower", "BOT,1452,0,0,1, LAB,1,4,0,1,4 TANK,0,0,2,1,")
	g.want(catalog.Unit, "name,Name,title,MaxVelocity", "BOT,Peewee,1.8 LAB,Café,3 TANK,Raider,1.125")
	g.want(catalog.Weapon, "range,damage,damage.Tank", "CANNON,240,46,46 DGUN,900,5000,5000 EMG,180,8,4 STUN,32767,100,100")
}

func TestFigures(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	// 1.55 s is 46 whole ticks, and 46 × 30 / 46 is 30.
	g.want(catalog.Weapon, "dps,reload_seconds", "CANNON,30,1.533 DGUN,5000,1 EMG,60,0.4 STUN,0,0.033")
	g.want(catalog.Unit, "dps,range,speed,turn_speed", "BOT,60,180,54,184.6 LAB,5000,900,0,0 TANK,90,240,33.75,0")
	g.want(catalog.Unit, "build_seconds,built_by,health_per_metal,dps_per_metal", "BOT,16.13,LAB,5,1.2 LAB,,,, TANK,,,10.58,0.9")
}

func TestFiguresFollowTheEnginesCopy(t *testing.T) {
	t.Parallel()
	g := newGame(t, "units/ghost.fbi", "[UNITINFO] { UnitName=GHOST; Weapon1=FIRST; }",
		"weapons/a.tdf", "[FIRST] { ID=2; reloadtime=1; [DAMAGE] { default=7; } } [EMG] { ID=1; range=1; }", "weapons/bad.tdf", "[X] {")
	g.want(catalog.Unit, "dps,range,dropped", "BOT,60,180,0 GHOST,7,32767,1 LAB,5000,900,0 TANK,90,240,0")
	table := testkit.Must(stats.NewTable(g.catalog(), stats.Query{Kind: catalog.Weapon}))
	if got := strings.Join(table.Warnings, "\n"); !strings.Contains(got, "weapons/bad.tdf") || !strings.Contains(got, "drops") || !strings.Contains(got, "FIRST") {
		t.Errorf("the warnings are %q", got)
	}

	// Here the cannon loses its ID to a later section, and the tank is left with its machine gun.
	g = gameOf(t, "totala1.hpi", testkit.UFO(append(baseFiles(), "weapons/z.tdf", "[THIEF] { ID=2; }")...))
	g.want(catalog.Unit, "dps,range", "BOT,60,180 LAB,5000,900 TANK,60,180")
}

func TestConditionsAndOrder(t *testing.T) {
	t.Parallel()
	c := newGame(t).catalog()
	picked := func(q stats.Query) string {
		var list []string
		for _, r := range testkit.Must(stats.NewTable(c, q)).Rows {
			list = append(list, r.Name)
		}
		return strings.Join(list, " ")
	}
	for where, want := range map[string]string{
		"Side=core,Category~TANK": "TANK", "side != core": "BOT LAB", "Category~air": "LAB", "Category!~NOT*": "LAB",
		"title~AID": "TANK", "Name=p*": "BOT", "name=lab|bot": "BOT LAB", "MaxDamage>250": "TANK", "MaxDamage>=250": "BOT TANK",
		"MaxDamage<250": "LAB", "MaxDamage<=250": "BOT LAB", "MaxDamage=250.0": "BOT", "dps==60|90": "BOT TANK", "Weapon2=": "BOT LAB",
		"build_seconds<99": "BOT", "build_seconds=": "LAB TANK", "Side=none": "",
	} {
		if got := picked(stats.Query{Kind: catalog.Unit, Selection: stats.Selection{Where: where}}); got != want {
			t.Errorf("%s picks %q, want %q", where, got, want)
		}
	}
	for want, q := range map[string]stats.Query{
		"LAB BOT TANK": {Kind: catalog.Unit, Sort: []string{"MaxDamage"}},
		"TANK LAB BOT": {Kind: catalog.Unit, Sort: []string{"-Side", "title"}},
		"BOT TANK LAB": {Kind: catalog.Unit, Sort: []string{"health_per_metal"}},
		"TANK BOT LAB": {Kind: catalog.Unit, Sort: []string{"-health_per_metal"}},
		"Square Wide":  {Kind: catalog.Map, Sort: []string{"-size"}},
		"Wide Square":  {Kind: catalog.Map, Sort: []string{"-numplayers"}},
		"BOT TANK":     {Kind: catalog.Unit, Selection: stats.Selection{Names: []string{"raider", "b*"}}},
	} {
		if got := picked(q); got != want {
			t.Errorf("%+v gives %q, want %q", q, got, want)
		}
	}
	for words, q := range map[string]stats.Query{
		"did you mean MaxDamage?": {Keys: []string{"MaxDamge"}},
		"did you mean dps?":       {Sort: []string{"-dsp "}, Keys: []string{"dpss"}},
		"one of = !=":             {Selection: stats.Selection{Where: "Side"}},
		"holds text":              {Selection: stats.Selection{Where: "Side>ARM"}},
		`"many" is not a number`:  {Selection: stats.Selection{Where: "MaxDamage>many"}},
		"did you mean Raider?":    {Selection: stats.Selection{Names: []string{"raidr"}}},
	} {
		q.Kind = catalog.Unit
		_, err := stats.NewTable(c, q)
		testkit.WantError(t, err, words)
	}
}

func TestJSONHasNumbersTextsAndNulls(t *testing.T) {
	t.Parallel()
	q := stats.Query{Kind: catalog.Unit, Selection: stats.Selection{Names: []string{"tank"}}, Keys: []string{"Name", "MaxDamage", "build_seconds"}}
	got := string(testkit.Must(json.Marshal(testkit.Must(stats.NewTable(newGame(t).catalog(), q)).Data().Rows)))
	if want := `[{"build_seconds":null,"maxdamage":1058,"name":"TANK","title":"Raider"}]`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestExportedTextIsNeverAFormula(t *testing.T) {
	t.Parallel()
	g := gameOf(t, "totala1.hpi", testkit.UFO("features/f.tdf",
		"[@SUM] { description==1+1; world=-x; metal=-5; } [a;=b] { description=\"+q\"; world='=w\x1b; }"))
	g.want(catalog.Feature, "title,world,metal", `'@SUM,'=1+1,'-x,-5 a;'=b,"'""+q""",''=w\x1b,0`)
	if r := testkit.Must(g.imports(g.csv(stats.Query{Kind: catalog.Feature}))); len(r.Changes) > 0 {
		t.Errorf("importing the export changes %v", r.Changes)
	}
	testkit.Must(g.imports("name,title\n'@SUM,'=2+2"))
	if got := g.catalog().Find(catalog.Feature, "@sum").Title(); got != "=2+2" {
		t.Errorf("the title is %q", got)
	}
}

func TestTheWeaponWithIDZeroArmsNobody(t *testing.T) {
	t.Parallel()
	path, text := unit("MINE", "Weapon1=NOWEAPON; Weapon2=GONE;")
	g := newGame(t, path, text, "weapons/none.tdf", "[NOWEAPON] { ID=0; range=16; [DAMAGE] { default=1; } }")
	g.want(catalog.Unit, "range", "BOT,180 LAB,900 MINE,0 TANK,240")
	mine, _ := stats.RowOf(g.catalog(), catalog.Unit, "MINE")
	if lost := mine.LostArms(); len(lost) != 1 || lost[0].Key != "Weapon2" {
		t.Errorf("it has lost %v", lost)
	}
}
