package studio_test

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

// fixAll presses Fix all and Apply, if there is anything to apply.
func (s site) fixAll() {
	s.Helper()
	if plan := regexp.MustCompile(`name="plan" value="(\w+)"`).FindStringSubmatch(s.get("/action/fix")); plan != nil {
		s.post(http.StatusSeeOther, "/action/fix", "plan", plan[1])
	}
}

func TestTheInstalledExportIsNotTakenForAChangedAddOn(t *testing.T) {
	t.Parallel()
	addOn := func(gunRange string) string {
		return testkit.UFO("weapons/gun.tdf", "[GUN]{ID=1;range="+gunRange+";}", "weapons/bomb.tdf", "[BOMB]{ID=1;}")
	}
	game := testkit.Folder(t, "totala1.hpi", testkit.UFO("weapons/base.tdf", "[BASE]{ID=1;}"), "z.ufo", addOn("100"))
	s := open(t, game)
	files := func() map[string]string { return testkit.Contents(os.DirFS(s.work)) }
	isStale := func() bool {
		reload := httptest.NewRequest(http.MethodGet, "/check", nil)
		reload.Header.Set("Cache-Control", "max-age=0")
		return strings.Contains(s.send(http.StatusOK, reload).Body.String(), "stale-patch")
	}
	export := func() { testkit.Write(game, "a.ufo", s.get("/export/download?name=a.ufo")) }

	s.fixAll()
	export()
	mended := files()
	if len(mended) != 3 || isStale() {
		t.Errorf("the workspace, with %d files, is called stale beside its own export", len(mended))
	}
	s.fixAll()
	if !maps.Equal(files(), mended) {
		t.Fatalf("fixing again leaves %q", files())
	}

	// An add-on that really changes is seen through the export, and the patch is made from it anew.
	testkit.Write(game, "z.ufo", addOn("2000"))
	if !isStale() {
		t.Error("the export hides that the add-on has changed")
	}
	s.fixAll()
	if now := files(); !strings.Contains(now["weapons/gun.tdf"], "range=2000") || now["weapons/bomb.tdf"] != mended["weapons/bomb.tdf"] {
		t.Errorf("the new patch is %q", now)
	}
	if isStale() {
		t.Error("the new patch is called stale beside the old export")
	}
}
