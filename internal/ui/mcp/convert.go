package mcp

import (
	"cmp"
	"context"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
	"github.com/hapi/hapi/vfs"
)

// ColorArgs say how colours are mapped.
type ColorArgs struct {
	Palette string `json:"palette,omitempty" jsonschema:"a .pal, .pcx or .gpl file to take colours from, in place of the install's"`
	Dither  bool   `json:"dither,omitempty" jsonschema:"mix neighbouring pixels to come nearer to colours that the palette lacks"`
}

// ConvertArgs are those of every converter.
type ConvertArgs struct {
	Path      string `json:"path" jsonschema:"what to convert"`
	Output    string `json:"output" jsonschema:"what to write, in a writable folder; its extension picks the format"`
	Overwrite bool   `json:"overwrite,omitempty"`
	ColorArgs
	Game
}

type gafBuildArgs struct {
	ConvertArgs
	Name     string `json:"name,omitempty" jsonschema:"the sequence's name; the default is the output's"`
	Ticks    int    `json:"ticks,omitempty" jsonschema:"a frame's duration in thirtieths of a second, where the source has none"`
	Cell     string `json:"cell,omitempty" jsonschema:"cut each picture into frames of this size, such as 64x64"`
	Anchor   string `json:"anchor,omitempty" jsonschema:"the pixel that is put at the sprite's place, such as 32,60; the default is the centre"`
	Textures bool   `json:"textures,omitempty" jsonschema:"make textures for models; implied by an output in a textures folder"`
}

type modelExportArgs struct {
	ConvertArgs
	Animate []string `json:"animate,omitempty" jsonschema:"calls of the unit's script to bake as animations, such as walk or AimPrimary(<45>,0)"`
}

type modelImportArgs struct {
	ConvertArgs
	Scale float64 `json:"scale,omitempty" jsonschema:"how many map pixels one unit of the model is; 1 by default"`
}

type palExportArgs struct {
	ConvertArgs
	Format string `json:"format,omitempty" jsonschema:"gimp, jasc, game or picture; the default goes by the output's extension"`
}

type fntRenderArgs struct {
	ConvertArgs
	Text  string `json:"text,omitempty" jsonschema:"the default is every character that the font has"`
	Scale int    `json:"scale,omitempty" jsonschema:"make each pixel so many times as large"`
}

type unitPictureArgs struct {
	ChangeArgs
	Unit  string   `json:"unit"`
	From  string   `json:"from,omitempty" jsonschema:"a picture to use; the default is to draw the unit's model"`
	Angle *float64 `json:"angle,omitempty" jsonschema:"turn the model by so many degrees; at 0 it faces the viewer"`
	ColorArgs
}

func (s *Server) addConvertTools() {
	addTool(s, "pcx_convert", replaces, "Convert a picture between PCX, PNG, JPEG, GIF and BMP. A PCX gets the game's palette.",
		func(ctx context.Context, in ConvertArgs) (*change.Converted, error) {
			return s.convertFile(ctx, in, func(c *convert.Converter, l vfs.Layer, target string) (*convert.Output, error) {
				img, err := render.Decode(l, convert.ReadPicture)
				if err != nil {
					return nil, err
				}
				return c.Image(img, target)
			})
		})
	addTool(s, "pal_export", replaces, "Write a palette, such as palettes/palette.pal, for GIMP (.gpl), as JASC (.pal) or as a picture.",
		func(ctx context.Context, in palExportArgs) (*change.Converted, error) {
			return s.convertFile(ctx, in.ConvertArgs, func(c *convert.Converter, l vfs.Layer, target string) (*convert.Output, error) {
				colors, err := render.Decode(l, render.ParseAnyPalette)
				if err != nil {
					return nil, err
				}
				return c.Palette(colors, target, in.Format)
			})
		})
	addTool(s, "fnt_render", replaces, "Draw text in one of the game's fonts.", func(ctx context.Context, in fntRenderArgs) (*change.Converted, error) {
		return s.convertFile(ctx, in.ConvertArgs, func(c *convert.Converter, l vfs.Layer, target string) (*convert.Output, error) {
			picture, err := render.Text(l, in.Text, cmp.Or(in.Scale, 1))
			if err != nil {
				return nil, err
			}
			c.Notes = picture.Notes
			return c.Image(picture.Image, target)
		})
	})
	addTool(s, "gaf_dump", replaces, "Write every frame of a GAF or TAF as a PNG into a folder, with a manifest for gaf_build.",
		func(ctx context.Context, in ConvertArgs) (*change.Converted, error) {
			return s.convertFile(ctx, in, func(c *convert.Converter, l vfs.Layer, target string) (*convert.Output, error) {
				return c.DumpSprites(ctx, l, target)
			})
		})
	addTool(s, "gaf_build", replaces, "Make a GAF or TAF of a dump, a folder of pictures, a GIF or a sheet.", s.gafBuild)
	addTool(s, "model_export", replaces, "Write a 3DO as .glb, .gltf or .obj, with its textures.",
		func(ctx context.Context, in modelExportArgs) (*change.Converted, error) {
			return s.convertFile(ctx, in.ConvertArgs, func(c *convert.Converter, l vfs.Layer, target string) (*convert.Output, error) {
				return c.ExportModel(ctx, l, target, convert.ExportOptions{Animate: in.Animate})
			})
		})
	addTool(s, "model_import", replaces, "Make a 3DO of a glTF or OBJ model, and a GAF of its textures. The notes say what could not be carried over.",
		func(ctx context.Context, in modelImportArgs) (*change.Converted, error) {
			return s.convertSource(ctx, in.ConvertArgs, func(c *convert.Converter, source convert.Source, target string) (*convert.Output, error) {
				return c.ImportModel(ctx, source, target, convert.ImportOptions{Scale: in.Scale, OnDisk: s.scope.mayRead})
			})
		})
	addTool(s, "unit_picture", replaces, "Give a unit a picture and a build button, drawn from its model or taken from a picture.", s.unitPicture)
}

func (s *Server) gafBuild(ctx context.Context, in gafBuildArgs) (*change.Converted, error) {
	options := convert.SpriteOptions{Name: in.Name, Ticks: in.Ticks, Textures: in.Textures}
	if err := options.ParseGeometry(in.Cell, in.Anchor); err != nil {
		return nil, err
	}
	return s.convertSource(ctx, in.ConvertArgs, func(c *convert.Converter, source convert.Source, target string) (*convert.Output, error) {
		return c.Sprites(ctx, source, target, options)
	})
}

func (s *Server) unitPicture(ctx context.Context, in unitPictureArgs) (out ChangeResult, err error) {
	o := mod.Picture{Unit: in.Unit, Angle: render.DefaultView.Angle, Dither: in.Dither}
	if in.Angle != nil {
		o.Angle = *in.Angle
	}
	o.Palette, err = s.scope.palette(ctx, in.Game, in.Palette)
	if err != nil {
		return out, err
	}
	if in.From != "" {
		o.From, err = s.scope.source(ctx, in.Game, in.From)
		if err != nil {
			return out, err
		}
	}
	return s.change(ctx, in.ChangeArgs, o.Describe(), o.Draft)
}

// palette reads the palette that an argument names, or returns nil if it is empty.
func (s *Scope) palette(ctx context.Context, g Game, typed string) (*pal.Palette, error) {
	if typed == "" {
		return nil, nil
	}
	path, err := s.onDisk(ctx, g, typed)
	if err != nil {
		return nil, err
	}
	return render.LoadPalette(path)
}

func (s *Scope) source(ctx context.Context, g Game, typed string) (convert.Source, error) {
	path, err := s.onDisk(ctx, g, typed)
	if err != nil {
		return convert.Source{}, err
	}
	return convert.FromDisk(ctx, path, s.mayRead)
}

// convertFile converts a file of the install, or one on disk with the mod around it.
func (s *Server) convertFile(ctx context.Context, in ConvertArgs, run func(*convert.Converter, vfs.Layer, string) (*convert.Output, error)) (result *change.Converted, err error) {
	err = s.scope.withFile(ctx, in.Game, in.Path, func(p *render.Renderer, l vfs.Layer) (err error) {
		result, err = s.convert(ctx, in, p.FS, func(c *convert.Converter, target string) (*convert.Output, error) { return run(c, l, target) })
		return err
	})
	return result, err
}

// convertSource converts a file or a folder on disk that is not in the game's formats.
func (s *Server) convertSource(ctx context.Context, in ConvertArgs, run func(*convert.Converter, convert.Source, string) (*convert.Output, error)) (*change.Converted, error) {
	source, err := s.scope.source(ctx, in.Game, in.Path)
	if err != nil {
		return nil, err
	}
	spec, err := s.scope.spec(in.Game)
	if err != nil {
		return nil, err
	}
	f, err := spec.Mount(ctx, vfs.Options{})
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return s.convert(ctx, in, f, func(c *convert.Converter, target string) (*convert.Output, error) { return run(c, source, target) })
}

func (s *Server) convert(ctx context.Context, in ConvertArgs, f *vfs.FS, run func(*convert.Converter, string) (*convert.Output, error)) (*change.Converted, error) {
	target, err := s.scope.toWrite(in.Output)
	if err != nil {
		return nil, err
	}
	c := &convert.Converter{Renderer: render.New(ctx, f), Dither: in.Dither}
	c.Renderer.Palette, err = s.scope.palette(ctx, in.Game, in.Palette)
	if err != nil {
		return nil, err
	}
	out, err := run(c, target)
	if err != nil {
		return nil, err
	}
	// A model's textures go into another folder than the target's.
	for _, file := range out.Files {
		if _, err := s.scope.toWrite(file.Path); err != nil {
			return nil, err
		}
	}
	result, err := change.SaveOutput(ctx, out, c.Notes, change.SaveOptions{Overwrite: in.Overwrite, MayWrite: s.scope.mayWrite})
	if err != nil {
		return nil, err
	}
	result.Files, result.Notes = few(result.Files), few(result.Notes)
	return result, nil
}
