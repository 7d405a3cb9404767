package mod_test

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/ai"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

const raid = `[GlobalHeader]{brief=raid;UseOnlyUnits=raid.tdf;KillUnitType=TANK,2;CommanderKilled=1;
[Schema 0]{Type=Easy;[units]{
[unit0]{Unitname=TANK;Ident=boss;Player=2;}
[unit1]{Unitname=LAB;Ident=tank;InitialMission=w 5, b TANK 2, g boss,g tank,a LAB;}
}}}`

func mission(brief, ota string) []string {
	ground := sample.Map{Picture: image.NewPaletted(image.Rect(0, 0, 32, 32), nil), Cell: func(int, int) (uint8, uint16) { return 0, 0xffff }}
	return []string{
		"maps/raid.ota", ota, "maps/raid.tnt", string(sample.TNT(ground)), "camps/briefs/raid.txt", brief, "camps/useonly/raid.tdf", "[TANK]{}[LAB]{}",
		"camps/War.tdf", "[HEADER]{campaignside=ALL;}[MISSION0]{missionfile=raid.ota;}",
	}
}

func TestMissionsFollowAUnit(t *testing.T) {
	w := newWorld(t, "0.ufo", "war.ufo", testkit.UFO(mission("Go.", raid)...))
	p := w.played()
	var users []string
	for _, b := range p.Tree(testkit.Must(p.Resolve("TANK")), true, 0).Refs {
		if !b.Repeated && !b.Builds || b.Kind == catalog.Map {
			users = append(users, strings.TrimSpace(b.Name+" "+b.Key))
		}
	}
	for _, want := range []string{"raid KillUnitType", "raid Unitname", "raid InitialMission", "camps/useonly/raid.tdf", "camps/War.tdf MISSION0"} {
		if !slices.Contains(users, want) {
			t.Errorf("%s is not among what needs TANK: %q", want, users)
		}
	}
	_, err := w.try(mod.Rename{Unit: "TANK", Name: "T34"}.Draft)
	testkit.WantError(t, err, "KillUnitType", "only letters")
	_, err = w.try(mod.Rename{Unit: "LAB", Name: "LAB-2"}.Draft)
	testkit.WantError(t, err, "an order at line 4")

	w.run(mod.Rename{Unit: "TANK", Name: "TIGER"}.Draft)
	w.played().wantText("maps/raid.ota", "KillUnitType=TIGER,2;", "Ident=TIGER;InitialMission=w 5, b TIGER 2, g boss,g TIGER,a LAB;")

	r := w.run(mod.Remove{Units: []string{"TIGER"}}.Draft)
	p = w.played()
	p.wantText("maps/raid.ota", "Ident=TIGER;InitialMission=w 5,g TIGER,a LAB;", "CommanderKilled=1;")
	if text := p.text("maps/raid.ota") + p.text("camps/useonly/raid.tdf") + p.text("ai/default.txt"); strings.Count(text, "TIGER") != 2 {
		t.Errorf("the removed unit is still in %s", text)
	}
	if !strings.Contains(fmt.Sprint(r.Warnings), "loses its condition KillUnitType=TIGER,2") {
		t.Errorf("the warnings are %q", r.Warnings)
	}
}

func TestMergeKeepsEachCampaignWhole(t *testing.T) {
	w := newWorld(t, "pack.ufo")
	merge := mod.Merge{Sources: []string{testkit.Folder(t, mission("First.", raid)...), testkit.Folder(t, mission("Second.", strings.ReplaceAll(raid, "w 5", "w 6"))...)}}
	w.run(merge.Draft)
	p := w.played()
	var briefings []string
	for _, campaign := range p.Campaigns() {
		header := p.Find(catalog.Map, game.Stem(campaign.Missions[0].File.Value)).Section
		briefings = append(briefings, p.text("camps/briefs/"+header.Value("brief")+".txt"))
	}
	if slices.Sort(briefings); !slices.Equal(briefings, []string{"First.", "Second."}) {
		t.Errorf("the campaigns lead to the briefings %q", briefings)
	}
}

func (p played) wantFigures(unit, difficulty string, weight, limit int) {
	p.Helper()
	profile := testkit.Must(ai.Read(p.Catalog, testkit.Must(ai.Find(p.Catalog, "default"))))
	if u, _ := ai.NewRoster(p.Catalog).Unit(profile, difficulty, unit); u.Weight != weight || u.Limit != limit {
		p.Errorf("at %s %s has weight %d and limit %d, want %d and %d", difficulty, unit, u.Weight, u.Limit, weight, limit)
	}
}

func TestProfileLinesComeAlong(t *testing.T) {
	w := newWorld(t, "mod.ufo")
	w.run(mod.SetProfile{Profile: "all", Subject: "tank", Weight: new(70), Limit: new(4), Difficulties: []string{"hard"}}.Draft)
	w.run(mod.Clone{Unit: "tank", Name: "MAUL"}.Draft)
	source := append(addOn("HAWK", "h", 3), "ai/default.txt", "weight ALL 0.5\nplan easy\nweight HAWK 0.5\nlimit HAWK 2\n")
	w.run(mod.Port{From: specOf(testkit.Folder(t, "totala1.hpi", testkit.UFO(source...))), Units: []string{"HAWK"}, Name: "KITE"}.Draft)
	w.run(mod.Merge{Sources: []string{testkit.Folder(t, source...)}}.Draft)
	p := w.played()
	p.wantFigures("TANK", "hard", 70, 4)
	p.wantFigures("MAUL", "hard", 70, 4)
	p.wantFigures("MAUL", "easy", 100, -1)
	for _, name := range []string{"KITE", "HAWK"} {
		p.wantFigures(name, "easy", 25, 2)
		p.wantFigures(name, "hard", 100, -1)
	}
}

func TestACloneLeavesAProfileThatItWouldLoseTo(t *testing.T) {
	w := newWorld(t, "mod.ufo", "ai.ccx", testkit.UFO("ai/default.txt", "limit TANK 1"))
	r := w.run(mod.Clone{Unit: "tank", Name: "MAUL"}.Draft)
	if strings.Contains(paths(r), "ai/") || !strings.Contains(fmt.Sprint(r.Notes), "ai/default.txt in ai.ccx") {
		t.Errorf("it writes %s, and says %q", paths(r), r.Notes)
	}
}

func TestChangesKeepBothOfKingdomsBalances(t *testing.T) {
	t.Parallel()
	arch := func(health string) string {
		return "[UNITINFO]\n{\nunitname=ARCH;\nname=Archer;\nmaxdamage=" + health + ";\n}\n"
	}
	dir := testkit.Folder(t, "data.hpi", string(testkit.Pack(hpi.Defaults(hpi.V2), "units/arch.fbi", arch("1"), "unitscb/arch.fbi", arch("2"))))
	w := world{t, change.Target{Path: filepath.Join(t.TempDir(), "mod.ufo"), Spec: specOf(dir)}}
	if r := w.run(mod.Clone{Unit: "Archer", Name: "BOW", Title: "Bowman"}.Draft); !strings.Contains(fmt.Sprint(r.Notes), "changes both") {
		t.Errorf("the notes are %q", r.Notes)
	}
	w.run(mod.Rename{Unit: "bow", Name: "SLING"}.Draft)
	w.run(mod.Remove{Units: []string{"arch"}}.Draft)
	for i, balance := range w.played().Balances() {
		units := balance.Winners(catalog.Unit)
		if len(units) != 1 || units[0].Name != "SLING" || units[0].Title() != "Bowman" || units[0].Unit().MaxDamage != i+1 {
			t.Errorf("%s has %d units, the first %+v", balance.Balance, len(units), units[0].Section.Fields)
		}
	}
	if len(w.played().Balances()) != 2 {
		t.Error("a balance is gone")
	}
}

func TestNewSideHasAllItsFiles(t *testing.T) {
	sides := "[SIDE0]{name=ARM;nameprefix=ARM;commander=LAB;}\n[SIDE1]{name=CORE;nameprefix=COR;commander=LAB;[LOGO]{x1=7;}}"
	w := newWorld(t, "0.ufo", "sides.ufo", testkit.UFO("gamedata/sidedata.tdf", sides, "guis/CORMAIN2.gui", "[G]{}", "guis/CORGEN.gui", "[G]{}",
		"guis/CORDL.gui", "[G]{[COMMON]{name=CORNEXT;}}", "bitmaps/mbriefcor.pcx", "sky", "anims/commongui.gaf", sprites("CORNEXT", "n"),
		"camps/War.tdf", "[HEADER]{campaignside=ARM;}"))
	for words, bad := range map[string]mod.NewSide{
		"already a side": {Name: "core", Prefix: "X"}, "has the prefix COR": {Name: "Corsairs"}, "cannot be a side's name": {Name: "a;b"}, "no side is called": {Name: "X", From: "Y"},
	} {
		_, err := w.try(bad.Draft)
		testkit.WantError(t, err, words)
	}
	w.run(mod.NewSide{Name: "Swarm", From: "core", Commander: "tank", Replace: "arm"}.Draft)
	p := w.played()
	first := game.ReadSide(p.Sides()[0])
	if got := fmt.Sprint(*first, p.Sides()[0].Child("LOGO").Value("x1"), p.Sides()[2].Value("name")); got != "{Swarm SWA TANK  }7ARM" {
		t.Errorf("the sides are %s", got)
	}
	for _, f := range first.Files() {
		if !p.FileFor(catalog.Text, f.Folder, f.Name).Usable() {
			t.Errorf("%s is missing", f.Name)
		}
	}
	p.wantText("guis/SWADL.gui", "name=SWANEXT;")
	p.wantText("camps/War.tdf", "campaignside=Swarm;")
	if got := p.art(p.FileFor(catalog.Animation, game.Anims, "SWADL"), "SWANEXT"); got != "n" {
		t.Errorf("the button's art is %s", got)
	}
}
