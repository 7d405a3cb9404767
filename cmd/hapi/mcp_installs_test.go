package main

import (
	"os"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestAssistantLaysAModOverTheInstall(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDemo()
	u.hapi("unit", "clone", "badger", "brute", "-C", "game", "-t", "work/mod")
	a := u.assistant("--game-data", "game", "--mount", "work")
	mod := []string{"mod"}
	a.call(false, "vfs_stat", args{"path": "brute.fbi"}, `"not_found":true`)
	a.call(false, "vfs_stat", args{"path": "brute.fbi", "with": mod}, `"active_source":"mod.ufo"`)
	a.call(false, "vfs_list", args{"path": "units", "with": mod}, "brute.fbi")
	a.call(false, "vfs_read", args{"path": "brute.fbi", "with": mod}, "UnitName=brute")
	a.call(false, "vfs_impact", args{"with": mod}, `"path":"units/brute.fbi","status":"added"`)
	a.call(false, "vfs_impact", args{"without": []string{"scouts.ufo"}}, `"status":"removed"`)
	a.call(false, "diff_defs", args{"with": mod}, `"name":"brute"`, `"added":1,"removed":0`)
	if plain := a.call(false, "vfs_totals", nil, `"overridden":`); plain == a.call(false, "vfs_totals", args{"with": mod}) {
		t.Error("the totals do not count the mod")
	}
	a.call(false, "vfs_flatten", args{"output": "flat", "with": mod})
	u.want(u.read("work/flat/units/brute.fbi"), "UnitName=brute")
}

func TestAssistantTakesASavedGameApart(t *testing.T) {
	t.Parallel()
	u := newUser(t, "work/a.sav", testkit.SavedGame("Last stand", "Twin Isles")).withDemo()
	a := u.assistant("--game-data", "game", "--mount", "work")
	a.call(false, "save_dump", args{"path": "a.sav", "output": "dump"})
	u.want(u.read("work/dump/accounts.json"), "Last stand")
	a.call(false, "save_radar", args{"path": "a.sav", "output": "radar.png"})
	u.want(u.read("work/radar.png"), "PNG")
}

func TestInstallToolsStayInTheServedFolders(t *testing.T) {
	t.Parallel()
	testkit.NeedLinux(t)
	u := newUser(t, "private/mod/a.txt", "mine", "work/a.sav", testkit.SavedGame("Last stand", "Twin Isles"), "work/flat/kept.txt", "").withDemo()
	testkit.Check(os.Symlink(u.path("private/mod/a.txt"), u.path("work/flat/definitions.ufo")))
	a := u.assistant("--game-data", "game", "--mount", "work")
	outside := u.path("private/mod")
	a.call(true, "vfs_impact", args{"with": []string{outside}}, "outside")
	a.call(true, "diff", args{"a": "scouts.ufo", "b": outside, "over_install": true}, "outside")
	a.call(true, "save_dump", args{"path": "a.sav", "output": outside}, "outside")
	a.call(true, "vfs_flatten", args{"output": outside}, "outside")
	a.call(true, "vfs_flatten", args{"output": "flat", "playable": true, "overwrite": true}, "outside")
	u.want(u.read("private/mod/a.txt"), "mine")
}
