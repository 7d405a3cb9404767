package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

func (a *app) catCommand() *cobra.Command {
	var stdin stream
	cmd := a.command(usage{
		use: "cat [ARCHIVE] PATH", short: "Print a file of an archive, or the copy that the install loads",
		examples: []string{"cat totala1.hpi units/armcom.fbi", "cat gamedata/sidedata.tdf"}, min: 1, max: 2,
	}, func(ctx context.Context, args []string) error {
		args, err := stdin.args(args, 2)
		if err != nil {
			return err
		}
		if len(args) == 1 {
			return a.withInstall(ctx, nil, func(f *vfs.FS) error {
				l, err := install.Locate(f, args[0])
				if err != nil {
					return err
				}
				return a.cat(ctx, tree.FromLayer(l))
			})
		}
		return a.withArchive(args[0], func(r *hpi.Reader) error {
			e, err := archive.Locate(r, args[1])
			if err != nil {
				return err
			}
			return a.cat(ctx, tree.FromEntry(e))
		})
	})
	stdin.flag(cmd)
	return cmd
}

// cat writes the exact bytes, except to a terminal, which gets readable text.
func (a *app) cat(ctx context.Context, f tree.File) error {
	if !a.terminal {
		return f.CopyTo(ctx, a.out)
	}
	data, err := f.Read()
	if err != nil {
		return err
	}
	if !text.Is(data) {
		return fmt.Errorf("%s is not text; redirect it to a file, or try describe", f.Path)
	}
	_, err = fmt.Fprintln(a.out, strings.TrimSuffix(names.PrintableText(text.Decode(data)), "\n"))
	return err
}
