package studio_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
	"github.com/hapi/hapi/script/bos"
)

const (
	radarSource = "/* Goes\nround */\npiece dish;\nCreate()\n{\n\tspin dish around y-axis speed <60>;\n}\n"
	radarEditor = "/edit?path=scripts/radar.cob"
)

func compiled(text string) string {
	return string(bos.Compile(bos.Source{Text: text}, bos.Options{}).Bytes)
}

func radarGame(t *testing.T, more ...string) string {
	return testkit.Folder(t, "a.ufo", testkit.UFO(append(more, "scripts/radar.cob", compiled(radarSource))...))
}

func TestAScriptOpensAsItsSourceOnlyIfThatMatches(t *testing.T) {
	t.Parallel()
	s := open(t, radarGame(t, "scripts/radar.bos", radarSource))
	s.shows(s.get(radarEditor), "Goes")

	s = open(t, radarGame(t, "scripts/radar.bos", strings.Replace(radarSource, "60", "70", 1)))
	page := s.get(radarEditor)
	s.lacks(page, "Goes")
	s.shows(page, "speed &lt;60&gt;", "script-stale")
}

func TestSavingAScript(t *testing.T) {
	t.Parallel()
	s := open(t, radarGame(t))
	first := field(s.get(radarEditor), "version")
	faster := strings.Replace(radarSource, "60", "90", 1)
	for range 2 {
		s.post(http.StatusOK, radarEditor, "text", faster, "version", first, "stay", "1")
	}
	s.wantFile("scripts/radar.cob", compiled(faster))
	s.shows(s.get(radarEditor), "Goes")
	s.shows(s.post(http.StatusConflict, radarEditor, "text", radarSource, "version", first), "has changed on disk")

	// A source that the user has changed elsewhere is not overwritten.
	testkit.Write(s.work, "scripts/radar.bos", "// mine")
	s.post(http.StatusOK, radarEditor, "text", radarSource, "version", field(s.reload(radarEditor), "version"), "stay", "1")
	s.wantFile("scripts/radar.cob", compiled(radarSource))
	s.wantFile("scripts/radar.bos", "// mine")
}

func TestAScriptInTheBrowser(t *testing.T) {
	t.Parallel()
	s := serve(t, radarGame(t, "scripts/radar.bos", radarSource))
	tab := chromium.Start(t)
	tab.Open(s.url + "/file?path=scripts/radar.cob")
	tab.Until(`[...document.querySelectorAll(".lines span")].map(s => s.className[6] + s.textContent).join() ==
		"c/* Goes,cround */,kpiece,nCreate,kspin,karound,ky-axis,kspeed,n<60>"`)
	tab.Follow("Edit")
	tab.Until(`document.querySelector(".backdrop .token-keyword")`)

	tab.Fill("textarea", strings.Replace(radarSource, "<60>", "fast", 1))
	pressSave(tab)
	tab.Until(`document.querySelector(".gutter .marked.error")?.textContent == "6"`)
	tab.Shows("does not compile", `Unknown name "fast"`)
	if _, err := os.Stat(filepath.Join(s.work, "scripts")); err == nil {
		t.Error("a text with errors is saved")
	}

	hanging := strings.Replace(radarSource, "\tspin", "\n\twhile (TRUE) spin", 1)
	tab.Fill("textarea", hanging)
	pressSave(tab)
	saved(tab)
	tab.Until(`document.querySelector(".gutter .marked.error")?.textContent == "7"`)
	s.wantFile("scripts/radar.cob", compiled(hanging))
}
