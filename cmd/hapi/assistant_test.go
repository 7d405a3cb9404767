package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hapi/hapi/internal/testkit"
)

// assistant is a client of `hapi mcp`.
type assistant struct {
	user
	session *mcp.ClientSession
}

func (u user) assistant(flags ...string) assistant {
	return u.connect(&mcp.CommandTransport{Command: u.command(binary, append([]string{"mcp"}, flags...)...)})
}

func (u user) connect(link mcp.Transport) assistant {
	session := testkit.Must(mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(u.Context(), link, nil))
	u.Cleanup(func() { _ = session.Close() })
	return assistant{u, session}
}

// call returns a tool's answer, which must hold the words. A tool that claims only to read must leave the user's folder as it was.
func (a assistant) call(fails bool, tool string, in args, want ...string) string {
	a.Helper()
	before := a.stamps()
	r, err := a.session.CallTool(a.Context(), &mcp.CallToolParams{Name: tool, Arguments: in})
	if err != nil {
		a.Fatalf("%s: %v", tool, err)
	}
	got := strings.ReplaceAll(string(testkit.Must(json.Marshal(r.Content))), `\"`, `"`)
	a.want(got, want...)
	if r.IsError != fails {
		a.Errorf("%s %v: %.300s", tool, in, got)
	}
	if a.stamps() != before && a.tool(tool).Annotations.ReadOnlyHint {
		a.Errorf("%s claims only to read, but has written", tool)
	}
	return got
}

func (a assistant) tool(name string) *mcp.Tool {
	for tool, err := range a.session.Tools(a.Context(), nil) {
		testkit.Check(err)
		if tool.Name == name {
			return tool
		}
	}
	a.Fatalf("there is no tool %s", name)
	return nil
}

// stamps lists the user's files with their times.
func (u user) stamps() string {
	var all strings.Builder
	testkit.Check(filepath.Walk(u.dir, func(path string, info os.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			all.WriteString(path + info.ModTime().String())
		}
		return err
	}))
	return all.String()
}

func TestEveryToolIsTestedAndDocumented(t *testing.T) {
	t.Parallel()
	var tests string
	for _, name := range testkit.Must(filepath.Glob("*_test.go")) {
		tests += string(testkit.Must(os.ReadFile(name)))
	}
	manual := string(testkit.Must(os.ReadFile("../../docs/reference.md")))
	for tool, err := range newUser(t).assistant().session.Tools(t.Context(), nil) {
		testkit.Check(err)
		if !strings.Contains(tests, `call(false, "`+tool.Name+`"`) {
			t.Errorf("no test calls %s", tool.Name)
		}
		if !strings.Contains(manual, "`"+tool.Name+"`") {
			t.Errorf("docs/reference.md lacks %s", tool.Name)
		}

		properties := schemaOf(tool.InputSchema).Properties
		_, hasOutput := properties["output"]
		_, hasDryRun := properties["dry_run"]
		if (hasOutput || hasDryRun) && tool.Annotations.ReadOnlyHint {
			t.Errorf("%s claims only to read", tool.Name)
		}
	}
}

func TestServedInstallIsNeverWritten(t *testing.T) {
	t.Parallel()
	u := newUser(t, "mod/ai/a.txt", "a").withDemo()
	original := u.read("game/totala1.hpi")
	a := u.assistant("--game-data", "game", "--mount", ".")
	for _, output := range []string{"game/totala1.hpi", "mod/../game/new.ufo", u.path("game/units/x.fbi")} {
		a.call(true, "hpi_pack", args{"path": "mod", "output": output, "overwrite": true}, "never written")
		a.call(true, "hpi_extract_file", args{"path": "scouts.ufo", "entry": "stilt.fbi", "output": output, "overwrite": true}, "never written")
		a.call(true, "undo", args{"target": output}, "never written")
	}
	a.call(false, "hpi_pack", args{"path": "mod", "output": "beside.ufo"})
	if u.read("game/totala1.hpi") != original {
		t.Error("the base game has changed")
	}
}

func TestAssistantExplainsACrashAndSwitchesSets(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDemo()
	u.hapi("mods", "save", "all", "-C", "game")
	u.hapi("mods", "disable", "scouts", "-C", "game")
	a := u.assistant("--game-data", "game")
	a.call(false, "crash", args{"report": "0x4B0BC1"}, "has no script")
	a.call(false, "mods_sets", args{}, `"name":"all"`, `"current":false`)
	a.call(false, "mods_switch", args{"set": "all", "dry_run": true}, "scouts.ufo")
}
