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
