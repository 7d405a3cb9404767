// Package engine starts Total Annihilation's own executable in a scratch folder, takes it
// into a mission, reads its state and tells how it stopped. It knows version 3.1 and the
// builds that are patched from it.
package engine

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"
)

// Options say how to start the game.
type Options struct {
	// Silent turns the sound off, so that the game needs no device for it.
	Silent bool
	// Env is added to the environment, for such as WINEPREFIX and DISPLAY.
	Env []string
	// Patience is how long the game may make no progress before it is taken to hang. The default is a minute.
	Patience time.Duration
}

// Game is the running executable. It is for one goroutine, which must close it.
type Game struct {
	folder   *Folder
	patience time.Duration
	process  *process
	memory   memory
	exited   chan struct{}
}

// Start runs the folder's executable: directly on Windows, and under Wine elsewhere.
func Start(folder *Folder, options Options) (*Game, error) {
	if err := folder.Remove(crashReport); err != nil {
		return nil, err
	}
	command, err := commandFor(folder.Path(folder.executable))
	if err != nil {
		return nil, err
	}
	command.Dir = folder.Dir
	command.Env = append(os.Environ(), options.Env...)
	if options.Silent {
		command.Args = append(command.Args, "-s")
	}
	p, err := startProcess(command)
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", folder.executable, err)
	}
	g := &Game{folder: folder, patience: options.Patience, process: p, memory: memory{p}, exited: make(chan struct{})}
	if g.patience == 0 {
		g.patience = time.Minute
	}
	go func() {
		_ = command.Wait() // Stopped reads the state that this leaves
		close(g.exited)
	}()
	return g, nil
}

// Close kills the game, with whatever it has started, and waits until it is gone.
func (g *Game) Close() {
	if g.process == nil {
		return
	}
	g.process.kill()
	<-g.exited
	g.process.release()
	g.process = nil
}

const pollInterval = 20 * time.Millisecond

// Wait calls ready until it is true. The error is a [*Stop] if the game stops
// first, or if neither its screen nor its tick changes for too long.
func (g *Game) Wait(ctx context.Context, ready func() bool) error {
	screen, tick, changed := g.Screen(), g.Tick(), time.Now()
	for {
		if stop := g.Stopped(); stop != nil {
			return stop
		}
		if ready() {
			return nil
		}
		if s, t := g.Screen(), g.Tick(); s != screen || t != tick {
			screen, tick, changed = s, t, time.Now()
		}
		if time.Since(changed) > g.patience {
			if err := g.memory.space.read(statePointer, make([]byte, 4)); err != nil {
				return fmt.Errorf("reading the game's state: %w", err)
			}
			return &Stop{Kind: Hang}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// Play waits until the battle has gone on for so many more ticks.
func (g *Game) Play(ctx context.Context, ticks int) error {
	end := g.Tick() + ticks
	return g.Wait(ctx, func() bool { return g.Tick() >= end })
}

// towardsMission holds the key that leads on from each menu.
var towardsMission = map[string]Key{"MAINMENU": 's', "SINGLE": 'n', "NEWGAME": Enter, "MSNBRIEF": Enter}

// EnterMission goes through the menus into the first mission of camps/Arm Campaign.tdf.
func (g *Game) EnterMission(ctx context.Context) error {
	// A menu that is still opening throws its keys away.
	const repeatAfter = 500 * time.Millisecond
	var last string
	var pressed time.Time
	return g.Wait(ctx, func() bool {
		screen, _, _ := strings.Cut(g.Screen(), ".")
		key, isMenu := towardsMission[screen]
		if isMenu && (screen != last || time.Since(pressed) > repeatAfter) && g.Press(key) {
			last, pressed = screen, time.Now()
		}
		return g.Tick() > 0
	})
}
