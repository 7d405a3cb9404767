package winetest

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"

	"github.com/hapi/hapi/internal/testkit"
)

// isolated is set for the copy of the tests that has a network namespace of its own.
const isolated = "HAPI_TEST_ISOLATED"

// Main runs the tests. If there is a game, it runs them where the only network is loopback.
func Main(m *testing.M) int {
	if os.Getenv(gameVariable) == "" || os.Getenv(isolated) != "" {
		return m.Run()
	}
	again := exec.Command(testkit.Must(os.Executable()), os.Args[1:]...)
	again.Env = append(os.Environ(), isolated+"=1")
	again.Stdout, again.Stderr = os.Stdout, os.Stderr
	again.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if os.Getuid() != 0 {
		again.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		again.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{ContainerID: os.Getuid(), HostID: os.Getuid(), Size: 1}}
		again.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{ContainerID: os.Getgid(), HostID: os.Getgid(), Size: 1}}
		again.SysProcAttr.AmbientCaps = []uintptr{unix.CAP_NET_ADMIN}
	}
	err := again.Run()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		fmt.Fprintln(os.Stderr, "the game needs a network namespace of its own:", err)
		return 1
	}
	return again.ProcessState.ExitCode()
}

// Start runs an X server and a Wine server until the test ends, and returns the environment that
// leads to them. It first waits for any other test that has done so, so that one game runs at a time.
func Start(t testing.TB) []string {
	t.Helper()
	leadsOut := func(i net.Interface) bool { return i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 }
	if os.Getenv(isolated) == "" || slices.ContainsFunc(testkit.Must(net.Interfaces()), leadsOut) {
		t.Fatal("the game must not reach a network: call winetest.Main from TestMain")
	}
	raiseLoopback()

	// The prefix is kept, since it takes longer to make than a case takes to play.
	prefix := filepath.Join(testkit.Must(os.UserCacheDir()), "hapi-test-wine")
	testkit.Check(os.MkdirAll(prefix, 0o700))
	lock := flock.New(prefix + ".lock")
	testkit.Check(lock.Lock())
	t.Cleanup(func() { lock.Close() })

	env := []string{"DISPLAY=" + startDisplay(t), "WINEPREFIX=" + prefix, "WINEARCH=win32"}
	command := func(args ...string) *exec.Cmd {
		c := exec.Command(args[0], args[1:]...)
		c.Env = slices.Concat(os.Environ(), env, []string{"WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe="})
		return c
	}
	// The server stays between games, but not for long after a test that was killed.
	if err := command("wineserver", "-p10").Run(); err != nil {
		t.Fatalf("starting Wine's server: %v", err)
	}
	t.Cleanup(func() {
		_ = command("wineserver", "-k").Run() // it may have gone by itself
		_ = command("wineserver", "-w").Run()
	})
	if err := command("wineboot").Run(); err != nil {
		t.Fatalf("making the Wine prefix %s: %v", prefix, err)
	}
	return env
}

func raiseLoopback() {
	socket := testkit.Must(unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0))
	defer unix.Close(socket)
	request := testkit.Must(unix.NewIfreq("lo"))
	request.SetUint16(unix.IFF_UP)
	testkit.Check(unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request))
}

// startDisplay listens on an abstract socket alone, which belongs to the namespace.
func startDisplay(t testing.TB) string {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-nolisten", "unix", "-noreset")
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	output := testkit.Must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		t.Fatalf("starting the X server: %v", err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("the X server gave no display: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}
