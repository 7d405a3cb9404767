package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/convert"
)

func (a *app) gafDumpCommand() *cobra.Command {
	var to output
	cmd := a.assetCommand(usage{
		use: "dump FILE", short: "Write every frame as a PNG, with a manifest to build the file again",
		examples: []string{"gaf dump anims/fx.gaf --target fx"},
	}, spriteExtensions, func(ctx context.Context, s asset) error {
		return a.convert(ctx, s.Renderer, to.force, func(c *convert.Converter) (*convert.Output, error) {
			return c.DumpSprites(ctx, s.file, cmp.Or(to.target, defaultName(s.file, "")))
		})
	})
	to.flags(cmd, "the `folder` to write (default: NAME)")
	a.paletteFlag(cmd)
	return cmd
}

func (a *app) gafBuildCommand() *cobra.Command {
	var (
		to           output
		options      convert.SpriteOptions
		cell, anchor string
	)
	cmd := a.command(usage{
		use: "build SOURCE", short: "Make a GAF or TAF of a dump, a folder of pictures, a GIF, an APNG or a sheet",
		long: "In a folder with no " + convert.ManifestName + ", the pictures are the frames of one sequence,\n" +
			"and each subfolder, GIF or APNG is another. A sheet that has Aseprite's JSON\n" +
			"beside it gives a sequence for each tag.",
		examples: []string{"gaf build fx --target anims/fx.gaf", "gaf build flame.gif -t anims/flame.gaf", "gaf build sheet.png --cell 64x64 -t anims/burst.gaf"},
		min:      1, max: 1,
	}, func(ctx context.Context, args []string) error {
		return a.convertSource(ctx, args[0], to.force, func(c *convert.Converter, s convert.Source) (*convert.Output, error) {
			return c.Sprites(ctx, s, to.target, options)
		})
	})
	to.required(cmd, "the .gaf or .taf `file` to write")
	a.paletteFlag(cmd)
	a.ditherFlag(cmd)
	cmd.Flags().StringVar(&options.Name, "name", "", "the sequence's `name` (default: the target's)")
	cmd.Flags().IntVar(&options.Ticks, "ticks", 0, "a frame's duration in `thirtieths` of a second, where the source has none (default 2, or 10 for textures)")
	cmd.Flags().StringVar(&cell, "cell", "", "cut each picture into frames of this `size`, such as 64x64")
	cmd.Flags().StringVar(&anchor, "anchor", "", "the pixel `x,y` that is put at the sprite's place (default: the centre)")
	cmd.Flags().BoolVar(&options.Textures, "textures", false, "make textures for models: stored raw, and a sequence for each picture (default for a target in textures/)")
	beforeRun(cmd, func() error { return options.ParseGeometry(cell, anchor) })
	return cmd
}
