package engine

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hapi/hapi/internal/testkit"
)

// startScript has a shell script stand in for Wine and the game, and an empty memory for the game's.
func startScript(t *testing.T, script string, patience time.Duration) *Game {
	bin := t.TempDir()
	testkit.Check(os.WriteFile(filepath.Join(bin, "wine"), []byte("#!/bin/sh\n"+script), 0o777))
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	install := testkit.Folder(t, "TotalA.exe", "", "ErrorLog.txt", "TotalA caused an Old Crash in\r\nmodule TotalA.exe at 0023:00401000.\r\n")
	g := testkit.Must(Start(testkit.Must(Lay(install, filepath.Join(t.TempDir(), "game"))), Options{Patience: patience}))
	t.Cleanup(g.Close)
	g.memory = memory{fakeSpace{}}
	return g
}

func TestHowTheGameStops(t *testing.T) {
	const exception = `echo '0024:trace:seh:dispatch_exception code=c00000fd flags=0 addr=004C1B20 ip=004c1b20' >&2;`
	for script, want := range map[string]Stop{
		"exit":    {Kind: Exit},
		exception: {Kind: Crash, Text: "Stack Overflow", Address: 0x4C1B20},
		`printf 'TotalA caused an Access Violation in\r\nmodule TotalA.exe at 0023:004b0bc1.\r\n' > ErrorLog.txt`: {Kind: Crash, Text: "Access Violation", Address: 0x4B0BC1},
		`printf '%s\n' '0024:trace:msgbox:MSGBOX_OnInit L"anims\\face\00e9.GAF\n\"x\""' >&2; sleep 100`:           {Kind: Message, Text: `anims\faceé.GAF "x"`},
	} {
		err := startScript(t, script, 0).Play(t.Context(), 1)
		if got, ok := errors.AsType[*Stop](err); !ok || *got != want {
			t.Errorf("%s: %v; want %v", script, err, &want)
		}
	}
	// An exception that the game outlives is no crash.
	testkit.WantError(t, startScript(t, exception+"sleep 100", 100*time.Millisecond).Play(t.Context(), 1), "hangs")
}

func TestWaitEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := startScript(t, "sleep 100", 0).Play(ctx, 1); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestCloseLeavesNoProcess(t *testing.T) {
	g := startScript(t, "sleep 100 & echo $! > new; mv new child; wait", 0)
	var child []byte
	testkit.Check(g.Wait(t.Context(), func() bool {
		child, _ = os.ReadFile(g.folder.Path("child"))
		return len(child) > 0
	}))
	g.Close()
	for start := time.Now(); time.Since(start) < 10*time.Second; time.Sleep(pollInterval) {
		status, err := os.ReadFile("/proc/" + strings.TrimSpace(string(child)) + "/status")
		if err != nil || bytes.Contains(status, []byte("State:\tZ")) {
			return
		}
	}
	t.Error("the game's child lives on")
}

func TestWineIsMissing(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Start(testkit.Must(Lay(testkit.Folder(t, "TotalA.exe", ""), filepath.Join(t.TempDir(), "game"))), Options{})
	testkit.WantError(t, err, "Wine", "PATH")
}
