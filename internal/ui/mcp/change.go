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

type undoArgs struct {
	ModArgs
	DryRun bool `json:"dry_run,omitempty" jsonschema:"say what would be undone, but write nothing"`
	Force  bool `json:"force,omitempty" jsonschema:"bring back the old files even over newer work"`
}

type historyArgs struct {
	ModArgs
	Paging
}

type historyResult struct {
	History []change.Entry `json:"history" jsonschema:"the latest first, each with its first 50 files"`
	Page
}

func (s *Server) addChangeTools() {
	addTool(s, "undo", writes, "Take back the latest change to a mod. It refuses if one of that change's files has been edited since.",
		func(ctx context.Context, in undoArgs) (*change.Undone, error) {
			target, err := s.scope.target(in.ModArgs)
			if err != nil {
				return nil, err
			}
			undone, err := target.Undo(ctx, change.UndoOptions{DryRun: in.DryRun, Force: in.Force})
			if err == nil {
				undone.Changes = few(undone.Changes)
			}
			return undone, err
		})
	addTool(s, "history", reads, "List the changes to a mod that can be undone.",
		func(ctx context.Context, in historyArgs) (out historyResult, err error) {
			target, err := s.scope.target(in.ModArgs)
			if err != nil {
				return out, err
			}
			if out.History, err = target.History(ctx); err != nil {
				return out, err
			}
			for i := range out.History {
				out.History[i].Changes = few(out.History[i].Changes)
			}
			out.Page, err = cut(&out.History, in.Paging)
			return out, err
		})
}
