package studio_test

import (
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/edit/build"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
	"github.com/hapi/hapi/script/bos"
)

// saveText saves a file as the editor does, and returns the editor's page.
func (s site) saveText(want int, path, text string) string {
	s.Helper()
	editor := "/edit?path=" + path
	return s.post(want, editor, "text", text, "version", field(s.reload(editor), "version"), "stay", "1")
}

func (s site) wantExported(path, want string) {
	s.Helper()
	if got := s.download("name=000m.ufo")[path]; got != want {
		s.Errorf("the export has another %s", path)
	}
}

func (s site) wantRed(words ...string) {
	s.Helper()
	for _, address := range []string{"/workspace", "/export"} {
		page := s.reload(address)
		s.shows(page, append(words, "notice error")...)
		s.lacks(page, allIsWell)
	}
	s.shows(s.get("/check"), words...)
}

// startProject makes the workspace a new mod with the unit TOWER, and returns its script's source.
func (s site) startProject(game string) string {
	testkit.Must(build.Start(s.Context(), build.StarterOptions{Dir: s.work, Spec: install.Spec{}.At(game), Unit: "TOWER"}))
	s.reload("/")
	return s.read("scripts/tower.bos")
}

func TestAnOlderWorkspaceKeepsEachScriptUntilItsSourceIsSaved(t *testing.T) {
	t.Parallel()
	s := open(t, radarGame(t))
	faster, slower := strings.Replace(radarSource, "60", "900", 1), strings.Replace(radarSource, "<60>", "[7]", 1)
	stored := []string{"scripts/radar.cob", compiled(radarSource), "scripts/radar.bos", faster, "scripts/b.cob", compiled(radarSource), "scripts/b.bos", slower}
	testkit.Write(s.work, stored...)
	before := testkit.Contents(os.DirFS(s.work))
	s.wantRed("does not give scripts/radar.cob")
	s.wantExported("scripts/radar.cob", compiled(radarSource))

	s.saveText(http.StatusOK, "scripts/radar.bos", faster)
	s.wantExported("scripts/radar.cob", compiled(faster))
	s.wantExported("scripts/b.cob", compiled(radarSource))
	s.lacks(s.reload("/export"), "does not give scripts/radar.cob")

	s.post(http.StatusSeeOther, "/workspace/undo")
	if got := testkit.Contents(os.DirFS(s.work)); !maps.Equal(got, before) {
		t.Errorf("undo leaves %q", got)
	}
}

func TestASourceOfTheInstallIsCompiledAsItsScriptWas(t *testing.T) {
	t.Parallel()
	inDialect := func(text string) string {
		return string(bos.Compile(bos.Source{Text: text}, bos.Options{Dialect: bos.Scriptor}).Bytes)
	}
	faster := strings.Replace(radarSource, "}", "\tsleep 5;\n}", 1)
	if inDialect(faster) == compiled(faster) {
		t.Fatal("the dialects agree")
	}
	game := testkit.Folder(t, "a.ufo", testkit.UFO("scripts/radar.cob", inDialect(radarSource), "scripts/radar.bos", radarSource))
	for _, files := range [][]string{nil, {"hapi.toml", "version = 1"}} {
		s := open(t, game)
		testkit.Write(s.work, files...)
		s.shows(s.saveText(http.StatusOK, "scripts/radar.bos", strings.Replace(radarSource, "<60>", "fast", 1)), "radar.bos:6", "Unknown name")
		s.wantRed("radar.bos:6")
		s.saveText(http.StatusOK, "scripts/radar.bos", faster)
		s.wantExported("scripts/radar.cob", inDialect(faster))
	}
}

func TestASavedHeaderCounts(t *testing.T) {
	t.Parallel()
	s := open(t, radarGame(t))
	source := "#include \"speed.h\"\n" + strings.Replace(radarSource, "<60>", "SPEED", 1)
	s.saveText(http.StatusOK, "scripts/speed.h", "#define SPEED <60>\n")
	s.saveText(http.StatusOK, "scripts/radar.bos", source)
	s.saveText(http.StatusOK, "scripts/speed.h", "#define SPEED 5\n")
	s.wantExported("scripts/radar.cob", compiled(strings.Replace(radarSource, "<60>", "5", 1)))
}

func TestAProjectExportsItsBuildInPlaceOfTheInstalledOne(t *testing.T) {
	t.Parallel()
	game := demoGame(t, "000own.ufo", testkit.UFO("docs/gone.txt", "of an earlier build"))
	s := open(t, game)
	source := s.startProject(game)
	s.saveText(http.StatusOK, "hapi.toml", "version = 1\narchive = '000own.ufo'\nmethod = 'zlib'\nexclude = ['notes']\n")
	testkit.Write(s.work, "notes/todo.txt", "x")
	s.shows(s.reload("/export"), "Download 000own.ufo<", allIsWell, "take the place of the 000own.ufo", "notes/todo.txt")
	s.send(http.StatusNotFound, httptest.NewRequest(http.MethodGet, "/raw?path=docs/gone.txt", nil))
	s.shows(s.get("/file?path=notes/todo.txt"), "left out of the mod")

	target := filepath.Join(t.TempDir(), "000own.ufo")
	builder := testkit.Must(build.New(t.Context(), build.Options{Dir: s.work, Target: target, Spec: install.Spec{}.At(game)}))
	defer builder.Close()
	testkit.Must(builder.Build(t.Context()))
	if s.get("/export/download?name=000own.ufo") != string(testkit.Must(os.ReadFile(target))) {
		t.Error("the export differs from the build")
	}

	s.saveText(http.StatusOK, "scripts/tower.bos", "oops\n"+source)
	s.wantRed("tower.bos:")
	s.shows(s.get("/duel"), "is not in play")
	s.send(http.StatusUnprocessableEntity, httptest.NewRequest(http.MethodGet, "/export/download?name=000own.ufo", nil))
}

func TestAProjectStillTellsTheEngineThatItsArchiveDid(t *testing.T) {
	t.Parallel()
	s := open(t, testkit.Folder(t, "totala1.hpi", testkit.UFO("f", ""), "mayhem.gp3", testkit.UFO("unitsM/a.fbi", "")))
	testkit.Write(s.work, "hapi.toml", "archive = 'mayhem.gp3'", "unitsM/b.fbi", "")
	s.shows(s.reload("/"), "Total Mayhem")
	s.lacks(s.get("/files?path=unitsM"), "a.fbi")
}

func TestAcceptedFindingsAreCounted(t *testing.T) {
	t.Parallel()
	game := demoGame(t)
	s := open(t, game)
	s.startProject(game)
	testkit.Check(os.Remove(filepath.Join(s.work, "unitpics", "tower.png")))
	s.lacks(s.reload("/export"), allIsWell)
	s.saveText(http.StatusOK, "hapi.toml", s.read("hapi.toml")+"[[accept]]\nrule = 'missing-asset'\nreason = 'déjà vu'\nnames = ['unitpics/tower.pcx']\n")
	s.shows(s.reload("/export"), allIsWell, "Left out: 1 finding")
	s.shows(s.get("/check"), "Left out: 1 finding")
	testkit.WantError(t, errors.New(s.read("hapi.toml")), "déjà vu")
}

func TestAMadeFileLeadsToItsSource(t *testing.T) {
	t.Parallel()
	s := open(t, demoGame(t))
	const made, source = "unitpics/badger.pcx", "unitpics/badger.png"
	s.post(http.StatusSeeOther, "/workspace/upload", "folder", "unitpics", "badger.png", greyPNG(0))
	dark := s.get("/raw?path=" + made)
	for _, address := range []string{"/file?path=" + made, "/files?path=unitpics"} {
		s.shows(s.get(address), "made from", ">"+source+"<")
	}
	page := s.get("/workspace")
	s.shows(page, "gives", ">"+made+"<")
	s.lacks(page, "revert?path=unitpics%2Fbadger.pcx")
	s.shows(s.post(http.StatusUnprocessableEntity, "/workspace/upload", "folder", "unitpics", "replace", "1", "badger.pcx", "x"), "is made from")
	s.shows(s.post(http.StatusUnprocessableEntity, "/workspace/revert?path="+made), "is made from")
	s.shows(s.post(http.StatusUnprocessableEntity, "/workspace/move?path="+made, "to", "docs/"), "is made from")
	s.send(http.StatusSeeOther, httptest.NewRequest(http.MethodGet, "/edit?path="+made, nil))

	if files := s.download("name=000m.ufo"); len(files) != 1 || files[made] != dark {
		t.Errorf("the export has %d files, or another picture", len(files))
	}
}

func TestABrokenProjectFileLocksNobodyOut(t *testing.T) {
	t.Parallel()
	s := open(t, radarGame(t))
	const broken = "version = 1\narchiv = 'a.ufo'\n"
	s.shows(s.saveText(http.StatusUnprocessableEntity, "hapi.toml", broken), "hapi.toml:2: unknown key", "</textarea>")
	s.shows(s.post(http.StatusUnprocessableEntity, "/workspace/upload", "hapi.toml", broken), "hapi.toml:2")
	s.get("/")

	testkit.Write(s.work, "hapi.toml", broken)
	s.shows(s.reload("/files"), "hapi.toml:2", "Edit hapi.toml")
	s.saveText(http.StatusOK, "hapi.toml", "version = 1\n")
	s.get("/files")
}

func TestFromASavedSourceToTheSandboxAndTheExport(t *testing.T) {
	t.Parallel()
	game := demoGame(t)
	s := serve(t, game)
	source := s.startProject(game)
	editor := chromium.Start(t)
	stage := editor.NewTab()
	stage.Open(s.url + "/def/units?name=tower#stage")
	stage.Click(chromium.Text("Script: source"))
	stage.Shows("AimPrimary")

	editor.Open(s.url+"/file?path=scripts/tower.cob", "made from")
	editor.Follow("Edit the source")
	editor.Until(`document.querySelector(".gutter div")`)
	editor.Fill("textarea", "#error\n"+source)
	pressSave(editor)
	editor.Until(`document.querySelector(".gutter .marked.error")?.textContent == "1"`)
	stage.Shows("is not in play", "scripts/tower.bos:1")

	edited := source + "\nBrandNew()\n{\n\thide base;\n}\n"
	editor.Fill("textarea", edited)
	pressSave(editor)
	saved(editor)
	stage.Shows("BrandNew()")

	editor.Follow("Close")
	editor.Follow("Export mod", allIsWell)
	files := testkit.Contents(testkit.Must(testkit.Open(testkit.Must(os.ReadFile(editor.Download("Download"))))))
	if files["scripts/tower.cob"] != compiled(edited) || files["scripts/tower.bos"] != "" || files["hapi.toml"] != "" {
		t.Error("the export has another script, or a source")
	}
	editor.Back("gives")

	editor.Open(s.url+"/file?path=unitpics/tower.pcx", "to replace unitpics/tower.png")
	dropOn(editor, "light.png", greyPNG(255), "Replace unitpics/tower.png")
	wantCentre(editor, `img[alt="The new art"]`, "> 200")
	editor.Follow("Apply", "made from")
	s.wantFile("unitpics/tower.png", greyPNG(255))
}
