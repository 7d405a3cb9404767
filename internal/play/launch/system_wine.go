//go:build unix

package launch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/play/engine"
)

// system is a Wine prefix of hapi's own, so that the game never sees the player's settings.
type system struct {
	env     []string
	display *exec.Cmd
}

// ownSettings says that the game starts with none of the player's.
const ownSettings = true

func prepareSystem(ctx context.Context, home string, unseen bool) (*system, error) {
	if _, err := exec.LookPath("wine"); err != nil {
		return nil, engine.ErrNoWine
	}
	prefix := filepath.Join(home, "wine")
	s := &system{env: []string{"WINEPREFIX=" + prefix}}
	if runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		if !unseen {
			return nil, errors.New("the game needs a screen, and DISPLAY is not set")
		}
		if err := s.startDisplay(); err != nil {
			return nil, err
		}
	}
	if _, err := os.Stat(filepath.Join(prefix, "system.reg")); err != nil {
		if out, err := s.command(ctx, "wine", "wineboot").CombinedOutput(); err != nil {
			return nil, errors.Join(fmt.Errorf("making the Wine prefix %s: %w: %s", prefix, err, out), s.restore(ctx))
		}
	}
	return s, nil
}

func (s *system) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	c := exec.CommandContext(ctx, name, args...)
	c.Env = slices.Concat(os.Environ(), s.env, []string{"WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe="})
	return c
}

func (s *system) startDisplay() error {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-nolisten", "unix", "-noreset")
	server.SysProcAttr = engine.OwnGroup()
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return fmt.Errorf("the game needs a screen: DISPLAY is not set, and Xvfb, which would stand in, does not start: %w", err)
	}
	s.display = server
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		s.stopDisplay()
		return fmt.Errorf("the screen that Xvfb was to give did not come: %w", err)
	}
	s.env = append(s.env, "DISPLAY=:"+strings.TrimSpace(number))
	return nil
}

func (s *system) stopDisplay() {
	if s.display != nil {
		_ = s.display.Process.Signal(os.Interrupt)
		_ = s.display.Wait() // it was told to end
	}
}

// restore ends all that runs in the prefix.
func (s *system) restore(ctx context.Context) error {
	_ = s.command(ctx, "wineserver", "-k").Run() // it may have ended by itself
	_ = s.command(ctx, "wineserver", "-w").Run()
	s.stopDisplay()
	return nil
}
