package main

import (
	"os"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

func TestSwitchingInstallsInABrowser(t *testing.T) {
	t.Parallel()
	u := patchedGame(t)
	testkit.Write(u.home, "Old/TA/totala1.hpi", testkit.UFO("plain.txt", ""))
	address := u.studio()
	tab := chromium.Start(t)
	tab.Open(address+"defs/units", "TotalA.exe points to Total Mayhem")
	tab.Follow("See what to do", "Saved as Total Annihilation 3.1c, but it holds Total Mayhem", "700 weapon IDs")
	tab.Follow("Correct the engine", "Total Mayhem", "mayhem.gp3")
	tab.Until(`!document.querySelector(".banner")`)
	u.want(u.hapi("ctx"), "mayhem")

	tab.Follow("Setup", "Open another install")
	tab.Follow("Browse folders", "Use this folder")
	tab.Follow("Old", "game")
	tab.Follow("TA", "no subfolders")
	tab.Follow("Use this folder", "Total Annihilation 3.1c")
	tab.Follow("Setup", "Your installs")
	tab.Follow("Switch to ta", "Total Mayhem")
	tab.Follow("Setup", "Forget TA")
	tab.Follow("Forget TA")
	u.run(1, binary, "ctx", "path", "TA")
}

func TestAddOnsInABrowser(t *testing.T) {
	t.Parallel()
	u := newUser(t, "new.ufo", testkit.UFO("features/new.tdf", "[Newcomer]{ featuredead=Nothing; }"), "zip.ufo", "PK\x03\x04").withDemo()
	address := u.studio("game")
	tab := chromium.Start(t)
	tab.Open(address+"mods", "scouts.ufo", "not mounted")
	list := tab.Download("saves the list")
	const disable = "mods/move?action=disable&name=scouts.ufo"
	other := tab.NewTab()
	other.Open(address+disable, "Go ahead")

	tab.Open(address+disable, "Move scouts.ufo to Disabled/scouts.ufo", "FERRET")
	testkit.Must(os.Stat(u.path("game/scouts.ufo")))
	tab.Follow("Go ahead", "disabled")
	testkit.Must(os.Stat(u.path("game/Disabled/scouts.ufo")))
	other.Follow("Go ahead", "disabled")

	tab.Choose("#addon", u.path("zip.ufo"))
	tab.Follow("See what it would do", "ZIP")
	tab.Back("Add one")
	tab.Choose("#addon", u.path("new.ufo"))
	tab.Follow("See what it would do", "Gains 1 feature", "missing-feature")
	tab.Follow("Go ahead", "new.ufo")
	tab.Choose("#list", list)
	tab.Follow("Compare", "only yours", "only theirs", "units/ferret.fbi")

	// Two tabs that both offer to undo the same move undo only that one.
	tab.Open(address+"mods/move?action=undo", "Delete new.ufo")
	other.Open(address+"mods/move?action=undo", "Delete new.ufo")
	tab.Follow("Go ahead", "Add one")
	other.Follow("Go ahead", "nothing was moved")
	testkit.Must(os.Stat(u.path("game/Disabled/scouts.ufo")))
}

func TestTheStudioLaysAnArchiveOverAnInstall(t *testing.T) {
	t.Parallel()
	u := newUser(t, "mine.ufo", testkit.UFO("mine.txt", "")).withDemo()
	tab := chromium.Start(t)
	tab.Open(u.studio("mine.ufo", "-C", "game")+"files", "mine.txt", "textures")
}
