package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

func (a *app) checkCommand() *cobra.Command {
	var flags reportFlags
	cmd := a.command(usage{
		use: "check [MOD...]", short: "Say why a mod or an install does not work, and how to mend it",
		long: "With no mod, check the install. With mods, each an archive or a folder, report\n" +
			"what they would cause in it. With no install, references that lead outside the\nmods are counted but not checked. The exit code is 1 if there are errors.",
		examples: []string{
			"check", "check mymod.ufo -C ta", "check --severity error --source scouts.ufo",
			"check mymod --ignore missing-asset --baseline accepted.json --output check.sarif",
		}, max: unlimited,
	}, func(ctx context.Context, args []string) error {
		a.collect.rarely()
		spec, err := a.resolve()
		if len(args) > 0 {
			spec, err = a.resolveOptional()
		}
		if err != nil {
			return err
		}
		f, err := a.mount(ctx, spec, vfs.Options{With: install.Mods(expand(args), true)})
		if err != nil {
			return err
		}
		defer f.Close()
		r, err := check.Mount(ctx, spec, f)
		if err != nil {
			return err
		}
		return a.showReport(ctx, r, flags)
	})
	flags.flags(cmd)
	cmd.Flags().BoolVarP(&flags.force, "force", "f", false, "let --output replace a file that is no report")
	return cmd
}
