package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/check"
)

// onTerrain runs use on a map's .tnt.
func onTerrain[T any](use func(context.Context, asset) (T, error)) func(context.Context, asset) (T, error) {
	return func(ctx context.Context, s asset) (result T, err error) {
		if s.file, err = s.terrain(); err != nil {
			return result, err
		}
		return use(ctx, s)
	}
}

func (a *app) tntCommand() *cobra.Command {
	extensions := []string{".tnt"}
	info := a.assetCommand(usage{use: "info MAP", short: "Show a map's size, heights and features", examples: []string{`tnt info "Great Divide"`}},
		extensions, func(ctx context.Context, s asset) error {
			r, err := onTerrain(func(_ context.Context, s asset) (*describe.MapInfo, error) { return describe.Map(s.file) })(ctx, s)
			if err != nil {
				return err
			}
			return show(a, r, func() { a.printFacts(r.Facts(), describe.List{Name: "Features", Items: r.Features}) })
		})
	minimap := a.pictureCommand(usage{use: "minimap MAP", short: "Write the minimap stored in a map", examples: []string{`tnt minimap "Great Divide" -t mini.png`}},
		extensions, "-minimap.png", onTerrain(func(_ context.Context, s asset) (*render.Picture, error) { return s.Minimap(s.file) }))
	heightmap := a.pictureCommand(usage{use: "heightmap MAP", short: "Write a map's heights as shades of grey", examples: []string{`tnt heightmap "Great Divide" -t heights.png`}},
		extensions, "-heightmap.png", onTerrain(func(_ context.Context, s asset) (*render.Picture, error) { return s.Heightmap(s.file) }))

	var view render.MapView
	full := a.pictureCommand(usage{
		use: "preview MAP", short: "Draw a map with its features and start positions", examples: []string{`tnt preview "Great Divide" --target map.png --scale 1`},
	}, extensions, ".png", onTerrain(func(ctx context.Context, s asset) (*render.Picture, error) { return s.Map(ctx, s.file, view) }))
	full.Flags().IntVar(&view.Scale, "scale", 0, "shrink by this `factor`; 1 is full size (default: to at most 2,048 pixels a side)")
	full.Flags().IntVar(&view.Schema, "schema", 0, "the `number` of the schema whose start positions are drawn, from 0")

	var flags reportFlags
	lint := a.assetCommand(usage{use: "lint MAP", short: "Check one map, its start positions included", examples: []string{"tnt lint maps/mymap.tnt"}},
		[]string{".ota"}, func(ctx context.Context, s asset) error {
			c, err := s.Catalog()
			if err != nil {
				return err
			}
			r, err := check.Map(ctx, c, s.file)
			if err != nil {
				return err
			}
			return a.showReport(ctx, r, flags)
		})
	flags.flags(lint)
	commands := append([]*cobra.Command{info, minimap, heightmap, full, lint}, a.mapCommands()...)
	return group("tnt", "Look at maps, make them and change them", `tnt preview "Great Divide" --target map.png`, commands...)
}
