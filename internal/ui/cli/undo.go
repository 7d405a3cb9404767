package cli

import (
	"context"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/change"
)

func (a *app) undoCommand() *cobra.Command {
	var (
		target  change.Target
		options change.UndoOptions
		list    bool
	)
	cmd := a.command(usage{
		use: "undo -t MOD", short: "Take back the latest change to a mod or a game's folder",
		long:     "Run it again to take back the change before. It refuses if one of the change's\nfiles has been edited since. The history is kept among your settings.",
		examples: []string{"undo -t mymod", "undo -t 000fixes.ufo --list"},
	}, func(ctx context.Context, _ []string) error {
		if list {
			return a.listHistory(ctx, target)
		}
		undone, err := target.Undo(ctx, options)
		if err != nil {
			return err
		}
		return show(a, undone, func() {
			verb := "Undid"
			if !undone.Applied {
				verb = "Would undo"
			}
			a.linef("%s %q, of %s, which had:", verb, undone.Title, undone.Time.Local().Format(time.DateTime))
			a.printChanges(undone.Changes)
			if undone.Repeats > 0 {
				a.linef("That includes the %s after it", words.Count(undone.Repeats, "pack"))
			}
			a.notes(undone.Notes)
		})
	})
	cmd.Flags().StringVarP(&target.Path, "target", "t", "", "the `mod`, a folder or an archive; or a game's folder, for the add-ons that were moved")
	cmd.Flags().BoolVarP(&options.DryRun, "dry-run", "n", false, "say what would be undone, but write nothing")
	cmd.Flags().BoolVarP(&options.Force, "force", "f", false, "bring back the old files even over newer work")
	cmd.Flags().BoolVar(&list, "list", false, "list the changes that can be undone, the latest first")
	beforeRun(cmd, func() error {
		if target.Path == "" {
			return usagef("--target is required")
		}
		return nil
	})
	return cmd
}

func (a *app) listHistory(ctx context.Context, target change.Target) error {
	entries, err := target.History(ctx)
	if err != nil {
		return err
	}
	result := struct {
		History []change.Entry `json:"history"`
	}{entries}
	return show(a, result, func() {
		var rows [][]string
		for _, e := range entries {
			rows = append(rows, []string{strconv.Itoa(e.ID), e.Time.Local().Format(time.DateTime), words.Count(len(e.Changes), "file"), e.Title + when(e.Repeats > 0, ", and "+words.Count(e.Repeats, "pack")+" after it")})
		}
		a.table("rlrl", rows)
		a.linef("%s can be undone", words.Count(len(entries), "change"))
	})
}
