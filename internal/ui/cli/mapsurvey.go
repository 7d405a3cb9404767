package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/maps/folder"
	"github.com/hapi/hapi/internal/maps/survey"
)

var terrainExtensions = []string{".tnt"}

func schemaFlag(cmd *cobra.Command, schema *int) {
	cmd.Flags().IntVar(schema, "schema", 0, "the `number` of the schema that is played, from 0")
}

func (a *app) buildmapCommand() *cobra.Command {
	var (
		to            output
		unit          string
		start, schema int
	)
	cmd := a.assetCommand(usage{
		use: "buildmap MAP", short: "Draw where a building fits, or where a unit can go",
		long:     "The picture has one pixel for each cell, coloured for a unit whose middle is there.",
		examples: []string{`tnt buildmap "Great Divide" --unit ARMLAB -t labs.png`, `tnt buildmap "Great Divide" --unit ARMSTUMP --start 1`},
	}, terrainExtensions, func(ctx context.Context, s asset) error {
		surveyed, err := survey.Of(s.Renderer, s.file, schema)
		if err != nil {
			return err
		}
		overlay, err := surveyed.Buildable(ctx, unit, start)
		if err != nil {
			return err
		}
		result := struct {
			Target string `json:"target"`
			*survey.Overlay
		}{cmp.Or(to.target, defaultName(s.file, "-buildmap.png")), overlay}
		err = safefile.Write(ctx, result.Target, to.force, func(f *safefile.File) error {
			return (&convert.Converter{Renderer: s.Renderer}).WritePicture(f, overlay.Image(), result.Target)
		})
		if err != nil {
			return err
		}
		a.notes(overlay.Notes)
		return show(a, result, func() {
			var rows [][]string
			for _, shade := range overlay.Legend {
				rows = append(rows, []string{shade.Color[:len("#rrggbb")], fmt.Sprintf("%.1f%%", 100*float64(shade.Cells)/float64(len(overlay.Cells))), shade.Meaning})
			}
			a.table("lrl", rows)
			a.linef("Wrote %s (%d x %d), for %s", result.Target, overlay.Width, overlay.Height, overlay.Unit)
		})
	})
	to.flags(cmd, "the picture `file` to write (default: NAME-buildmap.png)")
	cmd.Flags().StringVar(&unit, "unit", "", "the `name` of a building or another unit (default: a building of 3 x 3 cells on land)")
	cmd.Flags().IntVar(&start, "start", 0, "the `number` of the start position that a unit sets out from (default: any)")
	schemaFlag(cmd, &schema)
	return cmd
}

func (a *app) fairnessCommand() *cobra.Command {
	var (
		unit           string
		radius, schema int
	)
	cmd := a.assetCommand(usage{
		use: "fairness MAP", short: "Compare the metal, energy, room and walks of a map's start positions",
		examples: []string{`tnt fairness "Great Divide"`, `tnt fairness "Great Divide" --unit ARMSTUMP --radius 1500`},
	}, terrainExtensions, func(ctx context.Context, s asset) error {
		surveyed, err := survey.Of(s.Renderer, s.file, schema)
		if err != nil {
			return err
		}
		f, err := surveyed.Fairness(ctx, unit, radius)
		if err != nil {
			return err
		}
		a.notes(f.Notes)
		return show(a, f, func() {
			rows := f.Table()
			a.table(strings.Repeat("r", len(rows[0])), rows)
			a.linef("%s", f.Method())
		})
	})
	cmd.Flags().StringVar(&unit, "unit", "", "the `name` of the unit that walks (default: the commander)")
	cmd.Flags().IntVar(&radius, "radius", survey.UsualRadius, "how many `pixels` from a start position count as near")
	schemaFlag(cmd, &schema)
	return cmd
}

func (a *app) unpackMapCommand() *cobra.Command {
	var to output
	cmd := a.assetCommand(usage{
		use: "unpack MAP", short: "Lay a map's terrain out as PNG and CSV files",
		examples: []string{`tnt unpack "Great Divide" -t divide`},
	}, terrainExtensions, func(ctx context.Context, s asset) error {
		return a.convert(ctx, s.Renderer, to.force, func(c *convert.Converter) (*convert.Output, error) {
			return folder.Unpack(ctx, c, s.file, cmp.Or(to.target, defaultName(s.file, "")))
		})
	})
	to.flags(cmd, "the `folder` to write (default: NAME)")
	a.paletteFlag(cmd)
	return cmd
}

func (a *app) packMapCommand() *cobra.Command {
	var to output
	cmd := a.command(usage{
		use: "pack DIR -t FILE", short: "Make a .tnt of a folder that unpack wrote", min: 1, max: 1,
		examples: []string{`tnt pack divide -t "mymaps/maps/Great Divide.tnt"`},
	}, func(ctx context.Context, args []string) error {
		return a.convertSource(ctx, args[0], to.force, func(c *convert.Converter, source convert.Source) (*convert.Output, error) {
			return folder.Pack(ctx, c, source, to.target)
		})
	})
	to.required(cmd, "the .tnt `file` to write")
	a.paletteFlag(cmd)
	a.ditherFlag(cmd)
	return cmd
}
