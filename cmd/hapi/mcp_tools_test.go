package main

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hapi/hapi/internal/testkit"
)

func (a assistant) tools() (all []*mcp.Tool) {
	for tool, err := range a.session.Tools(a.Context(), nil) {
		testkit.Check(err)
		all = append(all, tool)
	}
	return all
}

func TestServingOnlySomeGroupsOfTools(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	var served []string
	for _, tool := range u.assistant("--tools", "archives, Play").tools() {
		served = append(served, tool.Name)
	}
	for name, want := range map[string]bool{"hpi_list": true, "save_info": true, "duel": true, "vfs_find": false, "set": false, "cob_run": false} {
		if slices.Contains(served, name) != want {
			t.Errorf("%s should be served: %t; there are %s", name, want, served)
		}
	}
	mistyped := u.command(binary, "mcp", "--tools", "map")
	said, _ := mistyped.CombinedOutput() // the exit code is looked at below
	u.want(string(said), `unknown group "map"`, "maps")
	if code := mistyped.ProcessState.ExitCode(); code != 2 {
		t.Errorf("it exits with %d", code)
	}
}

// The list takes room from every conversation, and some hosts refuse a type that may be null.
func TestTheListOfToolsIsSmallAndHasNoNull(t *testing.T) {
	t.Parallel()
	tools := newUser(t).assistant().tools()
	if size := len(testkit.Must(json.Marshal(tools))); size >= 80_000 {
		t.Errorf("%d tools take %d bytes", len(tools), size)
	}
	for _, tool := range tools {
		if bytes.Contains(testkit.Must(json.Marshal(tool)), []byte(`"null"`)) {
			t.Errorf("%s has a null type", tool.Name)
		}
	}
}
