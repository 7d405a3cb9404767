package studio_test

import (
	"fmt"
	"html"
	"image"
	"image/color/palette"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

func fbi(name, keys string) string {
	return fmt.Sprintf("[UNITINFO]\r\n{\r\nUnitName=%s;\r\nBuildTime=900;\r\n%s\r\nCopyright=%s;\r\n}\r\n", name, keys, catalog.Copyright)
}

func gaf(entries ...string) string {
	var sequences []sample.Sequence
	for _, name := range entries {
		frame := sample.Frame{Image: image.NewPaletted(image.Rect(0, 0, 64, 64), palette.Plan9)}
		sequences = append(sequences, sample.Sequence{Name: name, Frames: []sample.Frame{frame}})
	}
	return string(sample.GAF(sequences...))
}

// armoury is an install whose figures the tests know. An add-on defines GUN again, in a file that the game reads
// first, and so loses the slot to the base game's; its PEA loses its ID too, which leaves SCOUT unarmed.
func armoury(t *testing.T) string {
	var many []string
	for i := range 130 {
		many = append(many, fmt.Sprint("entry", i))
	}
	ota := func(size string) string {
		return "[GlobalHeader]{size=" + size + ";[Schema 0]{Type=Network 1;}}"
	}
	terrain := sample.TNT(sample.Map{
		Picture:  image.NewPaletted(image.Rect(0, 0, 64, 64), palette.Plan9),
		Features: []string{"Ghost"},
		Cell:     func(int, int) (uint8, uint16) { return 0, 0 },
	})
	base := testkit.UFO(
		"units/tank.fbi", fbi("TANK", "Side=CORE;BuildCostMetal=120;BuildCostEnergy=900;\r\nMaxDamage=1000; // tough\r\n"+
			"BMcode=1;MaxVelocity=1.5;Weapon1=GUN;Category=LAND NOTAIR;MovementClass=TRACKS;"),
		"units/plane.fbi", fbi("PLANE", "Side=core;MaxDamage=200;Category=AIR;"),
		"units/plant.fbi", fbi("PLANT", "Side=ARM;MaxDamage=3000;Builder=1;WorkerTime=90;"),
		"download/tank.tdf", "[MENUENTRY1]{UNITMENU=PLANT;MENU=2;BUTTON=3;UNITNAME=TANK;}",
		"anims/tank_gadget.gaf", gaf("TANK"),
		"anims/trees.gaf", gaf(many...),
		"gamedata/moveinfo.tdf", "[CLASS0]{Name=LEGS;}\n[CLASS1]{Name=TRACKS;}",
		"weapons/guns.tdf", "[GUN]{ID=1;range=300;reloadtime=2;turret=1;[DAMAGE]{default=50;}}\n[BOW]{ID=2;turret=1;[DAMAGE]{default=1;}}",
		"features/all/f.tdf", "[Tree]{world=Green;filename=trees;seqname=ENTRY125;}[Rock]{world=moon;}",
		"maps/big.ota", ota("10 x 10"), "maps/big.tnt", string(terrain),
		"maps/small.ota", ota("9 x 9"))
	addOn := testkit.UFO(
		"units/scout.fbi", fbi("SCOUT", "Side=ARM;MaxDamage=90;Weapon1=PEA;"),
		"weapons/more.tdf", "[GUN]{ID=1;range=777;reloadtime=2;turret=1;[DAMAGE]{default=50;}}\n[PEA]{ID=2;turret=1;[DAMAGE]{default=1;}}")
	return testkit.Folder(t, "totala1.hpi", base, "more.ufo", addOn)
}

// visible returns the text of a page, with one space for each run of tags and spaces.
func visible(page string) string {
	page = regexp.MustCompile(`(?s)<datalist.*?</datalist>`).ReplaceAllString(page, "")
	page = regexp.MustCompile(`<input name="[^"]*" value="([^"]*)"[^>]*>`).ReplaceAllString(page, " $1 ")
	return "<main " + html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, " "))
}

// address returns the first address on the page that holds part.
func (s site) address(page, part string) string {
	s.Helper()
	for _, found := range regexp.MustCompile(`href="([^"]*)"`).FindAllStringSubmatch(page, -1) {
		if address := html.UnescapeString(found[1]); strings.Contains(address, part) {
			return address
		}
	}
	s.Fatalf("no link has %q", part)
	return ""
}

func (s site) wantListed(address string, want ...string) {
	s.Helper()
	var got []string
	for _, found := range regexp.MustCompile(`href="/def/\w+\?name=(\w+)"`).FindAllStringSubmatch(s.get(address), -1) {
		got = append(got, found[1])
	}
	if !slices.Equal(got, want) {
		s.Errorf("%s lists %q, want %q", address, got, want)
	}
}

func TestAUnitsPageLeadsWithItsCardAndItsMenus(t *testing.T) {
	t.Parallel()
	s := open(t, armoury(t))
	s.shows(visible(s.get("/def/units?name=tank")),
		"Metal cost 120", "Energy cost 900", "Health 1000", "45 px/s", "10 s by PLANT", "Damage per second 25", "GUN 50 2 300 25", "Built by PLANT page 1")
	page := s.get("/def/units?name=plant")
	s.shows(page, `<svg x="64" y="91" width="64" height="64"> <image href="/button?entry=TANK`)
	if picture := s.get(s.address(page, "/button")); !strings.HasPrefix(picture, "\x89PNG") {
		t.Errorf("the button is %.20q", picture)
	}
}

func TestFindingsFollowWhatADefinitionNeeds(t *testing.T) {
	t.Parallel()
	s := open(t, armoury(t))
	s.shows(visible(s.get("/def/units?name=scout")), "PEA dropped by the game: it never fires", "weapon-id")
	s.lacks(s.get("/def/units?name=plane"), "weapon-id")
	s.shows(visible(s.get("/def/maps?name=big")), "missing-feature", "feature Ghost missing")
	s.shows(visible(s.get("/defs/weapons")), "PEA 1 error dropped by the game")
	s.wantListed("/defs/features?findings=1")
	s.wantListed("/defs/maps?findings=1", "big", "small")
}

func TestAWeaponsPageTellsOneStory(t *testing.T) {
	t.Parallel()
	s := open(t, armoury(t))
	page := s.get("/def/weapons?name=gun")
	s.shows(visible(page), "Range 300", "more.ufo first by name not used", "totala1.hpi used by the game")
	s.lacks(strings.ReplaceAll(visible(page), filepath.Dir(s.work), ""), "777") // the temporary folder has random digits
	s.address(page, "/edit?path=weapons%2Fguns.tdf")
	s.shows(visible(s.get(s.address(page, "/copies/"))), "weapons/more.tdf:1", "weapons/guns.tdf:1", "Keys that differ range 777 300")
}

func TestListsFilterAndSort(t *testing.T) {
	t.Parallel()
	s := open(t, armoury(t))
	s.wantListed("/defs/units?q=core", "PLANE", "TANK")
	s.wantListed("/defs/units?side=CORE&category=air", "PLANE")
	s.wantListed("/defs/units?source=more.ufo", "SCOUT")
	s.wantListed("/defs/units?where=MaxDamage>100&sort=Health", "PLANE", "TANK", "PLANT")
	s.wantListed("/defs/units?sort=Cost&down=1&side=core", "TANK", "PLANE")
	s.wantListed("/defs/features?world=green&view=grid", "Tree")
	s.wantListed("/defs/maps?sort=Size", "small", "big")
	s.shows(s.get("/defs/units?where=MaxDamge>1"), "MaxDamge", "MaxDamage")
}

func TestALinkLandsOnItsSequenceOrSection(t *testing.T) {
	t.Parallel()
	s := open(t, armoury(t))
	s.shows(s.get(s.address(s.get("/def/features?name=tree"), "entry=")), "autofocus>entry125", `alt="entry125"`)
	if address := s.address(s.get("/def/units?name=tank"), "moveinfo"); !strings.HasSuffix(address, "#L2") {
		t.Errorf("the class's link is %s", address)
	}
}

func TestCheckGathersTheSameFault(t *testing.T) {
	t.Parallel()
	var weapons string
	for i := range 150 {
		weapons += fmt.Sprintf("[GUN%d]{ID=%[1]d;soundhit=gone;[DAMAGE]{default=1;}}\n", i+1)
	}
	s := open(t, testkit.Folder(t, "totala1.hpi", testkit.UFO(), "a.ufo", testkit.UFO("weapons/a.tdf", weapons)))
	page := s.get("/check?rule=missing-asset")
	s.shows(page, "In 150 places", "weapon GUN2 is")
	s.lacks(s.get(s.address(page, "each=1")), "places</summary>")
}

func TestCheckFiltersByAddOnAndFoldsTheBaseGame(t *testing.T) {
	t.Parallel()
	s := open(t, armoury(t))
	const basesOwn = "unitpics/PLANE.pcx"
	page := s.get("/check")
	s.shows(page, "in the base game&#39;s own files")
	s.lacks(page, basesOwn)
	s.shows(s.get(s.address(page, "base=1")), basesOwn)
	page = s.get("/check?source=more.ufo")
	s.shows(page, "weapon-id")
	s.lacks(page, "units/plane.fbi")
}

func TestCSVGoesOutAndComesBack(t *testing.T) {
	t.Parallel()
	s := open(t, armoury(t))
	sheet := s.get(s.address(s.get("/defs/units?side=core&sort=Health&down=1"), "/csv/"))
	if strings.Contains(sheet, "SCOUT") || strings.Index(sheet, "\nTANK") > strings.Index(sheet, "\nPLANE") {
		t.Fatalf("the sheet lacks the list's filter or order:\n%s", sheet)
	}
	s.shows(s.post(http.StatusUnprocessableEntity, "/defs/units", "units.csv", strings.Replace(sheet, ",1000,", ",lots,", 1)), "MaxDamage", "lots")
	page := s.post(http.StatusOK, "/defs/units", "units.csv", strings.Replace(sheet, ",1000,", ",1500,", 1))
	s.shows(page, "change 1 file", "MaxDamage=1500")
	s.post(http.StatusSeeOther, "/defs/units", "sheet", html.UnescapeString(field(page, "sheet")), "plan", field(page, "plan"))
	s.wantFile("units/tank.fbi", strings.Replace(s.get("/raw?path=units/tank.fbi&source=totala1.hpi"), "1000", "1500", 1))

	again := strings.Replace(sheet, ",1000,", ",1600,", 1)
	s.shows(s.post(http.StatusUnprocessableEntity, "/defs/units", "units.csv", again), "a conflict")
	page = s.post(http.StatusOK, "/defs/units", "units.csv", again, "sheet_wins", "1")
	s.post(http.StatusSeeOther, "/defs/units",
		"sheet", html.UnescapeString(field(page, "sheet")), "sheet_wins", field(page, "sheet_wins"), "plan", field(page, "plan"))
	s.wantFile("units/tank.fbi", strings.Replace(s.get("/raw?path=units/tank.fbi&source=totala1.hpi"), "1000", "1600", 1))
}

func TestASheetThatIsRefusedOnItsPreviewLeadsBackToTheList(t *testing.T) {
	t.Parallel()
	s := open(t, armoury(t))
	_, form, _ := strings.Cut(s.get("/defs/units"), `method="post" action="`)
	address, _, _ := strings.Cut(form, `"`)
	r := httptest.NewRequest(http.MethodPost, address, nil)
	r.Header.Set("Referer", "http://"+r.Host+address)
	r.Header.Set("Sec-Fetch-Dest", "document")
	s.shows(s.send(http.StatusUnprocessableEntity, r).Body.String(), "The upload failed", "Spreadsheet")
}

func TestAProfileThatIsNotReadGivesNoVerdict(t *testing.T) {
	t.Parallel()
	game := demoFolder(t)
	testkit.Write(game, "ai/default.txt", strings.Repeat("\n", 17<<20))
	s := open(t, game)
	s.shows(s.get("/def/units?name=otter"), "One profile is not checked", "Whether it builds this unit is unknown")
}

func TestFiguresAreEditedAndCompared(t *testing.T) {
	t.Parallel()
	s := serve(t, armoury(t))
	tab := chromium.Start(t)
	tab.Open(s.url+"/defs/units?sort=Health&down=1", "SCOUT")
	tab.Enter("[type=search]", "core", "2 of 4")
	tab.Until(`document.querySelector("[aria-sort=descending]").innerText.includes("Health")`)
	tab.Click("[value=TANK]")
	tab.Click("[value=PLANE]")
	tab.Follow("Compare the ticked", "Keys that differ", "1000", "200")
	tab.Follow("TANK")
	old := tab.NewTab()
	old.Open(s.url + "/def/units?name=tank")

	tab.Fill("[name=MaxDamage]", "1200")
	tab.Follow("Save figures", "Saved")
	old.Fill("[name=MaxDamage]", "1300")
	old.Fill("[name=BuildCostMetal]", "130")
	old.Follow("Save figures", "MaxDamage has changed from 1000 to 1200")
	original := s.get("/raw?path=units/tank.fbi&source=totala1.hpi")
	s.wantFile("units/tank.fbi", strings.Replace(original, "1000", "1200", 1))

	old.Fill("[name=MaxDamage]", "much")
	old.Follow("Save figures", "much")
	old.Fill("[name=MaxDamage]", "1200")
	old.Follow("Save figures", "Saved")
	s.wantFile("units/tank.fbi", strings.NewReplacer("1000", "1200", "=120;", "=130;").Replace(original))
}
