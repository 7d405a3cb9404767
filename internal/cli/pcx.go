package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/render"
)

func (a *app) pcxCommand() *cobra.Command {
	convert := a.pictureCommand(usage{
		use: "convert FILE", short: "Convert a PCX picture to PNG", examples: []string{"pcx convert unitpics/armcom.pcx --target armcom.png"},
	}, []string{".pcx"}, ".png", func(_ context.Context, s asset) (*render.Picture, error) { return s.Bitmap(s.file) })
	_ = convert.Flags().MarkHidden("palette") // a PCX has its own
	return group("pcx", "Convert PCX pictures", "pcx convert armcom.pcx --target armcom.png", convert)
}
