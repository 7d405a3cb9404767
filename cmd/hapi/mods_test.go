package main

import (
	"os"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestAddOnsOverMCP(t *testing.T) {
	t.Parallel()
	u := newUser(t, "work/new.ufo", testkit.UFO("features/new.tdf", "[Newcomer]{}")).withDemo()
	reader := u.assistant("--game-data", "game", "--mount", "work")
	reader.call(false, "mods_list", nil, `"name":"scouts.ufo","`)
	reader.call(false, "fingerprint_save", args{"output": "mine.json"}, `"hash"`)
	reader.call(false, "mods_disable", args{"names": []string{"scouts"}, "dry_run": true}, `"applied":false`, "FERRET")
	reader.call(true, "mods_disable", args{"names": []string{"scouts"}}, "may only read", "--mount")

	mover := u.assistant("--game-data", "game", "--mount", ".")
	mover.call(false, "mods_disable", args{"names": []string{"scouts"}}, `"applied":true`)
	mover.call(false, "mods_add", args{"paths": []string{"work/new.ufo"}}, `"gained":["Newcomer"]`)
	reader.call(false, "fingerprint", args{"compare": "mine.json"}, `"same":false`, `"their_source":"scouts.ufo"`, `"my_source":"new.ufo"`)
	mover.call(false, "mods_undo", nil, `"lost":["Newcomer"]`)
	mover.call(false, "mods_enable", args{"names": []string{"scouts"}}, `"to":"scouts.ufo"`)
	reader.call(false, "fingerprint", args{"compare": "mine.json"}, `"same":true`)
	if _, err := os.Stat(u.path("game/Disabled")); err == nil {
		t.Error("an empty folder is left behind")
	}
}
