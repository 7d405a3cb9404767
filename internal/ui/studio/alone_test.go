package studio_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
)

func TestWhatAnAddOnTakesFromAnAbsentGameIsUnknown(t *testing.T) {
	t.Parallel()
	folder := testkit.Folder(t, "raider.ufo", testkit.UFO(
		"units/raider.fbi", "[UNITINFO]{UnitName=RAIDER;Copyright="+catalog.Copyright+";MaxDamage=90;BuildTime=9;Weapon1=STOCKGUN;}",
		"download/raider.tdf", "[a]{UNITMENU=STOCKLAB;MENU=3;BUTTON=0;UNITNAME=RAIDER;}"))
	const unknown = " not in this add-on; may be in the game"
	for _, path := range []string{folder, filepath.Join(folder, "raider.ufo")} {
		s := open(t, path)
		page := visible(s.get("/def/units?name=raider"))
		s.shows(page, "Damage per second ?", "Range ?", "STOCKGUN"+unknown, "Built by STOCKLAB, page 2"+unknown, "objects3d/RAIDER.3do"+unknown)
		wantNone(t, page, "never fires", "missing", "No builder")
		s.shows(visible(s.get("/defs/units")), "90 0 ? ?")
		s.shows(visible(s.get("/compare/units?name=raider")), "Damage per second ?")
		for _, address := range []string{"/", "/check"} {
			page := visible(s.get(address))
			s.shows(page, "Not checked, for want of the base game: 5 references", "textures and colours are unknown")
			wantNone(t, page, "Nothing is wrong")
		}
		s.shows(s.post(http.StatusOK, "/build", "path", testkit.Folder(t, "docs/a.txt", "a"), "output", filepath.Join(t.TempDir(), "a.ufo")), "for want of the base game")
		s.shows(s.get("/action/rename?unit=raider&name=rider"), "for want of the base game")
	}
}

func TestSetupLetsGoOfALoneArchive(t *testing.T) {
	t.Parallel()
	path := filepath.Join(testkit.Folder(t, "lone.ufo", testkit.UFO("docs/a.txt", "a")), "lone.ufo")
	open(t, path).get("/setup")
	// Linux lists the open files, and Windows refuses to remove one.
	for _, link := range testkit.Must(filepath.Glob("/proc/self/fd/*")) {
		if held, _ := os.Readlink(link); held == path {
			t.Error("the archive is still open")
		}
	}
	testkit.Check(os.Remove(path))
}

func TestTheCardRefusesHealthThatWouldWrap(t *testing.T) {
	t.Parallel()
	s := open(t, armoury(t))
	s.shows(s.post(http.StatusUnprocessableEntity, "/def/units?name=tank", "was:MaxDamage", "1000", "MaxDamage", "40000"), "wrap around above 32767")
}
