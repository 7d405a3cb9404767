package main

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

func TestMakeACampaignInTheStudio(t *testing.T) {
	t.Parallel()
	m := mapper{chromium.Start(t)}
	u := newUser(t).withDemo()
	u.hapi("tnt", "new", "Field", "--size", "2x2", "-C", "game", "-t", "work")
	address := u.studio("game", "--workspace", "work")
	for _, name := range []string{"Second", "First"} {
		m.Open(address+"campaigns?map=Field", "Island War")
		m.Fill(`[list="campaigns"]`, "Trial")
		m.Enter(`[name="name"]`, name, "camps/Trial.tdf")
		m.Follow("Apply")
		m.Shows("Easy: 2 units")
	}

	// Ground of height 85 is drawn 42 pixels north of its place.
	m.pick("Place")
	m.Click(`#units [title^="SENTRY"]`)
	m.pick("The computer's")
	m.drag(500, 500-42)
	m.Click(`#every-difficulty`)
	m.Click(`#units [title^="BADGER"]`)
	m.drag(600, 300-42, 700, 300-42)
	m.pick("Select")
	m.drag(600, 300-42)
	m.pick("Move")
	m.drag(400, 300-42)
	m.pick("Guard")
	m.drag(500, 500-42)
	m.Until(`/^m (399|40[01]) (299|30[01]),g unit1$/.test(orders.value)`)
	m.Fill(`#unit-keys [data-key="Angle"]`, "east")
	m.Shows("would read Angle=east as 0")
	m.Until(`document.querySelector('[data-key="Angle"]').value == "east"`)

	m.pick("Goals")
	m.pick("Kill the enemy commander")
	m.pick("Reach a circle")
	m.drag(512, 512, 300, 700)
	m.Until(`document.querySelector('[title="MoveUnitToRadius"] [title="x"]').value < 310`)
	m.pick("Briefing")
	m.Fill("#briefing", "Go south.\nCafé ahead.")
	m.control("s")
	m.Shows("Saved in the workspace")

	m.Open(address+"campaigns", "Trial")
	m.Follow("Earlier", "[MISSION1]")
	m.Follow("Apply", "Campaigns")
	u.want(u.hapi("mission", "list", "-C", "game", "--with", "work"), "1  First   First   4 units at easy, 3 units at medium, 3 units at hard\n  2  Second")
	ota := string(testkit.Must(os.ReadFile(u.path("work/maps/First.ota"))))
	u.want(ota, "Ident=unit1;", "Angle=270;", ",g unit1;", "MoveUnitToRadius=ANYTYPE,", "CommanderKilled=1;")
	if strings.Contains(ota, "KillEnemyCommander") {
		t.Error("the first victory is still there")
	}
	if got := string(testkit.Must(os.ReadFile(u.path("work/camps/briefs/First.txt")))); got != "Go south.\r\nCaf\xe9 ahead.\xff" {
		t.Errorf("the briefing is %q", got)
	}
}

func TestComputerPlayerAndScreensInTheStudio(t *testing.T) {
	t.Parallel()
	b := chromium.Start(t)
	u := newUser(t).withDemo()
	testkit.Write(u.path("work"), "guis/panel.gui", "[G]{[COMMON]{width=200;height=100;}}\n\n[G]{[COMMON]{id=1;name=GO;xpos=10;ypos=10;width=80;height=20;active=1;}}\n")
	address := u.studio("game", "--workspace", "work")
	b.Open(address+"def/units?name=HERON", "It can build this unit with 2 of the 3", "Otherwise its limit is 0.")
	b.Open(address+"ai?difficulty=easy&unit=Heron", "limit HERON 0")
	b.Enter(`[name="limit"]`, "2", "+limit HERON 2")
	b.Follow("Apply", "limit HERON 2")
	b.Open(address+"def/units?name=HERON", "with every profile and difficulty")

	b.Open(address+"file?path=guis/panel.gui", "Click a gadget")
	b.Load(chromedp.Click(`.screen a[data-line="3"] rect`), "Save and go on")
	b.Until(`(area => area.value.slice(area.selectionStart).startsWith("[G]{[COMMON]{id=1"))(document.querySelector("textarea"))`)
	b.Fill("textarea", "[G]{[COMMON]{width=300;height=100;}}")
	b.Click(chromium.Text("Save and go on"))
	b.Until(`document.querySelector("#screen svg")?.width.baseVal.value == 300`)
}
