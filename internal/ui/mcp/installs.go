package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/remedy"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/store/grep"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// addViewTool adds a tool that reads one install.
func addViewTool[In interface{ game() Game }, Out any](s *Server, name, description string, run func(context.Context, *loadout.Loadout, In) (Out, error)) {
	addTool(s, name, reads, description, func(ctx context.Context, in In) (out Out, err error) {
		view, err := s.scope.view(ctx, in.game())
		if err != nil {
			return out, err
		}
		return run(ctx, view, in)
	})
}

func optional(pattern string) []string {
	if pattern == "" {
		return nil
	}
	return []string{pattern}
}

func (g Game) game() Game { return g }

func (s *Server) addInstallTools() {
	addTool(s, "vfs_game_data", reads, "List the installs, each with its mount order and every archive that is skipped, with the reason.", s.gameData)
	addViewTool(s, "vfs_find", "Find the install's files by a glob, or by a part of the name.", find)
	addViewTool(s, "vfs_list", "List a folder of the install, with the source of each file.", listFolder)
	addViewTool(s, "vfs_stat", "Show every copy of a file, the one that the game loads first.", stat)
	addTool(s, "vfs_read", reads, "Read a range of a text file.", s.read)
	addViewTool(s, "vfs_grep", "Search inside the files that the install loads.", grepFiles)
	addViewTool(s, "vfs_conflicts", "List the files that one source overrides in another.", conflicts)
	addTool(s, "diff", reads, "Compare two archives, folders or installs.", s.diff)
	addTool(s, "ctx_list", reads, "List the user's saved installs. Only those in vfs_game_data can be read.", func(context.Context, struct{}) (config.Listed, error) {
		c, err := config.Load()
		if err != nil {
			return config.Listed{}, err
		}
		return c.List(), nil
	})
	addTool(s, "ctx_current", reads, "Show the user's current saved install.", func(context.Context, struct{}) (config.Named, error) {
		c, err := config.Load()
		if err != nil {
			return config.Named{}, err
		}
		if c.Active() == "" {
			return config.Named{}, errors.New("there is no current context; the user can " + remedy.SaveInstall)
		}
		return c.Get(c.Active())
	})
}

type gameData struct {
	Name            string            `json:"name"`
	BasePath        string            `json:"base_path"`
	Game            string            `json:"game"`
	Rule            string            `json:"rule" jsonschema:"which copy of a file wins"`
	MountOrder      []install.Mounted `json:"mount_order"`
	SkippedArchives []install.Skipped `json:"skipped_archives"`
	Problems        []string          `json:"problems"`
	Doubts          []install.Doubt   `json:"doubts" jsonschema:"reasons why the install may be misread; tell the user"`
	Page
}

type gameDataResult struct {
	GameData []gameData `json:"game_data"`
	Writable []string   `json:"writable"`
}

func (s *Server) gameData(ctx context.Context, in Paging) (gameDataResult, error) {
	out := gameDataResult{[]gameData{}, append([]string{}, s.scope.writable...)}
	for _, g := range s.scope.games {
		view, err := g.View(ctx, true)
		if err != nil {
			return out, err
		}
		a := install.ListArchives(view.FS)
		data := gameData{Name: g.name, BasePath: g.Spec.Path, Game: a.Game, Rule: a.Rule(), MountOrder: a.Mounted, SkippedArchives: a.Skipped, Problems: few(a.Problems), Doubts: a.Doubts}
		mounted, err1 := cut(&data.MountOrder, in)
		skipped, err2 := cut(&data.SkippedArchives, in)
		if err := cmp.Or(err1, err2); err != nil {
			return out, err
		}
		// One next_offset serves both lists, so both end where the first that goes on does.
		data.Page = cmp.Or(mounted, skipped)
		if skipped.NextOffset > 0 {
			data.NextOffset = min(data.NextOffset, skipped.NextOffset)
		}
		if count := data.NextOffset - in.Offset; count > 0 {
			data.MountOrder = data.MountOrder[:min(count, len(data.MountOrder))]
			data.SkippedArchives = data.SkippedArchives[:min(count, len(data.SkippedArchives))]
		}
		out.GameData = append(out.GameData, data)
	}
	return out, nil
}

type findArgs struct {
	Query string `json:"query" jsonschema:"a glob such as *.fbi or features/**/*.tdf, or a part of a name"`
	Game
	Paging
}

type hit struct {
	VirtualPath string `json:"virtual_path"`
	install.Hit
}

type findResult struct {
	Total int   `json:"total"`
	Hits  []hit `json:"hits"`
	Page
}

func find(_ context.Context, v *loadout.Loadout, in findArgs) (out findResult, err error) {
	found, _ := install.Find(v.FS, in.Query) // finding nothing is an answer
	out.Total = found.Total
	for _, h := range found.Hits {
		out.Hits = append(out.Hits, hit{h.Path, h})
	}
	out.Page, err = cut(&out.Hits, in.Paging)
	return out, err
}

type folderArgs struct {
	Path string `json:"path,omitempty" jsonschema:"the folder; the default is the top"`
	Game
	Paging
}

type folderResult struct {
	Total   int                `json:"total"`
	Entries []install.DirEntry `json:"entries"`
	Page
}

func listFolder(_ context.Context, v *loadout.Loadout, in folderArgs) (out folderResult, err error) {
	if out.Entries, err = install.ListFolder(v.FS, names.Clean(in.Path)); err == nil {
		out.Total = len(out.Entries)
		out.Page, err = cut(&out.Entries, in.Paging)
	}
	return out, err
}

type statArgs struct {
	Path string `json:"path" jsonschema:"a path in the install, or a bare name"`
	Game
	Paging
}

type statResult struct {
	install.Layering
	ActiveSource string `json:"active_source"`
	NotFound     bool   `json:"not_found"`
	Page
}

func stat(ctx context.Context, v *loadout.Loadout, in statArgs) (out statResult, err error) {
	l, err := install.Locate(v.FS, in.Path)
	if errors.Is(err, install.ErrNotFound) {
		return statResult{Layering: install.Layering{Path: in.Path, Layers: []install.Copy{}, Notes: []string{}}, NotFound: true}, nil
	}
	if err == nil {
		out.Layering, out.ActiveSource = *install.Which(ctx, v.FS, l), l.Source.Name
		out.Page, err = cut(&out.Layers, in.Paging)
	}
	return out, err
}

type readArgs struct {
	Path   string `json:"path" jsonschema:"a path in the install or on disk, or a bare name"`
	Source string `json:"source,omitempty" jsonschema:"read this source's copy, not the winner's"`
	Offset int    `json:"offset,omitempty" jsonschema:"the first byte"`
	Limit  int    `json:"limit,omitempty" jsonschema:"the most bytes: 16384 by default, 131072 at most"`
	Game
}

type readResult struct {
	install.Hit
	Text string `json:"text"`
	Page
}

func (s *Server) read(ctx context.Context, in readArgs) (out readResult, err error) {
	const usual, most = 16 << 10, 128 << 10
	err = s.scope.withFile(ctx, in.Game, in.Path, func(p *render.Renderer, l vfs.Layer) error {
		wanted, ok := install.CopyIn(p.FS, l.Path(), in.Source)
		if !ok {
			return fmt.Errorf("%s has no copy of %s; vfs_stat lists the sources that do", in.Source, l.Path())
		}
		f := tree.FromLayer(wanted)
		if in.Offset < 0 || in.Limit < 0 || int64(in.Offset) > f.Size {
			return fmt.Errorf("offset must be from 0 to %d, and limit from 1 to %d", f.Size, most)
		}
		head, err1 := f.ReadRange(0, usual)
		data, err2 := f.ReadRange(int64(in.Offset), int64(min(cmp.Or(in.Limit, usual), most)))
		if err := cmp.Or(err1, err2); err != nil {
			return err
		}
		if !text.Is(head) {
			return fmt.Errorf("%s is not text; try preview, or hpi_extract_file", f.Path)
		}
		// Escapes can make a byte thirteen in the reply. An even length keeps UTF-16 in step.
		for weight(text.Decode(append(text.Mark(head), data...))) > pageBytes {
			data = data[:len(data)*3/4&^1]
		}
		if end := in.Offset + len(data); int64(end) < f.Size {
			out.NextOffset = end
		}
		if in.Offset > 0 {
			data = append(text.Mark(head), data...)
		}
		out.Hit, out.Text = install.Hit{Path: f.Path, Source: f.Source, Size: f.Size}, text.Decode(data)
		return nil
	})
	return out, err
}

type grepArgs struct {
	Regex      string `json:"regex" jsonschema:"a regular expression (RE2), matched line by line"`
	Pattern    string `json:"pattern,omitempty" jsonschema:"a glob of the files to search, such as *.fbi"`
	IgnoreCase bool   `json:"ignore_case,omitempty"`
	Game
	Paging
}

type grepResult struct {
	grep.Searched
	Page
}

func grepFiles(ctx context.Context, v *loadout.Loadout, in grepArgs) (out grepResult, err error) {
	search, err := grep.Compile(in.Regex, in.IgnoreCase)
	if err != nil {
		return out, err
	}
	files, err := install.Select(v.FS, optional(in.Pattern)...)
	if err != nil {
		return out, err
	}
	const longestLine = 500
	enough, list := errors.New("the page is full"), &out.Matches
	search.Most = in.end() + 1
	out.Failures, err = search.Run(ctx, files, func(m grep.Match) error {
		m.Text = shorten(m.Text, longestLine)
		if *list = append(*list, m); len(*list) >= search.Most {
			return enough
		}
		return nil
	})
	if out.Failures = few(out.Failures); err == nil || errors.Is(err, enough) {
		out.Page, err = cut(list, in.Paging)
	}
	return out, err
}

func shorten(s string, most int) string {
	if len(s) <= most {
		return s
	}
	return strings.ToValidUTF8(s[:most], "") + " (cut short)"
}

type conflictArgs struct {
	Source string `json:"source,omitempty" jsonschema:"only the conflicts of this archive"`
	All    bool   `json:"all,omitempty" jsonschema:"include copies that are equal to the winner"`
	Game
	Paging
}

type conflictResult struct {
	Total       int                `json:"total"`
	Conflicts   []install.Override `json:"conflicts"`
	EqualHidden int                `json:"equal_hidden"`
	AddNothing  []string           `json:"add_nothing" jsonschema:"archives from which the game loads no file"`
	Page
}

func conflicts(ctx context.Context, v *loadout.Loadout, in conflictArgs) (out conflictResult, err error) {
	c, err := install.FindConflicts(ctx, v.FS, in.All)
	if err != nil {
		return out, err
	}
	for _, s := range c.Archives {
		if s.AddsNothing {
			out.AddNothing = append(out.AddNothing, s.Name)
		}
	}
	out.Conflicts, out.EqualHidden, out.AddNothing = c.Overrides(in.Source), c.EqualHidden, few(out.AddNothing)
	out.Total = len(out.Conflicts)
	out.Page, err = cut(&out.Conflicts, in.Paging)
	return out, err
}

// DiffSides names what to compare.
type DiffSides struct {
	A        string   `json:"a" jsonschema:"the old side: an archive, a folder, or an install's name"`
	B        string   `json:"b" jsonschema:"the new side"`
	Patterns []string `json:"patterns,omitempty" jsonschema:"compare only the paths that these pick"`
}

func (d DiffSides) compared() DiffSides { return d }

type diffArgs struct {
	DiffSides
	Patch bool `json:"patch,omitempty" jsonschema:"include a unified diff of each text file"`
	Paging
}

type diffResult struct {
	compare.Differences
	Page
}

func (s *Server) sides(ctx context.Context, in DiffSides) (specs [2]install.Spec, err error) {
	for i, side := range []string{in.A, in.B} {
		if g, err := s.scope.game(side); err == nil && side != "" {
			specs[i] = g.Spec
			continue
		}
		path, err := s.scope.onDisk(ctx, Game{}, side)
		if err != nil {
			return specs, err
		}
		specs[i] = s.scope.alone(path)
	}
	return specs, nil
}

func (s *Server) diff(ctx context.Context, in diffArgs) (out diffResult, err error) {
	specs, err := s.sides(ctx, in.DiffSides)
	if err != nil {
		return out, err
	}
	d, err := install.Diff(ctx, specs[0], specs[1], compare.Options{Patch: in.Patch}, in.Patterns...)
	if err != nil {
		return out, err
	}
	const longestPatch = 16 << 10
	for i := range d.Changes {
		d.Changes[i].Patch = shorten(d.Changes[i].Patch, longestPatch)
	}
	out.Differences, out.Failures = *d, few(d.Failures)
	out.Page, err = cut(&out.Changes, in.Paging)
	return out, err
}
