package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/store/archive"
)

// editCommand makes a command that changes the archive which its first argument names.
func (a *app) editCommand(u usage, format *formatFlags, editor func(args []string, force bool) archive.Editor) *cobra.Command {
	var o change.Options
	var cmd *cobra.Command
	cmd = a.command(u, func(ctx context.Context, args []string) error {
		o.Title = cmd.Name() + " " + strings.Join(args[1:], " ")
		target := change.Target{Path: args[0]}
		target.Spec, _ = a.resolve() // it only says how to read the game, if the archive lies in that one
		r, err := writing(a, format, func(f archive.Format) (*packing.Edited, error) {
			return packing.Edit(ctx, target, o, f, editor(args[1:], o.Force))
		})
		if err != nil {
			return err
		}
		a.warn(r.Warnings...)
		a.refuse(r.Refusal)
		return show(a, r, func() {
			for _, e := range r.Edits {
				a.linef("%s %s%s", e.Action, when(e.From != "", e.From+" to "), e.Path)
			}
			a.printFirstFindings(r.Findings)
			if !r.Applied {
				a.linef("Would change %s; nothing was written", r.Target)
			}
		})
	})
	cmd.Flags().BoolVarP(&o.DryRun, "dry-run", "n", false, "say what would change, but write nothing")
	cmd.Flags().BoolVarP(&o.Force, "force", "f", false, forceHelp)
	return cmd
}

func (a *app) addCommand() *cobra.Command {
	var (
		as     string
		format formatFlags
	)
	cmd := a.editCommand(usage{
		use: "add ARCHIVE FILE...", short: "Add or replace files in an archive",
		long:     "A file keeps its path as typed, or its base name if that path is absolute.\nA folder is added whole.",
		examples: []string{"add mymod.ufo units/mytank.fbi", "add mymod.ufo new.pcx --as unitpics/mytank.pcx"}, min: 2, max: unlimited,
	}, &format, func(files []string, _ bool) archive.Editor { return archive.Add(expand(files), as) })
	cmd.Flags().StringVar(&as, "as", "", "the `path` in the archive; a folder if it ends in a slash or there are several files")
	format.compressionFlags(cmd)
	return cmd
}

func (a *app) rmCommand() *cobra.Command {
	return a.editCommand(usage{
		use: "rm ARCHIVE PATTERN...", short: "Remove files from an archive",
		examples: []string{`rm mymod.ufo "*.bak" docs`}, min: 2, max: unlimited,
	}, nil, func(patterns []string, _ bool) archive.Editor { return archive.Remove(patterns) })
}

func (a *app) mvCommand() *cobra.Command {
	cmd := a.editCommand(usage{
		use: "mv ARCHIVE FROM TO", short: "Rename or move a file or folder in an archive",
		examples: []string{"mv mymod.ufo units unitsE", "mv mymod.ufo mymod/maps /"}, min: 3, max: 3,
	}, nil, func(paths []string, force bool) archive.Editor { return archive.Move(paths[0], paths[1], force) })
	cmd.Flag("force").Usage = "replace an entry that exists, and " + forceHelp
	return cmd
}
