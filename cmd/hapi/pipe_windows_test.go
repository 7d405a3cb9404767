package main

import (
	"cmp"
	"os"
	"testing"

	"github.com/hapi/hapi/internal/testkit"
)

// On other systems a signal ends the program.
func TestAClosedPipeHidesNoFailure(t *testing.T) {
	t.Parallel()
	u := newUser(t, "bad.ufo", "no archive", "good.ufo", testkit.UFO("a", ""))
	for archive, want := range map[string]int{"bad.ufo": 1, "good.ufo": 0} {
		cmd := u.command(binary, "verify", "good.ufo", archive)
		closed, stdout, err := os.Pipe()
		testkit.Check(cmp.Or(err, closed.Close()))
		cmd.Stdout = stdout
		_ = cmd.Run()
		testkit.Check(stdout.Close())
		if got := cmd.ProcessState.ExitCode(); got != want {
			t.Errorf("%s: exit code %d, want %d", archive, got, want)
		}
	}
}
