package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/edit/mod"
)

func (a *app) unitCommand() *cobra.Command {
	return group("unit", "Clone, port, rename and remove units", "unit clone corraid cormaul --builder corvp -t mymod",
		a.unitCloneCommand(),
		a.unitPortCommand(),
		a.unitRenameCommand(),
		a.unitRemoveCommand(),
		a.unitPictureCommand(),
	)
}

func (a *app) unitCloneCommand() *cobra.Command {
	var (
		flags changeFlags
		o     mod.Clone
	)
	cmd := a.command(usage{
		use: "clone UNIT NEW -t MOD", short: "Make a unit that can be built and plays like another",
		long:     "It gets its own script, picture, button and [DAMAGE] entries, and shares the\noriginal's model and sounds.",
		examples: []string{"unit clone corraid cormaul --builder corvp -t mymod", `unit clone armpw armpw2 --own --title "Peewee II" -t mymod.ufo`},
		min:      2, max: 2,
	}, func(ctx context.Context, args []string) error {
		o.Unit, o.Name = args[0], args[1]
		return a.change(ctx, &flags, o.Describe(), o.Draft)
	})
	flags.flags(cmd)
	cmd.Flags().StringSliceVar(&o.Builders, "builder", nil, "a `unit` that gets a button for it, and gives it its side (default: those that build the original)")
	cmd.Flags().StringVar(&o.Title, "title", "", "the `name` that players see")
	cmd.Flags().BoolVar(&o.Own, "own", false, "give it its own weapons and corpse, to be changed for it alone")
	return cmd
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

func (a *app) unitRenameCommand() *cobra.Command {
	var flags changeFlags
	cmd := a.command(usage{
		use: "rename UNIT NEW -t MOD", short: "Give a unit another UnitName, following every reference",
		examples: []string{"unit rename cormaul corbrute -t mymod"}, min: 2, max: 2,
	}, func(ctx context.Context, args []string) error {
		o := mod.Rename{Unit: args[0], Name: args[1]}
		return a.change(ctx, &flags, o.Describe(), o.Draft)
	})
	flags.flags(cmd)
	return cmd
}

func (a *app) unitRemoveCommand() *cobra.Command {
	var flags changeFlags
	cmd := a.command(usage{
		use: "remove UNIT... -t MOD", short: "Take units out of the game, following every reference",
		long:     "The mod's own weapons, corpses, models and sounds go too, if nothing else uses\nthem. A unit of the install is hidden by an empty file.",
		examples: []string{"unit remove cormaul -t mymod"}, min: 1, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		o := mod.Remove{Units: args}
		return a.change(ctx, &flags, o.Describe(), o.Draft)
	})
	flags.flags(cmd)
	return cmd
}
