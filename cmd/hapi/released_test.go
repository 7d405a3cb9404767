package main

// The released_*_test.go files hold the first release to its promises. They use the program only from outside, on
// files that the release itself wrote, so that no change to the code can change them along with it.

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

const releasedDir = "testdata/released"

var record = flag.String("record", "", "write the lists in "+releasedDir+" from this `program`, a release of hapi")

// program is what the tests of the release run.
func program() string {
	if *record != "" {
		return *record
	}
	return binary
}

// facts is a set of things that the program offers, such as "pack --target".
type facts map[string]bool

// keep fails for each line of a released list that is not among the facts. More facts are fine.
func (f facts) keep(t *testing.T, list string) {
	t.Helper()
	name := filepath.Join(releasedDir, list+".txt")
	if *record != "" {
		lines := slices.Sorted(maps.Keys(f))
		testkit.Check(os.WriteFile(name, []byte(strings.Join(lines, "\n")+"\n"), 0o666))
	}
	for line := range strings.Lines(string(testkit.Must(os.ReadFile(name)))) {
		if line = strings.TrimSuffix(line, "\n"); !f[line] {
			t.Errorf("released, but gone: %s", line)
		}
	}
}

// addShape adds the path and type of everything in a decoded JSON value.
func (f facts) addShape(path string, value any) {
	switch v := value.(type) {
	case map[string]any:
		f[path+" object"] = true
		for key, member := range v {
			f.addShape(path+"."+key, member)
		}
	case []any:
		f[path+" array"] = true
		for _, element := range v {
			f.addShape(path+"[]", element)
		}
	case float64:
		f[path+" number"] = true
	case string, bool:
		f[fmt.Sprintf("%s %T", path, v)] = true
	}
}

func (u user) decode(what string, data []byte) any {
	u.Helper()
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		u.Errorf("%s gives no JSON: %v\n%.500s", what, err, data)
	}
	return value
}

// releasedUser has, in the folder "game", the demo install as the release wrote it.
func releasedUser(t *testing.T, files ...string) user {
	u := newUser(t, files...)
	testkit.Check(os.CopyFS(u.path("game"), os.DirFS(releasedDir+"/game")))
	return u
}

func releasedFile(name string) string {
	return string(testkit.Must(os.ReadFile(filepath.Join(releasedDir, name))))
}

var (
	commandInHelp = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*) +[A-Z]`)
	flagInHelp    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[a-z-]+)( \S)?`)
)

// addCommand adds a command, its flags and all the commands below it, as their help shows them.
func (f facts) addCommand(u user, words ...string) {
	command := strings.Join(append([]string{"hapi"}, words...), " ")
	help := u.run(0, program(), append(slices.Clone(words), "--help")...)
	_, help, _ = strings.Cut(help, "Usage:")
	f[command] = true
	for _, match := range flagInHelp.FindAllStringSubmatch(help, -1) {
		short, long, value := match[1], match[2], ""
		if match[3] != "" {
			value = " VALUE"
		}
		f[command+" "+long+value] = true
		if short != "" {
			f[command+" "+short+" = "+long] = true
		}
	}
	for _, match := range commandInHelp.FindAllStringSubmatch(help, -1) {
		if match[1] != "hapi" { // an example
			f.addCommand(u, append(slices.Clone(words), match[1])...)
		}
	}
}

func TestReleasedCommandsAndFlags(t *testing.T) {
	t.Parallel()
	found := facts{}
	found.addCommand(newUser(t))
	found.keep(t, "commands")
}
