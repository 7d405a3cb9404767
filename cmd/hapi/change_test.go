package main

import (
	"os"
	"testing"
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
	u.want(u.hapi("undo", "-t", "work/mod", "--list"), "Remove ai/a.txt", "1 change can be undone")
	u.want(u.hapi("undo", "-t", "work/mod", "--dry-run"), "Would undo")
	u.want(u.hapi("undo", "-t", "work/mod/", "--json"), `"applied": true`)
	u.want(u.read("work/mod/ai/a.txt")+u.read("work/mod/ai/b.txt"), "first\nsecond\n")
	u.want(u.run(1, binary, "undo", "-t", "work/mod"), "no change to undo")
	u.run(2, binary, "undo")
}
