package check

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/ground"
	"github.com/hapi/hapi/vfs"
)

// Between checks two states of an install, and passes over the slow work that would find the same in both.
// So the reports differ just as full ones would. same says whether two copies of a path, one of each state, are alike.
func Between(ctx context.Context, before, after *catalog.Catalog, same func(a, b vfs.Layer) bool) (old, now *Report, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &affected{paths: map[string]bool{}, entries: map[*vfs.Source][]*hpi.Entry{}, defs: map[*catalog.Def]bool{}}
	r.addFiles(before.FS, after.FS, same)
	finishBefore := startUnpacking(ctx, before.FS, before.Memo, r.entries)
	finishAfter := startUnpacking(ctx, after.FS, after.Memo, r.entries)
	if err := r.spread(ctx, before, after); err != nil {
		return nil, nil, err
	}
	otherEngine := before.FS.Profile().Name != after.FS.Profile().Name
	narrowed := func(cat *catalog.Catalog) *pass {
		p := newPass(ctx, cat)
		if !otherEngine {
			p.deep, p.modsOnly = r.holds, !r.unbounded
		}
		return p
	}
	// Most rules use one core, so the two checks run side by side.
	var both errgroup.Group
	both.Go(func() (err error) {
		old, err = narrowed(before).complete(finishBefore)
		return err
	})
	both.Go(func() (err error) {
		now, err = narrowed(after).complete(finishAfter)
		return err
	})
	err = both.Wait()
	return old, now, err
}

// affected is all that a change can bear on.
type affected struct {
	// paths holds the folded paths of the files to look at closely, in both states.
	paths map[string]bool
	// entries holds the archives' files that only one state has.
	entries map[*vfs.Source][]*hpi.Entry
	// defs holds the winners of the names that the states define differently.
	defs map[*catalog.Def]bool
	// unbounded is set if what a script may include, or a patch's list, has changed, which can bear on any add-on.
	unbounded bool
}

func (r *affected) holds(l vfs.Layer) bool { return names.Lookup(r.paths, l.Path()) }

func (r *affected) add(n catalog.Node) {
	if n.Found() {
		r.paths[names.Fold(n.File.Path())] = true
	}
}

// addFiles adds each path whose copies differ in content or in order.
func (r *affected) addFiles(before, after *vfs.FS, same func(a, b vfs.Layer) bool) {
	for _, l := range after.List(".", true) {
		path := l.Path()
		if old, now := before.Layers(path), after.Layers(path); !slices.EqualFunc(old, now, same) {
			r.addCopies(path, old, now)
		}
	}
	for _, l := range before.List(".", true) {
		path := l.Path()
		if _, stays := after.Winner(path); !stays {
			r.addCopies(path, before.Layers(path), nil)
		}
	}
}

func (r *affected) addCopies(path string, old, now []vfs.Layer) {
	path = names.Fold(path)
	r.paths[path] = true
	if names.Ext(path) != ".cob" && strings.HasPrefix(path, game.Scripts.Stock()+"/") || path == PatchFile {
		r.unbounded = true
	}
	r.addEntries(old, now)
	r.addEntries(now, old)
}

func (r *affected) addEntries(copies, others []vfs.Layer) {
	for _, l := range copies {
		if e := l.Entry(); e != nil && !slices.ContainsFunc(others, func(other vfs.Layer) bool { return other.Entry() == e }) {
			r.entries[l.Source] = append(r.entries[l.Source], e)
		}
	}
}

// spread adds the files that stay as they are, but are used differently.
func (r *affected) spread(ctx context.Context, before, after *catalog.Catalog) error {
	r.addDefinitions(before, after)
	r.addDefinitions(after, before)
	if commanderOf(before) != commanderOf(after) {
		for _, n := range after.Roots(catalog.Map) {
			r.add(n)
		}
	}
	states := []*catalog.Catalog{before, after}
	uses, err := parallel.Map(ctx, len(states), func(i int) usage { return r.usageIn(ctx, states[i]) })
	if err != nil {
		return err
	}
	for i, own := range uses {
		for _, n := range own.judged {
			r.add(n)
		}
		for l, use := range own.files {
			if twin, _ := states[1-i].FS.Winner(l.Path()); uses[1-i].files[twin] != use {
				r.paths[names.Fold(l.Path())] = true
			}
		}
	}
	return ctx.Err()
}

func (r *affected) addDefinitions(own, other *catalog.Catalog) {
	for _, kind := range []catalog.Kind{catalog.Unit, catalog.Weapon, catalog.Feature} {
		for _, d := range own.Winners(kind) {
			if alike(d, other.Find(kind, d.Name)) && alike(own.Played(kind, d.Name), other.Played(kind, d.Name)) {
				continue
			}
			r.defs[d] = true
			if kind == catalog.Unit {
				r.add(own.FileFor(catalog.Script, game.Scripts, d.Name))
			}
		}
	}
}

func alike(a, b *catalog.Def) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Section == b.Section || a.SameAs(b) && names.Equal(a.Doc.File.Path(), b.Doc.File.Path())
}

// commander is what a map's start positions are judged by.
type commander struct {
	name  string
	class ground.Class
}

func commanderOf(cat *catalog.Catalog) commander {
	d := ground.Commander(cat)
	if d == nil {
		return commander{}
	}
	return commander{name: d.Name, class: ground.ClassOf(cat, d)}
}

// use is how much the game wants of a file, which decides how damage in it is reported.
type use int

const (
	unused use = iota
	ofUnusedFeature
	loadedByGame
)

// usage is what one state does with its files.
type usage struct {
	files map[vfs.Layer]use
	// judged holds the scripts and maps whose weapons, model or features have changed.
	judged []catalog.Node
}

func (r *affected) usageIn(ctx context.Context, cat *catalog.Catalog) usage {
	u, current := usage{files: map[vfs.Layer]use{}}, loadedByGame
	w := catalog.Walker{Catalog: cat, Visit: func(ref *catalog.Ref) {
		from, to := ref.From, ref.To
		if to.Def == nil && to.Usable() {
			u.files[to.File] = max(u.files[to.File], current)
		}
		switch {
		case from.Kind == catalog.Unit && (to.Kind == catalog.Weapon && r.defs[to.Def] || to.Kind == catalog.Model && to.Found() && r.holds(to.File)):
			u.judged = append(u.judged, cat.FileFor(catalog.Script, game.Scripts, from.Name))
		case (from.Kind == catalog.Map || from.Kind == catalog.Terrain) && to.Kind == catalog.Feature && r.defs[to.Def]:
			u.judged = append(u.judged, from)
		}
	}}
	// A walk fails only with its context, which the caller asks.
	_ = w.Walk(ctx, loadedRoots(cat))
	current = ofUnusedFeature
	_ = w.Walk(ctx, cat.Roots(catalog.Feature))
	current = unused
	_ = w.Walk(ctx, cat.Roots(catalog.Unit, catalog.Map))
	return u
}

// loadedRoots returns the definitions whose references the game follows.
func loadedRoots(cat *catalog.Catalog) (roots []catalog.Node) {
	for _, d := range slices.Concat(cat.All(catalog.Unit), cat.All(catalog.Weapon), cat.Winners(catalog.Map)) {
		// What a file that does not parse seems to lack may come after the mistake.
		if d.Doc.Err == nil && (d.Kind != catalog.Weapon || !d.Doc.File.Dropped(cat.FS.Profile())) {
			roots = append(roots, d.Node())
		}
	}
	return roots
}
