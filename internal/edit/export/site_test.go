package export_test

import (
	"html"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/edit/export"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
	"github.com/hapi/hapi/vfs"
)

const oddTitle = `<img src=x onerror=alert(1)> Él`

// newcomer is a mod with a unit that the demo's plant builds, and that fires one of the demo's weapons.
func newcomer() string {
	return testkit.UFO(
		"units/new.fbi", "[UNITINFO]{UnitName=NEW;Name=<img src=x onerror=alert(1)> \xc9l;MaxDamage=77777;Weapon1=CANNON;Copyright="+catalog.Copyright+";}",
		"download/new.tdf", "[a]{UNITMENU=WORKS;MENU=2;BUTTON=5;UNITNAME=NEW;}")
}

var address = regexp.MustCompile(`(?:<a|<link|<img|<script|<form)[^>]* (?:href|src|action)="([^"#]*)`)

// writeSite also holds that every address of every page is a file of the site.
func writeSite(t *testing.T, r *render.Renderer) (dir string, files map[string]string, result *export.Result) {
	dir = t.TempDir()
	result = testkit.Must(export.Run(t.Context(), r, export.Options{Target: dir, Site: true}))
	files = testkit.Contents(os.DirFS(dir))
	for name, text := range files {
		if !strings.HasSuffix(name, ".html") {
			continue
		}
		for _, found := range address.FindAllStringSubmatch(text, -1) {
			if to := testkit.Must(url.QueryUnescape(html.UnescapeString(found[1]))); files[to] == "" && to != "data:," {
				t.Errorf("%s leads to %s, which is not there", name, to)
			}
		}
	}
	return dir, files, result
}

func mountWith(t *testing.T, dir, mod string) *render.Renderer {
	path := filepath.Join(testkit.Folder(t, "Newcomer.ufo", mod), "Newcomer.ufo")
	f := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{With: []vfs.Mod{{Path: path}}}))
	t.Cleanup(func() { testkit.Check(f.Close()) })
	return render.New(t.Context(), f)
}

func TestAModsSiteIsAboutTheMod(t *testing.T) {
	t.Parallel()
	_, dir := game(t)
	_, files, _ := writeSite(t, mountWith(t, dir, newcomer()))
	pages := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return !strings.HasSuffix(name, ".html") })
	if want := []string{"index.html", "tree.html", "units/new.html", "weapons/cannon.html"}; !slices.Equal(pages, want) {
		t.Errorf("the pages are %v", pages)
	}
	if !strings.Contains(files["index.html"], "<title>Newcomer</title>") || !strings.Contains(files["tree.html"], "<summary>Works</summary>") {
		t.Errorf("got\n%s\n%s", files["index.html"], files["tree.html"])
	}
}

func TestWithoutTheGameAFigureIsUnknown(t *testing.T) {
	t.Parallel()
	_, files, _ := writeSite(t, mountWith(t, "", newcomer()))
	for _, want := range []string{"<dt>Damage per second</dt><dd>?", "<span>WORKS</span>", "without the base game"} {
		if !strings.Contains(files["units/new.html"], want) {
			t.Errorf("%q is not in\n%s", want, files["units/new.html"])
		}
	}
}

func TestWhatTheGameDropsHasNoPage(t *testing.T) {
	t.Parallel()
	r, _ := game(t)
	_, files, result := writeSite(t, r)
	if files["units/stilt.html"] != "" || !strings.Contains(strings.Join(result.Warnings, "\n"), "STILT") {
		t.Errorf("the warnings are %q", result.Warnings)
	}
}

func TestSiteInABrowser(t *testing.T) {
	t.Parallel()
	r, _ := game(t, "new.ufo", newcomer())
	dir, _, _ := writeSite(t, r)
	server := httptest.NewServer(http.StripPrefix("/mod/", http.FileServerFS(os.DirFS(dir))))
	defer server.Close()
	tab := chromium.Start(t)
	const shown = `[...document.querySelectorAll("tbody tr:not([hidden]) span")].map(name => name.firstChild.data.trim()).join()`
	for _, home := range []string{"file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/"), server.URL + "/mod"} {
		tab.Open(home+"/index.html", "Badger", "Twin cannon", "Twin Isles", oddTitle)
		tab.Click(chromium.Text("Health"))
		tab.Until(shown + `.startsWith("` + oddTitle + `,Works,Badger,")`)
		tab.Fill("input", "el 777")
		tab.Until(shown + ` == "` + oddTitle + `"`)
		tab.Fill("input", "no such thing")
		tab.Shows("No unit, weapon or map was found")
		tab.Fill("input", "heavy TANK")
		tab.Until(shown + ` == "Badger"`)
		tab.Follow("Badger", "Heavy tank", "2400", "Built by", "Works")
		tab.Until(`document.images.length > 1 && [...document.images].every(img => img.naturalWidth > 0)`)
		tab.Follow("Twin cannon", "Fired by", "Badger", "380")
		tab.Enter("input", "isles")
		tab.Until(shown + ` == "Twin Isles"`)
		tab.Follow("Twin Isles", "Players")
		tab.Follow("Build tree", "Otter")
		tab.Click("details details summary")
		tab.Shows("Badger", "Sentry")
	}
	tab.Do(chromedp.EmulateViewport(360, 700))
	for _, page := range []string{"index.html", "tree.html", "units/badger.html"} {
		tab.Open(server.URL + "/mod/" + page)
		if width := chromium.Eval[int](tab, "document.documentElement.scrollWidth"); width > 360 {
			t.Errorf("on a phone %s is %d pixels wide", page, width)
		}
	}
	if dialogs := tab.Dialogs(); len(dialogs) > 0 {
		t.Errorf("a name has run as a script: %q", dialogs)
	}
}
