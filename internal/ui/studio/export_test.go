package studio_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
	"github.com/hapi/hapi/internal/ui/studio"
)

const allIsWell = "would load every file"

// demoGame returns the demo's install, with more files in its folder.
func demoGame(t *testing.T, files ...string) string {
	game := testkit.Folder(t, files...)
	testkit.Check(demo.Write(t.Context(), game))
	return game
}

// change saves the file that the game loads at path with one piece of text replaced.
func (s site) change(path, from, to string) {
	s.Helper()
	old := s.get("/raw?path=" + path)
	if !strings.Contains(old, from) {
		s.Fatalf("%s lacks %q:\n%s", path, from, old)
	}
	testkit.Write(s.work, path, strings.Replace(old, from, to, 1))
}

// reload gets a page as the browser's Reload does, whatever its status.
func (s site) reload(address string) string {
	r := httptest.NewRequest(http.MethodGet, address, nil)
	r.Header.Set("Cache-Control", "max-age=0")
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w.Body.String()
}

func (s site) download(query string) map[string]string {
	s.Helper()
	return testkit.Contents(testkit.Must(testkit.Open([]byte(s.get("/export/download?" + query)))))
}

func TestNeitherPageSaysThatAllIsWellUnlessItIs(t *testing.T) {
	t.Parallel()
	game := demoGame(t, "gamedata/loose.txt", "loose")
	for name, test := range map[string]struct {
		prepare func(site)
		words   []string
	}{
		"a unit that fails a gate": {
			func(s site) { s.change("units/mole.fbi", "Humongous", "My") },
			[]string{"unit-copyright", "would not use 1 definition"},
		},
		"a unit that failed it before": {
			func(s site) { s.change("units/stilt.fbi", "MaxDamage=", "MaxDamage=1") },
			[]string{"already had", "unit-copyright"},
		},
		"a weapon that loses": {
			func(s site) {
				weapon := s.get("/raw?path=weapons/basic.tdf")
				testkit.Write(s.work, "weapons/mine.tdf", strings.ReplaceAll(weapon, "range=", "range=1"))
			},
			[]string{"game uses the one in weapons/basic.tdf"},
		},
		"a name that cannot be stored": {
			func(s site) { testkit.Write(s.work, "docs/я.txt", "x") },
			[]string{"cannot be exported", "я"},
		},
		"a loose rival": {
			func(s site) { s.change("gamedata/loose.txt", "loose", "mine") },
			[]string{"1 file of 1 would lose", "No archive beats a loose file"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, game)
			test.prepare(s)
			for _, address := range []string{"/workspace", "/export"} {
				page := s.reload(address)
				s.shows(page, test.words...)
				s.lacks(page, allIsWell)
			}
		})
	}
}

func TestTheProposedNameWins(t *testing.T) {
	t.Parallel()
	s := open(t, demoGame(t))
	s.change("units/badger.fbi", "2400", "9999")
	s.shows(s.reload("/workspace"), "000mymod.ufo", allIsWell)
	page := s.get("/export?name=zoo")
	s.shows(page, "1 file of 1 would lose", "Call it 000zoo.ufo")
	s.lacks(page, allIsWell)
	s.shows(s.get("/export?name=000zoo.ufo&extension=.ufo"), "Download 000zoo.ufo<", allIsWell)
}

func TestANameNeverOverwritesAnArchiveUnseen(t *testing.T) {
	t.Parallel()
	s := open(t, demoGame(t))
	s.post(http.StatusSeeOther, "/workspace/upload", "folder", "docs", "notes.txt", "x")
	for _, route := range []string{"/export", "/export/download"} {
		page := s.reload(route + "?name=TotalA1&extension=.hpi")
		s.shows(page, "would take the place of the game&#39;s own totala1.hpi")
	}
	page := s.get("/export?name=scouts")
	s.shows(page, "it would overwrite scouts.ufo")
	s.lacks(page, allIsWell)
	s.send(http.StatusSeeOther, httptest.NewRequest(http.MethodGet, "/export/download?name=scouts&seen=mymod.ufo", nil))
	s.download("name=scouts&seen=scouts.ufo")
}

func TestAnOpenArchiveIsOverriddenWithoutAWarningAndNeverOverwritten(t *testing.T) {
	t.Parallel()
	spec := install.Spec{
		Context: config.Context{Path: demoGame(t)},
		Mod:     filepath.Join(testkit.Folder(t, "open.ufo", testkit.UFO("ai/a.txt", "old")), "open.ufo"),
	}
	work := t.TempDir()
	s := site{TB: t, Server: testkit.Must(studio.New(t.Context(), studio.Options{Spec: spec, Workspace: work})), work: work}
	s.change("ai/a.txt", "old", "new")
	s.shows(s.reload("/export"), allIsWell)
	s.shows(s.reload("/export?name=OPEN"), "the archive that is open")
}

func TestWarningsThatAFileAlreadyHadAreSaidAndNotBlamed(t *testing.T) {
	t.Parallel()
	s := open(t, demoGame(t))
	s.change("units/ferret.fbi", "MaxDamage=", "MaxDamage=1")
	page := s.reload("/workspace")
	s.shows(page, allIsWell, "that they had before")
	s.shows(s.get(s.address(page, "/check?source")), "tdf-suspect")
}

func TestTheForecastOffersOnlyRepairsThatCanBeMade(t *testing.T) {
	t.Parallel()
	s := open(t, armoury(t))
	s.change("units/tank.fbi", "Humongous", "My")
	s.shows(s.get(s.address(s.reload("/workspace"), "/action/fix")), "Apply")

	// The last weapon with an ID takes it, so under this name ZIP clashes otherwise than it does on top.
	s = open(t, armoury(t))
	testkit.Write(s.work, "weapons/zip.tdf", "[ZIP]{ID=2;turret=1;[DAMAGE]{default=1;}}")
	for _, found := range regexp.MustCompile(`/action/fix\?finding=\w+`).FindAllString(s.reload("/export?name=zip.hpi"), -1) {
		s.shows(s.get(found), "Apply")
	}
}

func TestAnEarlierExportHidesNoFault(t *testing.T) {
	t.Parallel()
	game := demoGame(t)
	s := open(t, game)
	s.change("units/mole.fbi", "MaxDamage=", "MaxDamage=x")
	s.reload("/")
	testkit.Write(game, "mymod.ufo", s.get("/export/download?name=mymod.ufo"))
	s.shows(s.reload("/export"), "What it causes", "MaxDamage", "has all of that one's files")
}

func TestAFileOfTheEnginesArchiveIsExportedInAPatchedCopy(t *testing.T) {
	t.Parallel()
	s := open(t, testkit.Folder(t, "rev31.gp3", testkit.UFO("ai/a.txt", "old", "ai/b.txt", "kept"), "totala1.hpi", testkit.UFO()))
	s.change("ai/a.txt", "old", "new")
	s.shows(s.reload("/export?name=mine"), "no name can win", "Export a patched rev31.gp3")
	s.shows(s.get("/export"), "Download rev31.gp3<", allIsWell)
	if got := s.download("name=rev31.gp3&extension=.ufo"); !maps.Equal(got, map[string]string{"ai/a.txt": "new", "ai/b.txt": "kept"}) {
		t.Errorf("the copy holds %q", got)
	}
	testkit.Write(s.work, "weapons/w.tdf", "[GUN]{")
	page := s.reload("/export?name=rev31.gp3")
	s.shows(page, "tdf-syntax")
	place, _, _ := strings.Cut(s.address(page, "w.tdf&source"), "#")
	s.shows(s.get(place), "[GUN]")
}

func TestKingdomsGoesByDateAndSignature(t *testing.T) {
	t.Parallel()
	var data testkit.Buffer
	w := testkit.Must(hpi.NewWriter(&data, hpi.Defaults(hpi.V2)))
	dated := testkit.Input("theirs")
	dated.Modified = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	testkit.Check(w.Add("gamedata/a.txt", dated))
	testkit.Check(w.Close())
	game := testkit.Folder(t, "data.hpi", string(data), "gamedata/sidedata.tdf", "[SIDE0]{}", "terrain/a.txt", "a")
	s := open(t, game)
	s.change("gamedata/a.txt", "theirs", "mine")
	s.shows(s.reload("/export"), allIsWell)

	older := dated.Modified.AddDate(-1, 0, 0)
	testkit.Check(os.Chtimes(filepath.Join(s.work, "gamedata/a.txt"), older, older))
	s.shows(s.reload("/export"), "1 file of 1 would lose", "newest date")

	testkit.Write(s.work, "gamedata/a.txt", "mine, and newer")
	testkit.Write(game, "Kingdoms.key", "key")
	page := s.reload("/export")
	s.shows(page, "Kingdoms drops it")
	s.lacks(page, allIsWell)
}

func TestDownloadTakesTheNameJustTypedAndLeavesOutBackups(t *testing.T) {
	t.Parallel()
	s := serve(t, demoGame(t))
	testkit.Write(s.work, "docs/a.txt", "x", "docs/a.txt.BAK", "x", "docs/a.txt~", "x", "docs/.a.txt.swp", "x")
	tab := chromium.Start(t)
	tab.Open(s.url+"/export", "Left out", "a.txt~")
	tab.Fill("[name=name]", "typed.ufo")
	file := tab.Download("Download")
	got := testkit.Contents(testkit.Must(testkit.Open(testkit.Must(os.ReadFile(file)))))
	if filepath.Base(file) != "typed.ufo" || !maps.Equal(got, map[string]string{"docs/a.txt": "x"}) {
		t.Errorf("%s holds %q", file, got)
	}
	tab.Fill("[name=name]", "other")
	tab.Shows("As other.ufo", "Download other.ufo")
	tab.Follow("Workspace", "As typed.ufo")
}

// BenchmarkWorkspacePage includes the forecast, which packs the workspace and checks the install twice.
func BenchmarkWorkspacePage(b *testing.B) {
	s := open(b, testkit.LargeInstall(b, 30, 100))
	for i := range 100 {
		testkit.Write(s.work, fmt.Sprintf("units/u%d.fbi", i), fbi(fmt.Sprint("U", i), "MaxDamage=1;"))
	}
	s.reload("/workspace")
	for b.Loop() {
		s.get("/workspace")
	}
}
