package main

import (
	"os"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestAssistantLooksAtAssets(t *testing.T) {
	t.Parallel()
	u := newUser(t, "secret/hidden.txt", "classified").withDemo()
	testkit.Check(os.Mkdir(u.path("work"), 0o777))
	a := u.assistant("--game-data", "game", "--mount", "work")
	a.call(false, "describe", args{"path": "badger.cob"}, `"path":"scripts/badger.cob"`, "AimPrimary")
	a.call(false, "gaf_list", args{"path": "burst"}, `"frames":12`)
	a.call(false, "gaf_export", args{"path": "burst", "output": "b.gif"})
	u.want(u.read("work/b.gif"), "GIF89a")
	a.call(false, "model_info", args{"path": "badger"}, "turret")
	a.call(false, "model_render", args{"path": "badger", "output": "b.png", "size": 64}, `"width":64`)
	a.call(false, "tnt_info", args{"map": "Twin Isles"}, "Palm")
	a.call(false, "tnt_lint", args{"map": "Twin Isles"}, `"errors":0`)
	a.call(false, "tnt_preview", args{"map": "Twin Isles", "output": "m.png", "scale": 8}, "m.png")
	a.call(false, "export", args{"output": "site", "units": []string{"badger"}}, `"units":1`)
	u.want(u.read("work/site/units.json"), "BADGER")

	// No name, usual or not, leads out of the served folders.
	a.call(true, "describe", args{"path": "secret/hidden.txt"}, "not found")
	a.call(true, "describe", args{"path": u.path("secret/hidden.txt")}, "outside")
	a.call(true, "export", args{"output": "../site"}, "outside")
	a.call(true, "tnt_new", args{"target": "../x.tnt", "name": "X", "width": 1, "height": 1}, "outside")
	a.call(false, "model_render", args{"path": "badger", "output": "", "size": 8})
	u.want(u.read("work/badger.png"), "PNG")
}

func TestCommandAndToolFindTheSameFile(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDemo()
	u.hapi("unit", "clone", "badger", "brute", "-C", "game", "-t", "work/mod")
	a := u.assistant("--game-data", "game", "--mount", "work")
	u.hapi("model", "export", "badger", "-C", "game", "-t", "typed/b.glb")
	a.call(false, "model_export", args{"path": "badger", "output": "b.glb"})
	if u.read("typed/b.glb") != u.read("work/b.glb") {
		t.Error("the command and the tool have exported different models")
	}
	a.call(true, "preview", args{"path": "brute"}, "not found")
	a.call(false, "preview", args{"path": "brute", "with": []string{"mod"}}, "image/png")
}
