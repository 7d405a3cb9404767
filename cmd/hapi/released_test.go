package main

// The tests named Released hold the program to its promises. They use it only from outside, on lists and files that a
// release wrote, so that no change to the code can change them along with it. This file has what the user docs show.

import (
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hapi/hapi/asset/fnt"
	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/testkit"
)

const releasedDir = "testdata/released"

var record = flag.Bool("record", false, "write the facts of the lists in "+releasedDir+" anew, from HAPI_TEST_PROGRAM")

// userOf has a copy, with new times, of the files that a release wrote.
func userOf(t *testing.T, release string, files ...string) user {
	u := newUser(t, files...)
	testkit.Check(os.CopyFS(u.dir, os.DirFS(filepath.Join(releasedDir, release))))
	return u
}

// keepList goes through a list, whose lines have a subject, a tab, and facts with spaces between them.
// Each fact must be among those that find gives for its subject. More are fine.
func keepList(t *testing.T, list string, find func(subject string) []string) {
	name := filepath.Join(releasedDir, list)
	var anew strings.Builder
	for line := range strings.Lines(string(testkit.Must(os.ReadFile(name)))) {
		subject, facts, _ := strings.Cut(strings.TrimSpace(line), "\t")
		found := find(subject)
		slices.Sort(found)
		fmt.Fprintf(&anew, "%s\t%s\n", subject, strings.Join(slices.Compact(found), " "))
		for fact := range strings.FieldsSeq(facts) {
			if !*record && !slices.Contains(found, fact) {
				t.Errorf("%s: released, but gone: %s", subject, fact)
			}
		}
	}
	if *record {
		testkit.Check(os.WriteFile(name, []byte(anew.String()), 0o666))
	}
}

// The docs leave the list of a command's flags to its help. One that takes a value ends in "=".
func TestReleasedFlags(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	flagInHelp := regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[a-z-]+)( \S)?`)
	keepList(t, "flags.txt", func(command string) (flags []string) {
		_, help, _ := strings.Cut(u.hapi(append(strings.Fields(command)[1:], "--help")...), "Usage:")
		// An unknown command gets the help of the one above it.
		u.want(help, command)
		if *record {
			help, _, _ = strings.Cut(help, "Global Flags:")
		}
		for _, match := range flagInHelp.FindAllStringSubmatch(help, -1) {
			short, long := match[1], match[2]
			if match[3] != "" {
				long += "="
			}
			flags = append(flags, long)
			if short != "" {
				flags = append(flags, short+","+long)
			}
		}
		return flags
	})
}

// keysOf lists the path and type of each key in a decoded JSON value.
func keysOf(path string, value any) (keys []string) {
	switch v := value.(type) {
	case []any:
		for _, element := range v {
			keys = append(keys, keysOf(path+"[]", element)...)
		}
	case map[string]any:
		for key, member := range v {
			key = path + "." + strings.ReplaceAll(key, " ", "_")
			if member != nil {
				keys = append(keys, key+":"+reflect.TypeOf(member).Kind().String())
			}
			keys = append(keys, keysOf(key, member)...)
		}
	}
	return keys
}

// docsUser has what the examples of the docs need, and faulty files that bring out the keys which most results lack.
func docsUser(t *testing.T) user {
	damaged := []byte(testkit.UFO("good.txt", "fine", "bad.txt", strings.Repeat("x", 999)))
	damaged[len(damaged)-40] ^= 1
	plain := hpi.Defaults(hpi.V1)
	plain.Key = 0
	font := testkit.Must(fnt.Encode(&fnt.Font{Height: 1, Glyphs: [256]*fnt.Glyph{'a': {Width: 1, Ink: []bool{true}}}}))
	u := userOf(t, "cd2ec21",
		"game/savegame/a.sav", testkit.SavedGame("Last stand", "Twin Isles"),
		"a.fnt", string(font),
		"units.csv", "name,MaxDamage\nmole,777\n",
		"edits.json", `[{"place": {"feature": "Ore", "at": [{"x": 40, "z": 20}]}, "symmetry": "half-turn"}]`,
		"damaged.ufo", string(damaged),
		"twice.ufo", strings.Replace(string(testkit.Pack(plain, "one.txt", "1", "two.txt", "2")), "two.txt", "one.txt", 1),
		"old/f.txt", "old", "new/f.txt", "new",
		"faulty/weapons/w.tdf", "[W] { ID=1; name=Mine; soundhit=absent; }",
		"faulty/units/badger.fbi", "[UNITINFO] { UnitName=BADGER; }",
		"faulty/sounds/spare.wav", "x", "faulty/Thumbs.db", "x",
		"odd/z.hpi", string(damaged), "odd/bad.txt", strings.Repeat("y", 999),
		"odd/a.ufo", testkit.UFO(
			"units/broken.fbi", "[UNITINFO] { UnitName=BROKEN; MovementClass=none; Weapon1=W; Weapon2=W; }",
			"weapons/w.tdf", "[W] { ID=1; soundhit=absent; }"))
	testkit.Check(os.Chtimes(u.path("old/f.txt"), time.Time{}, time.Unix(1e9, 0)))
	testkit.Check(os.CopyFS(u.path("examples"), os.DirFS("../../examples")))
	return u
}

// Each list is a session at the terminal. A subject is a command, with its exit code and
// the keys of its JSON as the facts, or the name of a JSON file that one has written.
func TestReleasedCommands(t *testing.T) {
	t.Parallel()
	for _, list := range testkit.Must(filepath.Glob(releasedDir + "/sessions/*.txt")) {
		t.Run(filepath.Base(list), func(t *testing.T) {
			t.Parallel()
			u := docsUser(t)
			keepList(t, "sessions/"+filepath.Base(list), func(subject string) []string {
				var result any
				line, isCommand := strings.CutPrefix(subject, "hapi ")
				if !isCommand {
					testkit.Check(json.Unmarshal([]byte(u.read(subject)), &result))
					return keysOf("", result)
				}
				words := csv.NewReader(strings.NewReader(line))
				words.Comma = ' '
				cmd := u.command(binary, testkit.Must(words.Read())...)
				cmd.Stderr = t.Output()
				out, _ := cmd.Output()           // the exit code is a fact
				_ = json.Unmarshal(out, &result) // other output has no keys
				return append(keysOf("", result), fmt.Sprint("exit=", cmd.ProcessState.ExitCode()))
			})
		})
	}
}

// Scripts name rules and profiles in their flags.
func TestReleasedRulesAndProfiles(t *testing.T) {
	t.Parallel()
	u := newUser(t, "game/readme.txt", "x")
	rules := strings.Fields(string(testkit.Must(os.ReadFile(releasedDir + "/rules.txt"))))
	u.hapi("check", "-C", "game", "--game", "custom", "--ignore", strings.Join(rules, ","))
	for _, profile := range strings.Fields("totala takingdoms ta-3.9.02 prota escalation mayhem zero custom") {
		u.want(u.hapi("mount", "archives", "-C", "game", "--game", profile, "--json"), `"game": "`+profile+`"`)
	}
}

// schema is the part of a tool's schema that names its arguments.
type schema struct {
	Properties map[string]any
	Required   []string
}

func schemaOf(value any) (s schema) {
	testkit.Check(json.Unmarshal(testkit.Must(json.Marshal(value)), &s))
	return s
}

// An argument that may be left out is also listed with "?".
func TestReleasedMCPArguments(t *testing.T) {
	t.Parallel()
	tools := map[string][]string{}
	for tool, err := range newUser(t).assistant().session.Tools(t.Context(), nil) {
		testkit.Check(err)
		input := schemaOf(tool.InputSchema)
		tools[tool.Name] = []string{"exists"}
		for name := range input.Properties {
			tools[tool.Name] = append(tools[tool.Name], name)
			if !slices.Contains(input.Required, name) {
				tools[tool.Name] = append(tools[tool.Name], name+"?")
			}
		}
	}
	keepList(t, "mcp-arguments.txt", func(tool string) []string { return tools[tool] })
}

// A line has a tool, its arguments and words that its result must hold, with tabs between them.
func TestReleasedMCPCalls(t *testing.T) {
	t.Parallel()
	u := docsUser(t)
	u.hapi("ctx", "add", "game", "--alias", "saved")
	a := u.assistant("--game-data", "ta=game", "--mount", ".")
	for line := range strings.Lines(string(testkit.Must(os.ReadFile(releasedDir + "/mcp-calls.txt")))) {
		parts := strings.Split(strings.TrimSpace(line), "\t")
		reply := testkit.Must(a.session.CallTool(t.Context(), &mcp.CallToolParams{Name: parts[0], Arguments: json.RawMessage(parts[1])}))
		if reply.IsError {
			t.Errorf("%s%s", line, testkit.Must(json.Marshal(reply.Content)))
		}
		u.want(parts[0]+string(testkit.Must(json.Marshal(reply.StructuredContent))), parts[2:]...)
	}
}
