package mcp

import (
	"context"
	"strings"

	"github.com/hapi/hapi/internal/edit/stats"
)

func (s *Server) addStatsTools() {
	addTool(s, "diff_defs", reads, "Compare the definitions of two archives, folders or installs by name, as a changelog. Formatting does not count.", s.diffDefs)
}

type diffDefsArgs struct {
	DiffSides
	Markdown bool `json:"markdown,omitempty" jsonschema:"also give this page of the changelog as Markdown"`
	Paging
}

type diffDefsResult struct {
	stats.Changelog
	Text string `json:"markdown,omitempty"`
	Page
}

func (s *Server) diffDefs(ctx context.Context, in diffDefsArgs) (out diffDefsResult, err error) {
	specs, err := s.sides(ctx, in.DiffSides)
	if err != nil {
		return out, err
	}
	log, err := stats.Diff(ctx, specs[0], specs[1], in.Patterns...)
	if err != nil {
		return out, err
	}
	out.Changelog = *log
	out.Problems = few(out.Problems)
	out.Page, err = cut(&out.Definitions, in.Paging)
	if in.Markdown {
		out.Text = strings.Join(out.Markdown(), "\n")
	}
	return out, err
}
