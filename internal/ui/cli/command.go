package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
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

// findUnknownCommand says that a mistyped command is one, before its flags are taken for those of the command above.
func findUnknownCommand(root *cobra.Command, args []string) (above *cobra.Command, _ error) {
	cmd, rest, err := root.Find(args)
	if err != nil || !cmd.HasSubCommands() || len(rest) == 0 || strings.HasPrefix(rest[0], "-") || cmd == root {
		return nil, nil //nolint:nilerr // Cobra says it for the top level.
	}
	var known []string
	for _, sub := range cmd.Commands() {
		known = append(known, sub.Name())
	}
	// Such as `hapi mount DIR`: an argument is then only in doubt if the flags after it are not the command's.
	if takesArguments := cmd.Args(cmd, rest[:1]) == nil; takesArguments && !hasUnknownFlag(cmd, rest) {
		return nil, nil
	}
	return cmd, fmt.Errorf("unknown command %q for %q%s", rest[0], cmd.CommandPath(), words.DidYouMean(rest[0], known))
}

func hasUnknownFlag(cmd *cobra.Command, args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		name, isLong := strings.CutPrefix(arg, "--")
		name, _, _ = strings.Cut(name, "=")
		if isLong {
			return name != "" && name != "help" && cmd.Flag(name) == nil
		}
		return len(arg) == 2 && arg[0] == '-' && arg != "-h" && cmd.Flags().ShorthandLookup(arg[1:]) == nil && cmd.InheritedFlags().ShorthandLookup(arg[1:]) == nil
	})
}
