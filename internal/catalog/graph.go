package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/vfs"
)

// A Walker follows references, and meets each node once however often it is run.
type Walker struct {
	*Catalog
	// Follow, if set, says whether to look into a node.
	Follow func(Node) bool
	// Visit, if set, gets each reference, one at a time, in no set order. It must not keep the pointer.
	Visit func(*Ref)
	Seen  map[Node]bool
}

var refLists = sync.Pool{New: func() any { return new([]Ref) }}

// Walk follows all that can be reached from roots.
func (w *Walker) Walk(ctx context.Context, roots []Node) error {
	if w.Seen == nil {
		w.Seen = make(map[Node]bool, 2*len(roots))
	}
	var mu sync.Mutex
	next := make([]Node, 0, len(roots))
	meet := func(n Node) {
		if n.Usable() && (n.Def != nil || refersOn(n.Kind)) && !w.Seen[n] && (w.Follow == nil || w.Follow(n)) {
			w.Seen[n], next = true, append(next, n)
		}
	}
	for _, n := range roots {
		meet(n)
	}
	for len(next) > 0 {
		level := next
		next = make([]Node, 0, len(level)/2)
		if err := parallel.Each(ctx, len(level), func(i int) error {
			list := refLists.Get().(*[]Ref)
			defer refLists.Put(list)
			*list = w.needs(level[i], *list)
			mu.Lock()
			defer mu.Unlock()
			for k := range *list {
				if meet((*list)[k].To); w.Visit != nil {
					w.Visit(&(*list)[k])
				}
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// refersOn reports whether a kind that is no definition has references of its own.
func refersOn(kind Kind) bool {
	return kind == Model || kind == Terrain || kind == SoundClass || kind == Explosion
}

func compareRefs(a, b Ref) int {
	return cmp.Or(cmp.Compare(a.From.Kind, b.From.Kind), names.Compare(a.From.Name, b.From.Name), a.Line-b.Line, names.Compare(a.To.Name, b.To.Name))
}

// Roots returns the winning definitions of some kinds as nodes.
func (c *Catalog) Roots(kinds ...Kind) (roots []Node) {
	for _, kind := range kinds {
		roots = slices.Grow(roots, len(c.Winners(kind)))
		for _, d := range c.Winners(kind) {
			roots = append(roots, d.Node())
		}
	}
	return roots
}

func (c *Catalog) invert() map[Node][]Ref {
	users := map[Node][]Ref{}
	w := Walker{Catalog: c, Visit: func(ref *Ref) { users[ref.To] = append(users[ref.To], *ref) }}
	_ = w.Walk(context.Background(), c.Roots(Kinds...))
	for _, refs := range users {
		slices.SortFunc(refs, compareRefs)
	}
	return users
}

// NeededBy returns the references to n.
func (c *Catalog) NeededBy(n Node) []Ref { return c.reverse()[n] }

// InFile returns what a file defines, and what in it is referred to.
func (c *Catalog) InFile(l vfs.Layer) (nodes []Node) {
	for _, n := range c.Roots(Kinds...) {
		if n.File == l {
			nodes = append(nodes, n)
		}
	}
	if len(nodes) > 0 {
		return nodes
	}
	for n := range c.reverse() {
		if n.File == l && n.Kind != Sequence {
			nodes = append(nodes, n)
		}
	}
	slices.SortFunc(nodes, func(a, b Node) int { return names.Compare(a.Name, b.Name) })
	if len(nodes) == 0 {
		kind := map[string]Kind{".3do": Model, ".tnt": Terrain}[names.Ext(l.Name())]
		nodes = []Node{{Kind: cmp.Or(kind, Text), Name: l.Path(), File: l}}
	}
	return nodes
}

// Resolve finds what a user means: a definition's name, with "kind:" in front
// if wanted, or a file, or something that is referred to but missing.
func (c *Catalog) Resolve(typed string) (nodes []Node, err error) {
	kinds, name := Kinds, typed
	if prefix, rest, ok := strings.Cut(typed, ":"); ok {
		if kind, err := ParseKind(prefix); err == nil {
			kinds, name = []Kind{kind}, rest
		}
	}
	for _, kind := range kinds {
		if d := c.Find(kind, name); d != nil {
			nodes = append(nodes, d.Node())
		}
	}
	if len(nodes) > 0 {
		return nodes, nil
	}
	l, err := install.Locate(c.FS, typed)
	if err == nil {
		return c.InFile(l), nil
	}
	if !errors.Is(err, install.ErrNotFound) {
		return nil, err
	}
	for n := range c.reverse() {
		if names.Equal(n.Name, names.Clean(name)) {
			nodes = append(nodes, n)
		}
	}
	if len(nodes) == 0 {
		return nil, fmt.Errorf("nothing is called %q; `hapi defs` and `hapi find` show what there is", typed)
	}
	slices.SortFunc(nodes, func(a, b Node) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	return nodes, nil
}

// Branch is one line of a tree of references; the lines below it are deeper.
type Branch struct {
	Depth    int    `json:"depth"`
	Kind     Kind   `json:"kind"`
	Name     string `json:"name"`
	Key      string `json:"key,omitempty"`
	Source   string `json:"source,omitempty"`
	Path     string `json:"path,omitempty"`
	Missing  bool   `json:"missing,omitempty"`
	Optional bool   `json:"optional,omitempty"`
	// Repeated is set if what lies below it was shown earlier.
	Repeated bool `json:"repeated,omitempty"`
}

// Tree is the result of [Catalog.Tree].
type Tree struct {
	Refs []Branch `json:"refs"`
}

// Tree lists what the roots need, or with reverse what needs them, down to maxDepth if that is not 0.
func (c *Catalog) Tree(roots []Node, reverse bool, maxDepth int) Tree {
	var t Tree
	seen := map[Node]bool{}
	var add func(n Node, ref Ref, depth int)
	add = func(n Node, ref Ref, depth int) {
		b := Branch{Depth: depth, Kind: n.Kind, Name: n.Name, Key: ref.Key, Missing: !n.Usable(), Optional: ref.Optional}
		if n.Found() {
			b.Source, b.Path = n.File.Source.Name, n.File.Path()
		}
		var next []Ref
		switch {
		case depth == maxDepth && depth > 0:
		case reverse:
			next = c.NeededBy(n)
		default:
			next = c.Needs(n)
		}
		b.Repeated = seen[n] && len(next) > 0
		if t.Refs, seen[n] = append(t.Refs, b), true; b.Repeated {
			return
		}
		for _, ref := range next {
			if reverse {
				add(ref.From, ref, depth+1)
			} else {
				add(ref.To, ref, depth+1)
			}
		}
	}
	for _, n := range roots {
		add(n, Ref{}, 0)
	}
	return t
}
