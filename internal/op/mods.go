package op

// The operations on add-ons. They are about what lies in the game's folder, so none takes a mod to lay over it.

import (
	"context"

	"github.com/hapi/hapi/internal/edit/addon"
)

type ModsListIn struct {
	Game `arg:"[DIR]"`
	Paging
}

type ModsListOut struct {
	*addon.Listed
	Page
}

var ModsList = define(Info{
	Command: "mods list", Tool: "mods_list", Group: Installs,
	Short:    "List the add-ons, enabled or not",
	Examples: []string{"mods list"},
}, func(ctx context.Context, e *Env, in ModsListIn) (out ModsListOut, err error) {
	l, err := Reading{Game: in.Game}.open(ctx, e)
	if err != nil {
		return out, err
	}
	out.Listed = addon.List(l.FS)
	out.Page = cut(&out.AddOns, in.Paging)
	return out, nil
})

// Moving is the input of every operation that moves add-ons.
type Moving struct {
	DryRun bool `json:"dry_run,omitempty" flag:"dry-run,n" evident:"true" help:"show what would break, but move nothing"`
	Game
	// Foreseen, if set, gets the plan before anything is moved, and may refuse it.
	Foreseen func(*addon.Plan) error
}

// Move lets a front end adjust any input that moves add-ons.
func (m *Moving) Move() *Moving { return m }

func (m Moving) run(ctx context.Context, e *Env, request addon.Request) (*addon.Plan, error) {
	l, err := Reading{Game: m.Game}.open(ctx, e)
	if err != nil {
		return nil, err
	}
	if !m.DryRun {
		if _, err := e.Path(ctx, Rearrange, l.Spec.Install.Path); err != nil {
			return nil, err
		}
	}
	plan, err := addon.Prepare(ctx, l, request)
	if err != nil {
		return nil, err
	}
	if m.Foreseen != nil {
		err = m.Foreseen(plan)
	}
	if err == nil && !m.DryRun {
		err = plan.Apply(ctx)
	}
	return plan, err
}

// SwitchIn is the input of [ModsEnable] and [ModsDisable].
type SwitchIn struct {
	Names []string `json:"names" arg:"NAME" help:"names or globs of add-ons"`
	Moving
}

var ModsEnable = define(Info{
	Command: "mods enable", Tool: "mods_enable", Group: Installs, Effect: Replaces,
	Short:    "Move add-ons back into the game's folder, and say what that breaks",
	Examples: []string{"mods enable scouts"},
}, func(ctx context.Context, e *Env, in SwitchIn) (*addon.Plan, error) {
	return in.run(ctx, e, addon.Request{Action: addon.Enable, Names: in.Names})
})

var ModsDisable = define(Info{
	Command: "mods disable", Tool: "mods_disable", Group: Installs, Effect: Replaces,
	Short:    "Move add-ons out of the game's sight, and say what that breaks",
	Long:     "A disabled add-on lies in the subfolder Disabled, where the game does not look.",
	Examples: []string{`mods disable scouts "arm*"`, "mods disable scouts --dry-run"},
}, func(ctx context.Context, e *Env, in SwitchIn) (*addon.Plan, error) {
	return in.run(ctx, e, addon.Request{Action: addon.Disable, Names: in.Names})
})

type ModsAddIn struct {
	Paths     []string `json:"paths" arg:"FILE" path:"read" help:"the archives to copy in"`
	Overwrite bool     `json:"overwrite,omitempty" flag:"force,f" help:"replace an add-on of that name, which is kept as a disabled one"`
	Moving
}

var ModsAdd = define(Info{
	Command: "mods add", Tool: "mods_add", Group: Installs, Effect: Writes,
	Short:    "Copy archives into the game's folder, and say what that breaks",
	Examples: []string{"mods add newunits.ufo --dry-run"},
}, func(ctx context.Context, e *Env, in ModsAddIn) (*addon.Plan, error) {
	return in.run(ctx, e, addon.Request{Action: addon.Add, Names: in.Paths, Overwrite: in.Overwrite})
})

var ModsUndo = define(Info{
	Command: "mods undo", Tool: "mods_undo", Group: Installs, Effect: Writes,
	Short:    "Take back the latest enabling, disabling or adding of add-ons",
	Long:     "This is `hapi undo -t GAME`, after a look at what it would break.",
	Examples: []string{"mods undo"},
}, func(ctx context.Context, e *Env, in Moving) (*addon.Plan, error) {
	return in.run(ctx, e, addon.Request{Action: addon.Undo})
})

type ModsSetsOut struct {
	Sets []addon.Set `json:"sets"`
}

var ModsSets = define(Info{
	Command: "mods sets", Tool: "mods_sets", Group: Installs,
	Short:    "List the saved sets of add-ons",
	Examples: []string{"mods sets"},
}, func(ctx context.Context, e *Env, in Game) (out ModsSetsOut, err error) {
	l, err := Reading{Game: in}.open(ctx, e)
	if err == nil {
		out.Sets, err = addon.Sets(l.FS)
	}
	return out, err
})

type ModsSaveIn struct {
	Name      string `arg:"SET"`
	Overwrite bool   `flag:"force,f" help:"replace a set of that name"`
	Game
}

var ModsSave = define(Info{
	Command: "mods save", Group: Installs, Effect: Replaces,
	Short:    "Save the add-ons that are enabled as a named set",
	Examples: []string{"mods save classic"},
}, func(ctx context.Context, e *Env, in ModsSaveIn) (addon.Set, error) {
	l, err := Reading{Game: in.Game}.open(ctx, e)
	if err != nil {
		return addon.Set{}, err
	}
	return addon.SaveSet(ctx, l.FS, in.Name, in.Overwrite)
})

type ModsForgetIn struct {
	Name string `arg:"SET"`
	Game
}

var ModsForget = define(Info{
	Command: "mods forget", Group: Installs, Effect: Replaces,
	Short:    "Remove a saved set, and leave its add-ons as they are",
	Examples: []string{"mods forget classic"},
}, func(ctx context.Context, e *Env, in ModsForgetIn) (addon.Set, error) {
	l, err := Reading{Game: in.Game}.open(ctx, e)
	if err != nil {
		return addon.Set{}, err
	}
	return addon.ForgetSet(ctx, l.FS, in.Name)
})

type ModsSwitchIn struct {
	Name string `json:"set" arg:"SET"`
	Moving
}

var ModsSwitch = define(Info{
	Command: "mods switch", Tool: "mods_switch", Group: Installs, Effect: Replaces,
	Short:    "Enable the add-ons of a saved set and no others, and say what that breaks",
	Examples: []string{"mods switch classic"},
}, func(ctx context.Context, e *Env, in ModsSwitchIn) (*addon.Plan, error) {
	return in.run(ctx, e, addon.Request{Action: addon.Switch, Names: []string{in.Name}})
})
