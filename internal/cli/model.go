package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/preview"
)

func (a *app) modelCommand() *cobra.Command {
	extensions, view := []string{".3do"}, preview.DefaultView
	info := a.assetCommand(usage{use: "info FILE", short: "Show a model's pieces and textures", examples: []string{"model info armcom"}},
		extensions, func(_ context.Context, s asset) error {
			r, err := preview.DescribeModel(s.file)
			if err != nil {
				return err
			}
			return show(a, r, func() {
				a.printFacts(nil, preview.List{Name: "Pieces", Items: r.Outline()}, preview.List{Name: "Textures", Items: r.Textures})
			})
		})
	render := a.pictureCommand(usage{use: "render FILE", short: "Draw a model with its textures", examples: []string{"model render armcom --target armcom.png --angle 90"}},
		extensions, ".png", func(ctx context.Context, s asset) (*preview.Picture, error) { return s.Render(ctx, s.file, view) })
	render.Flags().Float64Var(&view.Angle, "angle", view.Angle, "turn the model by this many `degrees`; at 0 it faces you")
	render.Flags().IntVar(&view.Size, "size", view.Size, "the picture's side in `pixels`")
	return group("model", "Look at 3DO models", "model render armcom --target armcom.png", info, render)
}
