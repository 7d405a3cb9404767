package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
)

var spriteExtensions = []string{".gaf", ".taf"}

func (a *app) gafCommand() *cobra.Command {
	list := a.assetCommand(usage{use: "list FILE", short: "List the sequences of a GAF or TAF", examples: []string{"gaf list anims/fx.gaf"}},
		spriteExtensions, func(_ context.Context, s asset) error {
			r, err := render.ListSprites(s.file)
			if err != nil {
				return err
			}
			return show(a, r, func() {
				rows := [][]string{{"N", "NAME", "FRAMES", "SIZE", "ANCHOR", "TIME", ""}}
				for _, q := range r.Sequences {
					rows = append(rows, []string{
						strconv.Itoa(q.Index), q.Name, strconv.Itoa(q.Frames), fmt.Sprintf("%dx%d", q.Width, q.Height),
						fmt.Sprintf("%d,%d", q.AnchorX, q.AnchorY), fmt.Sprintf("%.2f s", float64(q.Milliseconds)/1000), when(q.Loops, "loops"),
					})
				}
				a.table("rlrrrrl", rows)
				a.notes(r.Notes)
			})
		})
	return group("gaf", "Look at, take apart and make GAF and TAF sprites", "gaf export fx --sequence 3 --format gif", list, a.gafExportCommand(), a.gafDumpCommand(), a.gafBuildCommand())
}

func (a *app) gafExportCommand() *cobra.Command {
	var (
		to               output
		sequence, format string
	)
	cmd := a.assetCommand(usage{
		use: "export FILE", short: "Write a sequence as an animated GIF or a PNG sheet",
		examples: []string{"gaf export fx --sequence explosion --format gif", "gaf export armcom_gadget.gaf --format png --target button.png"},
	}, spriteExtensions, func(ctx context.Context, s asset) error {
		animation, err := s.Animation(s.file, sequence)
		if err != nil {
			return err
		}
		to.target = cmp.Or(to.target, defaultName(s.file, "."+format))
		if format == "png" {
			return a.savePicture(ctx, s.Renderer, to, animation.Sheet())
		}
		return a.save(ctx, to, animation.Bounds.Size(), &animation.Notes, animation.WriteGIF)
	})
	beforeRun(cmd, func() error {
		format = cmp.Or(names.Fold(format), when(render.KindOf(to.target) == render.Bitmap, "png"), "gif")
		if format != "gif" && format != "png" {
			return usagef("unknown format %q; use gif or png", format)
		}
		return nil
	})
	to.flags(cmd, "the `file` to write (default: NAME.gif or NAME.png)")
	a.paletteFlag(cmd)
	cmd.Flags().StringVar(&sequence, "sequence", "", "the sequence's `name`, or its number from 0 (default: the first)")
	cmd.Flags().StringVar(&format, "format", "", "gif or png (default: by the target's extension, else gif)")
	return cmd
}
