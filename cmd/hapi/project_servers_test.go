package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestTheStudioOpensAProject(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDemo()
	u.hapi("new", "mine", "--unit", "TOWER", "-C", "game")
	below := u.command(binary, "studio", "--no-open", "-C", u.path("game"))
	below.Dir = u.path("mine/scripts")
	for _, address := range []string{u.serve(below, "http://"), u.studio("mine", "-C", "game"), u.studio("game", "--workspace", "mine")} {
		u.want(site{u, address}.get("export"), "Download mine.ufo", "would load every file")
	}
}

func TestAnAssistantWorksOnASourceTree(t *testing.T) {
	t.Parallel()
	u := newUser(t, "secret.h", "#define SECRET 1\n").withDemo()
	testkit.Check(os.Mkdir(u.path("out"), 0o777))
	u.hapi("new", filepath.Join("out", "mine"), "--unit", "TOWER", "-C", "game")
	testkit.Check(os.Remove(u.path("out/mine/hapi.toml")))
	a := u.assistant("--game-data", "game", "--mount", "out")
	with := []string{"mine"}
	a.call(false, "mod_init", args{"path": "mine"}, `"archive":"mine.ufo"`)
	a.call(false, "check", args{"path": "mine"}, `"errors":0`, `"warnings":0`)
	a.call(false, "table", args{"kind": "units", "with": with}, "TOWER")
	a.call(false, "refs", args{"name": "TOWER", "with": with}, "tower.cob")
	fight := args{"first": "TOWER", "second": "MOLE", "runs": 1, "with": with}
	a.call(false, "duel", fight, "TOWER")

	u.wantNot(a.call(false, "mod_read", args{"target": "mine"}, "tower.bos", "hapi.toml"), "tower.cob")
	a.call(true, "mod_read", args{"target": "mine", "path": "scripts/tower.cob"}, "scripts/tower.bos")
	a.call(true, "mod_write", args{"target": "mine", "path": "scripts/tower.cob", "text": "x"}, "scripts/tower.bos")
	a.call(true, "mod_edit", args{"target": "mine", "path": "hapi.toml", "old": "archive =", "new": "archiv ="}, "hapi.toml:3")

	// The command line may include a file from outside the tree, and the server may not.
	testkit.Write(u.dir, "out/mine/scripts/tower.bos", "#include \"../../../secret.h\"\n"+u.read("out/mine/scripts/tower.bos"))
	u.hapi("check", filepath.Join("out", "mine"), "-C", "game")
	a.call(false, "check", args{"path": "mine"}, "secret.h", `"line":1`)
	a.call(true, "duel", fight, "is not in play")
}

func TestAToolRefusesAnUnknownKeyAtAnyDepth(t *testing.T) {
	t.Parallel()
	a := newUser(t).withDemo().assistant("--game-data", "game")
	a.call(true, "check", args{"pth": "x"}, "unknown argument", "pth")
	a.call(true, "tnt_edit", args{"map": "m", "target": "t", "commands": []args{{"sea_levl": 1}}}, "sea_levl")
}
