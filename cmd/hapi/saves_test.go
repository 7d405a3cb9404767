package main

import (
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestSavesOverMCP(t *testing.T) {
	t.Parallel()
	a := newUser(t, "game/savegame/a.sav", testkit.SavedGame("Mine", "Twin Isles")).withDemo().assistant("--game-data", "game")
	a.call(false, "save_list", nil, `"map_state":"installed"`, "savegame/a.sav")
	a.call(false, "save_info", args{"path": "a.sav", "limit": 1}, `"Gametype":2`, `"next_offset":1`)
	a.call(false, "save_info", args{"path": "a.sav", "radar": true}, "image/png", `"Wind":0.5`)
	a.call(true, "save_info", args{"path": "badger.fbi"}, "not a saved game")
}
