package studio_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

// served is a studio on a port, which a test can take down and bring back.
type served struct {
	site
	url     string
	stopped *atomic.Bool
}

func serve(t *testing.T, game string) served {
	s := served{site: open(t, game), stopped: new(atomic.Bool)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.stopped.Load() {
			panic(http.ErrAbortHandler)
		}
		s.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

const editorText = `document.querySelector("textarea").value`

func openEditor(tab *chromium.Tab, address string) {
	tab.Open(address)
	tab.Until(`document.querySelector(".gutter div")`)
}

func pressSave(tab *chromium.Tab) {
	tab.Do(chromedp.KeyEvent("s", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

func saved(tab *chromium.Tab) { tab.Until(`document.querySelector("output").value == "Saved"`) }

func TestBackCannotWipeAnotherTabsWork(t *testing.T) {
	t.Parallel()
	s := serve(t, testkit.Folder(t, "a.ufo", testkit.UFO("d/f.txt", "a\r\nb\r\nc\r\n")))
	a := chromium.Start(t)
	b := a.NewTab()
	openEditor(a, s.url+"/edit?path=d/f.txt")
	openEditor(b, s.url+"/edit?path=d/f.txt")
	a.Fill("textarea", "A\nb\nc\n")
	a.Follow("Save to workspace", "+A")
	b.Fill("textarea", "a\nb\nB\n")
	b.Click(chromium.Text("Save to workspace"))
	b.Shows("has changed on disk", "-A")

	// The browser may keep the page for Back, or load it again.
	for _, goAwayAndBack := range []func(){
		func() { b.Follow("Close"); b.Back() },
		func() { b.Load(chromedp.Reload(), "This is your unsaved text") },
	} {
		goAwayAndBack()
		b.Until(editorText + ` == "a\nb\nB\n"`)
		pressSave(b)
		b.Until(`document.querySelector("output").className == "error"`)
		b.Shows("has changed on disk")
		s.wantFile("d/f.txt", "A\r\nb\r\nc\r\n")
	}

	b.Click(chromium.Text("Keep both"))
	saved(b)
	b.Until(editorText + ` == "A\nb\nB\n"`)
	s.wantFile("d/f.txt", "A\r\nb\r\nB\r\n")
}

func TestTextOutlivesTheStudioAndTheTab(t *testing.T) {
	t.Parallel()
	s := serve(t, testkit.Folder(t, "a.ufo", testkit.UFO("d/f.txt", "old")))
	first := chromium.Start(t)
	openEditor(first, s.url+"/edit?path=d/f.txt")
	first.Type("textarea", "new ")
	s.stopped.Store(true)
	pressSave(first)
	first.Shows("The studio does not answer")
	first.Until(editorText + ` == "new old"`)
	first.Open("about:blank")

	s.stopped.Store(false)
	second := first.NewTab()
	second.Open(s.url + "/workspace")
	second.Shows("holds unsaved text for d/f.txt")
	second.Follow("d/f.txt")
	second.Click(chromium.Text("Bring it here"))
	pressSave(second)
	second.Type("textarea", "!")
	pressSave(second)
	pressSave(second)
	saved(second)
	s.wantFile("d/f.txt", "!new old")
	second.Until(`localStorage.length == 0 && !document.querySelector("[role=alert]")`)
}

func TestFindingsStayBesideTheirLines(t *testing.T) {
	t.Parallel()
	weapon := strings.Repeat("//\n", 300) + "[GUN]\n{\nID=1;\nrange=far;\n}\n"
	s := serve(t, testkit.Folder(t, "a.ufo", testkit.UFO("weapons/w.tdf", weapon)))
	tab := chromium.Start(t)
	markedLine := func(n string) {
		tab.Until(`[...document.querySelectorAll(".notes > div")].some((note, i) =>
			note.textContent.includes('"far"') && document.querySelectorAll(".gutter div div")[i].textContent == "` + n + `")`)
	}
	openEditor(tab, s.url+"/edit?path=weapons/w.tdf&line=303")
	markedLine("304")
	tab.Until(`document.querySelector(".token-keyword")?.textContent == "[GUN]"`)

	tab.Type("textarea", "\r\t")
	markedLine("305")
	pressSave(tab)
	saved(tab)
	s.wantFile("weapons/w.tdf", strings.Replace(weapon, "ID=", "\n\tID=", 1))

	tab.Fill("textarea", strings.Replace(weapon, "far", "90", 1))
	pressSave(tab)
	tab.Until(`!document.querySelector("#findings").textContent.includes('"far"')`)
}
