package op

// The parts that many inputs share.

import (
	"context"
	"errors"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
)

// Game names an install. The command line has -C for that; a command that also takes it as an argument embeds this with arg:"[DIR]".
type Game struct {
	GameData string `json:"game_data,omitempty"`
}

func (g Game) game() Game { return g }

// optional returns the install, whose Path is empty if there is none.
func (g Game) optional(ctx context.Context, e *Env) (install.Spec, error) {
	spec, err := e.Install(ctx, g.GameData)
	if errors.Is(err, install.ErrNone) {
		return spec, nil
	}
	return spec, err
}

// Reading names a loadout.
type Reading struct {
	Game
	With []string `json:"with,omitempty" flag:"with" path:"read" project:"true" evident:"true" help:"read this <mod> as if installed"`
}

// open opens the loadout, which needs an install or a mod.
func (r Reading) open(ctx context.Context, e *Env) (*loadout.Loadout, error) {
	if _, err := r.needed(ctx, e); err != nil {
		return nil, err
	}
	return r.openOptional(ctx, e)
}

// opener is an input that embeds [Reading].
type opener interface {
	open(context.Context, *Env) (*loadout.Loadout, error)
}

// reading makes an operation's function of one that starts with the input's loadout open.
func reading[In opener, Out any](run func(context.Context, *Env, *loadout.Loadout, In) (Out, error)) func(context.Context, *Env, In) (Out, error) {
	return func(ctx context.Context, e *Env, in In) (none Out, _ error) {
		l, err := in.open(ctx, e)
		if err != nil {
			return none, err
		}
		return run(ctx, e, l, in)
	}
}

// openOptional opens the loadout, which may be empty. A mod's file that loses or does not convert is not seen, so that is said.
func (r Reading) openOptional(ctx context.Context, e *Env) (*loadout.Loadout, error) {
	spec, err := r.spec(ctx, e)
	if err != nil {
		return nil, err
	}
	l, err := e.open(ctx, spec)
	if err != nil || len(r.With) == 0 {
		return l, err
	}
	if fault := l.SourceFault(); fault != "" {
		e.warn(fault)
	}
	return l, e.warnOfLosses(ctx, l)
}

func (r Reading) spec(ctx context.Context, e *Env) (loadout.Spec, error) {
	spec, err := r.optional(ctx, e)
	return loadout.Spec{Install: spec, Mods: install.Mods(r.With, true)}, err
}

// needed is spec, but fails if there is neither an install nor a mod.
func (r Reading) needed(ctx context.Context, e *Env) (loadout.Spec, error) {
	if len(r.With) > 0 {
		return r.spec(ctx, e)
	}
	spec, err := e.Install(ctx, r.GameData)
	return loadout.Spec{Install: spec}, err
}

// Output is a file or a folder to write.
type Output struct {
	Output    string `json:"output" flag:"target,t" path:"write" help:"the <file> to write"`
	Overwrite bool   `json:"overwrite,omitempty" flag:"force,f" evident:"true" help:"replace what exists"`
}

func (o Output) saving(e *Env) change.SaveOptions {
	return change.SaveOptions{Overwrite: o.Overwrite, MayWrite: func(dir string) bool { return e.Allows(Change, dir) }}
}

// PageBytes is the most for a result that is a page: about 20,000 tokens.
const PageBytes = 56_000

// Paging asks for a part of a list. With no Limit, as on the command line, that is all of it.
type Paging struct {
	Limit  int `json:"limit,omitempty"`
	Offset int `json:"offset,omitempty"`
}

// Paged lets a front end set the paging of any input that has some.
func (p *Paging) Paged() *Paging { return p }

// Page says how a part of a list lies in the whole. It is empty if no part was asked for.
type Page struct {
	Total *int `json:"total,omitempty"`
	// NextOffset is set if there is more.
	NextOffset int `json:"next_offset,omitempty"`
}

// cut narrows a list to the part that is asked for.
func cut[T any](list *[]T, p Paging) Page {
	if p.Limit <= 0 {
		return Page{}
	}
	all := *list
	from := min(max(p.Offset, 0), len(all))
	to := min(from+p.Limit, len(all))
	*list = append([]T{}, all[from:to]...)
	page := Page{Total: new(len(all))}
	if to < len(all) {
		page.NextOffset = to
	}
	return page
}
