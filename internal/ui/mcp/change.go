package mcp

import (
	"context"
	"strings"

	"github.com/hapi/hapi/internal/edit/change"
)

// ModArgs names the mod that a tool changes.
type ModArgs struct {
	Target string `json:"target" jsonschema:"the mod: a folder or an archive in a writable folder, made if absent"`
	Game
}

// ChangeArgs are those of every tool that changes a mod.
type ChangeArgs struct {
	ModArgs
	DryRun bool   `json:"dry_run,omitempty" jsonschema:"return the change with its diffs and its check, but write nothing"`
	Force  bool   `json:"force,omitempty" jsonschema:"write it even if it is refused as harmful"`
	Plan   string `json:"plan,omitempty" jsonschema:"the plan of an earlier dry run; any other change is then refused"`
}

func (in ChangeArgs) options(title string) change.Options {
	return change.Options{Title: title, DryRun: in.DryRun, Diff: in.DryRun, Only: in.Plan, Force: in.Force}
}

// ChangeResult is a [change.Result] cut to what a client can take.
type ChangeResult struct {
	change.Result
	TotalChanges  int `json:"total_changes" jsonschema:"changes lists the first 50"`
	TotalFindings int `json:"total_findings" jsonschema:"findings lists the first 50"`
}

func (s *Scope) target(in ModArgs) (change.Target, error) {
	spec, err := s.spec(in.Game)
	if err != nil {
		return change.Target{}, err
	}
	path, err := s.toChange(in.Target)
	return change.Target{Path: path, Spec: spec, Confine: true}, err
}

// change runs an operation on the mod.
func (s *Server) change(ctx context.Context, in ChangeArgs, title string, operation change.Operation) (ChangeResult, error) {
	target, err := s.scope.target(in.ModArgs)
	if err != nil {
		return ChangeResult{}, err
	}
	r, err := change.Run(ctx, target, in.options(title), operation)
	if err != nil {
		return ChangeResult{}, err
	}
	return cutChange(r), nil
}

func cutChange(r *change.Result) ChangeResult {
	out := ChangeResult{Result: *r, TotalChanges: len(r.Changes), TotalFindings: len(r.Findings)}
	out.Changes, out.Findings, out.Notes = few(r.Changes), few(r.Findings), few(r.Notes)
	const longestDiff = 2000
	for i, c := range out.Changes {
		if len(c.Diff) > longestDiff {
			out.Changes[i].Diff = strings.ToValidUTF8(c.Diff[:longestDiff], "") + "\n(the rest is left out)\n"
		}
	}
	return out
}
