package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
)

func (a *app) pcxCommand() *cobra.Command {
	var to output
	cmd := a.assetCommand(usage{
		use: "convert FILE", short: "Convert a picture to or from PCX",
		long: "FILE is a PCX, PNG, JPEG, GIF or BMP, and the target's extension says which of\n" +
			"these is written. A PCX gets the game's palette: the install's, or --palette.",
		examples: []string{"pcx convert unitpics/armcom.pcx --target armcom.png", "pcx convert portrait.png --target unitpics/mytank.pcx --dither"},
	}, []string{".pcx"}, func(ctx context.Context, s asset) error {
		img, err := render.Decode(s.file, convert.ReadPicture)
		if err != nil {
			return err
		}
		if to.target == "" {
			to.target = defaultName(s.file, ".png")
			if names.Ext(s.file.Name()) == ".png" {
				to.target = defaultName(s.file, ".pcx")
			}
		}
		return a.savePicture(ctx, s.Renderer, to, &render.Picture{Image: img})
	})
	to.flags(cmd, "the `file` to write (default: NAME.png, or NAME.pcx for a PNG)")
	a.paletteFlag(cmd)
	a.ditherFlag(cmd)
	return group("pcx", "Convert PCX pictures", "pcx convert armcom.pcx --target armcom.png", cmd)
}
