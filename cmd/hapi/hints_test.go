package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/testkit"
)

// aboutTheCommandLine holds, by file, the texts that may name a command or a flag.
var aboutTheCommandLine = map[string][]string{
	// These are for git, and in no message.
	"internal/store/revision/revision.go": {"--show-prefix", "--verify", "--quiet", "--all", "--prefix="},

	// Only the command line has these options, takes several scripts, or mounts a folder.
	"internal/op/format.go":                {"--key, --encode-chunks", "--trailer does not go", "--compression takes"},
	"internal/op/cob.go":                   {"several scripts need"},
	"internal/op/tntedit.go":               {"name the old feature"},
	"internal/store/fusefs/unsupported.go": {"needs FUSE"},
	// These say how to start a server.
	"internal/ui/mcp/host.go":                 {"restart it with", "start the server with", "hapi ctx add", "with --game"},
	"internal/ui/mcp/scope.go":                {"restart it with", "name them with --game-data"},
	"internal/ui/studio/templates/edit.html":  {"--port"},
	"internal/ui/studio/templates/setup.html": {"hapi studio --demo"},
	"internal/ui/studio/templates/frame.html": {"<title>"},
	// This is a file's signature.
	"internal/maps/desk/journal.go": {"hapi map draft"},
}

// readTexts returns the strings of a Go file, but for help, and the hints in it whose words are constant.
func readTexts(name string, source []byte) (texts []string, hints [][]string) {
	ast.Inspect(testkit.Must(parser.ParseFile(token.NewFileSet(), name, source, 0)), func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Field:
			return false
		case *ast.KeyValueExpr:
			key, _ := n.Key.(*ast.Ident)
			return key == nil || path.Dir(name) != "internal/op" || !slices.Contains([]string{"Command", "Long", "Examples"}, key.Name)
		case *ast.CallExpr:
			called := string(source[n.Fun.Pos()-1 : n.Fun.End()-1])
			if !slices.Contains([]string{"Command", "Flag"}, strings.TrimPrefix(called, "hint.")) {
				return true
			}
			var words []string
			for _, arg := range n.Args {
				if literal, ok := arg.(*ast.BasicLit); ok {
					words = append(words, testkit.Must(strconv.Unquote(literal.Value)))
				}
			}
			if len(words) == len(n.Args) {
				hints = append(hints, words)
			}
			texts = append(texts, words[max(0, len(words)-1):]...)
			return false
		case *ast.BasicLit:
			if n.Kind == token.STRING {
				texts = append(texts, testkit.Must(strconv.Unquote(n.Value)))
			}
		}
		return true
	})
	return texts, hints
}

// namesAnOperation takes the arguments of hint.Command or hint.Flag.
func namesAnOperation(hint []string) bool {
	const withFlag = 3
	return slices.ContainsFunc(op.All, func(o op.Any) bool {
		hasFlag := slices.ContainsFunc(o.Fields(), func(f op.Field) bool { return f.Flag == hint[1] })
		// Every command has --order and --crusades.
		return strings.HasPrefix(hint[0]+" ", o.About().Command+" ") && (len(hint) < withFlag || hasFlag || hint[1] == "order" || hint[1] == "crusades")
	})
}

func TestOnlyTheCommandLineNamesCommandsAndFlags(t *testing.T) {
	t.Parallel()
	commands := []string{"studio", "mcp"}
	for _, o := range op.All {
		if first, _, _ := strings.Cut(o.About().Command, " "); first != "" {
			commands = append(commands, first)
		}
	}
	naming := regexp.MustCompile("`hapi |\\bhapi (" + strings.Join(commands, "|") + ")\\b|(^|[ (>`])(--[a-z-]+($|[^a-z.-]|\\.( |$))|-C\\b)")
	root := os.DirFS("../..")
	testkit.Check(fs.WalkDir(root, "internal", func(name string, d fs.DirEntry, err error) error {
		var texts []string
		var hints [][]string
		switch {
		case err != nil:
			return err
		case name == "internal/ui/cli" || name == "internal/testkit" || d.Name() == "testdata":
			return fs.SkipDir
		case path.Ext(name) == ".html" || path.Ext(name) == ".js":
			texts = strings.Split(string(testkit.Must(fs.ReadFile(root, name))), "\n")
		case path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go"):
			texts, hints = readTexts(name, testkit.Must(fs.ReadFile(root, name)))
		}
		for _, text := range texts {
			allowed := slices.ContainsFunc(aboutTheCommandLine[name], func(part string) bool { return strings.Contains(text, part) })
			if naming.MatchString(text) && !allowed {
				t.Errorf("%s names a command or a flag, and should use package hint: %s", name, text)
			}
		}
		for _, hint := range hints {
			if !namesAnOperation(hint) {
				t.Errorf("%s has the hint %q, but there is no such command or flag", name, hint)
			}
		}
		return nil
	}))
}

// refused posts a form, and returns the page that refuses it.
func (s site) refused(route string, form url.Values) string {
	s.Helper()
	request := testkit.Must(http.NewRequestWithContext(s.Context(), http.MethodPost, s.address+route, strings.NewReader(form.Encode())))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := http.DefaultClient.Do(request)
	testkit.Check(err)
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		s.Errorf("%s is not refused", route)
	}
	return string(testkit.Must(io.ReadAll(response.Body)))
}

func TestEachFrontEndWordsAFaultForItself(t *testing.T) {
	t.Parallel()
	u := newUser(t, "work/mod/docs/a.txt", "a", "work/old.ufo", testkit.UFO("weapons/w.tdf", "[A]{ID=9;}[B]{ID=9;}")).withDemo()
	served, bare := u.assistant("--game-data", "game", "--mount", "work"), u.assistant("--mount", "work")
	studio := func(path string) site {
		return site{u, u.serve(u.command(binary, "studio", "--no-open", path), "http://")}
	}
	pages := studio("game")

	// An unknown unit.
	u.want(u.run(1, binary, "unit", "clone", "zzzzzz", "x", "-C", "game", "-t", "work/mod"), "`hapi defs units` lists them")
	served.call(true, "unit_clone", args{"unit": "zzzzzz", "name": "x", "target": "mod"}, "the tool defs lists them")
	u.want(pages.refused("action/clone", url.Values{"unit": {"zzzzzz"}, "name": {"x"}}), "the table of units lists them")

	// No install, in an error and in a finding's fix.
	u.want(u.run(1, binary, "defs", "units"), "no install given; pass -C DIR")
	bare.call(true, "defs", args{"kind": "units"}, "no install given; start the server with --game-data")
	u.want(u.run(1, binary, "check", "work/old.ufo", "--json"), "pass -C DIR to check against it")
	bare.call(false, "check", args{"path": "old.ufo"}, "--game-data PATH to check against it")
	u.want(studio("work/old.ufo").get("check"), "name an install to work on to check against it")

	// A target that exists.
	u.want(u.run(1, binary, "repack", "game/scouts.ufo", "-t", "work/old.ufo"), "pass --force to replace it")
	served.call(true, "mod_build", args{"path": "mod", "output": "old.ufo"}, "or set overwrite")
	u.want(pages.refused("build", url.Values{"path": {u.path("work/mod")}, "output": {u.path("work/old.ufo")}}), "allow overwriting to replace it")

	// An option.
	u.want(u.hapi("mount", "flatten", "-C", "game", "-t", "flat"), "--playable packs them")
	served.call(false, "vfs_flatten", args{"output": "flat"}, "the argument playable packs them")
}

func TestAFindingsMessageTakesNoHint(t *testing.T) {
	archive := func(date, text string) string {
		t.Setenv("SOURCE_DATE_EPOCH", date)
		return string(testkit.Pack(hpi.Defaults(hpi.V2), "units/u.fbi", text))
	}
	u := newUser(t, "game/a.hpi", archive("9", "[A]{}"), "game/b.hpi", archive("5", "[B]{}"), "game/Kingdoms.key", "k")
	out, _ := u.command(binary, "check", "-C", "game", "--json").Output() // the made-up unit may be an error
	u.want(string(out), "the engine's newest-date rule picks different bytes", "--order shows the other")
	u.want(u.hapi("which", "units/u.fbi", "-C", "game"), "newest-date rule (--order date) picks")
}

func TestAUsersTextIsNotTakenForAdvice(t *testing.T) {
	t.Parallel()
	const name = "force it if you are sure"
	u := newUser(t, "work/a.txt", "")
	u.want(u.run(1, binary, "info", name+".ufo"), name)
	u.assistant("--mount", "work").call(true, "hpi_info", args{"path": name + ".ufo"}, name)
}
