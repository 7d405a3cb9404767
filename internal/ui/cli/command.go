package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/vfs"
)

// usage is what a command's help says, and how many arguments it takes.
type usage struct {
	use, short, long string
	examples         []string
	min, max         int
}

const unlimited = 1 << 30

func (a *app) command(u usage, run func(ctx context.Context, args []string) error) *cobra.Command {
	cmd := &cobra.Command{Use: u.use, Short: u.short, Example: "  hapi " + strings.Join(u.examples, "\n  hapi ")}
	if u.long != "" {
		cmd.Long = u.short + ".\n\n" + u.long
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) < u.min || len(args) > u.max {
			return usagef("wrong number of arguments; usage: %s", cmd.UseLine())
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if a.encoding != "" {
			if a.codePage, err = names.FindCodePage(a.encoding); err != nil {
				return err
			}
		}
		if order := vfs.Order(a.spec.Order); order != "" && order != vfs.First && order != vfs.Overlay && order != vfs.Date {
			return usagef("unknown order %q; use overlay or date", order)
		}
		a.started, a.spec.CodePage = true, a.codePage
		return run(cmd.Context(), args)
	}
	return cmd
}

// beforeRun adds a check of cmd's flags, whose error counts as wrong usage.
// Cobra has room for one such check, and every set of shared flags may need its own.
func beforeRun(cmd *cobra.Command, check func() error) {
	earlier := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if earlier != nil {
			if err := earlier(cmd, args); err != nil {
				return err
			}
		}
		return check()
	}
}

// group makes a command that only holds others.
func group(name, short, example string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Example: "  hapi " + example, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		return cmd.Help()
	}}
	cmd.AddCommand(commands...)
	return cmd
}

// output is where a command writes its file or folder.
type output struct {
	target string
	force  bool
}

func (o *output) flags(cmd *cobra.Command, help string) {
	cmd.Flags().StringVarP(&o.target, "target", "t", o.target, help)
	cmd.Flags().BoolVarP(&o.force, "force", "f", false, "replace what exists")
}

func (o *output) required(cmd *cobra.Command, help string) {
	o.flags(cmd, help)
	beforeRun(cmd, func() error {
		if o.target == "" {
			return usagef("--target is required")
		}
		return nil
	})
}
