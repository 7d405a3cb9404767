package studio_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

func TestActionsInTheBrowser(t *testing.T) {
	t.Parallel()
	game := t.TempDir()
	testkit.Check(demo.Write(t.Context(), game))
	s := serve(t, game)
	files := func() map[string]string { return testkit.Contents(os.DirFS(s.work)) }
	tab := chromium.Start(t)

	// One finding is mended by its button, and only after the preview.
	tab.Open(s.url+"/check?rule=weapon-id", "POPGUN")
	tab.Follow("Fix it", "POPGUN gets ID", "1 mended")
	if len(files()) > 0 {
		t.Fatal("the preview has written")
	}
	tab.Follow("Apply", "unit-copyright")
	if _, ok := files()["units/stilt.fbi"]; ok || files()["weapons/popgun.tdf"] == "" {
		t.Errorf("the workspace holds %q", files())
	}

	// A preview that another tab has overtaken is refused, and shown anew.
	tab.Open(s.url+"/def/units?name=badger", "Built by")
	tab.Click(chromium.Text("Clone or rename"))
	tab.Enter("#clone-name", "brute", "units/brute.fbi")
	other := tab.NewTab()
	other.Open(s.url+"/action/rename?unit=badger&name=ogre", "units/ogre.fbi")
	testkit.Write(s.work, "scripts/badger.cob", "changed meanwhile")
	tab.Follow("Apply", "since the preview")
	tab.Follow("Apply", "brute", "Built by")
	if files()["scripts/brute.cob"] != "changed meanwhile" {
		t.Error("the clone is not of the unit as it now is")
	}
	other.Follow("Apply", "since the preview")

	tab.Click(chromium.Text("Clone or rename"))
	tab.Follow("Remove the unit", "removed")
	tab.Follow("Apply", "Latest change: Remove brute")
	tab.Follow("Fix, merge and port", "scouts.ufo")
	tab.Click(`input[value="Twin Isles.ufo"]`)
	tab.Follow("Merge", "Twin Isles.tnt", "take these out")
	tab.Follow("Cancel", "Port units")

	s.shows(s.get("/action/port?units=heron&name=crane&from="+url.QueryEscape(game)), "units/crane.fbi")
	s.shows(s.get("/action/set?kind=units&where=name%3Dheron&assignments="+url.QueryEscape("MaxDamage=77; Category+=FISHER;")), "MaxDamage=77", "FISHER")
	s.shows(s.get("/action/fix"), "units/stilt.fbi", "2 errors left.")
	s.send(http.StatusUnprocessableEntity, httptest.NewRequest(http.MethodGet, "/action/fix?finding=gone", nil))
	s.send(http.StatusNotFound, httptest.NewRequest(http.MethodGet, "/action/merge?sources=totala1.hpi", nil))
}

func TestBuildingASourceTree(t *testing.T) {
	t.Parallel()
	game, dir := t.TempDir(), testkit.Folder(t, "src/scripts/a.bos", "Create() { sleep nap; }")
	testkit.Check(demo.Write(t.Context(), game))
	s, source := open(t, game), filepath.Join(dir, "src")
	s.shows(s.post(http.StatusOK, "/build", "path", source), "scripts/a.bos:1", "was not written")
	testkit.Write(source, "scripts/a.bos", "Create() { sleep 1; }")
	s.shows(s.post(http.StatusOK, "/build", "path", `"`+source+`"`), "src.ufo: 1 file", "0 errors")
	s.shows(s.post(http.StatusUnprocessableEntity, "/build", "path", source), "already exists")
	s.post(http.StatusOK, "/build", "path", source, "overwrite", "on")
	s.shows(s.post(http.StatusUnprocessableEntity, "/build", "path", source, "output", filepath.Join(game, "x.ufo")), "never written")
}
