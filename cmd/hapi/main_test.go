package main

import (
	"bufio"
	"context"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/testkit"
)

// binary is the built program, which these tests drive as a user would.
var binary string

func TestMain(m *testing.M) {
	// Under Wine there is no go command to build it with.
	if binary = os.Getenv("HAPI_TEST_PROGRAM"); binary != "" {
		m.Run()
		return
	}
	dir := testkit.Must(os.MkdirTemp("", "hapi-test-"))
	defer os.RemoveAll(dir)
	if binary = filepath.Join(dir, "hapi"); runtime.GOOS == "windows" {
		binary += ".exe"
	}
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	m.Run()
}

// settings keeps a test away from the real user's contexts.
func settings(home string) []string {
	return []string{"HOME=" + home, "XDG_CONFIG_HOME=" + home, "AppData=" + home, "HAPI_CONTEXT=",
		"PATH=" + filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH")}
}

// user runs commands in one folder, with settings of its own.
type user struct {
	*testing.T
	dir, home string
	// env adds to the environment.
	env []string
}

func newUser(t *testing.T, files ...string) user {
	return user{T: t, dir: testkit.Folder(t, files...), home: t.TempDir()}
}

func (u user) path(name string) string { return filepath.Join(u.dir, name) }
func (u user) read(name string) string { return string(testkit.Must(os.ReadFile(u.path(name)))) }

func (u user) withDemo() user {
	testkit.Check(demo.Write(u.Context(), u.path("game")))
	return u
}

func (u user) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.Context(), program, args...)
	cmd.Dir, cmd.Env = u.dir, slices.Concat(os.Environ(), settings(u.home), u.env)
	return cmd
}

func (u user) run(code int, program string, args ...string) string {
	u.Helper()
	cmd := u.command(program, args...)
	out, _ := cmd.CombinedOutput()
	if got := cmd.ProcessState.ExitCode(); got != code {
		u.Fatalf("%q exits with %d, want %d:\n%s", args, got, code, out)
	}
	return string(out)
}

func (u user) hapi(args ...string) string {
	u.Helper()
	return u.run(0, binary, args...)
}

func (u user) want(text string, words ...string) {
	u.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			u.Errorf("%q is not in:\n%.1500s", word, text)
		}
	}
}

// serve starts a server and returns the first line in which it says ready.
func (u user) serve(cmd *exec.Cmd, ready string) string {
	u.Helper()
	out := testkit.Must(cmd.StdoutPipe())
	cmd.Stderr = cmd.Stdout
	testkit.Check(cmd.Start())
	u.Cleanup(func() { _ = cmd.Wait() })
	lines := bufio.NewScanner(out)
	var said string
	for lines.Scan() {
		if said += lines.Text() + "\n"; strings.Contains(lines.Text(), ready) {
			return lines.Text()[strings.Index(lines.Text(), ready):]
		}
	}
	u.Fatalf("%s did not start:\n%s", cmd, said)
	return ""
}

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, settings(filepath.Join(env.WorkDir, "home"))...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// hapi runs the program, and "fails N ARGS" does so expecting that exit code.
			"hapi": func(ts *testscript.TestScript, _ bool, args []string) { ts.Check(ts.Exec(binary, args...)) },
			"fails": func(ts *testscript.TestScript, _ bool, args []string) {
				if e, ok := errors.AsType[*exec.ExitError](ts.Exec(binary, args[1:]...)); !ok || strconv.Itoa(e.ExitCode()) != args[0] {
					ts.Fatalf("want exit code %s, got %v", args[0], e)
				}
			},
			"demo": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(demo.Write(context.Background(), ts.MkAbs(args[0])))
			},
			// savegame FILE MAP writes a saved game.
			"savegame": func(ts *testscript.TestScript, _ bool, args []string) {
				testkit.Write("", ts.MkAbs(args[0]), testkit.SavedGame("Last stand", args[1]))
			},
			// patch FILE OLD NEW replaces bytes, given with Go's escapes.
			"patch": func(ts *testscript.TestScript, _ bool, args []string) {
				unquote := func(s string) string { return testkit.Must(strconv.Unquote(`"` + s + `"`)) }
				before, after, found := strings.Cut(ts.ReadFile(args[0]), unquote(args[1]))
				if !found {
					ts.Fatalf("%s lacks %s", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+unquote(args[2])+after), 0o666))
			},
		},
	})
}
