package main

import "testing"

func TestDuelTools(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDemo()
	u.hapi("set", "unit", "badger", "MaxDamage=1", "-C", "game", "-t", "work/frail")
	a := u.assistant("--game-data", "game", "--mount", "work")
	a.call(false, "duel", args{"first": "BADGER", "second": "2xOTTER", "runs": 2, "with": []string{"frail"}}, `"wins":[2,0]`, `"wins":[0,2]`, `"seed":1`)
	a.call(true, "duel", args{"first": "OTTER", "second": "HERON", "with": []string{u.path("elsewhere")}}, "outside")
	a.call(false, "duel_matrix", args{"armies": []string{"BADGER", "OTTER"}, "runs": 2, "csv": "m.csv"}, `"scores":[[0.5,1],[0,0.5]]`)
	a.call(true, "duel_matrix", args{"armies": []string{"BADGER", "OTTER"}, "csv": u.path("game/m.csv")}, "may write")
}
