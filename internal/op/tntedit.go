package op

// Making and changing maps. The result is a [*change.Result], or a [*Written] if the target is a .tnt file.

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/maps/jobs"
	"github.com/hapi/hapi/internal/maps/mapedit"
)

// MapTarget says where a map goes.
type MapTarget struct {
	Changing  `help:"the <mod> that takes the map; or a .tnt file, with its .ota beside it"`
	Overwrite bool `json:"overwrite,omitempty" help:"replace a map of that name"`
}

const forceReplacesMap = "\n--force also replaces a .tnt file, or a map that has the name."

func (t MapTarget) runJob(ctx context.Context, e *Env, title string, job jobs.Job) (any, error) {
	overwrite := t.Overwrite || t.Force
	if names.Ext(t.Target) != ".tnt" {
		return t.run(ctx, e, title, job.Into(overwrite))
	}
	if t.DryRun || t.Diff || t.Plan != "" {
		return nil, Usagef("a dry run and a diff need a mod as the target, not a .tnt file")
	}
	to := Converting{Output: Output{Output: t.Target, Overwrite: overwrite}, Reading: Reading{Game: t.Game}}
	l, err := to.openOptional(ctx, e)
	if err != nil {
		return nil, err
	}
	return to.convert(ctx, e, l, "", func(c *convert.Converter, target string) (*convert.Output, error) { return job.Files(ctx, c, target) })
}

// edit changes a map on disk, or else one of the install or the target.
func (t MapTarget) edit(ctx context.Context, e *Env, typed, title string, commands ...mapedit.Command) (any, error) {
	find := jobs.Named(typed)
	if path, err := e.Path(ctx, Read, typed); err == nil && install.IsFile(path) {
		s, err := Reading{Game: t.Game}.asset(ctx, e, path)
		if err != nil {
			return nil, err
		}
		find, err = jobs.Preloaded(s.Renderer, s.file)
		if err != nil {
			return nil, err
		}
		s.Close() // it may hold the target
	}
	return t.runJob(ctx, e, title+" "+typed, jobs.Edit(find, commands...))
}

func parseMapSize(size string) (width, height int, _ error) {
	first, second, _ := strings.Cut(names.Fold(size), "x")
	width, errWidth := strconv.Atoi(strings.TrimSpace(first))
	height, errHeight := strconv.Atoi(strings.TrimSpace(second))
	if errWidth != nil || errHeight != nil {
		return 0, 0, Usagef("%s must be a width and a height, such as 12x8", hint.Flag("tnt new", "size", "the size"))
	}
	return width, height, nil
}

// MapBasics are the choices for any new map.
type MapBasics struct {
	Players  int  `json:"players,omitempty" flag:"players" default:"2" help:"the <number> of start positions, from 2 to 10"`
	SeaLevel *int `json:"sea_level,omitempty" flag:"sea-level" help:"the <height> of the water, from 0 to 255"`
}

func (b MapBasics) named(name string) mapedit.Basics {
	return mapedit.Basics{Name: name, Players: b.Players, SeaLevel: b.SeaLevel}
}

type TntNewIn struct {
	Name    string `json:"name" arg:"NAME"`
	Size    string `flag:"size" default:"8x8" help:"the <WxH> in size units of 512 pixels, each from 1 to 63"`
	Width   *int   `json:"width" help:"in size units of 512 pixels, from 1 to 63"`
	Height  int    `json:"height"`
	World   string `json:"world,omitempty" flag:"world" help:"the <folder> of sections whose flattest covers the map"`
	Section string `json:"section,omitempty" flag:"section" help:"cover the map with the section of this <name>"`
	Level   *int   `json:"level,omitempty" flag:"level" help:"the ground's <height> (default: what suits most of the world's sections)"`
	MapBasics
	MapTarget
}

var TntNew = define(Info{
	Command: "tnt new", Tool: "tnt_new", Group: Maps, Effect: Replaces,
	Short: "Make a blank map, with start positions around a ring",
	Long: "It is covered with the flattest section of a world, or else is drawn from its heights.\n" +
		"The usual sea level is 75, if the ground is above that." + forceReplacesMap,
	Examples: []string{`tnt new "Wide Open" --size 12x8 --world green --players 4 -t mymaps`},
}, func(ctx context.Context, e *Env, in TntNewIn) (any, error) {
	width, height, err := parseMapSize(in.Size)
	if err != nil {
		return nil, err
	}
	if in.Width != nil {
		width, height = *in.Width, in.Height
	}
	blank := mapedit.Blank{Basics: in.named(in.Name), Width: width, Height: height, World: in.World, Section: in.Section, Level: in.Level}
	return in.runJob(ctx, e, "Make the map "+in.Name, jobs.New(blank))
})

// Ground names the pictures that ground is made of.
type Ground struct {
	Picture  string `json:"picture" arg:"PICTURE" path:"read" help:"each pixel becomes one of the ground"`
	Heights  string `json:"heights,omitempty" flag:"heights" path:"read" help:"a grey <picture> of any size that lies over the other; black is 0 and white 255 (default: level at 85)"`
	OnGround bool   `json:"on_ground,omitempty" flag:"on-ground" help:"the heights are as a map stores them, each half its height south of its picture"`
}

func (g Ground) load(ctx context.Context, dither bool) (mapedit.Pictures, error) {
	pictures, err := jobs.LoadPictures(ctx, g.Picture, g.Heights, dither)
	pictures.OnGround = g.OnGround
	return pictures, err
}

func (g Ground) stem() string { return names.Stem(names.Clean(g.Picture)) }

type TntImportIn struct {
	Ground
	Name string `json:"name,omitempty" flag:"name" help:"the map's <name> (default: the picture's)"`
	MapBasics
	Colours
	MapTarget
}

var TntImport = define(Info{
	Command: "tnt import", Tool: "tnt_import", Group: Maps, Effect: Replaces,
	Short: "Make a playable map from a picture and a height map",
	Long: "Each pixel of the picture becomes one of the map. Players do not see its right 32\n" +
		"and bottom 128. Start positions go on dry, gentle ground around a ring. Past\n65,536 different tiles, the nearest are merged." + forceReplacesMap,
	Examples: []string{`tnt import ground.png --heights heights.png --players 4 --name "Crater Lake" --sea-level 60 -t mymaps`},
}, func(ctx context.Context, e *Env, in TntImportIn) (any, error) {
	pictures, err := in.load(ctx, in.Dither)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(in.Name, in.stem())
	return in.runJob(ctx, e, "Import the map "+name, jobs.Import(in.named(name), pictures).WithPalette(in.Palette))
})

// MapChangeIn names a map to change, and where it goes.
type MapChangeIn struct {
	Map string `json:"map" arg:"MAP" help:"its name in the install or the mod, or its .tnt on disk"`
	MapTarget
}

type TntResizeIn struct {
	Size   string `flag:"size" required:"true" help:"the <WxH> in size units of 512 pixels, each from 1 to 63"`
	Anchor string `flag:"anchor" default:"nw" help:"the <part> that stays in place: nw, n, ne, w, centre, e, sw, s or se"`
	MapChangeIn
}

var TntResize = define(Info{
	Command: "tnt resize", Group: Maps, Effect: Replaces,
	Short:    "Cut a map or extend it",
	Long:     "Nothing is scaled. New ground is like the plainest along the old edge, and all that\nthe .ota places moves with the ground.",
	Examples: []string{`tnt resize "Great Divide" --size 10x12 --anchor centre -t mymaps`},
}, func(ctx context.Context, e *Env, in TntResizeIn) (any, error) {
	width, height, err := parseMapSize(in.Size)
	if err != nil {
		return nil, err
	}
	return in.edit(ctx, e, in.Map, "Resize", mapedit.Command{Resize: &mapedit.Resize{Width: width, Height: height, Anchor: in.Anchor}})
})

var TntOptimize = define(Info{
	Command: "tnt optimize", Group: Maps, Effect: Replaces,
	Short:    "Merge a map's equal tiles, and drop unused tiles and features",
	Long:     "The map looks and plays as before. The game needs every feature that a map names,\nplaced or not, so this can also end its need for a pack.",
	Examples: []string{`tnt optimize "Great Divide" -t mymaps`, "tnt optimize old.tnt -t new.tnt"},
}, func(ctx context.Context, e *Env, in MapChangeIn) (any, error) {
	return in.edit(ctx, e, in.Map, "Optimize")
})

type TntReplaceFeatureIn struct {
	MapChangeIn
	Old     string `arg:"[OLD]"`
	New     string `arg:"[NEW]"`
	Missing bool   `flag:"missing" help:"replace every feature that the install does not define"`
	Remove  bool   `flag:"remove" help:"delete them, and put nothing in their place"`
}

var TntReplaceFeature = define(Info{
	Command: "tnt replace-feature", Group: Maps, Effect: Replaces,
	Short: "Swap one of a map's features for another, or delete it",
	Long:  "This mends a map that needs a pack which is lost. --missing takes the place of\nOLD, and --remove that of NEW.",
	Examples: []string{
		`tnt replace-feature "Lost Woods" PackTree3 Tree1 -t 000fixes.ufo`, `tnt replace-feature "Lost Woods" --missing --remove -t 000fixes.ufo`,
	},
}, func(ctx context.Context, e *Env, in TntReplaceFeatureIn) (any, error) {
	if in.Missing && in.New == "" {
		in.Old, in.New = "", in.Old
	}
	if in.Missing != (in.Old == "") || in.Remove != (in.New == "") {
		return nil, Usagef("name the old feature or pass --missing, and name the new one or pass --remove")
	}
	return in.edit(ctx, e, in.Map, "Replace features of", mapedit.Command{Replace: &mapedit.Replace{From: in.Old, To: in.New}})
})

type TntEditIn struct {
	MapChangeIn
	Commands []mapedit.Command `json:"commands,omitempty" help:"each asks for one thing; all are carried out in order, or none. With none, the map is optimized. x is from the west, z from the north"`
	// File is where the command line reads the commands from.
	File string `arg:"COMMANDS"`
}

var TntEdit = define(Info{
	Command: "tnt edit", Tool: "tnt_edit", Group: Maps, Effect: Writes,
	Short: "Change a map's terrain, heights, features, starts, settings or size by a list of commands",
	Long: "COMMANDS is a JSON file, or - for standard input, such as\n" +
		`  [{"place": {"feature": "RockMetal1", "at": [{"x": 20, "z": 30}]}, "symmetry": "half-turn"}]` + "\n" +
		"All are carried out, or none. docs/maps.md lists them.",
	Examples: []string{`tnt edit "Wide Open" hills.json -t mymaps`},
}, func(ctx context.Context, e *Env, in TntEditIn) (any, error) {
	return in.edit(ctx, e, in.Map, "Edit", in.Commands...)
})
