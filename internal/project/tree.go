package project

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// Options say how sources are converted, where that is not as hapi.toml says.
type Options struct {
	// Palette, if set, is used in place of the tree's own and the install's.
	Palette *pal.Palette
	Dither  bool
	script.Settings
	// Strict holds each script against its source in a tree without hapi.toml too. Otherwise that is left to the check.
	Strict bool
	// Recompile takes a source in such a tree for edited if it does not give its script.
	Recompile bool
	// Exclude adds to the patterns of [IgnoreFile], and IsOutput, if set, picks more files to leave out.
	Exclude  []string
	IsOutput func(path string) bool
}

// Input is a mod's folder, and what it is to be converted for.
type Input struct {
	Mod vfs.Mod
	// File is nil if there is none.
	File *File
	// Own has the mod mounted alone, and Whole in the install.
	Own, Whole *vfs.FS
	// Bare mounts the install without the mod and any earlier build of it, on which no build may depend.
	Bare func() (*vfs.FS, error)
	// Memo keeps what has been read of single files.
	Memo *filememo.Store
	Options
}

// Message is about a source.
type Message struct {
	Severity check.Severity `json:"severity"`
	Path     string         `json:"path"`
	Line     int            `json:"line"`
	Text     string         `json:"message"`
	// Detail is the lines that show a script's mistake in its place.
	Detail []string `json:"detail,omitempty"`
	fix    string
	// settled marks a warning that calls for no change, since the script is still the one beside the source.
	settled bool
}

// Tree is a mod's folder with its sources converted.
type Tree struct {
	Dir  string
	File *File
	// Edits turn the folder into what the game gets, except that the sources stay.
	Edits []vfs.Edit
	// Messages has the worst first.
	Messages []Message
	// Incomplete says that the mod lacks a file, for an error in a source.
	Incomplete bool
	// Converted counts the sources that were compiled or converted, and Reused those that had not changed.
	Converted, Reused int

	sources  *sources
	accepted acceptances
	// done has the jobs that count, by the folded path of each file that they stand for.
	done map[string]*job
	made []madeFile
	// unshipped holds the folded paths of the files that only serve to make others.
	unshipped map[string]bool
	jobs      []*job
	products  []*product
	runner    *runner
}

// Converter converts one folder, and remembers enough to do only what has changed the
// next time. The zero value is ready, and it is safe for concurrent use.
type Converter struct {
	mu       sync.Mutex
	archives map[string]Stamp // the install's
	palette  *pal.Palette
	files    map[string]source
	products map[string]*product
}

// Convert fails only if the tree cannot be read. A mistake in a source is among the messages.
func (c *Converter) Convert(ctx context.Context, in Input) (*Tree, error) {
	s, err := listSources(in)
	if err != nil {
		return nil, err
	}
	t := &Tree{Dir: in.Mod.Path, File: in.File, sources: s}
	if in.File != nil {
		t.accepted = acceptancesOf(in.File.Accept)
	}
	t.jobs = plan(in, s)
	if len(t.jobs) > 0 {
		if t.products, err = c.run(ctx, in, t); err != nil {
			return nil, err
		}
	}
	t.assemble()
	return t, nil
}

func (c *Converter) run(ctx context.Context, in Input, t *Tree) ([]*product, error) {
	bare, err := in.Bare()
	if err != nil {
		return nil, err
	}
	t.runner = newRunner(ctx, in, t.sources, bare)
	r, jobs := t.runner, t.jobs
	c.mu.Lock()
	defer c.mu.Unlock()
	archives := stampsOfArchives(bare)
	if !maps.Equal(archives, c.archives) {
		c.products = nil
	}
	colors := r.renderer.Palette
	recolored := (colors == nil) != (c.palette == nil) || colors != nil && *colors != *c.palette
	added := map[string]bool{}
	for folded := range t.sources.byFolded {
		if _, known := c.files[folded]; !known {
			added[path.Base(folded)] = true
		}
	}

	products := make([]*product, len(jobs))
	var stale []int
	for i, j := range jobs {
		products[i] = c.products[j.key()]
		if !r.isCurrent(products[i], added) || recolored && j.convert != nil {
			stale = append(stale, i)
		}
	}
	err = parallel.Each(ctx, len(stale), func(k int) error {
		products[stale[k]] = r.run(ctx, jobs[stale[k]])
		return nil
	})
	if err != nil {
		return nil, err
	}
	t.Converted, t.Reused = len(stale), len(jobs)-len(stale)
	c.archives, c.palette, c.files, c.products = archives, colors, t.sources.byFolded, make(map[string]*product, len(jobs))
	for i, j := range jobs {
		c.products[j.key()] = products[i]
	}
	return products, nil
}

func stampsOfArchives(f *vfs.FS) map[string]Stamp {
	stamps := map[string]Stamp{}
	for _, s := range f.Sources() {
		if s.Reader != nil {
			stamps[s.Path] = StampOf(s.Path)
		}
	}
	return stamps
}

// Holds reports whether a source of a mount is the tree.
func (t *Tree) Holds(s *vfs.Source) bool { return s.Mod && s.Path == t.Dir }

// IsShipped reports whether a file of the tree goes into its archive, and does not only serve to make others.
func (t *Tree) IsShipped(path string) bool { return !names.Lookup(t.unshipped, path) }

// SourceOf returns the file or folder of the tree that stands for one of the game's files, or "".
func (t *Tree) SourceOf(path string) string {
	if j := names.Lookup(t.done, path); j != nil {
		return j.source
	}
	return ""
}

// MadeFrom is [Tree.SourceOf] for a file that follows its source, so that to change the file itself would do nothing.
func (t *Tree) MadeFrom(path string) string {
	j := names.Lookup(t.done, path)
	if j == nil || j.source == j.target || t.products[slices.Index(t.jobs, j)].kept {
		return ""
	}
	if _, isPair := t.sources.byFolded[names.Fold(path)]; isPair && j.convert == nil && !j.follows {
		return ""
	}
	return j.source
}

// Read returns the files on disk that the sources came from, some of which may lie outside the tree.
func (t *Tree) Read() map[string]Stamp {
	read := map[string]Stamp{}
	for _, p := range t.products {
		for onDisk, was := range p.read {
			if !strings.HasPrefix(onDisk, script.InInstall) {
				read[onDisk] = was.Stamp
			}
		}
	}
	return read
}

// Findings returns the messages that call for a change, as findings in the source of a mount.
func (t *Tree) Findings(in *vfs.Source) (findings []check.Finding) {
	for _, m := range t.Messages {
		if m.Severity == check.Error || m.Severity == check.Warning && !m.settled {
			findings = append(findings, check.InSource(m.Severity, in, m.Path, m.Line, m.Text, cmp.Or(m.fix, "mend the source")))
		}
	}
	return findings
}
