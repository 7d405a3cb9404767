package studio

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/hapi/hapi/internal/edit/workspace"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/play/crash"
	"github.com/hapi/hapi/internal/play/launch"
)

// playing is a run of the real game, which outlives the request that starts it.
type playing struct {
	// host has only the game's view of the install, in which the workspace is an archive.
	host
	stop context.CancelFunc
	done chan struct{}

	mu      sync.Mutex
	result  *launch.Result
	problem error
}

func (*playing) MayStartGame() bool { return true }

func (*playing) Open(ctx context.Context, spec loadout.Spec) (*loadout.Loadout, error) {
	return loadout.Open(ctx, spec)
}

func (p *playing) Say(level op.Level, text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.host.Say(level, text)
}

func (p *playing) isRunning() bool {
	select {
	case <-p.done:
		return false
	default:
		return true
	}
}

// end takes a nil run.
func (p *playing) end() {
	if p != nil {
		p.stop()
		<-p.done
	}
}

// playInput takes only names from the form, so that no request can choose a file or a program.
func (q *request) playInput() (in op.PlayIn, err error) {
	form := q.form()
	in.Units, in.Map, in.Mission = form["unit"], form.Get("map"), form.Get("mission")
	if id := form.Get("open"); id != "" {
		found := q.server.scenes.find(id, true)
		if found == nil {
			return in, notFoundf("That scene is no longer open.")
		}
		found.mu.Lock()
		defer found.mu.Unlock()
		scene, err := found.session.Scene()
		in.Staged = &scene
		return in, err
	}
	return in, nil
}

// exportForPlay packs the workspace into dir as Export would. It returns no path if there is nothing in it.
func (q *request) exportForPlay(dir string) ([]string, error) {
	landed := q.landing()
	if errors.Is(landed.Problem, workspace.ErrEmpty) {
		return nil, nil
	}
	if landed.Problem != nil {
		return nil, fmt.Errorf("the workspace cannot be packed: %w", landed.Problem)
	}
	f, err := os.Create(filepath.Join(dir, landed.Name))
	if err != nil {
		return nil, err
	}
	_, err = q.project.workspace.Export(q.r.Context(), q.view, landed.Name, f)
	return []string{f.Name()}, errors.Join(err, f.Close())
}

func (q *request) startGame() error {
	if old := q.server.game.Load(); old != nil && old.isRunning() {
		old.Say(op.Note, "the game is running already, so end it before you play something else")
		return q.redirect("/play")
	}
	in, err := q.playInput()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "hapi-play-")
	if err != nil {
		return err
	}
	if in.Mods, err = q.exportForPlay(dir); err != nil {
		return errors.Join(err, os.RemoveAll(dir))
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(q.r.Context()))
	p := &playing{host: host{q: q}, stop: stop, done: make(chan struct{})}
	q.server.game.Store(p)
	go func() {
		defer close(p.done)
		defer os.RemoveAll(dir)
		p.result, p.problem = op.PlayGame.Run(ctx, p, in)
	}()
	return q.redirect("/play")
}

func (q *request) stopGame() error {
	q.server.game.Load().end()
	return q.redirect("/play")
}

type playPage struct {
	Started, Running bool
	Said             []remark
	Result           *launch.Result
	Problem          error
}

func (q *request) showGame() error {
	var page playPage
	if p := q.server.game.Load(); p != nil {
		page.Started, page.Running = true, p.isRunning()
		p.mu.Lock()
		page.Said = slices.Clone(p.said)
		p.mu.Unlock()
		if page.Running {
			q.w.Header().Set("Refresh", "1")
		} else {
			page.Result, page.Problem = p.result, p.problem
		}
	}
	return q.render("play", "Play in the game", page)
}

// freshCrash explains the install's latest crash if that is less than a day old, or returns nil.
func (q *request) freshCrash() *crash.Explanation {
	log, at := crash.LatestLog(q.view.FS.Dir())
	if log == "" || time.Since(at) > 24*time.Hour {
		return nil
	}
	// The game ran without the workspace. A log that tells nothing is no news.
	explanation, _ := op.Crash.Run(q.r.Context(), &playing{host: host{q: q}}, op.CrashIn{})
	return explanation
}
