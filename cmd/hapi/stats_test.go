package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func TestStatsOverMCP(t *testing.T) {
	t.Parallel()
	u := userOf(t, "54f1550", "work/t.csv", "name;MaxVelocity\nmole;2,5\n", "secret.csv", "name,MaxDamage\nmole,1\n",
		"game/yard.ufo", testkit.UFO("units/yard.fbi", "[UNITINFO] { UnitName=YARD; Builder=1; }"))
	a := u.assistant("--game-data", "ta=game", "--mount", "work")
	a.call(false, "table", args{"kind": "units", "where": "dps>0", "keys": []string{"MaxDamage", "build_seconds"}, "sort": []string{"-MaxDamage"}, "limit": 1},
		`"maxdamage":2400`, `"build_seconds":null`, `"next_offset":1`)
	a.call(true, "table", args{"kind": "units", "where": "Sid=ARM"}, "did you mean Side")

	set := args{"kind": "units", "names": []string{"mole"}, "assignments": []string{"MaxDamage=7"}, "target": "a", "dry_run": true}
	a.call(false, "set", set, `"applied":false`, "MaxDamage=7")
	set["dry_run"] = false
	a.call(false, "set", set, `"applied":true`)
	a.call(false, "table_import", args{"path": "t.csv", "target": "a"}, `"applied":true`)
	a.call(false, "table_import", args{"csv": "name,BuildTime\nmole,11", "target": "a"}, `"applied":true`)
	u.want(u.read("work/a/units/mole.fbi"), "MaxDamage=7;", "MaxVelocity=2.5;", "BuildTime=11;")
	back := args{"csv": "name,MaxDamage\nbadger,1", "target": "a"}
	a.call(false, "table_import", back, `"applied":true`)
	back["csv"] = "name,MaxDamage\nbadger,2400"
	a.call(true, "table_import", back, "back to the install's 2400")
	back["sheet_wins"] = true
	a.call(false, "table_import", back, `"applied":true`)
	a.call(true, "table_import", args{"path": u.path("secret.csv"), "target": "a"}, "outside")
	a.call(true, "table_import", args{"target": "a"}, "one of csv and path")
	set["target"] = u.path("game/x.ufo")
	a.call(true, "set", set)

	a.call(false, "diff_defs", args{"a": "ta", "b": "a", "patterns": []string{"mole"}, "markdown": true}, `"after":"7"`, "## Units", `"removed":0`)
	a.call(false, "diff", args{"a": "ta", "b": "a", "patterns": []string{"mole.fbi"}}, `"changed":1`, `"removed":0`)
	a.call(false, "menu", args{"builder": "yard"}, `"new_page":true`, "the game drops YARD")
	a.call(false, "defs", args{"kind": "weapons", "name": "twin*"}, `"id":20`)
}

func TestALongChainPrintsInLinearSpace(t *testing.T) {
	t.Parallel()
	const links = 3000
	var chain strings.Builder
	for i := range links {
		fmt.Fprintf(&chain, "[f%d] { featuredead=f%d; featureburnt=f%[2]d; }\n", i, i+1)
	}
	u := newUser(t, "chain.ufo", testkit.UFO("features/f.tdf", chain.String()))
	for _, words := range [][]string{{"f0"}, {"f2999", "--reverse"}, {"features/f.tdf"}} {
		out := u.hapi(append([]string{"refs", "-C", "chain.ufo"}, words...)...)
		if lines := strings.Count(out, "\n"); lines < links || lines > links+1 || len(out) > 200*links {
			t.Errorf("refs %v prints %d lines, %d bytes", words, lines, len(out))
		}
	}
}
