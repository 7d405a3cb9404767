package main

import (
	"os"
	"regexp"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestUndoAcrossFrontEnds(t *testing.T) {
	t.Parallel()
	u := newUser(t, "work/mod/ai/a.txt", "first\n", "work/mod/ai/b.txt", "second\n").withDemo()
	a := u.assistant("--game-data", "game", "--mount", "work")
	a.call(false, "mod_remove", args{"target": "mod", "path": `AI\a.txt`, "dry_run": true}, `"applied":false`, "-first")
	a.call(true, "mod_remove", args{"target": "mod", "path": "ai/a.txt", "plan": "another"}, "since the preview")
	a.call(true, "mod_remove", args{"target": "mod", "path": "units/badger.fbi"}, "has no file")
	a.call(false, "mod_remove", args{"target": "mod", "path": "ai/a.txt"}, `"applied":true`)
	a.call(false, "mod_remove", args{"target": "mod", "path": "ai/b.txt"})
	if _, err := os.Stat(u.path("work/mod/ai")); err == nil {
		t.Error("the emptied folder is still there")
	}
	a.call(false, "history", args{"target": "mod"}, "Remove ai/a.txt")
	a.call(false, "undo", args{"target": "mod"}, "Remove ai/b.txt")
	u.want(u.hapi("undo", "-t", "work/mod", "--list"), "Remove ai/a.txt", "holds 1 change")
	u.want(u.hapi("undo", "-t", "work/mod", "--dry-run"), "Would undo")
	u.want(u.hapi("undo", "-t", "work/mod/", "--json"), `"applied": true`)
	u.want(u.read("work/mod/ai/a.txt")+u.read("work/mod/ai/b.txt"), "first\nsecond\n")
	u.want(u.run(1, binary, "undo", "-t", "work/mod"), "no change to undo")
	u.run(2, binary, "undo")
}

func TestAnAssistantMakesAMod(t *testing.T) {
	t.Parallel()
	u := newUser(t, "work/keep", "").withDemo()
	a := u.assistant("--game-data", "ta=game", "--mount", "work")
	a.call(false, "fix", args{"target": "000fixes.ufo"}, "POPGUN gets ID", `"errors_left":1`, `"errors_left"`)
	a.call(false, "merge", args{"target": "pack.ufo", "sources": []string{"scouts.ufo", "heavy-tanks.ufo"}}, "take these out")
	a.call(true, "merge", args{"target": "pack.ufo", "sources": []string{u.home}}, "outside")
	a.call(false, "unit_clone", args{"target": "mod", "unit": "badger", "name": "brute", "own": true}, "units/brute.fbi")
	a.call(false, "unit_rename", args{"target": "mod", "unit": "brute", "name": "ogre"}, "units/ogre.fbi")
	a.call(false, "unit_port", args{"target": "mod", "from": "ta", "units": []string{"heron"}, "name": "crane"}, "units/crane.fbi")
	a.call(true, "unit_port", args{"target": "mod", "from": u.home, "units": []string{"heron"}}, "outside")
	a.call(false, "unit_remove", args{"target": "mod", "units": []string{"crane"}}, `"removed"`)

	a.call(false, "mod_read", args{"target": "mod"}, "units/ogre.fbi")
	a.call(false, "mod_edit", args{"target": "mod", "path": "units/ogre.fbi", "old": "{\n\tUnitName=ogre;", "new": "{\n\t// café\n\tUnitName=ogre;"})
	u.want(u.read("work/mod/units/ogre.fbi"), "{\r\n\t// caf\xe9\r\n\tUnitName=ogre;\r\n")
	a.call(true, "mod_edit", args{"target": "mod", "path": "units/ogre.fbi", "old": ";", "new": ""}, "must stand once")
	read := a.call(false, "mod_read", args{"target": "mod", "path": `UNITS\ogre.fbi`}, "café")
	version := regexp.MustCompile(`"version":"(\w+)"`).FindStringSubmatch(read)[1]
	a.call(true, "mod_write", args{"target": "mod", "path": "units/ogre.fbi", "text": "new"}, "read it first")
	a.call(false, "mod_write", args{"target": "mod", "path": "units/ogre.fbi", "text": "[UNITINFO", "version": version}, "tdf-syntax")
	a.call(true, "mod_write", args{"target": "mod", "path": "units/ogre.fbi", "text": "lost", "version": version}, "has changed")
	a.call(true, "mod_write", args{"target": "mod", "path": "../x.txt", "text": "x"}, "cannot be a path")
}

func TestAnAssistantFollowsAModsReferences(t *testing.T) {
	t.Parallel()
	u := newUser(t, "work/mod/sounds/spare.wav", "x").withDemo()
	a := u.assistant("--game-data", "game", "--mount", "work")
	a.call(false, "unit_clone", args{"target": "mod", "unit": "badger", "name": "brute"})
	a.call(false, "refs_unused", args{"mod": "mod"}, "sounds/spare.wav")
	a.call(false, "refs_pack", args{"name": "brute", "with": []string{"mod"}, "output": "brute.ufo"})
	u.want(u.hapi("list", "work/brute.ufo"), "units/brute.fbi")
	a.call(true, "defs", args{"kind": "units", "with": []string{u.home}}, "outside")
}

func TestUndoAndRedoOfOneFileOfAMod(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDemo()
	u.hapi("tnt", "new", "m", "--size", "1x1", "-C", "game", "-t", "mod")
	u.hapi("tnt", "resize", "mod/maps/m.tnt", "--size", "2x1", "-t", "mod/maps/m.tnt", "-f", "-C", "game")
	resized := u.read("mod/maps/m.tnt")
	u.hapi("undo", "-t", "mod/maps/m.tnt", "--list=false")
	if u.read("mod/maps/m.tnt") == resized {
		t.Fatal("nothing is undone")
	}
	u.hapi("redo", "-t", "mod/maps/m.tnt")
	if u.read("mod/maps/m.tnt") != resized {
		t.Error("nothing is redone")
	}
}

func TestALeadingZeroIsNotOctal(t *testing.T) {
	t.Parallel()
	u := newUser(t, "mod/a.txt", "a").withDemo()
	u.want(u.hapi("duel", "1xbadger", "1xbadger", "--runs", "010", "-C", "game", "--json"), `"runs": 10`)
	u.hapi("pack", "mod", "-t", "ten.ufo", "--key", "010")
	u.hapi("pack", "mod", "-t", "hex.ufo", "--key", "0x0A")
	if u.read("ten.ufo") != u.read("hex.ufo") {
		t.Error("the keys 010 and 0x0A differ")
	}
}

func TestAddRefusesAFileInPlaceOfAnothersFolder(t *testing.T) {
	t.Parallel()
	u := newUser(t, "a.ufo", testkit.UFO("x", ""), "one/notes", "", "two/notes/b.txt", "")
	u.want(u.run(1, binary, "add", "a.ufo", "one/notes", "two/notes", "--as", "docs/"), "docs/notes would be a file")
}
