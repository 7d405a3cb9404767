package mcp

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/vfs"
)

func (s *Server) addDefinitionTools() {
	addViewTool(s, "refs", "Show what a unit, weapon, feature, map or file needs, as a tree; or what needs it.", refs)
	addTool(s, "check", reads, "Say why a mod or the install does not work: each finding has the file, the line, what the game does, and the fix.", s.check)
	addTool(s, "preview", reads, "Draw a sprite, picture, map, model or palette, or a definition by name, as a PNG.", s.preview)
}

type refsArgs struct {
	Name    string `json:"name" jsonschema:"a definition's name or title, or a file's path"`
	Reverse bool   `json:"reverse,omitempty" jsonschema:"show what needs it, and who builds a unit"`
	Depth   int    `json:"depth,omitempty" jsonschema:"the most levels to follow; the default is all"`
	Game
	Paging
}

type refsResult struct {
	catalog.Tree
	Page
}

func refs(_ context.Context, v *loadout.Loadout, in refsArgs) (out refsResult, err error) {
	c, err := v.Catalog()
	if err != nil {
		return out, err
	}
	roots, err := c.Resolve(in.Name)
	if err == nil {
		out.Tree = c.Tree(roots, in.Reverse, in.Depth)
		out.Page, err = cut(&out.Refs, in.Paging)
	}
	return out, err
}

type checkArgs struct {
	Path     string   `json:"path,omitempty" jsonschema:"a mod, archive or folder, to check as if installed; leave it out to check the install"`
	Ignore   []string `json:"ignore,omitempty" jsonschema:"rules to leave out"`
	Severity string   `json:"severity,omitempty" jsonschema:"the mildest findings to give: error, warning or note"`
	Sources  []string `json:"sources,omitempty" jsonschema:"names or globs of the archives whose findings to give"`
	Baseline string   `json:"baseline,omitempty" jsonschema:"a file of accepted findings to leave out"`
	FoldBase bool     `json:"fold_base,omitempty" jsonschema:"only count the base game's own warnings and notes, which nobody can mend"`
	Game
	Paging
}

type checkResult struct {
	check.Selection
	Page
}

func (s *Server) check(ctx context.Context, in checkArgs) (out checkResult, err error) {
	spec, err := s.scope.spec(in.Game)
	if err = cmp.Or(err, check.CheckRuleNames(in.Ignore)); err != nil {
		return out, err
	}
	filter, err := s.findingFilter(ctx, in)
	if err != nil {
		return out, err
	}
	var mod string
	if in.Path != "" {
		if mod, err = s.scope.onDisk(ctx, in.Game, in.Path); err != nil {
			return out, err
		}
	} else if spec.Path == "" {
		return out, errNoGame
	}
	kept, err := s.checks.report(ctx, spec, mod)
	if err != nil {
		return out, err
	}
	r := *kept
	r.Findings = slices.Clone(r.Findings)
	r.Ignore(in.Ignore...)
	selected, err := r.Select(filter)
	if err != nil {
		return out, err
	}
	selected.Reword(s.scope.reword)
	out.Selection = *selected
	out.Page, err = cut(&out.Findings, in.Paging)
	return out, err
}

func (s *Server) findingFilter(ctx context.Context, in checkArgs) (filter check.Filter, err error) {
	filter.Sources, filter.FoldBase = in.Sources, in.FoldBase
	if filter.Severity, err = check.ParseSeverity(in.Severity); err != nil || in.Baseline == "" {
		return filter, err
	}
	path, err := s.scope.onDisk(ctx, in.Game, in.Baseline)
	if err != nil {
		return filter, err
	}
	filter.Baseline, err = check.LoadBaseline(path)
	return filter, err
}

type previewArgs struct {
	Path     string `json:"path" jsonschema:"a file in the install or on disk, a bare name, or a definition's name"`
	View     string `json:"view,omitempty" jsonschema:"sheet for all frames of a sprite; map, minimap or heightmap for a .tnt"`
	Sequence string `json:"sequence,omitempty" jsonschema:"a sprite's sequence, by name or number"`
	Game
}

type previewResult struct {
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Notes  []string `json:"notes"`
	data   []byte
}

func (r previewResult) png() []byte { return r.data }

func (s *Server) preview(ctx context.Context, in previewArgs) (out previewResult, err error) {
	const side = 768
	var picture *render.Picture
	err = s.scope.withFile(ctx, in.Game, in.Path, func(p *render.Renderer, l vfs.Layer) (err error) {
		if in.Sequence != "" {
			in.View = cmp.Or(in.View, "sheet")
		}
		picture, err = p.Draw(ctx, l, render.Request{As: in.View, Sequence: in.Sequence, Side: side})
		return err
	})
	if errors.Is(err, errMissing) {
		picture, err = s.portrait(ctx, in, err)
	}
	if err != nil {
		return out, err
	}
	picture = picture.Fit(side)
	var b bytes.Buffer
	err = picture.WritePNG(&b)
	return previewResult{picture.Image.Bounds().Dx(), picture.Image.Bounds().Dy(), append([]string{}, few(picture.Notes)...), b.Bytes()}, err
}

// portrait draws the definition that a path names, or else returns missing.
func (s *Server) portrait(ctx context.Context, in previewArgs, missing error) (*render.Picture, error) {
	view, err := s.scope.view(ctx, in.Game)
	if err != nil {
		return nil, missing
	}
	c, err := view.Catalog()
	if err != nil {
		return nil, err
	}
	if nodes, err := c.Resolve(in.Path); err == nil && nodes[0].Def != nil {
		return view.Renderer.Portrait(ctx, nodes[0].Def)
	}
	return nil, missing
}
