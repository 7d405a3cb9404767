package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/extract"
	"github.com/hapi/hapi/internal/store/tree"
)

const defaultExtractTarget = "extracted"

func (a *app) extractCommand() *cobra.Command {
	var (
		stdin    stream
		to       = output{target: defaultExtractTarget}
		patterns []string
		verbose  bool
	)
	cmd := a.command(usage{
		use: "extract ARCHIVE [PATTERN...]", short: "Unpack an archive, or the files that match",
		long:     "Files that exist are skipped unless --force is given. A damaged file is named\nand left out, and the rest are still written.",
		examples: []string{"extract mymod.ufo -t mymod", `extract totala1.hpi "units/arm*.fbi" -t out`}, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		args, err := stdin.args(args, unlimited)
		if err != nil {
			return err
		}
		a.collect.tightly()
		return a.withArchive(args[0], func(r *hpi.Reader) error {
			l, err := tree.List(r)
			if err == nil {
				l, err = l.Select(append(patterns, args[1:]...)...)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", r.Name(), err)
			}
			update, stop := a.progress("extracting")
			result, err := extract.To(ctx, l, to.target, extract.Options{Source: r.Name(), Force: to.force, Progress: update})
			if stop(); err != nil {
				return err
			}
			result.Warnings, a.reportedOn = append(result.Warnings, archive.Warnings(r)...), r
			result.Failures = append(archive.Damage(r), result.Failures...)
			return show(a, a.complain(result), func() {
				for _, path := range result.OnDisk {
					if verbose && path != "" {
						a.linef("%s", path)
					}
				}
				a.printExtracted(result)
			})
		})
	})
	stdin.flag(cmd)
	to.flags(cmd, "the `folder` to write into")
	cmd.Flags().StringArrayVarP(&patterns, "pattern", "p", nil, "extract only the files that match")
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "name each file")
	return cmd
}

// complain reports an extraction's warnings and failures.
func (a *app) complain(result *extract.Extracted) *extract.Extracted {
	a.warn(result.Warnings...)
	a.fail(result.Failures)
	return result
}

func (a *app) printExtracted(r *extract.Extracted) {
	a.linef("Extracted %s (%s) to %s%s%s", words.Count(r.Written, "file"), words.Size(r.Bytes), r.Target,
		when(r.Skipped > 0, fmt.Sprintf("; skipped %d existing (--force replaces them)", r.Skipped)),
		when(len(r.Failures) > 0, fmt.Sprintf("; %d failed", len(r.Failures))))
}
