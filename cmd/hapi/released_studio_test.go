package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

// site is a running studio, visited without a browser.
type site struct {
	user
	address string
}

func (u user) releasedStudio(args ...string) site {
	address := u.serve(u.command(program(), append([]string{"studio", "--no-open"}, args...)...), "http://")
	return site{u, strings.TrimSuffix(address, "/")}
}

// answer follows redirections, and fails unless the last answer is 200.
func (s site) answer(request *http.Request) string {
	s.Helper()
	response, err := http.DefaultClient.Do(request)
	testkit.Check(err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		s.Errorf("%s %s gives %s", request.Method, request.URL, response.Status)
	}
	return string(testkit.Must(io.ReadAll(response.Body)))
}

func (s site) get(route string) string {
	s.Helper()
	return s.answer(testkit.Must(http.NewRequestWithContext(s.Context(), http.MethodGet, s.address+route, nil)))
}

// post sends pairs of field and value. A field with a dot in it is the name of a file to upload.
func (s site) post(route string, pairs ...string) string {
	s.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(pairs); i += 2 {
		if strings.Contains(pairs[i], ".") {
			testkit.Must(io.WriteString(testkit.Must(form.CreateFormFile("files", pairs[i])), pairs[i+1]))
		} else {
			testkit.Check(form.WriteField(pairs[i], pairs[i+1]))
		}
	}
	testkit.Check(form.Close())
	request := testkit.Must(http.NewRequestWithContext(s.Context(), http.MethodPost, s.address+route, &body))
	request.Header.Set("Content-Type", form.FormDataContentType())
	return s.answer(request)
}

func (u user) wantNot(text string, words ...string) {
	u.Helper()
	for _, word := range words {
		if strings.Contains(text, word) {
			u.Errorf("%q is in:\n%.1500s", word, text)
		}
	}
}

func TestReleasedRoutes(t *testing.T) {
	t.Parallel()
	s := releasedUser(t).releasedStudio("--workspace", "work")
	s.want(s.post("/setup", "folder", s.path("game")), "heavy-tanks.ufo")
	for route, word := range map[string]string{
		"/":                                    "scouts.ufo",
		"/archive?name=scouts.ufo":             "scouts.ufo",
		"/conflicts":                           "units/badger.fbi",
		"/conflicts?all":                       "scripts/badger.cob",
		"/check":                               "unit-copyright",
		"/check?rule=weapon-id":                "POPGUN",
		"/files?path=units":                    "mole.fbi",
		"/files?path=unitpics&view=thumbnails": "<img",
		"/file?path=units/badger.fbi":          "2400",
		"/file?path=units/badger.fbi&source=totala1.hpi": "1200",
		"/defs/units":                     "HERON",
		"/defs/weapons?q=twin":            "TWIN_CANNON",
		"/defs/features":                  "Boulder",
		"/defs/maps":                      "Twin Isles",
		"/def/units?name=badger":          "TWIN_CANNON",
		"/raw?path=sounds/shot.wav":       "WAVE",
		"/zip?path=units":                 "units/mole.fbi",
		"/picture?path=unitpics/mole.pcx": "\x89PNG",
		"/portrait/units?name=mole":       "\x89PNG",
		"/static/studio.css":              "{",
		"/static/studio.js":               "document",
	} {
		s.want(s.get(route), word)
	}

	found := s.get("/files?q=ferr")
	s.want(found, "units/ferret.fbi", "scripts/ferret.cob")
	s.wantNot(found, "mole.fbi")

	s.post("/workspace/copy?path=units/mole.fbi")
	s.want(s.read("work/units/mole.fbi"), "UnitName=MOLE")
	version := regexp.MustCompile(`name="version" value="(\w+)"`).FindStringSubmatch(s.get("/edit?path=units/mole.fbi"))
	if version == nil {
		t.Fatal("the editor's form has no version")
	}
	s.post("/edit?path=units/mole.fbi", "version", version[1], "text", "[UNITINFO] { UnitName=DIGGER; }")
	s.want(s.read("work/units/mole.fbi"), "UnitName=DIGGER")
	s.post("/workspace/upload", "folder", "docs", "notes.txt", "uploaded")
	s.want(s.get("/workspace"), "units/mole.fbi", "docs/notes.txt")
	s.post("/workspace/revert?path=units/mole.fbi")
	s.want(s.get("/export?name=mine"), "mine.ufo")
	testkit.Write(s.dir, "mine.ufo", s.get("/export/download?name=mine.ufo"))
	if got := s.run(0, program(), "list", "mine.ufo"); got != "docs/notes.txt\n" {
		t.Errorf("the export holds %q", got)
	}
}

// settingsFolder returns where the program keeps this user's settings.
func (u user) settingsFolder() string {
	u.run(0, program(), "ctx", "add", ".", "--alias", "probe", "--game", "totala")
	for name := range testkit.Contents(os.DirFS(u.home)) {
		if filepath.Base(name) == "contexts.json" {
			return filepath.Join(u.home, filepath.Dir(name))
		}
	}
	u.Fatal("no contexts.json was written")
	return ""
}

func TestReleasedWorkspace(t *testing.T) {
	t.Parallel()
	u := releasedUser(t)
	// The release keeps plain files, in a folder that is named after the install's path.
	game := testkit.Must(filepath.EvalSymlinks(u.path("game")))
	dir := filepath.Join(u.settingsFolder(), "workspaces", fmt.Sprintf("game-%.4x", sha256.Sum256([]byte(game))))
	testkit.Check(os.CopyFS(dir, os.DirFS(releasedDir+"/workspace")))

	s := u.releasedStudio("game")
	s.want(s.get("/workspace"), "units/badger.fbi", "docs/notes.txt")
	s.want(s.get("/raw?path=units/badger.fbi"), "MaxDamage=9999")
	testkit.Write(s.dir, "mine.ufo", s.get("/export/download?name=mine.ufo"))
	s.run(0, program(), "diff", "mine.ufo", testkit.Must(filepath.Abs(releasedDir+"/workspace")))
}
