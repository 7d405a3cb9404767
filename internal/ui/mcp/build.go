package mcp

import (
	"context"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/build"
	"github.com/hapi/hapi/script/bos"
)

type buildArgs struct {
	Path        string  `json:"path" jsonschema:"the folder of sources"`
	Output      string  `json:"output" jsonschema:"the archive to write, in a writable folder"`
	Overwrite   bool    `json:"overwrite,omitempty"`
	Force       bool    `json:"force,omitempty" jsonschema:"replace any kind of file, and with a build that fails its check"`
	Recompile   bool    `json:"recompile,omitempty" jsonschema:"build the sources that no longer give the .cob beside them, as that was compiled"`
	LinearScale float64 `json:"linear_scale,omitempty" jsonschema:"the value of [1] in scripts; 163840 by default"`
	ColorArgs
	Game
}

type buildResult struct {
	build.Result
	SourceErrors int             `json:"source_errors" jsonschema:"messages lists them first; if archive is null, nothing was written"`
	Findings     []check.Finding `json:"findings" jsonschema:"the first 50 that the mod causes, the worst first"`
	Errors       int             `json:"errors" jsonschema:"how many findings are errors"`
	NotChecked   int             `json:"not_checked" jsonschema:"references that lead outside a mod with no install"`
}

type newModArgs struct {
	Output  string `json:"output" jsonschema:"a new folder, in a writable one"`
	Unit    string `json:"unit,omitempty" jsonschema:"the unit's name; the default comes from the folder's"`
	Builder string `json:"builder,omitempty" jsonschema:"the unit that gets a button for it; the default is the first side's commander"`
	Game
}

func (s *Server) addBuildTools() {
	addTool(s, "mod_new", creates, "Start the sources of a small working mod: one gun tower with its weapon, script, model and pictures.",
		func(ctx context.Context, in newModArgs) (*build.Started, error) {
			spec, err := s.scope.spec(in.Game)
			if err != nil {
				return nil, err
			}
			dir, err := s.scope.toWrite(in.Output)
			if err != nil {
				return nil, err
			}
			return build.Start(ctx, build.StarterOptions{Dir: dir, Spec: spec, Unit: in.Unit, Builder: in.Builder})
		})
	addTool(s, "mod_build", replaces, "Make an archive of a source tree, and check it: .bos is compiled, PNG becomes PCX or GAF, and glTF becomes 3DO.", s.build)
}

func (s *Server) buildOptions(ctx context.Context, in buildArgs) (o build.Options, err error) {
	o = build.Options{Overwrite: in.Overwrite || in.Force, Force: in.Force, Dither: in.Dither, Confine: true, Recompile: in.Recompile, LinearScale: in.LinearScale}
	if in.LinearScale != 0 {
		if err := bos.CheckLinearScale(in.LinearScale); err != nil {
			return o, err
		}
	}
	o.Format.CodePage = s.scope.Like.CodePage
	if o.Spec, err = s.scope.spec(in.Game); err != nil {
		return o, err
	}
	if o.Dir, err = s.scope.onDisk(ctx, Game{}, in.Path); err != nil {
		return o, err
	}
	if o.Target, err = s.scope.toWrite(in.Output); err != nil {
		return o, err
	}
	o.Palette, err = s.scope.palette(ctx, in.Game, in.Palette)
	return o, err
}

func (s *Server) build(ctx context.Context, in buildArgs) (out buildResult, err error) {
	o, err := s.buildOptions(ctx, in)
	if err != nil {
		return out, err
	}
	b, err := build.New(ctx, o)
	if err != nil {
		return out, err
	}
	defer b.Close()
	r, err := b.Build(ctx)
	if err != nil {
		return out, err
	}
	out = buildResult{Result: *r, SourceErrors: r.SourceErrors(), Findings: []check.Finding{}}
	out.Messages = few(r.Messages)
	if r.Check != nil {
		out.Findings, out.Errors, out.NotChecked = append(out.Findings, few(r.Check.Findings)...), r.Check.Errors, r.Check.NotChecked
	}
	return out, nil
}
