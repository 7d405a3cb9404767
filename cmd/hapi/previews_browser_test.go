package main

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

func TestMapAndModelViewsInABrowser(t *testing.T) {
	t.Parallel()
	const schemas = `[GlobalHeader] {
		[Schema 0] { type=Network 1; [specials] { [a] { specialwhat=StartPos1; XPos=100; ZPos=100; } } }
		[Schema 1] { type=Network 2; [specials] { [a] { specialwhat=StartPos1; XPos=300; ZPos=300; } } }
	}`
	u := newUser(t, "game/maps/Twin Isles.ota", schemas).withDemo()
	address := u.studio("game")
	tab := chromium.Start(t)
	saved := func() string { return string(testkit.Must(os.ReadFile(tab.Download("Save as PNG")))) }

	tab.Open(address+"file?path=maps/Twin+Isles.tnt", "Schema 0: Network 1")
	first := saved()
	tab.Follow("Schema 1")
	if saved() == first {
		t.Error("both schemas are drawn alike")
	}
	tab.Until(`document.querySelector(".viewport img").naturalWidth > 0`)
	// The map is narrower than its viewport at this zoom, so it has nowhere to go sideways.

	tab.Type(".viewport", "+"+strings.Repeat(kb.ArrowLeft+kb.ArrowUp, 5))
	tab.Until(`/^translate\(0px, [1-9][\d.]*px\) scale\(1.25\)$/.test(document.querySelector(".viewport img").style.transform)`)
	tab.Click("#reset-view")
	tab.Until(`document.querySelector(".viewport img").style.transform === "translate(0px, 0px) scale(1)"`)

	tab.Open(address + "file?path=objects3d/badger.3do")
	tab.Fill("[name=angle]", "90")
	sideways := saved()
	tab.Fill("[name=angle]", "180")
	if saved() == sideways {
		t.Error("the saved picture ignores the angle")
	}
}
