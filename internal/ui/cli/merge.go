package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/edit/mod"
)

func (a *app) mergeCommand() *cobra.Command {
	var flags changeFlags
	cmd := a.command(usage{
		use: "merge MOD... -t PACK", short: "Make one pack of several add-ons, each unit keeping what is its own",
		long: "Equal things are stored once. Of two different things under one name the earlier\n" +
			"keeps it, and the later is renamed with every reference. Weapon IDs and build\nbuttons that clash get free ones.",
		examples: []string{"merge tanks.ufo planes.ufo -C ta -t pack.ufo"}, min: 1, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		o := mod.Merge{Sources: expand(args)}
		target, err := a.changeTarget(ctx, &flags)
		if err != nil {
			return err
		}
		r, err := a.runChange(ctx, o.Over(ctx, target), flags.options(o.Describe()), o.Draft)
		if err != nil {
			return err
		}
		return show(a, r, func() { a.printChange(r) })
	})
	flags.flags(cmd)
	return cmd
}
