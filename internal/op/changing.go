package op

import (
	"context"
	"errors"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
)

// Changing is the input of every operation that drafts a plan.
type Changing struct {
	Target string `json:"target" flag:"target,t" required:"true" path:"change" project:"true" evident:"true" help:"the <mod> to change: a folder or an archive, made if absent"`
	DryRun bool   `json:"dry_run,omitempty" flag:"dry-run,n" evident:"true" help:"show the diff and its check, but write nothing"`
	Diff   bool   `json:"-" flag:"diff" help:"show the change as a diff"`
	Force  bool   `json:"force,omitempty" flag:"force,f" evident:"true" help:"write even into a base game's archive, or what harms the game that it lies in"`
	Plan   string `json:"plan,omitempty" evident:"true" help:"a dry run's plan; any other change is then refused"`
	Game
}

// Change lets a front end aim any input that drafts a plan.
func (c *Changing) Change() *Changing { return c }

// run drafts a change to the mod, checks it and applies it. One that is refused is returned as a dry run is, with a failure.
func (c Changing) run(ctx context.Context, e *Env, title string, draft change.Operation) (*change.Result, error) {
	return c.runOver(ctx, e, func(_ context.Context, t change.Target) change.Target { return t }, title, draft)
}

// runOver lets over adjust the target first.
func (c Changing) runOver(ctx context.Context, e *Env, over func(context.Context, change.Target) change.Target, title string, draft change.Operation) (*change.Result, error) {
	spec, err := c.under(ctx, e)
	if err != nil {
		return nil, err
	}
	target := over(ctx, e.Target(spec, c.Target))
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

// under returns the install that a mod is written for, and says what was guessed about it.
func (g Game) under(ctx context.Context, e *Env) (install.Spec, error) {
	l, err := Reading{Game: g}.openOptional(ctx, e)
	if err != nil {
		return install.Spec{}, err
	}
	l.Close() // it may hold the mod, which on Windows nobody could then replace
	return l.Spec.Install, nil
}
