package main

import (
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

// studio starts the studio, and returns its address, which ends in a slash.
func (u user) studio(args ...string) string {
	u.Helper()
	return u.serve(u.command(binary, append([]string{"studio", "--no-open"}, args...)...), "http://")
}

func TestFromUnitToExportedMod(t *testing.T) {
	t.Parallel()
	tab := chromium.Start(t)
	u := newUser(t).withDemo()
	before := testkit.Contents(os.DirFS(u.path("game")))
	address := u.studio()
	u.refusesStrangers(address + "setup")

	tab.Open(address, "Where is your game?")
	tab.Enter("input", u.path("game"), "Mount order", "homemade.ufo", "No Cavedog copyright trailer", "Worst findings")
	tab.Follow("Maps")
	tab.Load(chromedp.Click(`a[href^="/def/maps?name=Twin"]`), "Explore the map")
	tab.Follow("Explore the map")
	tab.Type(".viewport", "+")
	tab.Until(`document.querySelector(".viewport img").style.transform.includes("scale(1.25)")`)

	tab.Follow("Units", "HERON")
	tab.Enter("[type=search]", "badg", "overrides")
	tab.Follow("BADGER", "heavy-tanks.ufo", "totala1.hpi", "hidden")
	tab.Until(`(image => image.naturalWidth > 0 && !image.src.endsWith("=30"))(document.querySelector(".turntable img"))`)
	tab.Follow("compare the copies", "Keys that differ", "1200", "2400")
	tab.Back("Defined in")
	tab.Follow("Edit")
	text := chromium.Eval[string](tab, `document.querySelector("textarea").value`)
	tab.Fill("textarea", strings.Replace(text, "2400", "9999", 1))
	tab.Follow("Save to workspace", "MaxDamage=9999", "finds nothing wrong")

	tab.Follow("Export mod", "1 file of 1 would lose")
	tab.Fill("[name=name]", "a-tank")
	tab.Follow("See where", "would load every file")
	mod := tab.Download("Download a-tank.ufo")
	if !maps.Equal(before, testkit.Contents(os.DirFS(u.path("game")))) {
		t.Error("the studio wrote to the install")
	}
	u.want(u.hapi("verify", mod), "a-tank.ufo", "ok")

	testkit.Write(u.dir, "game/a-tank.ufo", string(testkit.Must(os.ReadFile(mod))))
	want := strings.Replace(u.hapi("cat", "game/heavy-tanks.ufo", "badger.fbi"), "2400", "9999", 1)
	if got := u.hapi("cat", "units/badger.fbi"); got != want {
		t.Errorf("the game would load %q", got)
	}
	tab.Follow("Home", "a-tank.ufo")
}
