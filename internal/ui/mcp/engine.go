package mcp

import (
	"context"
	"slices"

	"github.com/hapi/hapi/internal/game/install"
)

func (s *Server) addEngineTools() {
	addTool(s, "engine", reads, "Say which engine the install runs, with its folders, its limits and the evidence, and whether it may be misread.", s.engine)
	addTool(s, "engine_save", replaces, "Write the engine that the install's evidence points to as a profile file, in a writable folder.", s.saveEngine)
}

func (s *Server) engine(ctx context.Context, in Game) (*install.Engine, error) {
	view, err := s.scope.view(ctx, in)
	if err != nil {
		return nil, err
	}
	return install.DescribeEngine(view.FS), nil
}

type saveEngineArgs struct {
	Output    string `json:"output" jsonschema:"the file to write, such as myengine.json"`
	Overwrite bool   `json:"overwrite,omitempty" jsonschema:"replace the output if it exists"`
	Game
}

type saveEngineResult struct {
	Output string `json:"output"`
	Title  string `json:"title"`
}

func (s *Server) saveEngine(ctx context.Context, in saveEngineArgs) (out saveEngineResult, err error) {
	e, err := s.engine(ctx, in.Game)
	if err != nil {
		return out, err
	}
	out.Title = e.Detected.Title
	if out.Output, err = s.scope.toWrite(in.Output); err != nil {
		return out, err
	}
	return out, install.SaveProfile(ctx, e.Detected, out.Output, in.Overwrite)
}

// warningsAbout returns the doubts about each install that a tool's arguments name.
func (s *Server) warningsAbout(ctx context.Context, arguments any) []string {
	switch about := arguments.(type) {
	case interface{ game() Game }:
		return s.doubts(ctx, about.game())
	case interface{ compared() DiffSides }:
		return s.doubtsOfBoth(ctx, about.compared())
	}
	return nil
}

// doubts returns a warning for each reason why the install may be misread.
func (s *Server) doubts(ctx context.Context, g Game) []string {
	found, err := s.scope.game(g.GameData)
	if err != nil {
		return nil // a tool that works without an install has nothing to doubt
	}
	view, err := found.View(ctx, false)
	if err != nil {
		return nil // the tool has said so, if it needs the install
	}
	return s.warningsOf(view.Doubts())
}

// doubtsOfBoth is doubts for the sides of a comparison, either of which may be an install.
func (s *Server) doubtsOfBoth(ctx context.Context, in DiffSides) []string {
	specs, err := s.sides(ctx, in)
	if err != nil {
		return nil // the tool has said so
	}
	return s.warningsOf(slices.Concat(specs[0].Doubts(ctx), specs[1].Doubts(ctx)))
}

func (s *Server) warningsOf(doubts []install.Doubt) []string {
	var warnings []string
	for _, doubt := range doubts {
		warnings = append(warnings, "warning: "+s.scope.reword(doubt.String()))
	}
	return warnings
}
