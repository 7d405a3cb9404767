package cli

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/loopback"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/internal/ui/studio"
)

func (a *app) studioCommand() *cobra.Command {
	var (
		options        studio.Options
		port           uint16
		noOpen, isDemo bool
	)
	cmd := a.command(usage{
		use: "studio [DIR|ARCHIVE|PROJECT]", short: "Browse an install and build a mod in the browser",
		examples: []string{"studio", "studio --demo", "studio mymod.ufo -C ta", "studio --workspace mymod --port 8080"}, max: 1,
	}, func(ctx context.Context, args []string) (err error) {
		if !isDemo {
			if options.Workspace, args, err = a.studioWorkspace(options.Workspace, args); err != nil {
				return err
			}
		}
		switch {
		case isDemo && len(args) > 0:
			return op.Usagef("--demo makes its own install, so leave out %s", args[0])
		case isDemo:
			dir, err := os.MkdirTemp("", "hapi-demo-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(dir)
			options.Spec.Path = filepath.Join(dir, "game")
			if options.Workspace == "" {
				options.Workspace, options.Throwaway = filepath.Join(dir, "workspace"), true
				a.notef("This is the demo: your edits are thrown away when it stops. To keep them, name a folder with --workspace.")
			}
			if err := demo.Write(ctx, options.Spec.Path); err != nil {
				return err
			}
		case len(args) > 0 && a.spec.Path != "" && a.spec.Path != args[0]:
			options.Spec, err = a.Install(ctx, "")
			options.Spec.Mod = args[0]
		case len(args) > 0:
			options.Spec, err = a.Install(ctx, args[0])
		default:
			options.Spec, err = a.Install(ctx, "")
			options.Remembered = a.spec.Path == ""
		}
		// With no install the studio asks for one.
		if err != nil && !errors.Is(err, install.ErrNone) {
			return err
		}
		return a.serveStudio(ctx, options, port, !noOpen)
	})
	cmd.Flags().Uint16Var(&port, "port", 0, "the `port` to listen on (default: the same for each install, if it is free)")
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "do not open the browser")
	cmd.Flags().StringVar(&options.Workspace, "workspace", "", "the `folder` of the mod in the making (default: the project, or one for each install among your settings)")
	cmd.Flags().BoolVar(&isDemo, "demo", false, "open a small generated install; it is deleted on exit")
	return cmd
}

// studioWorkspace returns the workspace that is named, or else the project that the argument or the working folder is in, and the arguments that remain.
func (a *app) studioWorkspace(named string, args []string) (dir string, rest []string, err error) {
	if named != "" {
		return named, args, nil
	}
	dir = a.project()
	if len(args) > 0 {
		typed, err := filepath.Abs(args[0])
		if err != nil {
			return "", nil, err
		}
		switch {
		case project.Find(typed) == typed:
			return typed, nil, nil
		case names.IsArchive(typed) || a.spec.Path != "" && a.spec.Path != args[0]:
			dir = "" // another mod is to be looked at
		}
	}
	if dir == "" {
		return "", args, nil
	}
	dir, err = filepath.Abs(dir)
	return dir, args, err
}

func (a *app) serveStudio(ctx context.Context, options studio.Options, port uint16, open bool) error {
	server, err := studio.New(ctx, options)
	if err != nil {
		return err
	}
	defer server.Close()
	hint.Wording = hint.Plainly
	a.collect.rarely()
	l, err := listenForStudio(ctx, port, options)
	if err != nil {
		return err
	}
	address := "http://" + l.Addr().String() + "/"
	a.linef("%s", address)
	a.notef("The studio is running. Press Ctrl-C, or close this window, to stop it.")
	if open {
		browser.Stdout = a.stderr
		go func() {
			if browser.OpenURL(address) != nil {
				fmt.Fprintln(a.stderr, "No browser could be started; open the address above yourself.")
			}
		}()
	}
	return loopback.Serve(ctx, l, server)
}

// listenForStudio prefers, if no port is named, the same one as last time. The tabs that are
// still open then find the studio again, and so does the browser's store of unsaved text.
func listenForStudio(ctx context.Context, port uint16, options studio.Options) (net.Listener, error) {
	if port != 0 {
		return loopback.Listen(ctx, strconv.Itoa(int(port)))
	}
	// The range lies below the ports that systems hand out, and above those that browsers refuse.
	const lowest, count = 20000, 10000
	usual := lowest + crc32.ChecksumIEEE([]byte(options.Spec.Path+"\x00"+options.Workspace))%count
	if l, err := loopback.Listen(ctx, strconv.Itoa(int(usual))); err == nil {
		return l, nil
	}
	return loopback.Listen(ctx, "0")
}

// forExplorer turns a double click, or a file dropped on the program, into the studio.
func forExplorer(args []string) []string {
	if len(args) == 0 {
		return []string{"studio"}
	}
	if _, err := os.Stat(args[0]); err == nil {
		return []string{"studio", args[0]}
	}
	return args // a shortcut with a command in it
}
