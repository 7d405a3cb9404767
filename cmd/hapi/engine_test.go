package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hapi/hapi/internal/testkit"
)

// manyUnits is an archive with enough units in dir to count as large.
func manyUnits(dir string) string {
	var files []string
	for i := range 25 {
		files = append(files, fmt.Sprintf("%s/u%d.fbi", dir, i), fmt.Sprintf("[UNITINFO]{UnitName=U%d;}", i))
	}
	return testkit.UFO(files...)
}

// patchedGame saves a retail install as the context ta, and then installs a patched engine over it.
func patchedGame(t *testing.T) user {
	u := newUser(t, "game/totala1.hpi", testkit.UFO("readme.txt", ""), "mod/readme.txt", "")
	u.hapi("ctx", "add", "game", "--alias", "ta", "--version", "mine")
	testkit.Write(u.path("game"),
		"TotalA.exe", testkit.Executable("rev%s.GP3", "may%s.GP3", "31", "hem", "units", "unitsM"),
		"totala.ini", "[Preferences]\r\nWeaponType = 700;\r\n",
		"mayhem.gp3", manyUnits("unitsM"))
	return u
}

func TestEngineIsToldFromTheFolder(t *testing.T) {
	t.Parallel()
	u := patchedGame(t)
	u.want(u.hapi("defs", "units", "-C", "game"), "as Total Mayhem", "U24")
	testkit.Write(u.path("mod"), "unitsM/a.fbi", "[UNITINFO]{UnitName=A;}")
	u.want(u.hapi("pack", "mod", "-t", "a.ufo", "-C", "game"), "unit-copyright")
	u.want(u.hapi("engine", "game", "--save", "mine.json"), "unitsM/*.fbi", "TotalA.exe: version", "700 weapon IDs")
	u.want(u.run(1, binary, "engine", "game", "--save", "mine.json"), "pass --force")
	if said := u.hapi("engine", "game", "--game", "mine.json"); !strings.HasPrefix(said, "Total Mayhem (mine)") {
		t.Errorf("the saved profile gives:\n%s", said)
	}
}

func TestAContradictionIsSaidFirst(t *testing.T) {
	t.Parallel()
	u := patchedGame(t)
	for line, code := range map[string]int{"engine": 1, "check": 1, "check mod": 1, "mount archives": 0, "diff ta ta": 0, "cob lint": 1, "cob decompile absent": 1, "defs units -C game --game escalation": 0} {
		first, _, _ := strings.Cut(u.run(code, binary, strings.Fields(line)...), "\n")
		u.want(first, "TotalA.exe points to Total Mayhem", "hapi ctx detect", "--game")
	}
	report := u.run(1, binary, "check", "--json")
	if u.want(report, `"rule": "engine-mismatch"`); strings.Contains(report, "as a .ufo") {
		t.Errorf("renaming the engine's archive is advised:\n%s", report)
	}
	u.want(u.hapi("ctx", "detect"), "(mayhem)")
	u.want(u.hapi("ctx", "list"), "mine")
	u.hapi("engine")
}

func TestEngineOverMCP(t *testing.T) {
	t.Parallel()
	u := patchedGame(t)
	link := &mcp.CommandTransport{Command: u.command(binary, "mcp", "-C", "ta", "--mount", "mod")}
	session := testkit.Must(mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), link, nil))
	defer session.Close()
	call := func(tool string, in args) string {
		result := testkit.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: in}))
		return string(testkit.Must(json.Marshal(result.Content)))
	}
	const warning = "warning: the install is read as"
	u.want(call("defs", args{"kind": "units"}), warning)
	u.want(call("refs", args{"name": "U1"}), warning)
	u.want(call("diff", args{"a": "game", "b": "mod"}), warning)
	u.want(call("engine_save", args{"output": "e.json"}), "Total Mayhem")
	u.want(call("engine_save", args{"output": "e.json"}), "set overwrite")
	u.want(u.read("mod/e.json"), `"unitsM"`, `"format": 1`)
}
