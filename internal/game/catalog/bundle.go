package catalog

import (
	"context"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Bundle returns the files that the roots need from outside the base game,
// and the references that lead nowhere.
func (c *Catalog) Bundle(ctx context.Context, roots []Node) (files []tree.File, missing []Ref, err error) {
	taken := map[vfs.Layer]bool{}
	take := func(n Node) {
		if n.Found() && !taken[n.File] && !install.IsBase(c.FS.Profile(), n.File.Source) {
			taken[n.File], files = true, append(files, tree.FromLayer(n.File))
		}
	}
	w := Walker{Catalog: c, Visit: func(ref *Ref) {
		take(ref.To)
		if !ref.To.Found() && !ref.Optional {
			missing = append(missing, *ref)
		}
	}}
	for len(roots) > 0 {
		for _, n := range roots {
			take(n)
		}
		if err := w.Walk(ctx, roots); err != nil {
			return nil, nil, err
		}
		// The game loads every weapon of a file, and stops if one lacks its model.
		roots = nil
		for _, d := range c.All(Weapon) {
			if taken[d.Doc.File] && !w.Seen[d.Node()] {
				roots = append(roots, d.Node())
			}
		}
	}
	slices.SortFunc(files, func(a, b tree.File) int { return names.Compare(a.Path, b.Path) })
	slices.SortFunc(missing, compareRefs)
	return files, missing, nil
}
