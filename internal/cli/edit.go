package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/archive"
)

func (a *app) edit(flags *formatFlags, change func(archive.Format) (*archive.Edited, error)) error {
	r, err := writing(a, flags, change)
	if err != nil {
		return err
	}
	a.warn(r.Warnings...)
	return show(a, r, func() {
		for _, e := range r.Edits {
			a.linef("%s %s%s", e.Action, when(e.From != "", e.From+" to "), e.Path)
		}
	})
}

func (a *app) addCommand() *cobra.Command {
	var (
		as     string
		format formatFlags
	)
	cmd := a.command(usage{
		use: "add ARCHIVE FILE...", short: "Add or replace files in an archive",
		long:     "A file keeps its path as typed, or its base name if that path is absolute.\nA folder is added whole.",
		examples: []string{"add mymod.ufo units/mytank.fbi", "add mymod.ufo new.pcx --as unitpics/mytank.pcx"}, min: 2, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		return a.edit(&format, func(f archive.Format) (*archive.Edited, error) {
			return archive.Add(ctx, args[0], expand(args[1:]), as, f)
		})
	})
	cmd.Flags().StringVar(&as, "as", "", "the `path` in the archive; a folder if it ends in a slash or there are several files")
	format.compressionFlags(cmd)
	return cmd
}

func (a *app) rmCommand() *cobra.Command {
	return a.command(usage{
		use: "rm ARCHIVE PATTERN...", short: "Remove files from an archive",
		examples: []string{`rm mymod.ufo "*.bak" docs`}, min: 2, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		return a.edit(nil, func(f archive.Format) (*archive.Edited, error) { return archive.Remove(ctx, args[0], args[1:], f) })
	})
}

func (a *app) mvCommand() *cobra.Command {
	var force bool
	cmd := a.command(usage{
		use: "mv ARCHIVE FROM TO", short: "Rename or move a file or folder in an archive",
		examples: []string{"mv mymod.ufo units unitsE", "mv mymod.ufo mymod/maps /"}, min: 3, max: 3,
	}, func(ctx context.Context, args []string) error {
		return a.edit(nil, func(f archive.Format) (*archive.Edited, error) {
			return archive.Move(ctx, args[0], args[1], args[2], force, f)
		})
	})
	cmd.Flags().BoolVarP(&force, "force", "f", false, "replace what exists")
	return cmd
}
