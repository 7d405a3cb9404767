package launch

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/crash"
	"github.com/hapi/hapi/internal/play/engine"
	"github.com/hapi/hapi/vfs"
)

// The outcomes.
const (
	Ran     = "ran"
	Stopped = "stopped"
	// Unfinished is a test whose time ran out before anything stopped the game.
	Unfinished = "unfinished"
)

// Result is how a run of the game has ended.
type Result struct {
	Outcome string `json:"outcome"`
	// Message is the game's own, or says how it crashed.
	Message string `json:"message"`
	*crash.Explanation
	// Saves is [Session.Saves].
	Saves []string `json:"saves"`
}

// Ended returns the result of a game that nothing has stopped.
func Ended() *Result {
	return &Result{Outcome: Ran, Explanation: &crash.Explanation{Suspects: []crash.Suspect{}}}
}

func stopped(v *loadout.Loadout, stop *engine.Stop) (*Result, error) {
	report, err := v.Report()
	if err != nil {
		return nil, err
	}
	return &Result{Outcome: Stopped, Message: cmp.Or(stop.Text, stop.Error()), Explanation: crash.Explain(stop, report.Findings)}, nil
}

// Play runs the game until the player ends it. say hears what the player should know meanwhile.
func (s *Session) Play(ctx context.Context, v *loadout.Loadout, r Request, say func(string)) (*Result, error) {
	c, err := v.Catalog()
	if err != nil {
		return nil, err
	}
	folder, err := s.stage(ctx, v)
	if err != nil {
		return nil, err
	}
	drives := !r.isEmpty()
	if drives && v.FS.Profile().Engine == vfs.Kingdoms {
		say("Kingdoms is only started, with the mods in it: choose the map and the units in its menus")
		drives = false
	}
	if drives {
		b, notes, err := r.anyBattle(v, c)
		if err == nil {
			err = b.put(folder, c)
		}
		if err != nil {
			return nil, err
		}
		for _, note := range notes {
			say(note)
		}
	}
	stop, err := s.watch(ctx, folder, false, drives, say)
	if stop != nil && isForSound(stop) {
		say("the game finds no sound device, so it starts again without sound")
		stop, err = s.watch(ctx, folder, true, drives, say)
	}
	if err != nil || stop.Kind == engine.Exit {
		return Ended(), err
	}
	return stopped(v, stop)
}

func isForSound(stop *engine.Stop) bool {
	return stop.Kind == engine.Message && strings.Contains(strings.ToLower(stop.Text), "sound") && !strings.Contains(stop.Text, `\`)
}

// watch returns a stop unless it fails. A game that stands still is no stop, since its player may have paused it.
func (s *Session) watch(ctx context.Context, folder *engine.Folder, silent, drives bool, say func(string)) (*engine.Stop, error) {
	const patience = 30 * time.Second
	g, err := engine.Start(folder, engine.Options{Silent: silent, Env: s.system.env, Patience: patience})
	if err != nil {
		return nil, err
	}
	defer g.Close()
	if drives {
		err := g.EnterMission(ctx)
		switch stop, isStop := errors.AsType[*engine.Stop](err); {
		case err == nil:
			say("the battle has begun")
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case isStop && stop.Kind != engine.Hang:
			return stop, nil
		default:
			say("this build's menus cannot be worked from outside: choose Single Player, then New Campaign, and start its first mission")
		}
	}
	for {
		if stop := g.Stopped(); stop != nil && stop.Kind != engine.Refusal {
			return stop, nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}
