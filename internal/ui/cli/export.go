package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/export"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/vfs"
)

func (a *app) exportCommand() *cobra.Command {
	var (
		to output
		o  export.Options
	)
	cmd := a.installCommand(usage{
		use: "export [DIR] --target OUT", short: "Write the winning definitions as JSON, with their pictures and sounds",
		long: "With neither --units nor --maps, everything is exported. Otherwise it is those\nnamed, and the weapons and features that they lead to.\n\n" +
			"An earlier export in OUT is replaced. Your own files there stay, and if one is in the way,\nnothing is written without --force.",
		examples: []string{"export --target site", "export --target site --units armcom,corcom"},
	}, func(ctx context.Context, f *vfs.FS) error {
		p, err := a.renderer(ctx, f)
		if err != nil {
			return err
		}
		update, stop := a.progress("exporting")
		o.Target, o.Force, o.Progress = to.target, to.force, update
		r, err := export.Run(ctx, p, o)
		if stop(); err != nil {
			return err
		}
		a.complain(&r.Extracted)
		return show(a, r, func() {
			a.linef("Exported %s, %s, %s and %s", words.Count(r.Counts["units"], "unit"), words.Count(r.Counts["weapons"], "weapon"),
				words.Count(r.Counts["features"], "feature"), words.Count(r.Counts["maps"], "map"))
			a.printExtracted(&r.Extracted)
		})
	})
	to.required(cmd, "the `folder` to write into")
	a.paletteFlag(cmd)
	cmd.Flags().StringSliceVar(&o.Units, "units", nil, "all, or `names` with commas between")
	cmd.Flags().StringSliceVar(&o.Maps, "maps", nil, "all, or `names` with commas between")
	return cmd
}
