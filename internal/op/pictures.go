package op

import (
	"context"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

type PcxConvertIn struct {
	Path       string `json:"path" arg:"FILE"`
	Converting `help:"the <file> to write; its extension picks the format"`
}

var PcxConvert = define(Info{
	Command: "pcx convert", Tool: "pcx_convert", Group: Art, Effect: Replaces,
	Short:    "Convert a picture between PCX, PNG, JPEG, GIF and BMP",
	Long:     "The default target is NAME.png, or NAME.pcx for a PNG. A PCX gets the game's\npalette: the install's, or --palette.",
	Examples: []string{"pcx convert unitpics/armcom.pcx --target armcom.png", "pcx convert portrait.png --target unitpics/mytank.pcx --dither"},
}, func(ctx context.Context, e *Env, in PcxConvertIn) (*Written, error) {
	s, err := in.asset(ctx, e, in.Path, ".pcx")
	if err != nil {
		return nil, err
	}
	suffix := ".png"
	if names.Ext(s.file.Name()) == suffix {
		suffix = ".pcx"
	}
	return in.draw(ctx, e, s, suffix, func(*render.Renderer, vfs.Layer) (*render.Picture, error) {
		img, err := tree.Decode(s.file, convert.ReadPicture)
		return &render.Picture{Image: img}, err
	})
})

type PalIn struct {
	Path       string `json:"path,omitempty" arg:"[FILE]" help:"the default is the install's"`
	Format     string `json:"format,omitempty" flag:"format" help:"gimp, jasc, game or picture (default: by the extension)"`
	Converting `json:"output,omitempty" help:"the <file> to write: .gpl for GIMP, .pal for JASC, or a picture"`
}

// PalOut is the result of [Pal]: the colours or a table's summary, or else what was written.
type PalOut struct {
	*describe.PaletteInfo
	Table *describe.Summary `json:"table,omitempty"`
	*Written
	Palette *pal.Palette `json:"-"`
}

var Pal = define(Info{
	Command: "pal", Tool: "pal_export", Group: Art, Effect: Replaces,
	Short: "Show a palette or a colour table, or export it for a paint program",
	Long: "FILE is a .pal, a PCX, or a GIMP or JASC palette. The default is the install's.\n" +
		"It may also be the blending, shading or light table: an .alp, .shd or .lht.",
	Examples: []string{"pal", "pal palette.shd --target shades.png", "pal --target ta.gpl", "pal guipal --target gui.pal --format jasc"},
}, func(ctx context.Context, e *Env, in PalIn) (out PalOut, err error) {
	writes := in.Output.Output != ""
	if in.Format != "" && (!writes || !slices.Contains(convert.PaletteFormats, in.Format)) {
		return out, Usagef("the format is one of %s, and needs a file to write", strings.Join(convert.PaletteFormats, ", "))
	}
	if render.KindOf(in.Path) == render.Table {
		return in.table(ctx, e)
	}
	l, colors, err := in.read(ctx, e)
	if err != nil {
		return out, err
	}
	if !writes {
		return PalOut{PaletteInfo: describe.Palette(colors), Palette: colors}, nil
	}
	out.Written, err = in.convert(ctx, e, l, "", func(c *convert.Converter, target string) (*convert.Output, error) {
		return c.Palette(colors, target, in.Format)
	})
	return out, err
})

func (in PalIn) table(ctx context.Context, e *Env) (out PalOut, err error) {
	s, err := in.asset(ctx, e, in.Path)
	if err != nil {
		return out, err
	}
	if in.Output.Output != "" {
		out.Written, err = in.draw(ctx, e, s, ".png", (*render.Renderer).ColourTable)
		return out, err
	}
	c, err := in.converter(ctx, s.Loadout)
	if err != nil {
		return out, err
	}
	out.Table, err = describe.File(c.Renderer, s.file)
	return out, err
}

type PalTablesIn struct {
	Path string `json:"path,omitempty" arg:"[FILE]" path:"read" help:"a palette on disk (default: the one that the game would load)"`
	Changing
}

var PalTables = define(Info{
	Command: "pal --tables", Tool: "pal_tables", Group: Art, Effect: Replaces,
	Short:    "Give a mod the blending, shading and light tables of a palette",
	Examples: []string{"pal --tables --target mymod"},
}, func(ctx context.Context, e *Env, in PalTablesIn) (*change.Result, error) {
	colors, err := Colours{Palette: in.Path}.palette()
	if err != nil {
		return nil, err
	}
	return in.run(ctx, e, "Make the colour tables", mod.ColourTables(colors))
})

func (in PalIn) read(ctx context.Context, e *Env) (*loadout.Loadout, *pal.Palette, error) {
	if in.Path != "" {
		s, err := in.asset(ctx, e, in.Path, ".pal")
		if err != nil {
			return nil, nil, err
		}
		colors, err := tree.Decode(s.file, render.ParseAnyPalette)
		return s.Loadout, colors, err
	}
	l, err := in.openOptional(ctx, e)
	if err != nil {
		return nil, nil, err
	}
	c, err := in.converter(ctx, l)
	if err != nil {
		return nil, nil, err
	}
	colors, err := c.Renderer.MainPalette()
	return l, colors, err
}

type FntRenderIn struct {
	Path       string `json:"path" arg:"FILE"`
	Text       string `json:"text,omitempty" arg:"[TEXT]" flag:"text" help:"the <text> (default: every character that the font has)"`
	Scale      int    `json:"scale,omitempty" flag:"scale" default:"1" help:"make each pixel so many <times> as large"`
	Converting `help:"the picture <file> to write, such as NAME.png"`
}

var FntRender = define(Info{
	Command: "fnt render", Tool: "fnt_render", Group: Art, Effect: Replaces,
	Short:    "Draw text in one of the game's fonts",
	Examples: []string{`fnt render armfont "Hello, Commander" --target hello.png`, "fnt render fonts/console.fnt --scale 3"},
}, func(ctx context.Context, e *Env, in FntRenderIn) (*Written, error) {
	return in.drawFile(ctx, e, in.Path, ".fnt", ".png", func(_ *render.Renderer, font vfs.Layer) (*render.Picture, error) {
		return render.Text(font, in.Text, in.Scale)
	})
})

type UnitPictureIn struct {
	Unit string `json:"unit" arg:"UNIT"`
	From string `json:"from,omitempty" arg:"[PICTURE]" flag:"from" path:"read" help:"the picture <file> to use (default: draw the model)"`
	Turned
	Colours
	Changing
}

var UnitPicture = define(Info{
	Command: "unit picture", Tool: "unit_picture", Group: Changes, Effect: Replaces,
	Short:    "Make a unit's picture and its build button",
	Long:     "Without a picture, the model is drawn as its script leaves a new unit.",
	Examples: []string{"unit picture cormaul -t mymod", "unit picture cormaul --from portrait.png -t mymod"},
}, func(ctx context.Context, e *Env, in UnitPictureIn) (_ *change.Result, err error) {
	o := mod.Picture{Unit: in.Unit, Angle: in.Angle, Dither: in.Dither}
	if in.From != "" {
		o.From, err = convert.FromDisk(ctx, in.From, e.mayRead)
		if err != nil {
			return nil, err
		}
	}
	o.Palette, err = in.palette()
	if err != nil {
		return nil, err
	}
	return in.run(ctx, e, "picture "+in.Unit, o.Draft)
})
