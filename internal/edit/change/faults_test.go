package change_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/testkit"
)

// jobVariable makes the test program a worker, so that it can be killed.
const jobVariable = "HAPI_TEST_JOB"

const counters = 40

// raise adds one to the number in each of the mod's files, and gives it one more file.
func raise(padding int) change.Operation {
	return func(_ context.Context, d *change.Draft) error {
		n := 0
		for i := range counters {
			data, err := d.Read(counter(i))
			if err != nil {
				return err
			}
			n = testkit.Must(strconv.Atoi(string(data))) + 1
			d.Write(counter(i), []byte(strconv.Itoa(n)), "")
		}
		d.Write(fmt.Sprintf("new/%d/file", n), testkit.Noise(1, padding+1), "")
		return nil
	}
}

func counter(i int) string { return fmt.Sprintf("ai/%d.txt", i) }

func work(job, path string) int {
	ctx, target := context.Background(), change.Target{Path: path}
	var err error
	switch job {
	case "large":
		_, err = change.Run(ctx, target, change.Options{}, raise(1<<20))
	case "thrice":
		for i := 0; i < 3 && err == nil; i++ {
			_, err = change.Run(ctx, target, change.Options{}, raise(0))
		}
	default:
		for i := 0; err == nil; i++ {
			if i%3 == 2 {
				_, err = target.Undo(ctx, change.UndoOptions{})
			} else {
				_, err = change.Run(ctx, target, change.Options{}, raise(0))
			}
		}
	}
	if err != nil {
		fmt.Println(err)
		return 1
	}
	return 0
}

func worker(job string, command ...string) *exec.Cmd {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), jobVariable+"="+job)
	return cmd
}

func countingTarget(t *testing.T, form string) change.Target {
	var files []string
	for i := range counters {
		files = append(files, counter(i), "0")
	}
	return newTarget(t, form, files...)
}

// wantWhole returns how many changes the mod holds, and fails if it holds a part of one or the history disagrees.
func wantWhole(t *testing.T, target change.Target) int {
	t.Helper()
	files := contents(t, target.Path)
	n := testkit.Must(strconv.Atoi(files[counter(0)]))
	for i := range counters {
		if files[counter(i)] != files[counter(0)] {
			t.Fatalf("%s is %q, but the first file is %d", counter(i), files[counter(i)], n)
		}
	}
	if history := testkit.Must(target.History(t.Context())); len(files) != counters+n || len(history) != n {
		t.Fatalf("after %d changes there are %d files, and %d in the history", n, len(files), len(history))
	}
	return n
}

func wantUndoneTo(t *testing.T, target change.Target, original map[string]string) {
	t.Helper()
	for range wantWhole(t, target) {
		testkit.Must(target.Undo(t.Context(), change.UndoOptions{}))
	}
	if got := onDisk(target); !maps.Equal(got, original) {
		t.Errorf("undoing all leaves %d files, want the %d as they were", len(got), len(original))
	}
}

func TestKills(t *testing.T) {
	t.Parallel()
	for _, form := range forms {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			target := countingTarget(t, form)
			original := onDisk(target)
			// The kill comes a little after the mod has begun to be replaced, a little later each time.
			busy := filepath.Join(target.Path, ".hapi-change", "list.json")
			if target.IsArchive() {
				busy = filepath.Join(filepath.Dir(target.Path), ".hapi-*.tmp")
			}
			for round := range 12 {
				cmd := worker("endless", os.Args[0], target.Path)
				testkit.Check(cmd.Start())
				for limit := time.Now().Add(time.Minute); len(testkit.Must(filepath.Glob(busy))) == 0 && time.Now().Before(limit); {
					time.Sleep(50 * time.Microsecond)
				}
				time.Sleep(time.Duration(round*round*round) * 30 * time.Microsecond)
				testkit.Check(cmd.Process.Kill())
				if _ = cmd.Wait(); cmd.ProcessState.Success() {
					t.Fatal("the worker ended by itself")
				}
				wantWhole(t, target)
			}
			run(t, change.Target{Path: target.Path}, raise(0))
			wantUndoneTo(t, target, original)
		})
	}
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
	testkit.NeedLinux(t)
	for _, form := range forms {
		// The smaller limit stops the journal, and the larger one the mod's own file.
		for _, blocks := range []string{"1", "500"} {
			target := countingTarget(t, form)
			original := onDisk(target)
			out, err := worker("large", "sh", "-c", `ulimit -f $0; exec "$@"`, blocks, os.Args[0], target.Path).Output()
			if err == nil || !strings.Contains(string(out), "cannot write") || strings.Contains(string(out), ".hapi-") {
				t.Errorf("%s: %v: %s", form, err, out)
			}
			if !maps.Equal(onDisk(target), original) || wantWhole(t, target) != 0 {
				t.Errorf("%s has changed", form)
			}
		}
	}
}

func TestTwoProcesses(t *testing.T) {
	t.Parallel()
	for _, form := range forms {
		target := countingTarget(t, form)
		original := onDisk(target)
		var both sync.WaitGroup
		for range 2 {
			both.Go(func() {
				if out, err := worker("thrice", os.Args[0], target.Path).Output(); err != nil {
					t.Errorf("%s: %v: %s", form, err, out)
				}
			})
		}
		both.Wait()
		if n := wantWhole(t, target); n != 6 {
			t.Errorf("%s holds %d changes, want 6", form, n)
		}
		wantUndoneTo(t, target, original)
	}
}
