package studio_test

import (
	"image/gif"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

func demoFolder(t *testing.T) string {
	game := t.TempDir()
	testkit.Check(demo.Write(t.Context(), game))
	return game
}

func TestTheWayAround(t *testing.T) {
	t.Parallel()
	s, tab := serve(t, demoFolder(t)), chromium.Start(t)
	tab.Open(s.url)
	tab.Enter("#find", "badger", "Units", "units/badger.fbi")
	tab.Follow("Badger", "Defined in")

	// A refused form comes back open and filled in.
	tab.Click(chromium.Text("Clone or rename"))
	tab.Fill(`[name="title"]`, "Brute")
	tab.Fill(`[name="builders"]`, "nowhere")
	tab.Enter("#clone-name", "brute", "Defined in")
	tab.Until(`location.pathname == "/def/units" && document.querySelector("details[open] .refused")`)
	tab.Until(`document.activeElement.name == "builders" && document.activeElement.ariaInvalid && document.activeElement.form.elements.title.value == "Brute"`)

	tab.Follow("Units")
	tab.Click(`[aria-label="Compare OTTER"]`)
	tab.Enter(`[name="where"]`, "Health>=2,400, name=Badger", "1 of", "2,400")
	tab.Click(`[aria-label="Compare BADGER"]`)
	tab.Follow("Compare the ticked", "OTTER", "BADGER")

	// Fix all keeps to the rule that is shown, and Back shows that it is done.
	tab.Open(s.url+"/check?rule=weapon-id", "POPGUN")
	tab.Follow("Fix all of these", "would change 2 files")
	tab.Follow("Apply", "There are none of these")
	tab.Back()
	tab.Back("There are none of these")

	tab.Follow("Workspace", "popgun.tdf")
	tab.Follow("Undo", "Nothing here yet")
	tab.Follow("Redo", "popgun.tdf")

	tab.Open(s.url+"/file?path=unitpics/badger.pcx", "Its build button too")
	dropOn(tab, "new.png", greyPNG(90), "the button of BADGER")
}

func TestALostPictureComesBack(t *testing.T) {
	t.Parallel()
	s, tab := serve(t, demoFolder(t)), chromium.Start(t)
	tab.Open(s.url + "/def/units?name=otter#stage")
	tab.Shows("Fired 0")
	tab.Until(`(window.loser = document.querySelector("[data-layer=picture]").getContext("webgl2").getExtension("WEBGL_lose_context"), loser.loseContext(), true)`)
	tab.Shows("has taken the picture away")
	tab.Until(`(loser.restoreContext(), true)`)
	tab.Until(`!document.body.textContent.includes("taken the picture")`)
	tab.Click("[data-do=record]")
	tab.Click(chromium.Text("Fire LASER"))
	tab.Shows("Fired 1")
	file := testkit.Must(os.Open(tab.Download("Stop and save")))
	defer file.Close()
	if colours := len(testkit.Must(gif.DecodeAll(file)).Image[0].Palette); colours < 30 {
		t.Errorf("the model is not drawn again: the picture has %d colours", colours)
	}

	// A breakpoint on a brace moves to the code, and stays with it through an edit.
	const script = "piece hips;\nTakeDamage(left)\n{\n\thide hips;\n}\n"
	testkit.Write(s.work, "scripts/otter.bos", script)
	tab.Click(chromium.Text("Script: source"))
	tab.Shows("TakeDamage(left)", "hide hips;")
	tab.Click(".listing div:nth-child(3) button")
	testkit.Write(s.work, "scripts/otter.bos", "// a remark\nstatic-var n;\n"+script)
	tab.Until(`document.querySelector(".listing [aria-pressed=true]")?.textContent == "6"`)
	tab.Click("[data-do=hit]")
	tab.Shows("left = 80")
}

func wantOnPage(t *testing.T, page string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(page, part) {
			t.Errorf("the page lacks %q", part)
		}
	}
}

func TestPagesAgreeAndSayWhatTheyInclude(t *testing.T) {
	t.Parallel()
	game := demoFolder(t)
	s := open(t, game)
	if home := s.get("/"); strings.Index(home, "Not mounted") > strings.Index(home, "Mount order") {
		t.Error("what is not mounted does not come first")
	}
	if found := s.get("/mods?q=SCOUT"); !strings.Contains(found, "scouts.ufo") || strings.Contains(found, "heavy-tanks.ufo") {
		t.Error("the add-ons are not searched")
	}
	if plan := s.get("/action/fix?source=heavy-tanks.ufo"); strings.Contains(plan, "would change") {
		t.Error("another add-on's findings are fixed")
	}
	if lone := open(t, filepath.Join(game, "homemade.ufo")).get("/"); strings.Contains(lone, `<li class="ufo">`) || !strings.Contains(lone, `<li class="skipped">`) || strings.Count(lone, `class="banner`) != 1 {
		t.Error("an archive is both mounted and not, or there are two banners")
	}
	s.post(http.StatusSeeOther, "/workspace/upload", "a.txt", "x")
	s.post(http.StatusSeeOther, "/workspace/move?path=a.txt", "to", "A.txt")
	wantOnPage(t, s.get("/workspace"), ">A.txt</a>")
	wantOnPage(t, s.get("/duel?first=Badger&second=OTTER&matrix=HERON+MOLE&runs=1"), "1 run on", "fight with your")
	wantOnPage(t, s.get("/duel?first=BADGER&matrix=BADGER+OTTER&play=matrix&equal_metal=on&runs=1"), " v ")
}

func TestInKingdomsSavingAgainWinsByDate(t *testing.T) {
	unit := "[UNITINFO]{unitname=ARCH;name=Archer;maxdamage=9;}"
	t.Setenv("SOURCE_DATE_EPOCH", strconv.FormatInt(time.Now().Add(-time.Hour).Unix(), 10))
	base := testkit.Pack(hpi.Defaults(hpi.V2), "units/arch.fbi", unit, "units/keep.fbi", "[UNITINFO]{unitname=KEEP;}", "canbuild/keep/arch.tdf", "[Menu]{Priority=1;}")
	t.Setenv("SOURCE_DATE_EPOCH", "")
	s := open(t, testkit.Folder(t, "data.hpi", string(base), "Kingdoms.key", "k"))
	testkit.Write(s.work, "units/arch.fbi", unit+"\r\n")
	testkit.Check(os.Chtimes(filepath.Join(s.work, "units/arch.fbi"), time.Time{}, time.Now().Add(-48*time.Hour)))
	s.post(http.StatusSeeOther, "/workspace/upload", "b.txt", "so that the studio looks again")
	wantOnPage(t, s.get("/export"), "newest date")
	s.post(http.StatusSeeOther, "/workspace/upload", "folder", "units", "arch.fbi", unit+"\r\n")
	if strings.Contains(s.get("/export"), "newest date") {
		t.Error("it still loses")
	}
	for _, builders := range []string{"", "keep"} {
		if plan := s.get("/action/clone?unit=Archer&name=twin&builders=" + builders); strings.Contains(plan, "nobody can build") || !strings.Contains(plan, "/twin.tdf") {
			t.Errorf("with the builders %q the clone has no button", builders)
		}
	}
}
