package mcp

import (
	"cmp"
	"context"

	"github.com/hapi/hapi/internal/play/duel"
	"github.com/hapi/hapi/internal/play/sim"
)

func (s *Server) addDuelTools() {
	addTool(s, "duel", reads, "Fight two armies many times, and report wins, time, survivors and metal lost, with 95% intervals. "+duel.Caveat, s.duel)
	addTool(s, "duel_matrix", replaces, "Fight each of some armies against each other; optionally write a CSV and a heat map. "+duel.Caveat, s.duelMatrix)
}

// DuelArgs says how armies meet.
type DuelArgs struct {
	Runs       int      `json:"runs,omitempty" jsonschema:"how many times to fight; the default is 20"`
	Seed       *uint64  `json:"seed,omitempty" jsonschema:"the same seed gives the same result; the default is 1"`
	Seconds    int      `json:"seconds,omitempty" jsonschema:"the game's time after which a run is a draw; the default is 600"`
	Map        string   `json:"map,omitempty" jsonschema:"a map, at whose first two start positions the armies stand; the default is open ground"`
	EqualMetal bool     `json:"equal_metal,omitempty" jsonschema:"size the armies to the same cost: that of the first with a count"`
	Metal      int64    `json:"metal,omitempty" jsonschema:"size both armies to this cost"`
	With       []string `json:"with,omitempty" jsonschema:"mods, each an archive or folder: fight again with them, and compare"`
	Game
}

func (in DuelArgs) options() duel.Options {
	return duel.Options{Runs: in.Runs, Seed: *cmp.Or(in.Seed, new(uint64(1))), Seconds: in.Seconds, Map: in.Map, EqualMetal: in.EqualMetal, Metal: in.Metal}
}

func (s *Server) withInstalls(ctx context.Context, in DuelArgs, use func(duel.Installs) error) error {
	view, err := s.scope.view(ctx, in.Game)
	if err != nil {
		return err
	}
	c, err := view.Catalog()
	if err != nil {
		return err
	}
	installs := duel.Installs{Plain: sim.NewLibrary(c)}
	if len(in.With) == 0 {
		return use(installs)
	}
	spec, err := s.scope.spec(in.Game)
	if err != nil {
		return err
	}
	paths := make([]string, len(in.With))
	for i, typed := range in.With {
		if paths[i], err = s.scope.onDisk(ctx, in.Game, typed); err != nil {
			return err
		}
	}
	if installs.Changed, err = duel.MountWith(ctx, spec, view.FS, paths); err != nil {
		return err
	}
	defer installs.Changed.Catalog.FS.Close()
	return use(installs)
}

type duelArgs struct {
	First  string `json:"first" jsonschema:"an army: a count and a unit, as in 10xARMPW, or several joined by +"`
	Second string `json:"second" jsonschema:"the other army"`
	DuelArgs
}

func (s *Server) duel(ctx context.Context, in duelArgs) (out *duel.Result, err error) {
	err = s.withInstalls(ctx, in.DuelArgs, func(installs duel.Installs) (err error) {
		out, err = duel.Run(ctx, installs, in.First, in.Second, in.options())
		return err
	})
	return out, err
}

type duelMatrixArgs struct {
	Armies    []string `json:"armies" jsonschema:"armies as in 10xARMPW; a unit's name can be a pattern with * and ?"`
	CSV       string   `json:"csv,omitempty" jsonschema:"a file to write the scores to, in a writable folder"`
	HeatMap   string   `json:"heat_map,omitempty" jsonschema:"a PNG file to write, in a writable folder"`
	Overwrite bool     `json:"overwrite,omitempty" jsonschema:"replace those files if they exist"`
	DuelArgs
}

func (s *Server) duelMatrix(ctx context.Context, in duelMatrixArgs) (out *duel.Matrix, err error) {
	files := duel.Files{CSV: in.CSV, HeatMap: in.HeatMap, Overwrite: in.Overwrite}
	for _, name := range []*string{&files.CSV, &files.HeatMap} {
		if *name == "" {
			continue
		}
		if *name, err = s.scope.toWrite(*name); err != nil {
			return nil, err
		}
	}
	err = s.withInstalls(ctx, in.DuelArgs, func(installs duel.Installs) (err error) {
		out, err = duel.SaveMatrix(ctx, installs, in.Armies, in.options(), files)
		return err
	})
	if err == nil {
		out.Duels = few(out.Duels)
	}
	return out, err
}
