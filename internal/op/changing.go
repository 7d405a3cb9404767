package op

import (
	"context"
	"errors"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/loadout"
)

// Changing is the input of every operation that drafts a plan.
type Changing struct {
	Target string `json:"target" flag:"target,t" required:"true" path:"change" help:"the <mod> to change: a folder or an archive, made if absent"`
	DryRun bool   `json:"dry_run,omitempty" flag:"dry-run,n" help:"show the diff and its check, but write nothing"`
	Diff   bool   `json:"-" flag:"diff" help:"show the change as a diff"`
	Force  bool   `json:"force,omitempty" flag:"force,f" help:"write even into a base game's archive, or what harms the game that it lies in"`
	Plan   string `json:"plan,omitempty" help:"a dry run's plan; any other change is then refused"`
	Game
}

// Change lets a front end aim any input that drafts a plan.
func (c *Changing) Change() *Changing { return c }

// target returns the mod, and says what was guessed about the install under it.
func (c Changing) target(ctx context.Context, e *Env) (change.Target, error) {
	spec, err := c.optional(ctx, e)
	if err != nil {
		return change.Target{}, err
	}
	l, err := e.open(ctx, loadout.Spec{Install: spec})
	if err != nil {
		return change.Target{}, err
	}
	l.Close() // it may hold the target, which on Windows nobody could then replace
	return e.Target(spec, c.Target), nil
}

// run drafts a change to the mod, checks it and applies it.
func (c Changing) run(ctx context.Context, e *Env, title string, draft change.Operation) (*change.Result, error) {
	target, err := c.target(ctx, e)
	if err != nil {
		return nil, err
	}
	return c.runOn(ctx, e, target, title, draft)
}

// runOn returns a change that is refused as it does a dry run, with a failure.
func (c Changing) runOn(ctx context.Context, e *Env, target change.Target, title string, draft change.Operation) (*change.Result, error) {
	o := change.Options{Title: title, DryRun: c.DryRun, Diff: c.DryRun || c.Diff, Force: c.Force, Only: c.Plan}
	r, err := change.Run(ctx, target, o, draft)
	if refused, ok := errors.AsType[*change.RefusedError](err); ok {
		r, err = refused.Result, nil
	}
	if err == nil && r.Refusal != "" {
		e.Say(Failure, r.Refusal)
	}
	return r, err
}
