package mcp

import (
	"context"

	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/edit/mod"
)

type mergeArgs struct {
	ChangeArgs
	Sources []string `json:"sources" jsonschema:"the add-ons, archives or folders; of two different things under one name, the earlier keeps it"`
}

type portArgs struct {
	ChangeArgs
	From     string   `json:"from" jsonschema:"the install to take them from: its name from vfs_game_data, or a folder or archive"`
	Units    []string `json:"units"`
	Name     string   `json:"name,omitempty" jsonschema:"a new UnitName for the one unit"`
	Builders []string `json:"builders,omitempty" jsonschema:"the units that get a button for each of their side; by default those that build it there"`
}

type fixArgs struct {
	ChangeArgs
	OwnOnly bool     `json:"own_only,omitempty" jsonschema:"mend the target's own files, in place of making it a patch for the install"`
	Rules   []string `json:"rules,omitempty" jsonschema:"mend only the findings of these rules"`
}

type fixResult struct {
	ChangeResult
	Left       []mod.Left `json:"left" jsonschema:"the first 50 findings that are left, each with the reason"`
	TotalLeft  int        `json:"total_left"`
	ErrorsLeft int        `json:"errors_left" jsonschema:"how many of them are errors; unless it is 0, the game or the mod is still broken"`
}

func (s *Server) addModTools() {
	addTool(s, "fix", replaces, "Write a patch that ends each finding with one sure repair, or mend a mod itself. Says what is left and why. It can be undone.", s.fix)
	addTool(s, "merge", replaces, "Make one pack of several add-ons, in which every unit keeps its weapons, corpse, art and button. It can be undone.", s.merge)
	addTool(s, "unit_port", replaces, "Carry units from another install or engine, with only what the target lacks. It can be undone.", s.port)
}

func (s *Server) fix(ctx context.Context, in fixArgs) (fixResult, error) {
	o := &mod.Fix{OwnOnly: in.OwnOnly, Rules: in.Rules}
	target, err := s.scope.target(in.ModArgs)
	if err != nil {
		return fixResult{}, err
	}
	r, err := change.Run(ctx, o.Over(ctx, target), in.options(o.Describe()), o.Draft)
	if err != nil {
		return fixResult{}, err
	}
	return fixResult{ChangeResult: cutChange(r), Left: few(o.Left), TotalLeft: len(o.Left), ErrorsLeft: o.ErrorsLeft()}, nil
}

func (s *Server) merge(ctx context.Context, in mergeArgs) (ChangeResult, error) {
	var o mod.Merge
	for _, typed := range in.Sources {
		path, err := s.scope.onDisk(ctx, in.Game, typed)
		if err != nil {
			return ChangeResult{}, err
		}
		o.Sources = append(o.Sources, path)
	}
	target, err := s.scope.target(in.ModArgs)
	if err != nil {
		return ChangeResult{}, err
	}
	r, err := change.Run(ctx, o.Over(ctx, target), in.options(o.Describe()), o.Draft)
	if err != nil {
		return ChangeResult{}, err
	}
	return cutChange(r), nil
}

func (s *Server) port(ctx context.Context, in portArgs) (ChangeResult, error) {
	o := mod.Port{Units: in.Units, Name: in.Name, Builders: in.Builders}
	if served, err := s.scope.game(in.From); err == nil && in.From != "" {
		o.From = served.Spec
	} else {
		path, err := s.scope.onDisk(ctx, Game{}, in.From)
		if err != nil {
			return ChangeResult{}, err
		}
		o.From = s.scope.alone(path)
	}
	return s.change(ctx, in.ChangeArgs, o.Describe(), o.Draft)
}
