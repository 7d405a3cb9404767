package vfs

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hapi/hapi/internal/base/names"
)

// A node is one name in the merged tree. It can be a file in some sources and
// a folder in others: the game passes over folders when it opens a path, and
// over files when it descends.
type node struct {
	layers []Layer // winner first
	folder *folder
}

// A folder merges its sources' entries when it is first used, so that opening
// one path does not pay for the whole install.
type folder struct {
	path  string
	order Order
	parts []Layer // the folder in each source that has it, by priority

	merged sync.Once
	isKept atomic.Bool      // nodes is set
	nodes  map[string]*node // by folded name
}

func (f *folder) children() map[string]*node {
	f.merged.Do(func() {
		f.nodes = f.merge()
		f.isKept.Store(true)
	})
	return f.nodes
}

// childrenOnce is for a single pass. It does not keep what it merges for a
// folder of one source that holds only files, where nothing leads back to the
// nodes. They are most of the memory of a walk over every path.
func (f *folder) childrenOnce() map[string]*node {
	if len(f.parts) != 1 || f.isKept.Load() {
		return f.children()
	}
	for l := range f.parts[0].children(f) {
		if l.isDir() {
			return f.children()
		}
	}
	return f.merge()
}

func (f *folder) child(name string) *node { return names.Lookup(f.children(), name) }

func (f *folder) merge() map[string]*node {
	count := 0
	for _, part := range f.parts {
		for range part.children(f) {
			count++
		}
	}
	byName := make(map[string]*node, count)
	nodes, firsts := make([]node, count), make([]Layer, count)
	for _, part := range f.parts {
		for l := range part.children(f) {
			key := names.Fold(l.Name())
			n := byName[key]
			if n == nil {
				i := len(byName)
				n, nodes[i].layers = &nodes[i], firsts[i:i:i+1]
				byName[key] = n
			}
			n.add(l, f)
		}
	}
	if f.order == Date {
		for _, n := range byName {
			slices.SortStableFunc(n.layers, byDate)
		}
	}
	return byName
}

func (n *node) add(l Layer, in *folder) {
	// Within one source the last equal name wins, be it file or folder.
	dropEarlier := func(list []Layer) []Layer {
		if len(list) > 0 && list[len(list)-1].Source == l.Source {
			return list[:len(list)-1]
		}
		return list
	}
	n.layers = dropEarlier(n.layers)
	if n.folder != nil {
		if n.folder.parts = dropEarlier(n.folder.parts); len(n.folder.parts) == 0 {
			n.folder = nil
		}
	}
	if !l.isDir() {
		n.layers = append(n.layers, l)
		return
	}
	if n.folder == nil {
		n.folder = &folder{path: l.Path(), order: in.order}
	}
	n.folder.parts = append(n.folder.parts, l)
}

// rank compares sources under an order that needs no dates.
func rank(order Order, a, b *Source) int {
	if order == Overlay {
		return cmp.Or(cmp.Compare(a.tier, b.tier), cmp.Compare(b.mounted, a.mounted))
	}
	return cmp.Or(cmp.Compare(a.tier, b.tier), cmp.Compare(a.mounted, b.mounted))
}

func byDate(a, b Layer) int {
	return cmp.Or(cmp.Compare(a.Source.tier, b.Source.tier), cmp.Compare(b.Modified().Unix(), a.Modified().Unix()), rank(First, a.Source, b.Source))
}

func (f *FS) find(name string) *node {
	n := &f.root
	if name == "." {
		return n
	}
	for part := range strings.SplitSeq(name, "/") {
		if n.folder == nil {
			return nil
		}
		if n = n.folder.child(part); n == nil {
			return nil
		}
	}
	return n
}

// list appends the files that part wins, in its stored order.
func (f *folder) list(out []Layer, part Layer, recursive bool) []Layer {
	// A name stored twice is listed at its first place, and opens the last copy.
	var listed map[*node]bool
	nodes := f.childrenOnce()
	for l := range part.children(f) {
		n := names.Lookup(nodes, l.Name())
		switch {
		case l.isDir():
			if recursive && n.folder != nil && n.folder.has(l) {
				out = n.folder.list(out, l, true)
			}
		case len(n.layers) > 0 && n.layers[0].Source == l.Source && !listed[n]:
			out = append(out, n.layers[0])
			if n.layers[0] != l {
				if listed == nil {
					listed = map[*node]bool{}
				}
				listed[n] = true
			}
		}
	}
	return out
}

func (f *folder) has(part Layer) bool {
	i, ok := slices.BinarySearchFunc(f.parts, part, func(a, b Layer) int { return cmp.Compare(a.Source.Priority, b.Source.Priority) })
	return ok && f.parts[i] == part
}

// copiesIn appends each file below part that a path reaches.
func (f *folder) copiesIn(out []Layer, part Layer) []Layer {
	for l := range part.children(f) {
		switch n := f.child(l.Name()); {
		case !l.isDir():
			if slices.Contains(n.layers, l) {
				out = append(out, l)
			}
		case n.folder != nil && n.folder.has(l):
			out = n.folder.copiesIn(out, l)
		}
	}
	return out
}
