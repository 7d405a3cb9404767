package op

// Looking at a map, and its terrain as pictures and tables.

import (
	"context"

	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/describe"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/maps/folder"
	"github.com/hapi/hapi/internal/maps/survey"
	"github.com/hapi/hapi/vfs"
)

// terrain opens the .tnt of a map that may have been named by its .ota.
func (r Reading) terrain(ctx context.Context, e *Env, typed string) (asset, error) {
	s, err := r.asset(ctx, e, typed, ".tnt")
	if err != nil || names.Ext(s.file.Name()) != ".ota" {
		return s, err
	}
	c, err := s.Catalog()
	if err != nil {
		return s, err
	}
	s.file, err = c.TerrainOf(s.file)
	return s, err
}

// MapIn names a map to look at.
type MapIn struct {
	Map string `json:"map" arg:"MAP"`
	Reading
}

var TntInfo = define(Info{
	Command: "tnt info", Tool: "tnt_info", Group: Maps,
	Short:    "Show a map's size, heights and features",
	Examples: []string{`tnt info "Great Divide"`},
}, func(ctx context.Context, e *Env, in MapIn) (*describe.MapInfo, error) {
	s, err := in.terrain(ctx, e, in.Map)
	if err != nil {
		return nil, err
	}
	return describe.Map(s.file)
})

// MapPictureIn is the input of an operation that writes a picture of a map.
type MapPictureIn struct {
	Map        string `json:"map" arg:"MAP"`
	Converting `help:"the picture <file> to write"`
}

func (in MapPictureIn) drawMap(ctx context.Context, e *Env, suffix string, draw drawing) (*Written, error) {
	s, err := in.terrain(ctx, e, in.Map)
	if err != nil {
		return nil, err
	}
	return in.draw(ctx, e, s, suffix, draw)
}

var TntMinimap = define(Info{
	Command: "tnt minimap", Group: Maps, Effect: Replaces,
	Short:    "Write the minimap stored in a map",
	Long:     "The default target is NAME-minimap.png.",
	Examples: []string{`tnt minimap "Great Divide" -t mini.png`},
}, func(ctx context.Context, e *Env, in MapPictureIn) (*Written, error) {
	return in.drawMap(ctx, e, "-minimap.png", (*render.Renderer).Minimap)
})

var TntHeightmap = define(Info{
	Command: "tnt heightmap", Group: Maps, Effect: Replaces,
	Short:    "Write a map's heights as shades of grey",
	Long:     "The default target is NAME-heightmap.png.",
	Examples: []string{`tnt heightmap "Great Divide" -t heights.png`},
}, func(ctx context.Context, e *Env, in MapPictureIn) (*Written, error) {
	return in.drawMap(ctx, e, "-heightmap.png", (*render.Renderer).Heightmap)
})

type TntPreviewIn struct {
	MapPictureIn
	Scale  int `json:"scale,omitempty" flag:"scale" help:"shrink by this <factor>; 1 is full size (default: to at most 2,048 pixels a side)"`
	Schema int `json:"schema,omitempty" flag:"schema" help:"the <number> of the schema that is drawn, from 0"`
}

var TntPreview = define(Info{
	Command: "tnt preview", Tool: "tnt_preview", Group: Maps, Effect: Replaces,
	Short:    "Write a picture of a map with its features and start positions",
	Long:     "The default target is NAME.png.",
	Examples: []string{`tnt preview "Great Divide" --target map.png --scale 1`},
}, func(ctx context.Context, e *Env, in TntPreviewIn) (*Written, error) {
	return in.drawMap(ctx, e, ".png", func(r *render.Renderer, file vfs.Layer) (*render.Picture, error) {
		return r.Map(ctx, file, render.MapView{Scale: in.Scale, Schema: in.Schema})
	})
})

type TntLintIn struct {
	MapIn
	Selecting
	Paging
}

var TntLint = define(Info{
	Command: "tnt lint", Tool: "tnt_lint", Group: Maps,
	Short:    "Check one map, its start positions included",
	Examples: []string{"tnt lint maps/mymap.tnt"},
}, func(ctx context.Context, e *Env, in TntLintIn) (out CheckOut, err error) {
	s, err := in.asset(ctx, e, in.Map, ".ota")
	if err != nil {
		return out, err
	}
	c, err := s.Catalog()
	if err != nil {
		return out, err
	}
	r, err := check.Map(ctx, c, s.file)
	if err != nil {
		return out, err
	}
	return in.page(ctx, r, in.Paging)
})

// Surveying names a map as it is played.
type Surveying struct {
	MapIn
	Schema int `json:"schema,omitempty" flag:"schema" help:"the <number> of the schema that is played, from 0"`
}

func (in Surveying) survey(ctx context.Context, e *Env) (asset, *survey.Survey, error) {
	s, err := in.asset(ctx, e, in.Map, ".tnt")
	if err != nil {
		return s, nil, err
	}
	surveyed, err := survey.Of(s.Renderer, s.file, in.Schema)
	return s, surveyed, err
}

type TntBuildmapIn struct {
	Surveying
	Unit   string `json:"unit,omitempty" flag:"unit" help:"the <name> of a building or another unit (default: a building of 3 x 3 cells on land)"`
	Start  int    `json:"start,omitempty" flag:"start" help:"the <number> of the start position that a unit sets out from (default: any)"`
	Target string `flag:"target,t" path:"write" help:"the picture <file> to write (default: NAME-buildmap.png)"`
	Force  bool   `flag:"force,f" help:"replace what exists"`
	// Save writes the picture, which otherwise comes with the result.
	Save bool
}

type TntBuildmapOut struct {
	Target string `json:"target,omitempty"`
	*survey.Overlay
	shown
}

var TntBuildmap = define(Info{
	Command: "tnt buildmap", Tool: "tnt_buildmap", Group: Maps,
	Short:    "Draw where on a map a building fits, or where a unit can go",
	Long:     "The picture has one pixel for each cell, coloured for a unit whose middle is there.",
	Examples: []string{`tnt buildmap "Great Divide" --unit ARMLAB -t labs.png`, `tnt buildmap "Great Divide" --unit ARMSTUMP --start 1`},
}, func(ctx context.Context, e *Env, in TntBuildmapIn) (*TntBuildmapOut, error) {
	s, surveyed, err := in.survey(ctx, e)
	if err != nil {
		return nil, err
	}
	overlay, err := surveyed.Buildable(ctx, in.Unit, in.Start)
	if err != nil {
		return nil, err
	}
	out := &TntBuildmapOut{Overlay: overlay}
	if !in.Save {
		return out, out.show(overlay.Image())
	}
	to := Converting{Output: Output{Output: in.Target, Overwrite: in.Force}}
	written, err := to.draw(ctx, e, s, "-buildmap.png", func(*render.Renderer, vfs.Layer) (*render.Picture, error) {
		return &render.Picture{Image: overlay.Image()}, nil
	})
	if err != nil {
		return nil, err
	}
	out.Target = written.Target
	return out, nil
})

type TntFairnessIn struct {
	Surveying
	Unit   string `json:"unit,omitempty" flag:"unit" help:"the <name> of the unit that walks (default: the commander)"`
	Radius int    `json:"radius,omitempty" flag:"radius" help:"how many <pixels> from a start position count as near (default 1000)"`
}

var TntFairness = define(Info{
	Command: "tnt fairness", Tool: "tnt_fairness", Group: Maps,
	Short:    "Compare the metal, energy, room and walks of a map's start positions",
	Examples: []string{`tnt fairness "Great Divide"`, `tnt fairness "Great Divide" --unit ARMSTUMP --radius 1500`},
}, func(ctx context.Context, e *Env, in TntFairnessIn) (*survey.Fairness, error) {
	_, surveyed, err := in.survey(ctx, e)
	if err != nil {
		return nil, err
	}
	return surveyed.Fairness(ctx, in.Unit, in.Radius)
})

type TntUnpackIn struct {
	Map        string `json:"map" arg:"MAP"`
	Converting `json:"target" help:"the <folder> to write, such as NAME"`
}

var TntUnpack = define(Info{
	Command: "tnt unpack", Tool: "tnt_unpack", Group: Maps, Effect: Replaces,
	Short:    "Lay a map's terrain out as PNG and CSV files",
	Examples: []string{`tnt unpack "Great Divide" -t divide`},
}, func(ctx context.Context, e *Env, in TntUnpackIn) (*Written, error) {
	s, err := in.asset(ctx, e, in.Map, ".tnt")
	if err != nil {
		return nil, err
	}
	return in.convert(ctx, e, s.Loadout, s.named(""), func(c *convert.Converter, target string) (*convert.Output, error) {
		return folder.Unpack(ctx, c, s.file, target)
	})
})

type TntPackIn struct {
	Folder     string `json:"folder" arg:"DIR" path:"read"`
	Converting `json:"target" required:"true" help:"the .tnt <file> to write"`
}

var TntPack = define(Info{
	Command: "tnt pack", Tool: "tnt_pack", Group: Maps, Effect: Replaces,
	Short:    "Make a .tnt of the folder of an unpacked map",
	Examples: []string{`tnt pack divide -t "mymaps/maps/Great Divide.tnt"`},
}, func(ctx context.Context, e *Env, in TntPackIn) (*Written, error) {
	return in.convertSource(ctx, e, in.Folder, "", func(c *convert.Converter, source convert.Source, target string) (*convert.Output, error) {
		return folder.Pack(ctx, c, source, target)
	})
})
