//go:build linux

package main

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hapi/hapi/internal/testkit"
)

func bigMod(t *testing.T) user {
	files := []string{"extra.txt", "extra"}
	for i := range 24 {
		files = append(files, fmt.Sprintf("mod/anims/%d.gaf", i), string(testkit.Mixed(uint64(i), 400_000)))
	}
	u := newUser(t, files...).withDemo()
	u.hapi("pack", "mod", "-t", "old.ufo", "--method", "none")
	return u
}

// writers each replace the file t.ufo.
var writers = [][]string{
	{"pack", "mod", "-t", "t.ufo"}, {"repack", "t.ufo", "-t", "t.ufo", "--method", "zlib"}, {"add", "t.ufo", "extra.txt"},
	{"rm", "t.ufo", "3.gaf"}, {"mv", "t.ufo", "anims", "art"}, {"repair", "t.ufo", "-t", "t.ufo"},
	{"tnt", "preview", "twin isles", "-C", "game", "-t", "t.ufo", "-f"},
}

func (u user) litter() []string { return testkit.Must(filepath.Glob(u.path(".hapi-*"))) }

// killed runs a command whole to learn how long it takes, and then kills it at random moments.
func (u user) killed(args []string, reset, inspect func()) {
	reset()
	start := time.Now()
	u.hapi(args...)
	took, random := time.Since(start), rand.New(rand.NewPCG(1, 2))
	inspect()
	for range 8 {
		reset()
		cmd := u.command(binary, args...)
		testkit.Check(cmd.Start())
		time.Sleep(time.Duration(random.Int64N(int64(took))))
		_, _ = cmd.Process.Kill(), cmd.Wait()
		inspect()
	}
}

func TestAKillLeavesTheOldFileOrTheNew(t *testing.T) {
	t.Parallel()
	u := bigMod(t)
	old := u.read("old.ufo")
	for _, args := range writers {
		var whole string
		u.killed(args, func() { testkit.Write(u.dir, "t.ufo", old) }, func() {
			got := u.read("t.ufo")
			if whole = cmp.Or(whole, got); got != old && got != whole {
				t.Errorf("%s leaves a file that is neither", args[0])
			}
		})
	}
	if u.hapi(append(writers[0], "--force")...); len(u.litter()) > 0 {
		t.Errorf("the next write leaves %v", u.litter())
	}
	want := testkit.Contents(os.DirFS(u.path("mod")))
	for _, args := range [][]string{{"extract", "old.ufo", "-t", "out"}, {"mount", "flatten", "old.ufo", "-t", "out"}} {
		u.killed(args, func() { testkit.Check(cmp.Or(os.RemoveAll(u.path("out")), os.Mkdir(u.path("out"), 0o777))) }, func() {
			for name, got := range testkit.Contents(os.DirFS(u.path("out"))) {
				if !strings.Contains(name, ".hapi-") && got != want[name] {
					t.Errorf("%s leaves a part of %s", args[0], name)
				}
			}
		})
		if u.hapi(append(args, "--force")...); !maps.Equal(testkit.Contents(os.DirFS(u.path("out"))), want) {
			t.Errorf("the next %s leaves what a kill left", args[0])
		}
	}
}

// A limit on file size makes writes fail part-way, as a full disk does, and needs no privileges.
func TestAFullDiskLeavesTheOldFile(t *testing.T) {
	t.Parallel()
	u := bigMod(t)
	limited := func(blocks string, args ...string) string {
		return u.run(1, "sh", append([]string{"-c", `trap '' XFSZ; ulimit -f ` + blocks + `; exec hapi "$@"`, "sh"}, args...)...)
	}
	old := u.read("old.ufo")
	testkit.Write(u.dir, "t.ufo", old)
	for _, args := range writers {
		if u.want(limited("100", args...), "cannot write t.ufo"); u.read("t.ufo") != old || len(u.litter()) > 0 {
			t.Errorf("%s changes the target, or leaves %v", args[0], u.litter())
		}
	}
	if limited("100", "extract", "old.ufo", "-t", "out"); len(testkit.Contents(os.DirFS(u.path("out")))) > 0 {
		t.Error("extract leaves partial files")
	}
	u.hapi("ctx", "add", "game", "--alias", "kept")
	limited("0", "ctx", "delete", "kept")
	u.want(u.hapi("ctx"), "kept")
	u.want(u.run(1, "sh", "-c", "hapi list old.ufo > /dev/full"), "no space left")
}

func TestHelpThatCannotBeWrittenFails(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for _, args := range []string{"", "help", "help pack", "pack --help", "mount --help", "gaf", "--version", "completion bash"} {
		if out := u.run(1, "sh", "-c", "hapi "+args+" > /dev/full"); strings.Count(out, "no space left") != 1 {
			t.Errorf("hapi %s says %q", args, out)
		}
	}
	u.want(u.run(2, "sh", "-c", "hapi help nonesuch > /dev/null"), "nonesuch")
}

func TestInterruptCleansUp(t *testing.T) {
	t.Parallel()
	u := bigMod(t)
	cmd := u.command(binary, "pack", "mod", "-t", "t.ufo", "--method", "zlib", "--level", "best")
	testkit.Check(cmd.Start())
	for len(u.litter()) < 2 {
		time.Sleep(time.Millisecond)
	}
	testkit.Check(cmd.Process.Signal(os.Interrupt))
	_ = cmd.Wait()
	if _, err := os.Stat(u.path("t.ufo")); err == nil || len(u.litter()) > 0 || cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("exit code %d, leaving %v", cmd.ProcessState.ExitCode(), u.litter())
	}
	if out := u.run(0, "sh", "-c", "hapi cat old.ufo 1.gaf | head -c 1 > /dev/null"); out != "" {
		t.Errorf("a closed pipe prints %q", out)
	}
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	t.Parallel()
	u := newUser(t, "a.ufo", testkit.UFO("first", "1"), "f", "x", "game/readme", "")
	const n = 10
	var all []*exec.Cmd
	for i := range n {
		all = append(all, u.command(binary, "add", "a.ufo", "f", "--as", fmt.Sprint("new", i)), u.command(binary, "ctx", "add", "game", "--alias", fmt.Sprint("new", i)))
	}
	for _, step := range []func(*exec.Cmd) error{(*exec.Cmd).Start, (*exec.Cmd).Wait} {
		for _, cmd := range all {
			testkit.Check(step(cmd))
		}
	}
	if out := u.hapi("list", "a.ufo") + u.hapi("ctx"); strings.Count(out, "new") != 2*n {
		t.Error(out)
	}
}

func TestManyArchivesWithFewHandles(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for i := range 3000 {
		testkit.Write(u.dir, fmt.Sprintf("game/%d.ufo", i), testkit.UFO(fmt.Sprintf("d%d/f", i), "needle"))
	}
	u.want(u.run(0, "sh", "-c", "ulimit -n 256; hapi grep -C game needle | wc -l; hapi mount flatten game -t flat"), "3000\n", "Extracted 3,000 files")
}

func TestFUSE(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("/dev/fuse"); err != nil {
		t.Skip("this machine has no FUSE")
	}
	u := newUser(t).withDemo()
	testkit.Check(os.Mkdir(u.path("mnt"), 0o777))
	u.hapi("mount", "flatten", "game", "-t", "flat")
	cmd := u.command(binary, "mount", "fuse", "game", "mnt")
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	u.serve(cmd, "is mounted")
	if !maps.Equal(testkit.Contents(os.DirFS(u.path("mnt"))), testkit.Contents(os.DirFS(u.path("flat")))) || os.WriteFile(u.path("mnt/new"), nil, 0o666) == nil {
		t.Error("the mount differs from the install, or can be written")
	}
	busy := testkit.Must(os.Open(u.path("mnt/UNITS/BADGER.FBI")))
	defer busy.Close()
	testkit.Check(cmd.Cancel())
	if err := cmd.Wait(); err != nil || len(testkit.Must(os.ReadDir(u.path("mnt")))) > 0 {
		t.Errorf("Ctrl-C does not unmount: %v", err)
	}
}

func TestPackingWithNoSettingsFolder(t *testing.T) {
	t.Parallel()
	theirs := testkit.UFO("theirs", "")
	u := newUser(t, "mod/a.txt", "a", "theirs.ufo", theirs)
	homeless := func(code int, args string) string {
		return u.run(code, "sh", "-c", "unset HOME XDG_CONFIG_HOME; hapi "+args)
	}
	homeless(0, "pack mod -t new.ufo")
	u.want(homeless(1, "pack mod -t theirs.ufo"), "could not be brought back", "--force")
	if u.read("theirs.ufo") != theirs {
		t.Error("the archive is lost")
	}
	u.wantNot(homeless(0, "pack mod -t theirs.ufo --force"), "undo")
}
