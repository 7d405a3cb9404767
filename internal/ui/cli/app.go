// Package cli is the command line: it parses a request, calls down, and shows the result.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/op"
)

// version is set by the release build.
var version string

// Version returns the program's version.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// app is the state of one run.
type app struct {
	noProject      bool
	stdin          io.Reader
	stdout, stderr io.Writer
	out            *bufio.Writer // buffers stdout
	terminal       bool          // whether stdout is one

	json     bool
	encoding string
	codePage *charmap.Charmap
	spec     install.Spec
	held     *loadout.Loadout // the shell's, on which its operations run
	least    op.Level         // remarks below it are not said

	started bool // the arguments were accepted
	failed  bool // something has been reported that makes the exit code 1
	collect collector
}

// Run runs one command line and returns the exit code.
func Run(ctx context.Context, args []string) int {
	cobra.MousetrapHelpText = ""
	if !mousetrap.StartedByExplorer() {
		return run(ctx, args)
	}
	code := run(ctx, forExplorer(args))
	if code != 0 { // or the window would close before the error could be read
		fmt.Fprint(os.Stderr, "Press Enter to close this window.")
		_, _ = fmt.Scanln()
	}
	return code
}

func run(ctx context.Context, args []string) int {
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, out: bufio.NewWriterSize(os.Stdout, 64<<10), terminal: isTerminal(os.Stdout)}
	a.collect.watch()
	hint.Wording = wordHint
	root := a.rootCommand(args)
	root.SetArgs(args)
	cmd, err := findUnknownCommand(root, args)
	if err == nil {
		cmd, err = root.ExecuteContextC(ctx)
	}
	// A failed write sticks, so this also reports the ones that cobra passes over.
	if flushErr := a.out.Flush(); flushErr != nil && (err == nil || errors.Is(err, flushErr)) {
		a.started, err = true, flushErr
	}
	if isClosedPipe(err) {
		err = nil
	}
	_, isUsage := errors.AsType[op.UsageError](err)
	switch {
	case err == nil && !a.failed:
		return 0
	case err == nil:
	case ctx.Err() != nil:
		a.errorf("interrupted")
	case isUsage || !a.started:
		fmt.Fprintf(a.stderr, "hapi: %s\nSee '%s --help'.\n", names.PrintableText(err.Error()), cmd.CommandPath())
		return 2
	default:
		for _, one := range separate(err) {
			a.errorf("%v", one)
		}
	}
	return 1
}

// separate undoes [errors.Join], whose line ends would be escaped like those in a name.
func separate(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && errors.Join(joined.Unwrap()...).Error() == err.Error() {
		return joined.Unwrap()
	}
	return []error{err}
}

func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData))
}

func (a *app) rootCommand(args []string) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "hapi",
		Short: "Read, write and check the archives of Total Annihilation and TA: Kingdoms",
		Example: `  hapi list totala1.hpi
  hapi pack mymod --target mymod.ufo
  hapi check mymod.ufo -C C:\Cavedog\TotalA
  hapi studio --demo`,
		Version:       Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.out)
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print the result as JSON")
	root.PersistentFlags().StringVar(&a.encoding, "encoding", "", "code `page` of the names in archives (default windows-1252)")
	root.PersistentFlags().BoolVar(&a.noProject, "no-project", false, "ignore the hapi.toml in or above the working folder")
	// Accepted before the command's name too, as git's -C is.
	a.installFlags(root.PersistentFlags())
	for _, g := range append(slices.Clone(op.Groups), servers) {
		root.AddGroup(&cobra.Group{ID: string(g), Title: strings.ToUpper(string(g[:1])) + string(g[1:]) + ":"})
	}
	a.addOperations(root, args)
	for _, cmd := range []*cobra.Command{a.studioCommand(), a.mcpCommand()} {
		cmd.GroupID = string(servers)
		root.AddCommand(cmd)
	}
	finishBuiltins(root)
	return root
}

// servers is the section of the help that has no operations.
const servers op.Group = "servers"

// finishBuiltins gives the commands that cobra supplies an example each, and makes an unknown help topic wrong usage.
func finishBuiltins(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  hapi help pack"
			cmd.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		case "completion":
			cmd.Example = "  hapi completion powershell"
			for _, shell := range cmd.Commands() {
				shell.Example = "  hapi completion " + shell.Name()
			}
		}
	}
}

func (a *app) installFlags(flags *pflag.FlagSet) {
	flags.StringVarP(&a.spec.Path, "vfs", "C", "", "the install: a `folder` or a context's alias (default: HAPI_CONTEXT, else the current context)")
	flags.StringVar(&a.spec.Game, "game", "", "a `profile`'s name, such as totala, takingdoms or escalation, or a profile file (default: go by the folder's evidence)")
	flags.StringVar(&a.spec.Order, "order", "", "Kingdoms' `rule` for which archive wins: overlay or date")
	flags.BoolVar(&a.spec.Crusades, "crusades", false, "show and change Kingdoms' Crusades units (unitscb) in place of the standard ones")
	flags.StringVar(&a.spec.Disc, "disc", "", "the `folder` of the game's disc")
}
