package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/vfs"
)

// usage is what a command's help says, and the most arguments that it takes.
type usage struct {
	use, short, long string
	examples         []string
	max              int
}

const unlimited = 1 << 30

func (a *app) command(u usage, run func(ctx context.Context, args []string) error) *cobra.Command {
	cmd := &cobra.Command{Use: u.use, Short: u.short, Example: "  hapi " + strings.Join(u.examples, "\n  hapi ")}
	if u.long != "" {
		cmd.Long = u.short + ".\n\n" + u.long
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > u.max {
			return op.Usagef("wrong number of arguments; usage: %s", cmd.UseLine())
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
			return op.Usagef("unknown order %q; use overlay or date", order)
		}
		a.started, a.spec.CodePage = true, a.codePage
		return run(cmd.Context(), args)
	}
	return cmd
}

// group makes a command that only holds others.
func group(name, short, example string) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Example: "  hapi " + example, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		return cmd.Help()
	}}
}
