package main

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hapi/hapi/internal/testkit"
)

// schema is the part of a JSON schema that a caller depends on.
type schema struct {
	Type       any // a name or a list of names
	Properties map[string]schema
	Items      *schema
	Required   []string
}

func schemaOf(value any) schema {
	var s schema
	testkit.Check(json.Unmarshal(testkit.Must(json.Marshal(value)), &s))
	return s
}

func (f facts) addSchema(path string, s schema) {
	types, isList := s.Type.([]any)
	if !isList {
		types = []any{s.Type}
	}
	for _, name := range types {
		if name, ok := name.(string); ok && name != "null" {
			f[path+" "+name] = true
		}
	}
	for key, property := range s.Properties {
		f.addSchema(path+"."+key, property)
	}
	if s.Items != nil {
		f.addSchema(path+"[]", *s.Items)
	}
}

func (u user) releasedMCP(flags ...string) *mcp.ClientSession {
	link := &mcp.CommandTransport{Command: u.command(program(), append([]string{"mcp"}, flags...)...)}
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil)
	return testkit.Must(client.Connect(u.Context(), link, nil))
}

func TestReleasedMCPTools(t *testing.T) {
	t.Parallel()
	session := releasedUser(t, faultyMod...).releasedMCP("--game-data", "game", "--mount", "mod")
	defer session.Close()
	found := facts{}
	for tool, err := range session.Tools(t.Context(), nil) {
		testkit.Check(err)
		input := schemaOf(tool.InputSchema)
		found.addSchema(tool.Name+" takes ", input)
		found.addSchema(tool.Name+" gives ", schemaOf(tool.OutputSchema))
		for name := range input.Properties {
			if !slices.Contains(input.Required, name) {
				found[tool.Name+" does without ."+name] = true
			}
		}
	}
	found.keep(t, "mcp")
}

// The schemas say what a tool may give; these calls show what it does give.
func TestReleasedMCPResults(t *testing.T) {
	t.Parallel()
	u := releasedUser(t, faultyMod...)
	u.run(0, program(), "ctx", "add", "game", "--alias", "ta", "--version", "3.1c")
	session := u.releasedMCP("--game-data", "game", "--mount", "mod")
	defer session.Close()
	found := facts{}
	for _, call := range []struct{ tool, arguments string }{
		{"hpi_info", `{"path": "scouts.ufo"}`},
		{"hpi_list", `{"path": "scouts.ufo", "pattern": "*.fbi", "limit": 1, "offset": 0}`},
		{"hpi_extract_file", `{"path": "scouts.ufo", "entry": "stilt.fbi", "output": "out/s.fbi"}`},
		{"hpi_pack", `{"path": "weapons", "output": "m.ufo", "level": "fast"}`},
		{"vfs_game_data", `{}`},
		{"vfs_find", `{"query": "badg", "limit": 1}`},
		{"vfs_list", `{"path": "units", "limit": 1}`},
		{"vfs_stat", `{"path": "badger.fbi"}`},
		{"vfs_read", `{"path": "badger.fbi", "offset": 1, "limit": 8}`},
		{"vfs_grep", `{"regex": "UnitName", "limit": 1}`},
		{"vfs_conflicts", `{}`},
		{"defs", `{"kind": "units", "name": "badger"}`},
		{"refs", `{"name": "badger"}`},
		{"check", `{}`},
		{"diff", `{"a": "totala1.hpi", "b": "heavy-tanks.ufo"}`},
		{"preview", `{"path": "palm"}`},
		{"ctx_list", `{}`},
		{"ctx_current", `{}`},
	} {
		result := testkit.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: call.tool, Arguments: json.RawMessage(call.arguments)}))
		if result.IsError {
			t.Errorf("%s fails: %s", call.tool, testkit.Must(json.Marshal(result.Content)))
		}
		found.addShape(call.tool+" ", result.StructuredContent)
	}
	found.keep(t, "mcp-results")
}
