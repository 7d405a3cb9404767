//go:build linux

package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

func needStrace(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("strace"); err != nil {
		t.Skip("strace is not on the PATH")
	}
}

// killedAt runs a command, and kills it as it is about to make a system call for the nth time.
func (u user) killedAt(call string, n int, args ...string) (killed bool) {
	strace := []string{"-f", "-qq", "-o", os.DevNull, "-e", "trace=" + call, "-e", fmt.Sprintf("inject=%s:signal=KILL:when=%d", call, n), binary}
	cmd := u.command("strace", append(strace, args...)...)
	cmd.Env = append(cmd.Env, "GOMAXPROCS=1") // the calls are counted for each thread
	out, err := cmd.CombinedOutput()
	if err != nil && cmd.ProcessState.Exited() {
		u.Fatalf("%q: %v: %s", args, err, out)
	}
	return err != nil
}

// visible reads a folder as the game would, without hapi's temporary files.
func visible(dir string) map[string]string {
	files := testkit.Contents(os.DirFS(dir))
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.Contains(name, ".hapi-") })
	return files
}

// After a kill at any step, the history and the files agree: undoing all that is listed gives the folder as it began.
func TestAKillAtEachStep(t *testing.T) {
	t.Parallel()
	needStrace(t)
	demo := newUser(t).withDemo()
	demo.hapi("tnt", "new", "m", "--size", "1x1", "-C", "game", "-t", "m.tnt")
	terrain, settings := demo.read("m.tnt"), demo.read("m.ota")
	for name, c := range map[string]struct {
		folder   string
		earlier  []string
		command  []string
		neverOut string
	}{
		"disable": {folder: "game", earlier: []string{"mods", "disable", "c"}, command: []string{"mods", "disable", "a", "b"}},
		"add":     {folder: "game", earlier: []string{"mods", "disable", "c"}, command: []string{"mods", "add", "-f", "a.ufo"}, neverOut: "a.ufo"},
		"undo":    {folder: "game", earlier: []string{"mods", "add", "-f", "a.ufo"}, command: []string{"mods", "undo"}},
		"resize": {folder: "mod", earlier: []string{"tnt", "new", "Other", "--size", "1x1", "-C", demo.path("game"), "-t", "mod"}, neverOut: "maps/m.ota",
			command: []string{"tnt", "resize", "mod/maps/m.tnt", "--size", "2x2", "-t", "mod/maps/m.tnt", "-f", "-C", demo.path("game")}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			kills := 0
			for _, call := range []string{"/^rename", "/^link"} {
				for n := 1; ; n++ {
					u := newUser(t, "game/a.ufo", testkit.UFO("a", "old"), "game/b.ufo", testkit.UFO("b", ""), "game/c.ufo", testkit.UFO("c", ""),
						"a.ufo", testkit.UFO("a", "new"), "mod/maps/m.tnt", terrain, "mod/maps/m.ota", settings)
					u.hapi("ctx", "add", "game", "--alias", "ta")
					states := []map[string]string{visible(u.path(c.folder))}
					u.hapi(c.earlier...)
					states = append(states, visible(u.path(c.folder)))
					if !u.killedAt(call, n, c.command...) {
						break
					}
					kills++
					if _, err := fs.Stat(os.DirFS(u.path(c.folder)), c.neverOut); c.neverOut != "" && err != nil {
						t.Errorf("killed at %s %d: %v", call, n, err)
					}
					listed := strings.Count(u.hapi("undo", "-t", c.folder, "--list", "--json"), `"title"`)
					for ; listed >= 0; listed-- {
						if listed < len(states) && !maps.Equal(visible(u.path(c.folder)), states[listed]) {
							t.Fatalf("killed at %s %d: the folder is not as it was after %d changes", call, n, listed)
						}
						if listed > 0 {
							u.hapi("undo", "-t", c.folder)
						}
					}
				}
			}
			if kills < 2 {
				t.Errorf("it was killed only %d times", kills)
			}
		})
	}
}

func TestNewStartsAgainAfterAKill(t *testing.T) {
	t.Parallel()
	needStrace(t)
	u := newUser(t)
	for _, n := range []int{1, 3} {
		dir := fmt.Sprint("mod", n)
		if !u.killedAt("/^rename", n, "new", dir) {
			t.Fatalf("it was not killed at rename %d", n)
		}
		u.hapi("new", dir)
		u.hapi("build", dir)
	}
}
