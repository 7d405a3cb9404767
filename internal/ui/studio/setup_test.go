package studio_test

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/ui/studio"
)

func wantWords(t testing.TB, page string, words ...string) {
	t.Helper()
	_, main, _ := strings.Cut(page, "</header>")
	testkit.WantError(t, errors.New(strings.Join(strings.Fields(main), " ")), words...)
}

// newHome gives the test a home folder, and settings inside it. Such a test cannot be parallel.
func newHome(t *testing.T, files ...string) string {
	home := testkit.Folder(t, files...)
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	return home
}

func start(t *testing.T, options studio.Options) site {
	s := site{TB: t, Server: testkit.Must(studio.New(t.Context(), options))}
	t.Cleanup(func() { testkit.Check(s.Close()) })
	return s
}

func savedPaths() (paths []string) {
	for _, named := range testkit.Must(config.Load()).List().Contexts {
		paths = append(paths, named.Path)
	}
	return paths
}

func TestSetupTakesAPathAsPeopleTypeIt(t *testing.T) {
	home := newHome(t, "My TA/totala1.hpi", testkit.UFO("f", ""))
	game := filepath.Join(home, "My TA")
	for _, typed := range []string{"~/My TA", ` "` + game + `" `, "'" + game + "/'", filepath.Join(game, "totala1.hpi")} {
		s := start(t, studio.Options{})
		s.post(http.StatusSeeOther, "/setup", "folder", typed)
		wantWords(t, s.get("/"), "totala1.hpi")
	}
	if saved := savedPaths(); len(saved) != 1 || saved[0] != game {
		t.Errorf("saved: %v", saved)
	}
}

func TestSetupSavesNoWrongFolder(t *testing.T) {
	home := newHome(t, "Stuff/TA/totala1.hpi", testkit.UFO("f", ""), "Stuff/TA/Docs/a.txt", "", "Downloads/a.ufo", testkit.UFO("f", ""))
	s := start(t, studio.Options{})
	for typed, want := range map[string]string{
		"~": "holds no game", "~/absent": "no such folder", "~/Stuff": "its subfolder TA holds one",
		"~/Stuff/TA/Docs": "the folder above", "~/Downloads": "Look at it without saving",
	} {
		wantWords(t, s.post(http.StatusUnprocessableEntity, "/setup", "folder", typed), want)
	}
	s.post(http.StatusSeeOther, "/setup", "folder", "~/Downloads", "anyway", "1")
	wantWords(t, s.get("/"), "a.ufo")

	// The workspace would lie inside this one.
	testkit.Write(home, "totala1.hpi", testkit.UFO("f", ""))
	wantWords(t, s.post(http.StatusUnprocessableEntity, "/setup", "folder", "~"), "overlaps")
	if saved := savedPaths(); saved != nil {
		t.Errorf("saved: %v", saved)
	}
}

func TestASavedInstallThatIsGoneDoesNotStopTheStart(t *testing.T) {
	home := newHome(t)
	for path, want := range map[string]string{filepath.Join(home, "moved"): "no longer there", home: "holds no game"} {
		spec := install.Spec{Context: config.Context{Path: path}}
		wantWords(t, start(t, studio.Options{Spec: spec, Remembered: true}).get("/"), want, "Where is your game?")
	}
}

func TestSetupFindsTheUsualPlaces(t *testing.T) {
	library := testkit.Folder(t, "steamapps/common/TA/TAESC.gp3", testkit.UFO("f", ""), "steamapps/common/Other/other.exe", "")
	newHome(t, "GOG Games/Total Annihilation/totala1.hpi", testkit.UFO("f", ""),
		".steam/steam/steamapps/libraryfolders.vdf", "\"1\"\n{\n\t\"path\"\t\t\""+strings.ReplaceAll(library, `\`, `\\`)+"\"\n}")
	page := start(t, studio.Options{}).get("/")
	wantWords(t, page, "Total Annihilation 3.1c", "TA: Escalation")
	if strings.Contains(page, "Other") {
		t.Error("another game is offered")
	}
}

func TestTheOnlyGameIsOpenedUnasked(t *testing.T) {
	home := newHome(t, "GOG Games/Total Annihilation/totala1.hpi", testkit.UFO("mine.txt", ""))
	wantWords(t, start(t, studio.Options{}).get("/files"), "mine.txt")
	if got := savedPaths(); len(got) != 1 || got[0] != filepath.Join(home, "GOG Games", "Total Annihilation") {
		t.Errorf("saved: %q", got)
	}
}

func TestAModStaysOverTheInstallThatIsOpened(t *testing.T) {
	home := newHome(t, "game/totala1.hpi", testkit.UFO("base.txt", ""), "x.ufo", testkit.UFO("mod.txt", ""))
	s := start(t, studio.Options{Spec: install.Spec{Context: config.Context{Path: filepath.Join(home, "x.ufo")}}})
	wantWords(t, s.get("/files"), "shown alone")
	s.post(http.StatusSeeOther, "/setup", "folder", "~/game")
	wantWords(t, s.get("/files"), "base.txt", "mod.txt")
}

func TestLeavingTheDemoKeepsTheWork(t *testing.T) {
	home := newHome(t, "demo/totala1.hpi", testkit.UFO("f", ""), "game/totala1.hpi", testkit.UFO("f.txt", "mine"))
	spec := install.Spec{Context: config.Context{Path: filepath.Join(home, "demo")}}
	s := start(t, studio.Options{Spec: spec, Workspace: filepath.Join(home, "scratch"), Throwaway: true})
	s.post(http.StatusSeeOther, "/setup", "folder", "~/game")
	s.post(http.StatusSeeOther, "/workspace/copy?path=f.txt")
	if _, err := os.Stat(filepath.Join(home, "scratch", "f.txt")); err == nil || strings.Contains(s.get("/"), "thrown away") {
		t.Error("the real install uses the demo's workspace")
	}
}
