package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/loopback"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/ui/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	var (
		games, mounts, tools []string
		address              string
		mayPlay              bool
	)
	cmd := a.command(usage{
		use: "mcp", short: "Serve archives and installs to an assistant, over MCP",
		long:     "The server reads only inside the folders given, and writes only inside those of\n--mount. With no folder given it serves the current context.",
		examples: []string{"mcp", `mcp --game-data ta=C:\Cavedog\TotalA --mount C:\mods`, "mcp --http 127.0.0.1:8765"},
	}, func(ctx context.Context, _ []string) error {
		groups, err := op.GroupsCalled(tools)
		if err != nil {
			return err
		}
		scope, err := a.mcpScope(ctx, games, mounts)
		if err != nil {
			return err
		}
		scope.MayPlay = mayPlay
		hint.Wording = mcp.WordHint
		server := mcp.New(scope, Version(), groups...)
		if address == "" {
			return server.ServeStdio(ctx)
		}
		l, err := loopback.Listen(ctx, address)
		if err != nil {
			return err
		}
		a.notef("Serving MCP at http://%s/mcp", l.Addr())
		return server.Serve(ctx, l)
	})
	cmd.Flags().StringArrayVar(&games, "game-data", nil, "an install to serve, as `[NAME=]PATH`")
	cmd.Flags().StringArrayVar(&mounts, "mount", nil, "a `folder` that may be read and written")
	cmd.Flags().StringSliceVar(&tools, "tools", nil, fmt.Sprintf("serve only the tools of these `groups`, with commas between: any of %s", op.Groups))
	cmd.Flags().BoolVar(&mayPlay, "allow-play", false, "let the assistant run the game's own program, to test mods in it")
	cmd.Flags().StringVar(&address, "http", "", "serve streamable HTTP on this loopback `address`, in place of stdio")
	return cmd
}

func (a *app) mcpScope(ctx context.Context, games, mounts []string) (*mcp.Scope, error) {
	scope := &mcp.Scope{Like: a.spec}
	for _, dir := range mounts {
		if err := scope.AddMount(dir); err != nil {
			return nil, err
		}
	}
	if a.spec.Path != "" || len(games)+len(mounts) == 0 {
		games = append(games, a.spec.Path)
	}
	for _, arg := range games {
		name, path, named := strings.Cut(arg, "=")
		if _, err := os.Stat(arg); !named || err == nil {
			name, path = "", arg
		}
		spec, err := a.Install(ctx, path)
		if err == nil {
			err = scope.AddGame(ctx, name, spec)
		}
		// With no context the server still starts, so that its tools can say what to do.
		if err != nil && !errors.Is(err, install.ErrNone) {
			return nil, err
		}
	}
	return scope, nil
}
