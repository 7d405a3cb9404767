package op

import (
	"context"

	"github.com/hapi/hapi/internal/game/install"
)

// ConflictsIn is the input of [Conflicts]. A mod to lay over the install is [Impact]'s to take.
type ConflictsIn struct {
	Source string `json:"source,omitempty" help:"only the conflicts of this archive"`
	All    bool   `json:"all,omitempty" flag:"all" help:"include copies that are equal to the winner"`
	Game   `arg:"[DIR]"`
	Paging
}

// ConflictsOut is the result of [Conflicts]. A page has them as Rows, and the whole has them by archive.
type ConflictsOut struct {
	*install.Conflicts
	Archives   []install.Standing `json:"archives,omitzero"`
	Rows       []install.Override `json:"conflicts,omitzero"`
	AddNothing []string           `json:"add_nothing"`
	Page
}

var Conflicts = define(Info{
	Command: "conflicts", Tool: "vfs_conflicts", Group: Installs,
	Short:    "Show who overrides whom",
	Examples: []string{"conflicts"},
}, func(ctx context.Context, e *Env, in ConflictsIn) (out ConflictsOut, err error) {
	l, err := Reading{Game: in.Game}.open(ctx, e)
	if err != nil {
		return out, err
	}
	c, err := l.Conflicts(in.All)
	if err != nil {
		return out, err
	}
	e.fail(c.Failures)
	out = ConflictsOut{Conflicts: c, AddNothing: []string{}}
	for _, s := range c.Archives {
		if s.AddsNothing {
			out.AddNothing = append(out.AddNothing, s.Name)
		}
	}
	if in.Limit <= 0 {
		out.Archives = c.Archives
		return out, nil
	}
	out.Rows = c.Overrides(in.Source)
	out.Page = cut(&out.Rows, in.Paging)
	return out, nil
})

type ImpactIn struct {
	With    []string `json:"with,omitempty" flag:"with" path:"read" help:"show what adding this <mod>, an archive or folder, would change"`
	Without []string `json:"without,omitempty" flag:"without" help:"show what removing the archive of this <name> would change"`
	Game    `arg:"[DIR]"`
	Paging
}

type ImpactOut struct {
	*install.Impact
	Page
}

var Impact = define(Info{
	Command: "conflicts --with --without", Tool: "vfs_impact", Group: Installs,
	Short:    "Show which files would change if mods were added or archives removed",
	Examples: []string{"conflicts --with newmod.ufo", "conflicts --without oldmod.ufo"},
}, func(ctx context.Context, e *Env, in ImpactIn) (out ImpactOut, err error) {
	before, err := Reading{Game: in.Game}.open(ctx, e)
	if err != nil {
		return out, err
	}
	// The mods are not forced in: that the game would skip one is a part of the answer.
	after, err := before.With(ctx, install.Mods(in.With, false), in.Without...)
	if err != nil {
		return out, err
	}
	defer after.Close()
	out.Impact, err = install.Compare(ctx, before.FS, after.FS)
	if err != nil {
		return out, err
	}
	e.fail(out.Failures)
	out.Page = cut(&out.Changes, in.Paging)
	return out, nil
})
