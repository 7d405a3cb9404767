// Package sandbox runs a scene for a page to watch: a stage with one unit, or a field with many.
//
// The page owns the clock. It asks for some ticks, hands over its commands, and gets a
// frame that says what to draw. All art that a frame needs comes with it or has come before.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/maps/desk"
	"github.com/hapi/hapi/internal/play/sim"
)

// Install is what a scene is made from, as it is now.
type Install struct {
	View *loadout.Loadout
	// Desk, if set, holds the editor's maps, which take the place of the install's.
	Desk *desk.Desk
}

// Session is one running scene. It is not safe for concurrent use.
type Session struct {
	view    *loadout.Loadout
	library *sim.Library
	world   *sim.World
	// One of these two is set.
	stage *stage
	field *field

	art     *art
	effects effects
	// messages wait for the next frame. problem is why the install's last change could not be taken.
	messages []string
	problem  string
	reloads  int
	// fault is what would keep the game from playing judged, the install as it was last checked.
	fault  string
	judged *loadout.Loadout

	// queue holds the commands that have yet to be carried out.
	queue []Command
	// resume and abandon are set while a breakpoint holds the world in the middle of a tick.
	resume  func() (struct{}, bool)
	abandon func()
}

func (s *Session) take(in Install) error {
	c, err := in.View.Catalog()
	if err != nil {
		return err
	}
	s.view, s.library = in.View, sim.NewLibrary(c)
	s.library.KeepDropped = s.stage != nil
	s.art = newArt(in.View.Renderer, s.library, s.stage != nil)
	s.effects = effects{}
	return nil
}

// Update has the scene go on with the install as it is now, if that has changed.
func (s *Session) Update(in Install) {
	if in.View == s.view && (s.field == nil || !s.field.mapEdited(in)) {
		return
	}
	s.Close()
	s.problem = ""
	s.reloads++
	err := s.take(in)
	switch {
	case err != nil:
	case s.stage != nil:
		s.queue = slices.Insert(s.queue, 0, Command{Do: reload})
	default:
		err = s.field.reload(in)
	}
	if err != nil {
		s.problem = "The last change cannot be taken: " + err.Error()
	}
}

// judge checks the sources, and the whole mod after a saved change, since the sandbox plays on where the game would stop.
func (s *Session) judge(ctx context.Context) error {
	if s.judged == s.view {
		return nil
	}
	if fault := s.view.SourceFault(); fault != "" || s.reloads == 0 {
		s.judged, s.fault = s.view, fault
		return nil
	}
	report, err := s.view.Verdict(ctx)
	if err != nil {
		return err
	}
	s.judged, s.fault = s.view, ""
	if i := slices.IndexFunc(report.Findings, check.Finding.Breaks); i >= 0 {
		s.fault = fmt.Sprintf("The game would not play the mod as it is saved. %s: %s", report.Findings[i].Where(), report.Findings[i].Message)
	}
	return nil
}

// Close lets go of a tick that a breakpoint holds.
func (s *Session) Close() {
	if s.abandon != nil {
		s.abandon()
	}
	s.resume, s.abandon = nil, nil
}

// Request is what a page asks for with each frame.
type Request struct {
	Ticks    int       `json:"ticks"`
	Commands []Command `json:"commands"`

	// Selected names the units of a field that the page wants to know more of.
	Selected []int `json:"selected"`
	// Preview is a command to place or build that the user has yet to give.
	Preview *Command `json:"preview"`

	// Inspect asks for the state of a stage's script.
	Inspect     bool   `json:"inspect"`
	Breakpoints []Line `json:"breakpoints"`
	// StepLine goes on from a breakpoint to the thread's next line.
	StepLine bool `json:"step_line"`
	// AllArt says that the page has lost what it was sent.
	AllArt bool `json:"all_art"`
}

// The limits of a request.
const (
	MaxTicks    = 300
	maxCommands = 1000
)

// Advance carries out the commands, lets the ticks pass, and returns the frame.
func (s *Session) Advance(ctx context.Context, r Request) ([]byte, error) {
	if r.Ticks < 0 || r.Ticks > MaxTicks || len(s.queue)+len(r.Commands) > maxCommands || len(r.Selected) > sim.MaxUnits {
		return nil, fmt.Errorf("a request can have up to %d ticks, %d commands and %d units", MaxTicks, maxCommands, sim.MaxUnits)
	}
	if err := s.judge(ctx); err != nil {
		return nil, err
	}
	if r.AllArt {
		s.art, s.effects = newArt(s.view.Renderer, s.library, s.stage != nil), effects{}
	}
	for _, c := range r.Commands {
		switch last := len(s.queue) - 1; {
		case c.Do == Restart && s.resume != nil:
			s.queue = nil
			s.Close()
		case c.Do == Point && last >= 0 && s.queue[last].Do == Point:
			// Of a point that is being dragged, only the last place counts.
			s.queue = s.queue[:last]
		}
		s.queue = append(s.queue, c)
	}
	if s.stage == nil {
		s.play(ctx, r.Ticks)
	} else {
		s.debug(ctx, r)
	}
	return s.frame(r)
}

func (s *Session) play(ctx context.Context, ticks int) {
	s.obey()
	for ; ticks > 0 && ctx.Err() == nil; ticks-- {
		s.world.Tick()
		s.effects.age(s.world)
		s.obey()
	}
}

// obey carries out the user's commands, and those of a saved scene that are due.
func (s *Session) obey() {
	for len(s.queue) > 0 {
		c := s.queue[0]
		s.queue = s.queue[1:]
		var err error
		if s.stage != nil {
			err = s.stage.obey(c)
		} else {
			err = s.field.obey(c)
		}
		s.tell(err)
	}
	if s.field != nil {
		s.field.replay()
	}
}

func (s *Session) tell(err error) {
	const mostMessages = 5
	if err != nil && len(s.messages) < mostMessages && !slices.Contains(s.messages, err.Error()) {
		s.messages = append(s.messages, err.Error())
	}
}

// debug is play for a stage. It runs as a coroutine, so that a breakpoint can leave it at any depth and come back.
func (s *Session) debug(ctx context.Context, r Request) {
	d := &s.stage.debugger
	d.breakpoints = r.Breakpoints
	if s.resume != nil && r.Ticks == 0 && !r.StepLine {
		return
	}
	if s.resume != nil {
		d.stepping = r.StepLine
	} else {
		s.resume, s.abandon = iter.Pull(func(yield func(struct{}) bool) {
			d.pause = func() bool { return yield(struct{}{}) }
			s.play(context.WithoutCancel(ctx), r.Ticks)
			s.finishStep(context.WithoutCancel(ctx))
			d.pause = nil
		})
	}
	if _, held := s.resume(); !held {
		s.Close()
	}
}

// finishStep lets time pass while the thread that is being stepped sleeps or waits.
func (s *Session) finishStep(ctx context.Context) {
	const longest = 60 * game.TicksPerSecond
	d := &s.stage.debugger
	for ticks := 0; d.stepping && d.pause != nil; ticks++ {
		switch {
		case !d.awaitsStep():
			s.tell(fmt.Errorf("%s has ended", d.function))
		case ticks == longest:
			s.tell(fmt.Errorf("%s is still waiting after a minute", d.function))
			d.stepping = false
		default:
			s.play(ctx, 1)
		}
	}
}

var errUnknownCommand = errors.New("there is no such command")
