package main

import (
	"fmt"
	"image"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

// mapper works in the map editor, on a map of 1,024 pixels a side that is shown whole.
type mapper struct{ *chromium.Tab }

func (m mapper) settle() { m.Until(`document.querySelector('#view[aria-busy="false"]')`) }

func (m mapper) pick(label string) {
	m.Click(`//div[@id="map-editor"]//label[normalize-space()="` + label + `"][not(ancestor::*[@hidden])]`)
}

// drag presses the left button at the first of some pixels of the picture, and lets go at the last.
func (m mapper) drag(pixels ...int) {
	m.settle()
	view := chromium.Eval[[3]float64](m.Tab, `(b => [b.x + b.width / 2, b.y + b.height / 2, 0.96 * Math.min(b.width, b.height) / 1024])(view.getBoundingClientRect())`)
	at := func(kind input.DispatchMouseEventType, i int) chromium.Action {
		x, y := view[0]+float64(pixels[i]-512)*view[2], view[1]+float64(pixels[i+1]-512)*view[2]
		return chromedp.MouseEvent(kind, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1))
	}
	actions := []chromium.Action{at(input.DispatchMouseEventTypeMousePressed, 0)}
	for i := 2; i < len(pixels); i += 2 {
		actions = append(actions, at(input.DispatchMouseEventTypeMouseMoved, i))
	}
	m.Do(append(actions, at(input.DispatchMouseEventTypeMouseReleased, len(pixels)-2))...)
	m.settle()
}

func (m mapper) control(key string) {
	m.Do(chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl), func(p *input.DispatchKeyEventParams) { p.Text, p.UnmodifiedText = "", "" }))
	m.settle()
}

// shows waits until WebGL draws a pixel of the picture in a colour that meets a condition on r, g and b.
func (m mapper) shows(x, z int, condition string) {
	m.Until(fmt.Sprintf(`(() => {
		const scale = 0.96 * Math.min(scene.width, scene.height) / 1024, pen = new OffscreenCanvas(1, 1).getContext("2d");
		view.dispatchEvent(new Event("change", {bubbles: true}));
		requestAnimationFrame(() => {
			pen.drawImage(scene, scene.width / 2 + (%[1]d - 512) * scale, scene.height / 2 + (%[2]d - 512) * scale, 1, 1, 0, 0, 1, 1);
			window["at %[1]d %[2]d"] = pen.getImageData(0, 0, 1, 1).data;
		});
		const [r, g, b] = window["at %[1]d %[2]d"] ?? [];
		return %[3]s;
	})()`, x, z, condition))
}

func TestFromNewMapToArchive(t *testing.T) {
	t.Parallel()
	m := mapper{chromium.Start(t)}
	u := newUser(t).withDemo()
	// The port follows from the paths as typed. With "game", another test could take it during the restart.
	first := u.command(binary, "studio", u.path("game"), "--no-open", "--workspace", "work")
	address := u.serve(first, "http://")

	m.Open(address+"mapping", "Twin Isles")
	m.Fill(`[name="width"]`, "2")
	m.Fill(`[name="height"]`, "2")
	m.Enter(`[name="name"]`, "Pond")
	m.Shows("not saved", "Choose a section")

	// A dragged row of sea is one step to undo. One square of it is then copied.
	m.Click(`#sections [title$="sea.sct"]`)
	m.drag(448, 448, 580, 448, 704, 448)
	m.shows(704, 448, "b > g")
	m.control("z")
	m.shows(448, 448, "g > b")
	m.control("y")
	m.pick("Select area")
	m.drag(400, 400, 500, 500)
	m.control("c")
	m.control("v")
	m.drag(192, 704)

	m.Fill("#symmetry", "half-turn")
	m.pick("Heights")
	m.Fill("#level", "95")
	m.pick("Level")
	m.drag(800, 100)

	// Ground of height 85 is drawn 42 pixels north of its place.
	m.pick("Features")
	m.Click(`#features [title^="Ore"]`)
	m.drag(328, 328-42)
	m.drag(344, 328-42)
	m.Shows("overlaps Ore, so the game would drop a feature")
	m.pick("Select")
	m.drag(328, 328-42, 328, 264-42)
	m.Do(chromedp.KeyEvent(kb.ArrowRight))
	m.Click(`#features [title^="Palm"]`)
	m.pick("Scatter")
	m.drag(500, 120, 560, 120)

	m.pick("Starts")
	m.drag(700, 200)
	m.Until(`document.querySelectorAll("#starts li").length == 4`)

	// A finding appears, leads to its spot, and goes with its cause.
	m.pick("Heights")
	m.pick("Void")
	m.drag(240, 208-42)
	m.Click(chromium.Text("Start position 1 at 240, 208 is on a void"))
	m.Until(`location.hash.includes("x=240&z=166&zoom=1.000")`)
	m.control("z")
	m.Until(`!document.querySelector("#map-findings").textContent.includes("on a void")`)
	m.Shows("does not fill a screen")

	// Another tab changes a setting, and this one follows.
	other := mapper{m.NewTab()}
	other.Open(address + "map?name=pond#tab=settings")
	other.settle()
	other.Fill(`[data-key="gravity"]`, "99")
	m.Until(`document.querySelector('[data-key="gravity"]').value == "99"`)
	other.Open("about:blank")

	// The studio is killed with nothing saved.
	testkit.Check(first.Process.Kill())
	_ = first.Wait()
	u.studio(u.path("game"), "--workspace", "work", "--port", testkit.Must(url.Parse(address)).Port())
	m.Load(chromedp.Reload())
	m.Shows("not saved")
	m.pick("Survey")
	m.pick("Reach")
	m.Shows("Reaches", "Deposits", "Gap")
	m.control("s")
	m.Shows("Saved in the workspace")
	m.Click(chromium.Text("Download"))
	archive := m.Download("Get the archive")

	u.want(u.hapi("-C", "game", "check", archive), "does not fill a screen", "0 errors, 1 warning, 0 notes")
	u.hapi("extract", archive, "-t", "out")
	data := testkit.Must(os.ReadFile(u.path("out/maps/Pond.tnt")))
	if string(data) != string(testkit.Must(os.ReadFile(u.path("work/maps/Pond.tnt")))) {
		t.Error("the download is not what was saved")
	}
	u.want(string(testkit.Must(os.ReadFile(u.path("out/maps/Pond.ota")))), "gravity=99;", "numplayers=4;")
	terrain := testkit.Must(tnt.Decode(data))
	for cell, want := range map[image.Point]string{
		{24, 24}: "45", {47, 31}: "45", {48, 31}: "85", {12, 44}: "95", {10, 43}: "95", {50, 9}: "95",
		{15, 41}: "85", {15, 42}: "45", {8, 42}: "45", {7, 42}: "85", // the pasted sea is seen from 640 to 768, and lies 22 pixels farther south
		{20, 15}: "85 Ore", {39, 38}: "85 Ore", {19, 19}: "85",
	} {
		c := terrain.Cells[cell.Y*terrain.Width+cell.X]
		got := fmt.Sprint(c.Height)
		if c.Feature == 0 || c.Feature == 1 {
			got += " " + terrain.Features[c.Feature]
		}
		if strings.TrimSuffix(got, " Palm") != want {
			t.Errorf("cell %v has %s, want %s", cell, got, want)
		}
	}
	if len(terrain.Features) != 2 || terrain.Minimap == nil {
		t.Errorf("features %v", terrain.Features)
	}
}

func (m mapper) savedMap(u user, name string) *tnt.Map {
	m.control("s")
	m.Until(`saved.hidden`)
	return testkit.Must(tnt.Decode([]byte(u.read("work/maps/" + name + ".tnt"))))
}

func TestStampsFloatSelectionsMoveAndFindingsMend(t *testing.T) {
	t.Parallel()
	m := mapper{chromium.Start(t)}
	u := newUser(t).withDemo()
	u.hapi("tnt", "new", "Pond", "--size", "2x2", "--world", "island", "-C", "game", "-t", "work")
	m.Open(u.studio("game", "--workspace", "work") + "map?name=Pond")
	m.Shows("128 x 128", "level at 45")

	// The stamp is moved twice, and is still one step.
	m.Click(`#sections [title$="sea.sct"]`)
	m.drag(448, 448)
	m.drag(448, 448, 704, 448)
	m.Do(chromedp.KeyEvent(kb.ArrowUp))
	m.shows(704, 320, "b > g")
	m.shows(448, 448, "g > b")
	m.Click(chromium.Text("The rim of a piece"))
	m.Until(`document.querySelector('[value="smooth"]').checked`)
	m.Click(chromium.Text("Smooth every such rim"))
	m.Until(`!document.querySelector("#map-findings").textContent.includes("rim")`)
	m.control("z")
	m.control("z")
	m.Until(`undo.disabled`)
	m.Type("#view", kb.Home)

	m.pick("Features")
	m.Click(`#shelves [value="Metal deposits"]`)
	m.Until(`document.querySelectorAll("#features .map-items button").length == 1`)
	m.Fill("#features input", "palm")
	m.Click(`#features [title^="Palm"]`)
	m.Click(`#shelves [value="Metal deposits"]`)
	m.Click(`#features [title^="Ore"]`)
	m.drag(456, 456-42)
	m.pick("Select")
	m.drag(456, 456-42)
	m.control("c")
	m.drag(136, 776-42)
	m.control("v")
	m.pick("Terrain")
	m.pick("Select area")
	m.drag(400, 400, 500, 500)
	m.drag(448, 448, 576, 448)
	m.drag(576, 448, 832, 448)

	m.pick("Starts")
	m.Fill(`[aria-label="The x of start 1"]`, "5000")
	m.Shows("would be off the map")
	m.Fill(`[aria-label="The x of start 1"]`, "100")
	m.pick("Paint")
	m.Fill(`[name="flat"]`, "#ff0000")
	m.drag(500, 800)
	m.shows(500, 800, "r > g")
	m.pick("Heights")
	m.Fill("#sea-level", "120")
	m.shows(500, 800, "b > r")

	saved := m.savedMap(u, "Pond")
	var ores []image.Point
	for i, c := range saved.Cells {
		if c.Feature == 0 {
			ores = append(ores, image.Pt(i%saved.Width, i/saved.Width))
		}
	}
	if len(ores) != 2 || ores[0] != image.Pt(51, 27) {
		t.Errorf("the deposits are at %v", ores)
	}
	u.want(u.read("work/maps/Pond.ota"), "XPos=100;")
}

func TestMapEditorAcrossTabsAndRestarts(t *testing.T) {
	t.Parallel()
	m := mapper{chromium.Start(t)}
	u := newUser(t).withDemo()
	u.hapi("tnt", "new", "Pond", "--size", "2x2", "-C", "game", "-t", "work")
	testkit.Write(u.path("work"), "maps/Pond.ota", strings.Replace(u.read("work/maps/Pond.ota"), "[specials]", "[features]{[f]{Featurename=Gone;XPos=9;ZPos=9;}}[specials]", 1))
	// The port follows from the paths as typed. With "game", another test could take it during the restart.
	first := u.command(binary, "studio", u.path("game"), "--no-open", "--workspace", "work")
	address := u.serve(first, "http://")
	m.Open(address + "map?name=Pond#tab=settings")
	m.Click(chromium.Text("Download"))
	m.Download("Get the archive")
	u.want(strings.Join(m.Dialogs(), ""), "cannot include the feature Gone")

	other := mapper{m.NewTab()}
	other.Open(address + "map?name=Pond")
	other.Click(chromium.Text("Delete every undefined feature"))
	other.Until(`!undo.disabled`)
	other.Open("about:blank")
	m.Until(`!undo.disabled`)
	m.Click("#undo")
	m.Until(`undo.disabled`)
	u.want(strings.Join(m.Dialogs(), ""), "was not made in this tab")

	testkit.Check(first.Process.Kill())
	_ = first.Wait()
	testkit.Check(os.RemoveAll(filepath.Join(u.settingsFolder(), "maps"))) // as a studio that is stopped does with a saved map
	u.studio(u.path("game"), "--workspace", "work", "--port", testkit.Must(url.Parse(address)).Port())
	m.Fill(`[data-key="gravity"]`, "99")
	m.Shows("not saved")
}
