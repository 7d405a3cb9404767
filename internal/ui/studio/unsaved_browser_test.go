package studio_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

// duplicate does as a browser's Duplicate Tab, which copies the tab's storage.
func (s served) duplicate(tab *chromium.Tab) *chromium.Tab {
	address, storage := chromium.Eval[string](tab, "location.href"), chromium.Eval[string](tab, "JSON.stringify(sessionStorage)")
	twin := tab.NewTab()
	twin.Open(s.url + "/workspace")
	twin.Until("Object.assign(sessionStorage, " + storage + ")")
	twin.Open(address)
	return twin
}

func serveDemo(t *testing.T) served {
	game := t.TempDir()
	testkit.Check(demo.Write(t.Context(), game))
	return serve(t, game)
}

func TestADuplicatedTabHasADraftOfItsOwn(t *testing.T) {
	t.Parallel()
	s := serve(t, testkit.Folder(t, "a.ufo", testkit.UFO("d/f.txt", "old")))
	first := chromium.Start(t)
	openEditor(first, s.url+"/edit?path=d/f.txt")
	first.Fill("textarea", "first")
	twin := s.duplicate(first)
	twin.Shows("This is your unsaved text")
	twin.Fill("textarea", "twin")

	for tab, want := range map[*chromium.Tab]string{first: "first", twin: "twin"} {
		tab.Load(chromedp.Reload())
		tab.Shows("This is your unsaved text")
		if got := chromium.Eval[string](tab, editorText); got != want {
			t.Fatalf("the tab with %q comes back with %q", want, got)
		}
	}

	// Saving one leaves the other's draft, and reloads have left no copies.
	pressSave(twin)
	saved(twin)
	first.Open("about:blank")
	twin.Until(`localStorage.length == 1`)
	twin.Click(chromium.Text("Bring it here"))
	twin.Until(editorText + ` == "first"`)
}

func TestASceneOutlivesItsPage(t *testing.T) {
	t.Parallel()
	s := serveDemo(t)
	has := func(tab *chromium.Tab, units int) {
		t.Helper()
		tab.Until(fmt.Sprintf(`%s && (document.querySelector("[data-list=sides] td:nth-child(2)")?.textContent ?? 0) == %d`, clock, units))
	}
	tab := chromium.Start(t)
	tab.Open(s.url + "/field?map=Twin+Isles&unit=BADGER")
	has(tab, 0)
	clickScene(tab, 0, 0, "left")
	has(tab, 1)
	tab.Load(chromedp.Reload())
	has(tab, 1)

	// A second tab goes on from the same scene, and takes nothing from the first.
	other := tab.NewTab()
	other.Open(s.url + "/field?unit=MOLE")
	has(other, 1)
	clickScene(other, 56, 0, "left")
	has(other, 2)
	tab.Follow("Units")
	tab.Follow("Sandbox")
	has(tab, 1)
	tab.Shows("Field: Twin Isles")

	// A new scene and a loaded one each leave the earlier to the Back button.
	tab.Follow("New scene")
	has(tab, 0)
	tab.Back("Field: Twin Isles")
	has(tab, 1)
	late := `{"version": 1, "commands": [{"tick": 9000, "do": "place", "type": "MOLE", "value": 3, "first": 1, "at": [500, 0, 500]}]}`
	tab.Choose("[name=scene]", testkit.Folder(t, "s.json", late)+"/s.json")
	tab.Shows("1 order to come")

	// A scene comes back at its last order, which here would take five minutes of play.
	tab.Load(chromedp.Reload())
	has(tab, 3)
	tab.Back("Field: Twin Isles")
	has(tab, 1)

	// One that no longer opens does not block the page.
	tab.Until(`(history.replaceState(history.state.replace("Twin Isles", "Gone"), ""), true)`)
	tab.Load(chromedp.Reload())
	tab.Shows("Gone", "Field: open ground")
}

func TestTypedValuesAreNotDroppedInSilence(t *testing.T) {
	t.Parallel()
	s := serveDemo(t)
	tab := chromium.Start(t)
	asked := func(want int) {
		t.Helper()
		if got := strings.Count(strings.Join(tab.Dialogs(), " "), "beforeunload"); got != want {
			t.Fatalf("the browser has asked %d times before leaving, want %d", got, want)
		}
	}
	tab.Open(s.url + "/def/weapons?name=laser")
	tab.Load(chromedp.Reload())
	tab.Enter("[name=range]", "1", "Saved.")
	asked(0)
	tab.Type("[name=range]", "2")
	tab.Follow("Units")
	asked(1)

	// A map's setting is stored when its field is left, which a reload does not do.
	tab.Open(s.url + "/map?name=Twin+Isles#tab=settings")
	const gravity = `document.querySelector('[data-key="gravity"]')`
	tab.Until(gravity + ".value")
	tab.Until("(" + gravity + ".select(), true)")
	tab.Type(`[data-key="gravity"]`, "77")
	tab.Load(chromedp.Reload())
	tab.Until(gravity + `.value == "77"`)
}
