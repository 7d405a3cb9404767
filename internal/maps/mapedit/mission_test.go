package mapedit_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/maptest"
)

const raid = `// caf` + "\xe9" + `
[GlobalHeader]
{
	odd=kept;  MoveUnitToRadius=ANYTYPE,100, 200,64;
	UnitTypePassesX=TANK,300;
	AnyUnitPassesZ=0;
	AnyUnitPassesX=-1;
	[Schema 0]
	{
		Type=Easy;
		[units] { [unit0] { Unitname=TANK; Ident=a; XPos=010; ZPos=20; Strange=1; InitialMission=w 3, p 5.5 6 7 8,zap; } [unit1] { Unitname=TANK; XPos=40; ZPos=50; InitialMission=g a; } }
		[unitsM] { [unit0] { Unitname=TANK; XPos=1; ZPos=2; } }
		[features] { [feature0] { Featurename=Tree; XPos=9; ZPos=9; } }
	}
	[Schema 1] { Type=Hard; }
	[Schema 2] { Type=Network 1; }
}
`

func openRaid(t *testing.T) (*mapedit.Library, *mapedit.Map) {
	unit := func(name string) string { return "[UNITINFO]{UnitName=" + name + ";Name=The " + name + ";}" }
	l := maptest.Library(t, maptest.Game(t, "units/TANK.fbi", unit("TANK"), "units/T34.fbi", unit("T34")))
	m := maptest.Meadow(t, l, 2)
	m.OTA = []byte(raid)
	return l, m
}

func wantOTA(t *testing.T, m *mapedit.Map, pairs ...string) {
	t.Helper()
	want := strings.NewReplacer(pairs...).Replace(raid)
	if got := regexp.MustCompile(`\tsize=.*\n`).ReplaceAllString(string(m.OTA), ""); got != want {
		t.Errorf("the .ota is\n%s\nwant\n%s", got, want)
	}
}

func TestResizingMovesEveryPositionOfAMissionAndNothingElse(t *testing.T) {
	t.Parallel()
	l, m := openRaid(t)
	testkit.Must(l.Do(m, mapedit.Command{Resize: &mapedit.Resize{Width: 2, Height: 3, Anchor: "s"}}))
	wantOTA(t, m, "100, 200,64", "100,712,64", "PassesZ=0", "PassesZ=512", "ZPos=20;", "ZPos=532;", "5.5 6 7", "5.5 518 7", "ZPos=50;", "ZPos=562;",
		"ZPos=2;", "ZPos=514;", "ZPos=9;", "ZPos=41;")
}

func TestUnitsAndListedFeaturesAreChangedInPlace(t *testing.T) {
	t.Parallel()
	l, m := openRaid(t)
	for _, c := range []mapedit.Command{
		{Units: &mapedit.Units{Numbers: []int{0}, By: &mapedit.Point{Z: 5}, Order: &mapedit.Order{Verb: "m", At: &mapedit.Point{X: 1, Z: 2}}}},
		{Units: &mapedit.Units{Numbers: []int{1}, Set: map[string]string{"unitname": "the t34"}}},
		{Move: &mapedit.Move{At: []mapedit.Point{{X: 9, Z: 9}}, By: mapedit.Point{X: 1}}},
		{Condition: &mapedit.Condition{Key: "unittypepassesx", Parts: []string{"anytype", " 7"}}},
	} {
		testkit.Must(l.Do(m, c))
	}
	wantOTA(t, m, "ZPos=20;", "ZPos=25;", "zap;", "zap,m 1 2;", "TANK; XPos=40", "T34; XPos=40", "XPos=9;", "XPos=10;", "TANK,300", "ANYTYPE,7")

	// A copy takes the place of its twin. Beside it, copies guard each other, and not the first ones.
	for _, by := range []int{0, 0, 1} {
		testkit.Must(l.Do(m, mapedit.Command{Units: &mapedit.Units{Numbers: []int{0, 1}, By: &mapedit.Point{X: by}, CopyTo: []int{1}}}))
	}
	if hard := l.Catalog.PlacedUnits(m.Schemas()[1]); len(hard) != 4 || hard[1].Orders[0] != "g a" || hard[2].Ident != "a1" || hard[3].Orders[0] != "g a1" {
		t.Errorf("the copies are %+v", hard)
	}
	testkit.Must(l.Do(m, mapedit.Command{Units: &mapedit.Units{Numbers: []int{0}, Order: &mapedit.Order{Verb: "wa", Unit: new(1)}, Also: []int{0, 1}}}))
	if hard := l.Catalog.PlacedUnits(m.Schemas()[1]); len(hard[2].Orders) != len(hard[0].Orders)+1 || hard[3].Ident == "" {
		t.Errorf("only the twin should wait for its neighbour: %+v", hard)
	}
	testkit.Must(l.Do(m, mapedit.Command{Remove: &mapedit.Remove{At: []mapedit.Point{{X: 10, Z: 9}}}}))
	if len(m.Listed()) > 0 {
		t.Error("the listed feature is still there")
	}
}

func TestRemovingAnAreaTakesItsListedFeatures(t *testing.T) {
	l, m := openRaid(t)
	for side, want := range []int{1, 0} {
		testkit.Must(l.Do(m, mapedit.Command{Remove: &mapedit.Remove{Area: &mapedit.Area{Width: 5 + 10*side, Height: 20}}}))
		if len(m.Listed()) != want {
			t.Errorf("%v remain, want %d", m.Listed(), want)
		}
	}
}

func TestWhatWouldBreakAMissionIsRefused(t *testing.T) {
	t.Parallel()
	l, m := openRaid(t)
	set := func(key, value string) mapedit.Command {
		return mapedit.Command{Units: &mapedit.Units{Numbers: []int{0}, Set: map[string]string{key: value}}}
	}
	for words, c := range map[string]mapedit.Command{
		"or 2 for the computer": set("Player", "3"), "no unit is called": set("Unitname", ""), "no order could name": set("Ident", "a b"),
		"crashes the game":    set("InitialMission", strings.Repeat("m", 300)),
		"off the map":         {Units: &mapedit.Units{Numbers: []int{0}, By: &mapedit.Point{X: -11}}},
		"there is no unit 2":  {Units: &mapedit.Units{Numbers: []int{2}, Remove: true}},
		"is for skirmish":     {Units: &mapedit.Units{Numbers: []int{0}, CopyTo: []int{2}}},
		"guard or board":      {Units: &mapedit.Units{Numbers: []int{0}, Order: &mapedit.Order{Verb: "g", Unit: new(0)}}},
		"a name of letters":   {Condition: &mapedit.Condition{Key: "KillUnitType", Parts: []string{"T34", "2"}}},
		"the seconds must be": {Condition: &mapedit.Condition{Key: "DeathTimerRunsOut", Parts: []string{"0"}}},
		"cannot show":         {Briefing: new("雪")},
	} {
		_, err := l.Do(m, c)
		testkit.WantError(t, err, words)
	}
	wantOTA(t, m)
}

func TestACopyDoesNotTakeTheIdentOfALaterOne(t *testing.T) {
	t.Parallel()
	l, m := openRaid(t)
	m.OTA = []byte(`[GlobalHeader] {
		[Schema 0] { Type=Easy; [units] { [unit0] { Unitname=TANK; Ident=a1; InitialMission=g a2; } [unit1] { Unitname=TANK; Ident=a2; XPos=9; } } }
		[Schema 1] { Type=Hard; [units] { [unit0] { Unitname=T34; Ident=a1; } } }
	}`)
	testkit.Must(l.Do(m, mapedit.Command{Units: &mapedit.Units{Numbers: []int{0, 1}, CopyTo: []int{1}}}))
	hard := l.Catalog.PlacedUnits(m.Schemas()[1])
	if guard, ward := hard[1], hard[2]; guard.Ident == ward.Ident || string(guard.Orders[0]) != "g "+ward.Ident {
		t.Errorf("%s has the orders %q, and should guard the other copy, %s", guard.Ident, guard.Orders, ward.Ident)
	}
}
