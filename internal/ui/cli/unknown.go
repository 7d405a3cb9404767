package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/spf13/cobra"
)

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
