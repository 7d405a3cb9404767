package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

func treeLines(c *catalog.Catalog, typed string, reverse bool, depth int) (lines []string) {
	branches, elsewhere := c.Tree(testkit.Must(c.Resolve(typed)), reverse, depth).Once()
	for i, b := range branches {
		lines = append(lines, fmt.Sprintf("%d %s (%s) elsewhere=%d cut=%d", b.Depth, b.Name, b.Key, elsewhere[i], b.Cut))
	}
	return lines
}

func TestEachThingStandsOnceWhereItIsNearest(t *testing.T) {
	t.Parallel()
	c := loadArchive(t, "features/f.tdf", `[top] { description=Oak; featuredead=a; featureburnt=b; featurereclamate=A; }
		[a] { featuredead=b; featureburnt=top; featurereclamate=gone; } [b] { featuredead=GONE; }`)
	wantLines(t, treeLines(c, "oak", false, 0),
		"0 top () elsewhere=0 cut=0",
		"1 a (featuredead, featurereclamate) elsewhere=2 cut=0",
		"2 gone (featurereclamate) elsewhere=0 cut=0",
		"1 b (featureburnt) elsewhere=1 cut=0")
	wantLines(t, treeLines(c, "feature:Oak", false, 1),
		"0 top () elsewhere=0 cut=0",
		"1 a (featuredead, featurereclamate) elsewhere=0 cut=3",
		"1 b (featureburnt) elsewhere=0 cut=1")
	_, err := c.Resolve("oal")
	testkit.WantError(t, err, "did you mean Oak?")
}

func factory(t *testing.T) *catalog.Catalog {
	return loadArchive(t,
		"units/lab.fbi", unitText("LAB", "Name=Lab;Builder=1;"), "units/ai.fbi", unitText("AI", "Builder=1;"),
		"units/bot.fbi", unitText("BOT", "Name=Peewee;"), "units/car.fbi", unitText("CAR", ""),
		"units/lost.fbi", "[UNITINFO]{UnitName=LOST;}",
		"guis/lab1.gui", pageText("IGPATCH", "BOT", "CAR", "NOBODY"),
		"download/d.tdf", "[a]{UNITMENU=LAB;MENU=2;BUTTON=2;UNITNAME=LOST;} [b]{UNITMENU=LAB;MENU=2;BUTTON=9;UNITNAME=AI;}",
		"gamedata/sidedata.tdf", "[CANBUILD]{[AI]{canbuild1=bot;} [LAB]{canbuild1=BOT;canbuild2=CAR;}}")
}

func TestWhoBuildsAUnit(t *testing.T) {
	t.Parallel()
	wantLines(t, treeLines(factory(t), "Peewee", true, 0),
		"0 BOT () elsewhere=0 cut=0", "1 LAB (page 1, button 1) elsewhere=0 cut=0", "1 AI (computer player only) elsewhere=0 cut=0")
}

func TestAMenuShowsWhatIsFreeAndWhatIsAmiss(t *testing.T) {
	t.Parallel()
	c := factory(t)
	lab := testkit.Must(c.ReportMenus("lab")).Builders[0]
	var lines []string
	for _, b := range lab.Pages[0].Buttons {
		lines = append(lines, strings.Join([]string{b.Name, b.Title, b.Path, b.Problem, strings.Join(b.Covers, "")}, "|"))
	}
	wantLines(t, lines, "||||", "BOT|Peewee|||", "LOST||download/d.tdf|the game drops this unit|CAR", "NOBODY|||no unit has this name|")
	wantLines(t, lab.ComputerOnly, "CAR", "AI")
	if got := fmt.Sprint(lab.FreeCount, len(lab.Free), lab.Free[:2]); got != "1 7 [{{1 0} 2 false} {{2 0} 3 true}]" {
		t.Errorf("free: %s", got)
	}
	if len(lab.Warnings) != 1 || !strings.Contains(lab.Warnings[0], "BUTTON=9") {
		t.Errorf("the warnings are %q", lab.Warnings)
	}
	if all := testkit.Must(c.ReportMenus("")).Builders; len(all) != 2 {
		t.Errorf("the builders are %+v", all)
	}
	_, err := c.ReportMenus("bot")
	testkit.WantError(t, err, "no builder")
}

func TestAPatternListsAndANameDescribes(t *testing.T) {
	t.Parallel()
	c := loadArchive(t, "weapons/w.tdf", "[GUN]{ID=0;name=What?;} [GUN2]{} [LASER]{ID=7;name=Big [gun];}")
	for typed, want := range map[string]string{"gun": "GUN=0 true", "g*": "GUN=0 GUN2 false", "big [*": "LASER=7 false", "what?": "GUN=0 true"} {
		listed, got := testkit.Must(c.Report(catalog.Weapon, typed)), ""
		for _, d := range listed.Definitions {
			got += d.Name
			if d.ID != nil {
				got += fmt.Sprint("=", *d.ID)
			}
			got += " "
		}
		if got += fmt.Sprint(listed.InFull); got != want {
			t.Errorf("%s gives %q, want %q", typed, got, want)
		}
	}
}
