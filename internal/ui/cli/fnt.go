package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/render"
)

func (a *app) fntCommand() *cobra.Command {
	var (
		to    output
		text  string
		scale int
	)
	draw := a.command(usage{
		use: "render FILE [TEXT]", short: "Draw text in a font", long: "With no text, draw every character that the font has.",
		examples: []string{`fnt render armfont "Hello, Commander" --target hello.png`, "fnt render fonts/console.fnt --scale 3"}, min: 1, max: 2,
	}, func(ctx context.Context, args []string) error {
		if len(args) > 1 {
			text = args[1]
		}
		return a.withAsset(ctx, args[0], []string{".fnt"}, func(ctx context.Context, s asset) error {
			picture, err := render.Text(s.file, text, scale)
			if err != nil {
				return err
			}
			to.target = cmp.Or(to.target, defaultName(s.file, ".png"))
			return a.savePicture(ctx, s.Renderer, to, picture)
		})
	})
	to.flags(draw, "the picture `file` to write (default: NAME.png)")
	draw.Flags().StringVar(&text, "text", "", "the `text`, if it is not given as an argument")
	draw.Flags().IntVar(&scale, "scale", 1, "make each pixel so many `times` as large")
	return group("fnt", "Look at fonts", `fnt render armfont "Hello, Commander"`, draw)
}
