package op

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/vfs"
)

var ModelInfo = define(Info{
	Command: "model info", Tool: "model_info", Group: Art,
	Short:    "Show a model's pieces and textures",
	Examples: []string{"model info armcom"},
}, func(ctx context.Context, e *Env, in FileIn) (*describe.ModelInfo, error) {
	s, err := in.asset(ctx, e, in.Path, ".3do")
	if err != nil {
		return nil, err
	}
	return describe.Model(s.file)
})

// Turned says from where a model is seen.
type Turned struct {
	Angle float64 `json:"angle,omitempty" flag:"angle" default:"35" help:"turn the model by so many <degrees>; at 0 it faces you"`
}

type ModelRenderIn struct {
	Path string `json:"path" arg:"FILE"`
	Turned
	Size       int `json:"size,omitempty" flag:"size" default:"512" help:"the picture's side in <pixels>"`
	Converting `help:"the picture <file> to write, such as NAME.png"`
}

var ModelRender = define(Info{
	Command: "model render", Tool: "model_render", Group: Art, Effect: Replaces,
	Short:    "Draw a model with its textures",
	Examples: []string{"model render armcom --target armcom.png --angle 90"},
}, func(ctx context.Context, e *Env, in ModelRenderIn) (*Written, error) {
	return in.drawFile(ctx, e, in.Path, ".3do", ".png", func(r *render.Renderer, file vfs.Layer) (*render.Picture, error) {
		return r.Render(ctx, file, render.View{Angle: in.Angle, Size: in.Size})
	})
})

type ModelExportIn struct {
	Path       string   `json:"path" arg:"FILE"`
	Animate    []string `json:"animate,omitempty" flag:"animate" help:"bake this <call> of the unit's script, such as walk or AimPrimary(<45>,0); may be repeated"`
	Script     string   `json:"script,omitempty" flag:"script" path:"read" help:"the .cob <file> to animate with (default: its unit's)"`
	Converting `help:"the .glb, .gltf or .obj <file> to write, such as NAME.glb"`
	// Unsaved, if set, gets the files, and none is written.
	Unsaved func(*convert.Output) error
}

var ModelExport = define(Info{
	Command: "model export", Tool: "model_export", Group: Art, Effect: Replaces,
	Short:    "Write a model as glTF or OBJ, with its textures",
	Examples: []string{"model export armcom --target armcom.glb", "model export armcom -t walk.glb --animate walk", "model export armcom -t armcom.obj"},
}, func(ctx context.Context, e *Env, in ModelExportIn) (*Written, error) {
	s, err := in.asset(ctx, e, in.Path, ".3do")
	if err != nil {
		return nil, err
	}
	options := convert.ExportOptions{Animate: in.Animate}
	if in.Script != "" {
		options.Script, err = script.ReadFile(in.Script)
		if err != nil {
			return nil, err
		}
	}
	export := func(c *convert.Converter, target string) (*convert.Output, error) {
		return c.ExportModel(ctx, s.file, target, options)
	}
	if in.Unsaved == nil {
		return in.convert(ctx, e, s.Loadout, s.named(".glb"), export)
	}
	c, err := in.converter(ctx, s.Loadout)
	if err != nil {
		return nil, err
	}
	out, err := export(c, cmp.Or(in.Output.Output, s.named(".glb")))
	if err != nil {
		return nil, err
	}
	return &Written{Converted: change.Converted{Target: out.Target, Summary: out.Summary, Notes: c.Notes}}, in.Unsaved(out)
})

type ModelImportIn struct {
	Path       string  `json:"path" arg:"FILE" path:"read"`
	Scale      float64 `json:"scale,omitempty" flag:"scale" default:"1" help:"how many map <pixels> one unit of the model is"`
	Textures   string  `json:"textures,omitempty" flag:"textures" path:"write" help:"the .gaf <file> for new textures (default: NAME.gaf, in textures/ for a model in objects3d/)"`
	Converting `help:"the <file> to write, such as NAME.3do"`
}

var ModelImport = define(Info{
	Command: "model import", Tool: "model_import", Group: Art, Effect: Replaces,
	Short:    "Make a 3DO of a glTF or OBJ model, and a GAF of its textures",
	Long:     "Triangles are joined to quads. The game puts one whole texture on each, so a\nUV-mapped image is cut into the entries of a GAF.",
	Examples: []string{"model import tank.glb --target mymod/objects3d/tank.3do", "model import tank.obj --scale 16"},
}, func(ctx context.Context, e *Env, in ModelImportIn) (*Written, error) {
	usual := names.Stem(filepath.Base(in.Path)) + ".3do"
	return in.convertSource(ctx, e, in.Path, usual, func(c *convert.Converter, source convert.Source, target string) (*convert.Output, error) {
		return c.ImportModel(ctx, source, target, convert.ImportOptions{Scale: in.Scale, Textures: in.Textures, OnDisk: e.mayRead})
	})
})
