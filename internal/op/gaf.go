package op

import (
	"context"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/vfs"
)

var spriteExtensions = []string{".gaf", ".taf"}

var GafList = define(Info{
	Command: "gaf list", Tool: "gaf_list", Group: Art,
	Short:    "List the sequences of a GAF or TAF",
	Examples: []string{"gaf list anims/fx.gaf"},
}, func(ctx context.Context, e *Env, in FileIn) (*render.SpriteList, error) {
	s, err := in.asset(ctx, e, in.Path, spriteExtensions...)
	if err != nil {
		return nil, err
	}
	return render.ListSprites(s.file)
})

type GafExportIn struct {
	Path       string `json:"path" arg:"FILE"`
	Sequence   string `json:"sequence,omitempty" flag:"sequence" help:"its <name>, or its number from 0 (default: the first)"`
	Format     string `json:"format,omitempty" flag:"format" help:"gif or png (default: by the extension, else gif)"`
	Converting `help:"the <file> to write, such as NAME.gif"`
}

var GafExport = define(Info{
	Command: "gaf export", Tool: "gaf_export", Group: Art, Effect: Replaces,
	Short:    "Write a sequence as an animated GIF or a PNG sheet",
	Examples: []string{"gaf export fx --sequence explosion --format gif", "gaf export armcom_gadget.gaf --format png --target button.png"},
}, func(ctx context.Context, e *Env, in GafExportIn) (*Written, error) {
	format := names.Fold(in.Format)
	if format != "" && format != "gif" && format != "png" {
		return nil, Usagef("unknown format %q; use gif or png", format)
	}
	s, err := in.asset(ctx, e, in.Path, spriteExtensions...)
	if err != nil {
		return nil, err
	}
	c, err := in.converter(ctx, s.Loadout)
	if err != nil {
		return nil, err
	}
	animation, err := c.Renderer.Animation(s.file, in.Sequence)
	if err != nil {
		return nil, err
	}
	if format == "png" || format == "" && render.KindOf(in.Output.Output) == render.Bitmap {
		return in.draw(ctx, e, s, ".png", func(*render.Renderer, vfs.Layer) (*render.Picture, error) { return animation.Sheet(), nil })
	}
	target, err := in.target(ctx, e, s.named(".gif"))
	if err != nil {
		return nil, err
	}
	return in.stream(ctx, e, target, animation.Bounds.Size(), &animation.Notes, animation.WriteGIF)
})

type GafDumpIn struct {
	Path       string `json:"path" arg:"FILE"`
	Converting `help:"the <folder> to write, such as NAME"`
}

var GafDump = define(Info{
	Command: "gaf dump", Tool: "gaf_dump", Group: Art, Effect: Replaces,
	Short:    "Write every frame of a GAF or TAF as a PNG, with a manifest to build it again",
	Examples: []string{"gaf dump anims/fx.gaf --target fx"},
}, func(ctx context.Context, e *Env, in GafDumpIn) (*Written, error) {
	s, err := in.asset(ctx, e, in.Path, spriteExtensions...)
	if err != nil {
		return nil, err
	}
	return in.convert(ctx, e, s.Loadout, s.named(""), func(c *convert.Converter, target string) (*convert.Output, error) {
		return c.DumpSprites(ctx, s.file, target)
	})
})

type GafBuildIn struct {
	Path       string `json:"path" arg:"SOURCE" path:"read"`
	Name       string `json:"name,omitempty" flag:"name" help:"the sequence's <name> (default: the file's)"`
	Ticks      int    `json:"ticks,omitempty" flag:"ticks" help:"a frame's duration in <thirtieths> of a second, where the source has none (default 2, or 10 for textures)"`
	Cell       string `json:"cell,omitempty" flag:"cell" help:"cut each picture into frames of this <size>, such as 64x64"`
	Anchor     string `json:"anchor,omitempty" flag:"anchor" help:"the pixel <x,y> that is put at the sprite's place (default: the centre)"`
	Textures   bool   `json:"textures,omitempty" flag:"textures" help:"make textures for models: raw, and a sequence for each picture (default in textures/)"`
	Converting `required:"true" help:"the .gaf or .taf <file> to write"`
}

var GafBuild = define(Info{
	Command: "gaf build", Tool: "gaf_build", Group: Art, Effect: Replaces,
	Short: "Make a GAF or TAF of a dump, a folder of pictures, a GIF, an APNG or a sheet",
	Long: "In a folder with no " + convert.ManifestName + ", the pictures are the frames of one sequence,\n" +
		"and each subfolder, GIF or APNG is another. A sheet that has Aseprite's JSON\nbeside it gives a sequence for each tag.",
	Examples: []string{"gaf build fx --target anims/fx.gaf", "gaf build flame.gif -t anims/flame.gaf", "gaf build sheet.png --cell 64x64 -t anims/burst.gaf"},
}, func(ctx context.Context, e *Env, in GafBuildIn) (*Written, error) {
	options := convert.SpriteOptions{Name: in.Name, Ticks: in.Ticks, Textures: in.Textures}
	if err := options.ParseGeometry(in.Cell, in.Anchor); err != nil {
		return nil, usage(err)
	}
	return in.convertSource(ctx, e, in.Path, "", func(c *convert.Converter, source convert.Source, target string) (*convert.Output, error) {
		return c.Sprites(ctx, source, target, options)
	})
})
