package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/edit/mod"
)

func (a *app) unitPictureCommand() *cobra.Command {
	var (
		flags changeFlags
		o     mod.Picture
		from  string
	)
	cmd := a.command(usage{
		use: "picture UNIT [PICTURE] -t MOD", short: "Make a unit's picture and its build button",
		long:     "Without a picture, the model is drawn as its script leaves a new unit.",
		examples: []string{"unit picture cormaul -t mymod", "unit picture cormaul --from portrait.png -t mymod"}, min: 1, max: 2,
	}, func(ctx context.Context, args []string) (err error) {
		o.Unit, o.Dither = args[0], a.dither
		if len(args) > 1 {
			from = args[1]
		}
		if from != "" {
			o.From, err = convert.FromDisk(ctx, from, convert.Anywhere)
			if err != nil {
				return err
			}
		}
		o.Palette, err = a.loadPalette()
		if err != nil {
			return err
		}
		return a.change(ctx, &flags, o.Describe(), o.Draft)
	})
	flags.flags(cmd)
	a.paletteFlag(cmd)
	a.ditherFlag(cmd)
	cmd.Flags().StringVar(&from, "from", "", "the picture `file` to use, if it is not given as an argument")
	cmd.Flags().Float64Var(&o.Angle, "angle", render.DefaultView.Angle, "turn the model by this many `degrees`; at 0 it faces you")
	return cmd
}
