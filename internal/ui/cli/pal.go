package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/art/render"
)

func (a *app) palCommand() *cobra.Command {
	var (
		to     output
		format string
	)
	use := func(ctx context.Context, p *render.Renderer, colors *pal.Palette) error {
		if to.target == "" {
			info := describe.Palette(colors)
			return show(a, info, func() { a.printPalette(colors, info) })
		}
		return a.convert(ctx, p, to.force, func(c *convert.Converter) (*convert.Output, error) { return c.Palette(colors, to.target, format) })
	}
	cmd := a.command(usage{
		use: "pal [FILE]", short: "Show a palette, or export it for a paint program",
		long:     "FILE is a .pal, a PCX, or a GIMP or JASC palette. The default is the install's.",
		examples: []string{"pal", "pal --target ta.gpl", "pal guipal --target gui.pal --format jasc"}, max: 1,
	}, func(ctx context.Context, args []string) error {
		if len(args) == 0 {
			return a.withRenderer(ctx, func(p *render.Renderer) error {
				colors, err := p.MainPalette()
				if err != nil {
					return err
				}
				return use(ctx, p, colors)
			})
		}
		return a.withAsset(ctx, args[0], []string{".pal"}, func(ctx context.Context, s asset) error {
			colors, err := render.Decode(s.file, render.ParseAnyPalette)
			if err != nil {
				return err
			}
			return use(ctx, s.Renderer, colors)
		})
	})
	to.flags(cmd, "the `file` to write: .gpl for GIMP, .pal for JASC, or a picture")
	cmd.Flags().StringVar(&format, "format", "", "gimp, jasc, game or picture (default: by the target's extension)")
	beforeRun(cmd, func() error {
		if format != "" && (to.target == "" || !slices.Contains(convert.PaletteFormats, format)) {
			return usagef("--format is one of %s, and needs --target", strings.Join(convert.PaletteFormats, ", "))
		}
		return nil
	})
	return cmd
}

// printPalette prints eight colours a line, each with a swatch where the terminal has colour.
func (a *app) printPalette(colors *pal.Palette, info *describe.PaletteInfo) {
	const perLine = 8
	for first := 0; first < len(colors); first += perLine {
		fmt.Fprintf(a.out, "%3d", first)
		for i := first; i < first+perLine; i++ {
			swatch := " "
			if c := colors[i]; a.hasColour() {
				swatch = fmt.Sprintf("\x1b[48;2;%d;%d;%dm \x1b[0m", c.R, c.G, c.B)
			}
			fmt.Fprintf(a.out, " %s%s", swatch, info.Colors[i])
		}
		fmt.Fprintln(a.out)
	}
}
