package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/install"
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
				meet((*list)[k].To)
				if w.Visit != nil {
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
	return kind == Model || kind == Terrain || kind == SoundClass || kind == Explosion || kind == Campaign || kind == Text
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
	_ = w.Walk(context.Background(), append(c.Roots(Kinds...), c.campaignNodes()...))
	for _, refs := range users {
		slices.SortFunc(refs, compareRefs)
	}
	return users
}

// NeededBy returns the references to n.
func (c *Catalog) NeededBy(n Node) []Ref { return c.reverse()[n] }

// InFile returns what a file defines, and what in it is referred to.
func (c *Catalog) InFile(l vfs.Layer) (nodes []Node) {
	for _, n := range append(c.Roots(Kinds...), c.campaignNodes()...) {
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
// if wanted, or a file, or something that is referred to but missing, or a title.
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
	if campaign := c.FileFor(Campaign, game.Campaigns, typed+".tdf"); campaign.Found() {
		return []Node{campaign}, nil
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
		return c.titled(name, kinds)
	}
	slices.SortFunc(nodes, func(a, b Node) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	return nodes, nil
}

// titled returns the definitions that players know by a title.
func (c *Catalog) titled(title string, kinds []Kind) ([]Node, error) {
	nodes := slices.DeleteFunc(c.Roots(kinds...), func(n Node) bool { return title == "" || !strings.EqualFold(n.Def.Title(), title) })
	if len(nodes) == 0 {
		lists := fmt.Sprintf("; %s and %s show what there is", hint.Command("defs", "the tables"), hint.Find)
		return nil, fmt.Errorf("nothing is called %q%s", title, cmp.Or(c.didYouMean(title, kinds...), lists))
	}
	return nodes, nil
}
