package cli

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/script"
)

func (a *app) modelExportCommand() *cobra.Command {
	var (
		to         output
		options    convert.ExportOptions
		scriptFile string
	)
	cmd := a.assetCommand(usage{
		use: "export FILE", short: "Write a model as glTF or OBJ, with its textures",
		examples: []string{"model export armcom --target armcom.glb", "model export armcom -t walk.glb --animate walk", "model export armcom -t armcom.obj"},
	}, []string{".3do"}, func(ctx context.Context, s asset) (err error) {
		if scriptFile != "" {
			options.Script, err = script.ReadFile(scriptFile)
			if err != nil {
				return err
			}
		}
		return a.convert(ctx, s.Renderer, to.force, func(c *convert.Converter) (*convert.Output, error) {
			return c.ExportModel(ctx, s.file, cmp.Or(to.target, defaultName(s.file, ".glb")), options)
		})
	})
	to.flags(cmd, "the .glb, .gltf or .obj `file` to write (default: NAME.glb)")
	a.paletteFlag(cmd)
	cmd.Flags().StringArrayVar(&options.Animate, "animate", nil, "bake this `call` of the unit's script, such as walk or 'AimPrimary(<45>,0)'; may be repeated")
	cmd.Flags().StringVar(&scriptFile, "script", "", "the .cob `file` to animate with (default: that of the model's unit)")
	return cmd
}

func (a *app) modelImportCommand() *cobra.Command {
	var (
		to      output
		options = convert.ImportOptions{OnDisk: convert.Anywhere}
	)
	cmd := a.command(usage{
		use: "import FILE", short: "Make a 3DO of a glTF or OBJ model",
		long:     "Triangles are joined to quads. The game puts one whole texture on each, so a\nUV-mapped image is cut into the entries of a GAF.",
		examples: []string{"model import tank.glb --target mymod/objects3d/tank.3do", "model import tank.obj --scale 16"}, min: 1, max: 1,
	}, func(ctx context.Context, args []string) error {
		return a.convertSource(ctx, args[0], to.force, func(c *convert.Converter, s convert.Source) (*convert.Output, error) {
			return c.ImportModel(ctx, s, cmp.Or(to.target, names.Stem(filepath.Base(args[0]))+".3do"), options)
		})
	})
	to.flags(cmd, "the .3do `file` to write (default: NAME.3do)")
	a.paletteFlag(cmd)
	a.ditherFlag(cmd)
	cmd.Flags().Float64Var(&options.Scale, "scale", 1, "how many map `pixels` one unit of the model is")
	cmd.Flags().StringVar(&options.Textures, "textures", "", "the .gaf `file` for new textures (default: NAME.gaf, in textures/ if the target is in objects3d/)")
	return cmd
}
