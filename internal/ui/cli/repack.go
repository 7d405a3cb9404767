package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/packing"
	"github.com/hapi/hapi/internal/store/archive"
)

func (a *app) repackCommand() *cobra.Command {
	var (
		to     output
		format formatFlags
		grow   bool
	)
	cmd := a.command(usage{
		use: "repack SOURCE... --target FILE", short: "Recompress, convert or merge archives and folders",
		long:     "The first source that holds a path wins. Without a method or level, entries\nare copied as they are. The target may be one of the sources.",
		examples: []string{"repack maps.ufo -t maps.ufo --method zlib --level best", "repack a.ufo b.ufo fixes -t all.ufo"},
		min:      1, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		r, err := writing(a, &format, func(format archive.Format) (*archive.Repacked, error) {
			return packing.Repack(ctx, expand(args), to.archive(), archive.RepackOptions{Format: format, AllowGrowth: grow})
		})
		if err != nil {
			return err
		}
		a.warn(r.Warnings...)
		return show(a, r, func() {
			for _, c := range r.Clashes {
				a.linef("clash: %s is taken from %s, not %s", c.Path, c.Winner, c.Loser)
			}
			if a.printWritten("Repacked", &r.Written); r.Kept > 0 {
				a.linef("Kept %s as stored, since recompressing gained nothing; --allow-growth converts them all", words.Count(r.Kept, "file"))
			}
			a.linef("Saved %s (%.1f%%)", words.Count(r.Saved, "byte"), 100*float64(r.Saved)/float64(max(r.SourceSize, 1)))
		})
	})
	to.required(cmd, "the `file` to write")
	format.allFlags(cmd)
	cmd.Flags().BoolVar(&grow, "allow-growth", false, "apply the method even to entries that it makes larger")
	return cmd
}

func (a *app) repairCommand() *cobra.Command {
	var to output
	cmd := a.command(usage{
		use: "repair ARCHIVE --target FILE", short: "Restore the trailer and sums, and save what can be read",
		examples: []string{"repair broken.ufo --target mended.ufo"}, min: 1, max: 1,
	}, func(ctx context.Context, args []string) error {
		r, err := writing(a, nil, func(format archive.Format) (*archive.Repaired, error) {
			return packing.Repair(ctx, args[0], to.archive(), format)
		})
		if err != nil {
			return err
		}
		a.warn(r.Warnings...)
		for _, f := range r.Failures {
			a.errorf("could not save %s", f.Error)
		}
		return show(a, r, func() {
			for _, fix := range r.Fixes {
				a.linef("%s", fix)
			}
			if len(r.Fixes)+len(r.Failures) == 0 {
				a.linef("found nothing to mend")
			}
			a.printWritten("Saved", &r.Written)
		})
	})
	to.required(cmd, "the `file` to write")
	return cmd
}
