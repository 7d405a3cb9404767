package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/op"
)

func (a *app) unitCommand() *cobra.Command {
	return group("unit", "Clone, port, rename and remove units", "unit clone corraid cormaul --builder corvp -t mymod",
		a.unitPortCommand(),
		a.unitPictureCommand(),
	)
}

func (a *app) unitPortCommand() *cobra.Command {
	var (
		flags changeFlags
		o     mod.Port
	)
	cmd := a.command(usage{
		use: "port UNIT... --from INSTALL -t MOD", short: "Carry units from another install or engine",
		long: "Only what the target lacks comes along, under the target's folder names and free\n" +
			"weapon IDs. Where the target has something different under the same name, the\nported one gets a new name.",
		examples: []string{"unit port armcrabe --from mayhem -C ta -t crab.ufo", "unit port armpw --from mayhem --as armpwm --builder armlab -t mymod"},
		min:      1, max: unlimited,
	}, func(ctx context.Context, args []string) (err error) {
		o.Units, o.From.CodePage = args, a.codePage
		if o.From, err = o.From.Resolve(); err != nil {
			return err
		}
		return a.change(ctx, &flags, o.Describe(), o.Draft)
	})
	flags.flags(cmd)
	cmd.Flags().StringVar(&o.From.Path, "from", "", "the `install` that has them: a folder, a context's alias or an archive")
	cmd.Flags().StringVar(&o.From.Game, "from-game", "", "that install's `profile`, if its folder does not tell")
	cmd.Flags().StringVar(&o.Name, "as", "", "a new `name` for the one unit")
	cmd.Flags().StringSliceVar(&o.Builders, "builder", nil, "a `unit` that gets a button for each of its side (default: those that build it there)")
	beforeRun(cmd, func() error {
		if o.From.Path == "" {
			return usagef("--from is required")
		}
		return nil
	})
	return cmd
}

func init() {
	printsChange(op.UnitClone)
	printsChange(op.UnitRename)
	printsChange(op.UnitRemove)
}
