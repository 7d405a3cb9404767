package op

import (
	"context"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
)

// Changed names a mod that has a history.
type Changed struct {
	Target string `json:"target" flag:"target,t" required:"true" path:"change" project:"true" help:"the <mod>, a folder or an archive; or a game's folder, for the add-ons that were moved"`
	Game
}

type UndoIn struct {
	Changed
	DryRun bool `json:"dry_run,omitempty" flag:"dry-run,n" help:"say what would be undone, but write nothing"`
	Force  bool `json:"force,omitempty" flag:"force,f" help:"bring back the old files even over newer work"`
}

var Undo = define(Info{
	Command: "undo", Tool: "undo", Group: Changes, Effect: Writes,
	Short:    "Take back the latest change to a mod, unless its files have been edited since",
	Long:     "Run it again to take back the change before. The history is kept among your settings.",
	Examples: []string{"undo -t mymod"},
}, func(ctx context.Context, e *Env, in UndoIn) (*change.Undone, error) {
	return e.Target(install.Spec{}, in.Target).Undo(ctx, change.UndoOptions{DryRun: in.DryRun, Force: in.Force})
})

var Redo = define(Info{
	Command: "redo", Tool: "redo", Group: Changes, Effect: Writes,
	Short:    "Make the change again that was last undone",
	Long:     "Any new change ends that. Moves of add-ons, and changes to over 256 MiB, cannot be redone.",
	Examples: []string{"redo -t mymod"},
}, func(ctx context.Context, e *Env, in Changed) (*change.Entry, error) {
	return e.Target(install.Spec{}, in.Target).Redo(ctx, "")
})

type HistoryIn struct {
	Changed
	Paging
}

type HistoryOut struct {
	History []change.Entry `json:"history"`
	Page
}

var History = define(Info{
	Command: "undo --list", Tool: "history", Group: Changes,
	Short:    "List the changes to a mod that its history holds, the latest first",
	Examples: []string{"undo -t 000fixes.ufo --list"},
}, func(ctx context.Context, e *Env, in HistoryIn) (out HistoryOut, err error) {
	out.History, err = e.Target(install.Spec{}, in.Target).History(ctx)
	out.Page = cut(&out.History, in.Paging)
	return out, err
})
