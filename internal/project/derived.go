package project

import (
	"context"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/convert"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Jobs for files that are in the game's formats already, and still need work.

// soundJobs converts, in place, each sound that the game would not play as it is.
func soundJobs(p *vfs.Profile, s *sources, memo *filememo.Store) (jobs []*job) {
	if p.Engine != vfs.TotalAnnihilation {
		return nil
	}
	for _, f := range s.files {
		if names.Ext(f.path) != ".wav" || !isIn(p, f.path, game.Sounds) && !isIn(p, f.path, game.Campaigns) {
			continue
		}
		needsConverting := filememo.Get(memo, "sound to convert", f.layer, func() bool {
			head, err := tree.FromLayer(f.layer).ReadRange(0, wav.HeadSize)
			return err == nil && wav.NeedsConverting(head) // the check reports one that does not read
		})
		if needsConverting {
			jobs = append(jobs, &job{source: f.path, target: f.path, convert: convertSound})
		}
	}
	return jobs
}

func convertSound(_ context.Context, c *convert.Converter, s convert.Source, target string) (*convert.Output, error) {
	data, err := s.Read(s.Name)
	if err != nil {
		return nil, err
	}
	return c.Sound(data, target, wav.Options{})
}

// tableJobs makes the colour tables that a mod with another palette than the install's lacks. The game would keep to the install's.
func tableJobs(in Input, s *sources) []*job {
	p := in.Whole.Profile()
	own, hasPalette := s.byFolded[game.Palettes.Path(p, "palette")]
	lacking := slices.DeleteFunc(slices.Clone(game.ColourTables), func(t *game.ColourTable) bool {
		_, has := s.byFolded[t.Path]
		return has
	})
	if !hasPalette || len(lacking) == 0 || p.Engine != vfs.TotalAnnihilation {
		return nil
	}
	colors, err := tree.Decode(own.layer, render.ParsePalette)
	if err != nil || isInstalled(in, own.path, colors) {
		return nil // the check reports a palette that does not read
	}
	j := &job{source: own.path, target: lacking[0].Path}
	for _, t := range lacking {
		j.tables = append(j.tables, t.Path)
	}
	j.convert = func(_ context.Context, c *convert.Converter, s convert.Source, target string) (*convert.Output, error) {
		_, err := s.Read(s.Name) // so that an edit to it has the job done again
		out := &convert.Output{Target: target}
		for _, t := range lacking {
			out.Files = append(out.Files, convert.File{Path: t.Path, Data: t.Make(colors)})
		}
		c.Notes.Addf("it gives %s, since the install's tables are for other colours", strings.Join(j.tables, ", "))
		return out, err
	}
	return []*job{j}
}

func isInstalled(in Input, path string, colors *pal.Palette) bool {
	bare, err := in.Bare()
	if err != nil {
		return false // the conversion fails on that
	}
	l, ok := bare.Winner(path)
	if !ok {
		return false
	}
	installed, err := tree.Decode(l, render.ParsePalette)
	return err == nil && *installed == *colors
}
