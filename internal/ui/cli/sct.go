package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/maps/jobs"
	"github.com/hapi/hapi/internal/maps/mapedit"
)

func (a *app) sctCommand() *cobra.Command {
	extensions := []string{".sct"}
	info := a.assetCommand(usage{use: "info SECTION", short: "Show a section's size and heights", examples: []string{"sct info Pool01"}},
		extensions, func(_ context.Context, s asset) error {
			r, err := render.Decode(s.file, mapedit.DescribeSection)
			if err != nil {
				return err
			}
			return show(a, r, func() {
				a.printFacts([]describe.Fact{
					{Name: "Version", Value: strconv.Itoa(r.Version)},
					{Name: "Size", Value: fmt.Sprintf("%d x %d squares, %d x %d pixels", r.Width, r.Height, r.Width*tnt.TileSize, r.Height*tnt.TileSize)},
					{Name: "Tiles", Value: strconv.Itoa(r.Tiles)},
					{Name: "Heights", Value: fmt.Sprintf("%d to %d", r.Lowest, r.Highest)},
				})
			})
		})
	picture := a.pictureCommand(usage{use: "image SECTION", short: "Write a section's picture", examples: []string{"sct image Pool01 -t pool.png"}},
		extensions, ".png", func(_ context.Context, s asset) (*render.Picture, error) {
			return mapedit.SectionPicture(s.Renderer, s.file)
		})
	heightmap := a.pictureCommand(usage{use: "heightmap SECTION", short: "Write a section's heights as shades of grey", examples: []string{"sct heightmap Pool01"}},
		extensions, "-heightmap.png", func(_ context.Context, s asset) (*render.Picture, error) {
			return mapedit.SectionHeightmap(s.Renderer, s.file)
		})
	return group("sct", "Look at the sections that maps are made of, and make them", "sct image Pool01 -t pool.png", info, picture, heightmap, a.importSectionCommand())
}

func (a *app) importSectionCommand() *cobra.Command {
	var (
		to      output
		heights *string
	)
	cmd := a.command(usage{
		use: "import PICTURE", short: "Make a section from a picture and a height map", min: 1, max: 1,
		long:     "Editors look for it as sections/WORLD/CATEGORY/NAME.sct.",
		examples: []string{"sct import crater.png --heights crater-heights.png -t mymod/sections/moon/craters/big.sct"},
	}, func(ctx context.Context, args []string) error {
		pictures, err := jobs.LoadPictures(ctx, args[0], *heights, a.dither)
		if err != nil {
			return err
		}
		return a.withRenderer(ctx, func(p *render.Renderer) error {
			return a.convert(ctx, p, to.force, func(c *convert.Converter) (*convert.Output, error) {
				return jobs.Section(c, pictures, cmp.Or(to.target, names.Stem(names.Clean(args[0]))+".sct"))
			})
		})
	})
	to.flags(cmd, "the .sct `file` to write (default: NAME.sct)")
	heights = heightsFlag(cmd)
	a.paletteFlag(cmd)
	a.ditherFlag(cmd)
	return cmd
}
