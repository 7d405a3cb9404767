// Package vfs shows an install of Total Annihilation or TA: Kingdoms as the
// game sees it: loose files and archives folded into one file system.
package vfs

import (
	"io/fs"
	"path"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/fsview"
	"github.com/hapi/hapi/internal/base/memo"
)

// FS is a mounted install. It implements [fs.FS] with the winning copy of each
// file, finds names in any letter case, and is safe for concurrent use.
type FS struct {
	dir       string
	options   Options
	profile   *Profile
	detection Detection
	order     Order
	sources   []*Source
	skipped   []Skipped
	problems  []error
	root      node
	handles   *handles
	readers   map[archiveKey]*hpi.Reader
	scans     map[scanKey]*disk.Tree
	libraries *memo.Map[*disk.Node, libraryVerdict]
	stamp     uint64
}

// Dir returns the game's folder, which is empty if only mods are mounted.
func (f *FS) Dir() string { return f.dir }

// Profile returns the profile in use, given or detected.
func (f *FS) Profile() *Profile { return f.profile }

// Order returns the order in use.
func (f *FS) Order() Order { return f.order }

// Sources returns what is mounted, in mount order, the loose files first.
func (f *FS) Sources() []*Source { return slices.Clone(f.sources) }

// Skipped returns the archives that the game does not mount.
func (f *FS) Skipped() []Skipped { return slices.Clone(f.skipped) }

// Problems returns the files and folders that could not be read. The rest is mounted.
func (f *FS) Problems() []error { return slices.Clone(f.problems) }

// Close closes the archives that are open and idle. The FS stays usable: it
// keeps few archives open at any time, and opens them again as needed.
func (f *FS) Close() error { return f.handles.closeIdle() }

// Layers returns every copy of the file called name, the winner first.
func (f *FS) Layers(name string) []Layer {
	if n := f.find(name); n != nil {
		return slices.Clone(n.layers)
	}
	return nil
}

// Winner returns the copy of the file called name that the game loads.
func (f *FS) Winner(name string) (Layer, bool) {
	if n := f.find(name); n != nil && len(n.layers) > 0 {
		return n.layers[0], true
	}
	return Layer{}, false
}

// WinnerBy returns the copy that would win under another order.
func (f *FS) WinnerBy(name string, order Order) (Layer, bool) {
	layers := f.Layers(name)
	switch {
	case len(layers) == 0:
		return Layer{}, false
	case order == Date:
		return slices.MinFunc(layers, byDate), true
	}
	return slices.MinFunc(layers, func(a, b Layer) int { return rank(order, a.Source, b.Source) }), true
}

// List returns the winning files of a folder in the order that the game lists
// them: source by source, and within each as stored, depth first. That order
// decides which of two definitions with one name counts.
func (f *FS) List(dir string, recursive bool) []Layer {
	n := f.find(dir)
	if n == nil || n.folder == nil {
		return nil
	}
	out := make([]Layer, 0, len(n.folder.children()))
	for _, part := range n.folder.parts {
		out = n.folder.list(out, part, recursive)
	}
	return out
}

// Open implements [fs.FS]. For a file the result is a [File].
func (f *FS) Open(name string) (fs.File, error) {
	n, err := fsview.Lookup("open", name, f.find)
	if err != nil {
		return nil, err
	}
	if len(n.layers) > 0 {
		return n.layers[0].Open()
	}
	entries := make([]fs.DirEntry, 0, len(n.folder.children()))
	for _, child := range n.folder.children() {
		entries = append(entries, child.info())
	}
	return fsview.NewDir(n.info(), entries), nil
}

// Stat implements [fs.StatFS]. For a file, the result's Sys method returns the winning [Layer].
func (f *FS) Stat(name string) (fs.FileInfo, error) {
	n, err := fsview.Lookup("stat", name, f.find)
	if err != nil {
		return nil, err
	}
	return n.info(), nil
}

// Glob implements [fs.GlobFS], and matches in any letter case. The exception is
// a single letter between stars, which [testing/fstest] requires to match exactly.
func (f *FS) Glob(pattern string) ([]string, error) { return fsview.Glob(f, pattern) }

func (n *node) info() *fsview.Info {
	if len(n.layers) > 0 {
		return n.layers[0].info()
	}
	return &fsview.Info{Base: path.Base(n.folder.path), Dir: true}
}

// CopiesIn returns the files of one of f's sources, whether they win or lose, in stored order. It costs what that source holds.
func (f *FS) CopiesIn(s *Source) []Layer {
	return f.root.folder.copiesIn(nil, s.root())
}
