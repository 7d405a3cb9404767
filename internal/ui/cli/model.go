package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/art/render"
)

func (a *app) modelCommand() *cobra.Command {
	extensions, view := []string{".3do"}, render.DefaultView
	info := a.assetCommand(usage{use: "info FILE", short: "Show a model's pieces and textures", examples: []string{"model info armcom"}},
		extensions, func(_ context.Context, s asset) error {
			r, err := describe.Model(s.file)
			if err != nil {
				return err
			}
			return show(a, r, func() {
				a.printFacts(nil, describe.List{Name: "Pieces", Items: r.Outline()}, describe.List{Name: "Textures", Items: r.Textures})
				a.notes(r.Notes)
			})
		})
	draw := a.pictureCommand(usage{use: "render FILE", short: "Draw a model with its textures", examples: []string{"model render armcom --target armcom.png --angle 90"}},
		extensions, ".png", func(ctx context.Context, s asset) (*render.Picture, error) { return s.Render(ctx, s.file, view) })
	draw.Flags().Float64Var(&view.Angle, "angle", view.Angle, "turn the model by this many `degrees`; at 0 it faces you")
	draw.Flags().IntVar(&view.Size, "size", view.Size, "the picture's side in `pixels`")
	return group("model", "Look at, export and import 3DO models", "model render armcom --target armcom.png", info, draw, a.modelExportCommand(), a.modelImportCommand())
}
