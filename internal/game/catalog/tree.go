package catalog

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
)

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
	// Unknown is set beside Missing if the thing may be in a game that is not mounted.
	Unknown bool `json:"unknown,omitempty"`
	// Repeated is set if the thing has another line, which has all that lies below it.
	Repeated bool `json:"repeated,omitempty"`
	// Builds is set for a unit that builds the one above it. Key then says how.
	Builds bool `json:"builds,omitempty"`
	// Cut counts the references below it that lie past the depth asked for.
	Cut int `json:"cut,omitempty"`
}

// Tree is the result of [Catalog.Tree].
type Tree struct {
	Refs []Branch `json:"refs"`
}

// twig is a branch while the tree grows.
type twig struct {
	Branch
	node     Node
	children []*twig
}

func (c *Catalog) newTwig(n Node, ref Ref, depth int) *twig {
	t := &twig{node: n, Branch: Branch{Depth: depth, Kind: n.Kind, Name: n.Name, Key: ref.Key, Missing: !n.Usable(), Optional: ref.Optional}}
	t.Unknown = c.Unknown(n)
	if n.Found() {
		t.Source, t.Path = n.File.Source.Name, n.File.Path()
	}
	return t
}

// Tree lists what the roots need, or with reverse what needs them and who builds them, down to maxDepth if that is not 0.
// Each thing is followed once, where it is nearest to a root.
func (c *Catalog) Tree(roots []Node, reverse bool, maxDepth int) Tree {
	var queue []*twig
	for _, n := range roots {
		queue = append(queue, c.newTwig(n, Ref{}, 0))
	}
	top := slices.Clone(queue)
	seen := map[Node]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		id := t.node
		id.Name = names.Fold(id.Name)
		t.Repeated = seen[id]
		seen[id] = true
		if t.Repeated {
			continue
		}
		children := c.twigsBelow(t, reverse)
		if maxDepth > 0 && t.Depth == maxDepth {
			t.Cut = len(children)
			continue
		}
		t.children = children
		if reverse && t.Depth == 0 && t.Kind == Unit {
			// What needs a builder has nothing to do with its products, so these end here.
			t.children = append(c.builderTwigs(t.Name), children...)
		}
		queue = append(queue, children...)
	}
	return Tree{Refs: flatten(nil, top)}
}

func (c *Catalog) twigsBelow(t *twig, reverse bool) []*twig {
	var list []*twig
	if reverse {
		for _, ref := range c.NeededBy(t.node) {
			list = append(list, c.newTwig(ref.From, ref, t.Depth+1))
		}
		return list
	}
	for _, ref := range c.Needs(t.node) {
		list = append(list, c.newTwig(ref.To, ref, t.Depth+1))
	}
	return list
}

// builderTwigs lists each unit that builds another: by a button, or else only in the computer player's hands.
func (c *Catalog) builderTwigs(unit string) []*twig {
	var list []*twig
	listed := map[Node]bool{}
	add := func(builder Node, how string) {
		if !listed[builder] {
			listed[builder] = true
			t := c.newTwig(builder, Ref{Key: how}, 1)
			t.Builds = true
			list = append(list, t)
		}
	}
	for _, b := range c.Menus().ButtonsFor(unit) {
		add(b.Builder.Node(), fmt.Sprintf("page %d, button %d", b.Page, b.Button))
	}
	for _, o := range c.UnknownBuilders(unit) {
		add(Node{Kind: Unit, Name: o.Builder}, fmt.Sprintf("page %d, button %d", o.Slot().Page, o.Button))
	}
	for _, menu := range c.Menus().All {
		if c.CanBuild(menu.Builder) && slices.ContainsFunc(menu.List, func(p Product) bool { return names.Equal(p.Name, unit) }) {
			add(menu.Builder.Node(), "computer player only")
		}
	}
	return list
}

func flatten(list []Branch, twigs []*twig) []Branch {
	for _, t := range twigs {
		list = flatten(append(list, t.Branch), t.children)
	}
	return list
}

// Once returns the tree with each thing on one line. That line gathers the keys of all its parent's
// references to it, and elsewhere counts, for each line, the things below it that stand in another place.
func (t Tree) Once() (branches []Branch, elsewhere []int) {
	type child struct {
		parent     int
		kind       Kind
		name, path string
	}
	lines := map[child]int{} // -1 for one that stands elsewhere
	var above []int          // the last line of each depth
	for _, b := range t.Refs {
		id := child{parent: -1, kind: b.Kind, name: names.Fold(b.Name), path: b.Path}
		if b.Depth > 0 {
			id.parent = above[b.Depth-1]
		}
		line, known := lines[id]
		switch {
		case !b.Repeated:
			lines[id] = len(branches)
			above = append(above[:b.Depth], len(branches))
			branches, elsewhere = append(branches, b), append(elsewhere, 0)
		case !known && id.parent >= 0:
			lines[id] = -1
			elsewhere[id.parent]++
		case known && line >= 0 && b.Key != "":
			branches[line].Key += ", " + b.Key
		}
	}
	// A thing is only optional if every reference to it is.
	needed := map[child]bool{}
	for _, b := range t.Refs {
		if b.Missing && !b.Optional {
			needed[child{kind: b.Kind, name: names.Fold(b.Name)}] = true
		}
	}
	for i, b := range branches {
		branches[i].Optional = b.Optional && !needed[child{kind: b.Kind, name: names.Fold(b.Name)}]
	}
	return branches, elsewhere
}
