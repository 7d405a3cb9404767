package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/jsonfile"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/maps/jobs"
	"github.com/hapi/hapi/internal/maps/mapedit"
)

func (a *app) mapCommands() []*cobra.Command {
	return []*cobra.Command{
		a.buildmapCommand(), a.fairnessCommand(), a.unpackMapCommand(), a.packMapCommand(),
		a.newMapCommand(), a.importMapCommand(), a.resizeCommand(), a.optimizeCommand(), a.replaceFeatureCommand(), a.editMapCommand(),
	}
}

// mapTarget is where a command puts a map: in a mod, or in a .tnt file and the .ota beside it.
type mapTarget struct {
	change changeFlags
}

func (t *mapTarget) isFile() bool { return names.Ext(t.change.target) == ".tnt" }

func (t *mapTarget) flags(cmd *cobra.Command) {
	t.change.flags(cmd)
	cmd.Flags().Lookup("target").Usage = "the `mod` that takes the map, a folder or an archive; or a .tnt file, with its .ota beside it"
	cmd.Flag("force").Usage = "replace a .tnt file or a map that has a new one's name, and " + forceHelp
	beforeRun(cmd, func() error {
		if t.isFile() && (t.change.dryRun || t.change.diff) {
			return usagef("--dry-run and --diff need a mod as the target, not a .tnt file")
		}
		return nil
	})
}

func (a *app) runMapJob(ctx context.Context, t *mapTarget, title string, job jobs.Job) error {
	if !t.isFile() {
		return a.change(ctx, &t.change, title, job.Into(t.change.force))
	}
	return a.withRenderer(ctx, func(p *render.Renderer) error {
		r, err := job.Save(ctx, p, t.change.target, t.change.force)
		if err != nil {
			return err
		}
		a.notes(r.Notes)
		return show(a, r, func() {
			a.linef("Wrote %s (%s)", strings.Join(r.Files, " and "), r.Summary)
			a.offerUndo(r.Mods)
		})
	})
}

// editMap changes a map on disk, or one of the install or the target.
func (a *app) editMap(ctx context.Context, t *mapTarget, typed, title string, commands ...mapedit.Command) error {
	find := jobs.Named(typed)
	if install.IsFile(typed) {
		err := a.withAsset(ctx, typed, nil, func(_ context.Context, s asset) (err error) {
			find, err = jobs.Preloaded(s.Renderer, s.file)
			return err
		})
		if err != nil {
			return err
		}
	}
	return a.runMapJob(ctx, t, title, jobs.Edit(find, commands...))
}

// sizeFlag adds --size, which is required unless it has a default.
func sizeFlag(cmd *cobra.Command, size string, width, height *int) {
	cmd.Flags().StringVar(&size, "size", size, "the `WxH` in size units of 512 pixels, each from 1 to 63")
	beforeRun(cmd, func() error {
		first, second, _ := strings.Cut(names.Fold(size), "x")
		var errWidth, errHeight error
		*width, errWidth = strconv.Atoi(strings.TrimSpace(first))
		*height, errHeight = strconv.Atoi(strings.TrimSpace(second))
		if errWidth != nil || errHeight != nil {
			return usagef("--size must be a width and a height, such as 12x8")
		}
		return nil
	})
}

func basicsFlags(cmd *cobra.Command, b *mapedit.Basics, seaDefault string) {
	cmd.Flags().IntVar(&b.Players, "players", 2, "the `number` of start positions, from 2 to 10")
	sea := cmd.Flags().Int("sea-level", 0, "the `height` of the water, from 0 to 255"+seaDefault)
	beforeRun(cmd, func() error {
		if cmd.Flags().Changed("sea-level") {
			b.SeaLevel = sea
		}
		return nil
	})
}

func (a *app) newMapCommand() *cobra.Command {
	var (
		target mapTarget
		blank  mapedit.Blank
	)
	cmd := a.command(usage{
		use: "new NAME -t MOD", short: "Make a blank map", min: 1, max: 1,
		long:     "It is covered with the flattest section of a world, or else with a plain colour,\nand has its start positions around a ring.",
		examples: []string{`tnt new "Wide Open" --size 12x8 --world green --players 4 -t mymaps`},
	}, func(ctx context.Context, args []string) error {
		blank.Name = args[0]
		return a.runMapJob(ctx, &target, "Make the map "+blank.Name, jobs.New(blank))
	})
	target.flags(cmd)
	sizeFlag(cmd, "8x8", &blank.Width, &blank.Height)
	basicsFlags(cmd, &blank.Basics, " (default: 75, if the ground is above that)")
	cmd.Flags().StringVar(&blank.World, "world", "", "the `folder` of sections to take the ground from")
	cmd.Flags().StringVar(&blank.Section, "section", "", "cover the map with the section of this `name`")
	return cmd
}

func heightsFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("heights", "", "a grey `picture` of any size, in which black is 0 and white 255 (default: level ground at 85)")
}

func (a *app) importMapCommand() *cobra.Command {
	var (
		target  mapTarget
		basics  mapedit.Basics
		heights *string
	)
	cmd := a.command(usage{
		use: "import PICTURE -t MOD", short: "Make a playable map from a picture and a height map", min: 1, max: 1,
		long: "Each pixel of the picture becomes one of the map. Players do not see its right 32\n" +
			"and bottom 128. Start positions go on dry, gentle ground around a ring. Past\n65,536 different tiles, the nearest are merged.",
		examples: []string{`tnt import ground.png --heights heights.png --players 4 --name "Crater Lake" --sea-level 60 -t mymaps`},
	}, func(ctx context.Context, args []string) error {
		pictures, err := jobs.LoadPictures(ctx, args[0], *heights, a.dither)
		if err != nil {
			return err
		}
		basics.Name = cmp.Or(basics.Name, names.Stem(names.Clean(args[0])))
		return a.runMapJob(ctx, &target, "Import the map "+basics.Name, jobs.Import(basics, pictures).WithPalette(a.palette))
	})
	target.flags(cmd)
	basicsFlags(cmd, &basics, "")
	heights = heightsFlag(cmd)
	cmd.Flags().StringVar(&basics.Name, "name", "", "the map's `name` (default: the picture's)")
	a.ditherFlag(cmd)
	a.paletteFlag(cmd)
	return cmd
}

func (a *app) resizeCommand() *cobra.Command {
	var (
		target mapTarget
		resize mapedit.Resize
	)
	cmd := a.command(usage{
		use: "resize MAP --size WxH -t MOD", short: "Cut a map or extend it", min: 1, max: 1,
		long:     "Nothing is scaled. New ground repeats the old edge, and all that the .ota places\nmoves with the ground.",
		examples: []string{`tnt resize "Great Divide" --size 10x12 --anchor centre -t mymaps`},
	}, func(ctx context.Context, args []string) error {
		return a.editMap(ctx, &target, args[0], "Resize "+args[0], mapedit.Command{Resize: &resize})
	})
	target.flags(cmd)
	sizeFlag(cmd, "", &resize.Width, &resize.Height)
	cmd.Flags().StringVar(&resize.Anchor, "anchor", "nw", "the `part` that stays in place: "+strings.Join(mapedit.Anchors, ", "))
	return cmd
}

func (a *app) optimizeCommand() *cobra.Command {
	var target mapTarget
	cmd := a.command(usage{
		use: "optimize MAP -t MOD", short: "Merge a map's equal tiles, and drop unused tiles and features", min: 1, max: 1,
		long:     "The map looks and plays as before. The game needs every feature that a map names,\nplaced or not, so this can also end its need for a pack.",
		examples: []string{`tnt optimize "Great Divide" -t mymaps`, "tnt optimize old.tnt -t new.tnt"},
	}, func(ctx context.Context, args []string) error {
		return a.editMap(ctx, &target, args[0], "Optimize "+args[0])
	})
	target.flags(cmd)
	return cmd
}

func (a *app) replaceFeatureCommand() *cobra.Command {
	var (
		target          mapTarget
		missing, remove bool
	)
	cmd := a.command(usage{
		use: "replace-feature MAP [OLD] [NEW] -t MOD", short: "Swap one of a map's features for another, or delete it", min: 1, max: 3,
		long: "This mends a map that needs a pack which is lost. --missing takes the place of\nOLD, and --remove that of NEW.",
		examples: []string{
			`tnt replace-feature "Lost Woods" PackTree3 Tree1 -t 000fixes.ufo`, `tnt replace-feature "Lost Woods" --missing --remove -t 000fixes.ufo`,
		},
	}, func(ctx context.Context, args []string) error {
		var replace mapedit.Replace
		var wanted []*string
		if !missing {
			wanted = append(wanted, &replace.From)
		}
		if !remove {
			wanted = append(wanted, &replace.To)
		}
		if len(args) != 1+len(wanted) {
			return usagef("name the old feature or pass --missing, and name the new one or pass --remove")
		}
		for i, name := range args[1:] {
			if name == "" {
				return usagef("a feature's name is empty")
			}
			*wanted[i] = name
		}
		return a.editMap(ctx, &target, args[0], "Replace features of "+args[0], mapedit.Command{Replace: &replace})
	})
	target.flags(cmd)
	cmd.Flags().BoolVar(&missing, "missing", false, "replace every feature that the install does not define")
	cmd.Flags().BoolVar(&remove, "remove", false, "delete them, and put nothing in their place")
	return cmd
}

func (a *app) editMapCommand() *cobra.Command {
	var target mapTarget
	cmd := a.command(usage{
		use: "edit MAP COMMANDS -t MOD", short: "Change a map by a list of the editor's commands", min: 2, max: 2,
		long: "COMMANDS is a JSON file, or - for standard input, such as\n" +
			`  [{"place": {"feature": "RockMetal1", "at": [{"x": 20, "z": 30}]}, "symmetry": "half-turn"}]` + "\n" +
			"All are carried out, or none. docs/maps.md lists them.",
		examples: []string{`tnt edit "Wide Open" hills.json -t mymaps`},
	}, func(ctx context.Context, args []string) error {
		var data []byte
		var err error
		if args[1] == "-" {
			data, err = io.ReadAll(a.stdin)
		} else {
			data, err = os.ReadFile(args[1])
		}
		if err != nil {
			return err
		}
		var commands []mapedit.Command
		if err := jsonfile.Unmarshal(data, &commands, true); err != nil {
			return fmt.Errorf("%s: %w", args[1], err)
		}
		return a.editMap(ctx, &target, args[0], "Edit "+args[0], commands...)
	})
	target.flags(cmd)
	return cmd
}
