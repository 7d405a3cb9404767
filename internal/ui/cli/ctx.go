package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/config"
)

func (a *app) ctxCommand() *cobra.Command {
	list := func(context.Context, []string) error { return a.listContexts() }
	cmd := a.command(usage{
		use: "ctx", short: "Give installs names, and choose the current one",
		examples: []string{`ctx add C:\Cavedog\TotalA --alias ta`, "ctx use ta"},
	}, list)
	cmd.AddCommand(
		a.ctxAddCommand(),
		a.command(usage{use: "list", short: "List the contexts", examples: []string{"ctx list"}}, list),
		a.command(usage{use: "use ALIAS", short: "Make a context the current one", examples: []string{"ctx use ta"}, min: 1, max: 1},
			func(ctx context.Context, args []string) error {
				return a.changeContext(ctx, "Using", func(c *config.Config) (config.Named, error) {
					c.Current = args[0]
					return c.Get(args[0])
				})
			}),
		a.ctxPathCommand(),
		a.ctxHereCommand(),
		a.ctxDetectCommand(),
		a.command(usage{use: "delete ALIAS", short: "Forget a context; its folder is not touched", examples: []string{"ctx delete ta"}, min: 1, max: 1},
			func(ctx context.Context, args []string) error {
				return a.changeContext(ctx, "Deleted", func(c *config.Config) (config.Named, error) {
					named, _ := c.Get(args[0])
					return named, c.Delete(args[0])
				})
			}),
	)
	return cmd
}

func (a *app) listContexts() error {
	c, err := config.Load()
	if err != nil {
		return err
	}
	result := c.List()
	return show(a, result, func() {
		rows := [][]string{{"", "ALIAS", "GAME", "VERSION", "PATH"}}
		for _, named := range result.Contexts {
			rows = append(rows, []string{when(named.Current, "*"), named.Alias, named.Game, named.Version, named.Path})
		}
		if len(rows) == 1 {
			a.notef("no contexts yet; add one with: hapi ctx add DIR --alias NAME")
		} else {
			a.table("lllll", rows)
		}
	})
}

func (a *app) changeContext(ctx context.Context, verb string, change func(*config.Config) (config.Named, error)) error {
	var named config.Named
	if err := config.Update(ctx, func(c *config.Config) (err error) {
		named, err = change(c)
		return err
	}); err != nil {
		return err
	}
	return show(a, named, func() {
		a.linef("%s %s: %s (%s)", verb, named.Alias, named.Path, cmp.Or(named.Game, "engine told from the folder"))
	})
}

func (a *app) ctxAddCommand() *cobra.Command {
	var (
		alias   string
		replace bool
	)
	cmd := a.command(usage{
		use: "add PATH --alias NAME", short: "Save an install under a name; the first becomes current",
		examples: []string{`ctx add D:\Kingdoms --alias tak --game takingdoms --order date`}, min: 1, max: 1,
	}, func(ctx context.Context, args []string) error {
		if a.spec.Path = args[0]; alias == "" {
			return usagef("--alias is required")
		}
		entry, doubts, err := a.spec.Saveable(ctx)
		if err != nil {
			return err
		}
		a.warnOfDoubts(doubts)
		return a.changeContext(ctx, "Added", func(c *config.Config) (config.Named, error) { return c.Add(alias, entry, replace) })
	})
	cmd.Flags().StringVar(&alias, "alias", "", "the context's `name`")
	cmd.Flags().StringVar(&a.spec.Version, "version", "", "a `label` of your own, such as 3.1c")
	cmd.Flags().BoolVar(&replace, "replace", false, "replace a context of that name")
	return cmd
}

func (a *app) ctxPathCommand() *cobra.Command {
	var alias string
	cmd := a.command(usage{use: "path [ALIAS]", short: "Print a context's folder", examples: []string{"ctx path --alias ta"}, max: 1},
		func(_ context.Context, args []string) error {
			c, err := config.Load()
			if err != nil {
				return err
			}
			name := cmp.Or(append(args, alias, c.Active())...)
			if name == "" {
				return install.ErrNone
			}
			named, err := c.Get(name)
			if err != nil {
				return err
			}
			return show(a, named, func() { a.linef("%s", named.Path) })
		})
	cmd.Flags().StringVar(&alias, "alias", "", "the context's `name` (default: the current one)")
	return cmd
}

func (a *app) ctxDetectCommand() *cobra.Command {
	return a.command(usage{
		use: "detect [ALIAS]", short: "Set a context's engine to what the evidence in its folder points to", examples: []string{"ctx detect", "ctx detect ta"}, max: 1,
	}, func(ctx context.Context, args []string) error {
		return a.changeContext(ctx, "Updated", func(c *config.Config) (config.Named, error) {
			return install.Redetect(ctx, c, cmp.Or(append(args, a.spec.Path, c.Active())...))
		})
	})
}

func (a *app) ctxHereCommand() *cobra.Command {
	var alias string
	cmd := a.command(usage{
		use: "here", short: "Use the context that holds the working folder, adding it if there is none", examples: []string{"ctx here"},
	}, func(ctx context.Context, _ []string) error {
		return a.changeContext(ctx, "Using", func(c *config.Config) (config.Named, error) { return a.spec.UseHere(ctx, c, alias) })
	})
	cmd.Flags().StringVar(&alias, "alias", "", "the `name` for a new context (default: the folder's)")
	return cmd
}
