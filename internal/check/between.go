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
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/vfs"
)

// Between checks two states of an install, and passes over the slow work that would find the same in both.
// So the reports differ just as full ones would. same says whether two copies of a path, one of each state, are alike.
func Between(ctx context.Context, before, after *catalog.Catalog, same func(a, b vfs.Layer) bool) (old, now *Report, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &affected{paths: map[string]bool{}, recopied: map[string]bool{}, entries: map[*vfs.Source][]*hpi.Entry{}, defs: map[*catalog.Def]bool{}, sourcesOf: map[*vfs.Source]bool{}}
	first, second := newPass(ctx, before), newPass(ctx, after)
	r.addFiles(first, second, same)
	finishBefore := startUnpacking(ctx, before.FS, before.Memo, r.entries)
	finishAfter := startUnpacking(ctx, after.FS, after.Memo, r.entries)
	analyzers := allAnalyzers
	switch {
	case r.onlyLosers(first, second):
		analyzers = archiveAnalyzers
		for _, p := range []*pass{first, second} {
			p.deep, p.touched = r.holds, r.touches
		}
	case before.FS.Profile().Name == after.FS.Profile().Name:
		if err := r.narrow(ctx, first, second); err != nil {
			return nil, nil, err
		}
	}
	var both errgroup.Group
	both.Go(func() (err error) {
		old, err = first.complete(analyzers, finishBefore)
		return err
	})
	both.Go(func() (err error) {
		now, err = second.complete(analyzers, finishAfter)
		return err
	})
	err = both.Wait()
	return old, now, err
}

// affected is all that a change can bear on.
type affected struct {
	// paths holds the folded paths of the files to look at closely, in both states.
	paths map[string]bool
	// recopied holds those of which any copy differs, though the winner may not.
	recopied map[string]bool
	// entries holds the archives' files that only one state has.
	entries map[*vfs.Source][]*hpi.Entry
	// defs holds the winners of the names that the states define differently.
	defs map[*catalog.Def]bool
	// sources is set if a script's source has changed, or what one may include; patches, if a patch's list has.
	sources, patches bool
	// sourcesOf has the sources of the copies that only one state has.
	sourcesOf map[*vfs.Source]bool
}

func (r *affected) holds(l vfs.Layer) bool { return names.Lookup(r.paths, l.Path()) }

func (r *affected) touches(l vfs.Layer) bool {
	return r.patches || r.holds(l) || names.Lookup(r.recopied, l.Path())
}

func (r *affected) add(n catalog.Node) {
	if n.Found() {
		r.paths[names.Fold(n.File.Path())] = true
	}
}

// addFiles adds each path whose copies differ in content or in order.
func (r *affected) addFiles(before, after *pass, same func(a, b vfs.Layer) bool) {
	for _, path := range mayDiffer(before.FS, after.FS) {
		old, now := before.FS.Layers(path), after.FS.Layers(path)
		if slices.EqualFunc(old, now, same) {
			continue
		}
		r.addCopies(path, old, now)
		// The copy below one that the game drops is read.
		if len(old) == 0 || len(now) == 0 || !same(old[0], now[0]) || now[0].Dropped(after.profile) {
			r.addWinner(path)
		}
		// So is a source that loses, if the script beside it wins.
		if len(now) > 0 && script.IsSource(path) {
			r.addScriptBeside(after, now[0])
		}
	}
}

// mayDiffer returns, each once, the paths in the sources that are not the very same in both mounts.
func mayDiffer(a, b *vfs.FS) (paths []string) {
	sameRules := a.Profile().Name == b.Profile().Name && a.Order() == b.Order()
	seen := map[string]bool{}
	for _, pair := range [][2]*vfs.FS{{b, a}, {a, b}} {
		own, twins := pair[0], map[*hpi.Reader]*vfs.Source{}
		for _, s := range pair[1].Sources() {
			twins[s.Reader] = s
		}
		for _, s := range own.Sources() {
			if twin := twins[s.Reader]; sameRules && twin != nil && s.SameAs(twin) {
				continue
			}
			for _, l := range own.CopiesIn(s) {
				if path := l.Path(); !names.Lookup(seen, path) {
					seen[names.Fold(path)] = true
					paths = append(paths, path)
				}
			}
		}
	}
	return paths
}

// onlyLosers reports whether nothing differs but add-ons' losing copies of definitions, of which only [archiveAnalyzers] take notice.
func (r *affected) onlyLosers(before, after *pass) bool {
	if len(r.paths) > 0 || r.patches || before.Partial || after.Partial || before.profile.Name != after.profile.Name {
		return false
	}
	for path := range r.recopied {
		if !after.IsUnitFile(path) && !game.Weapons.Holds(after.profile, path) && !game.Features.Holds(after.profile, path) {
			return false
		}
	}
	// A rule may be milder where the base game or a whole mod has a copy.
	for _, p := range []*pass{before, after} {
		for s := range r.sourcesOf {
			if p.isBase(s) || p.isWholeMod(s) {
				return false
			}
		}
	}
	return true
}

func (r *affected) addScriptBeside(p *pass, winner vfs.Layer) {
	if compiled, ok := p.FS.Winner(names.WithExt(winner.Path(), ".cob")); ok && compiled.Source != winner.Source {
		r.addWinner(compiled.Path())
	}
}

func (r *affected) addWinner(path string) {
	path = names.Fold(path)
	r.paths[path] = true
	r.sources = r.sources || names.Ext(path) != ".cob" && strings.HasPrefix(path, game.Scripts.Stock()+"/")
}

func (r *affected) addCopies(path string, old, now []vfs.Layer) {
	r.recopied[names.Fold(path)] = true
	r.patches = r.patches || names.Equal(path, PatchFile)
	r.addEntries(old, now)
	r.addEntries(now, old)
}

func (r *affected) addEntries(copies, others []vfs.Layer) {
	for _, l := range copies {
		e := l.Entry()
		if e != nil && slices.ContainsFunc(others, func(other vfs.Layer) bool { return other.Entry() == e }) {
			continue
		}
		r.sourcesOf[l.Source] = true
		if e != nil {
			r.entries[l.Source] = append(r.entries[l.Source], e)
		}
	}
}

// narrow adds the files that stay as they are but are used differently, and then has the passes look closely at no others.
func (r *affected) narrow(ctx context.Context, before, after *pass) error {
	r.addDefinitions(before.Catalog, after.Catalog)
	r.addDefinitions(after.Catalog, before.Catalog)
	if commanderOf(before.Catalog) != commanderOf(after.Catalog) {
		for _, n := range after.Roots(catalog.Map) {
			r.add(n)
		}
	}
	states := []*pass{before, after}
	judged, err := parallel.Map(ctx, len(states), func(i int) []catalog.Node { return r.judgedAnew(states[i]) })
	if err != nil {
		return err
	}
	for i, own := range states {
		for _, n := range judged[i] {
			r.add(n)
		}
		other := states[1-i]
		others := reached.of(other)
		for l, f := range reached.of(own).files {
			if twin, _ := other.FS.Winner(l.Path()); others.of(twin).use != f.use {
				r.add(f.node)
			}
		}
		own.deep, own.touched, own.sameSources = r.holds, r.touches, !r.sources
	}
	if !before.Partial && !after.Partial && !r.patches {
		r.dropCommonFaults(reached.of(before), reached.of(after))
	}
	return ctx.Err()
}

// dropCommonFaults spares both states the references that lead nowhere in each, from files that stay as they are.
func (r *affected) dropCommonFaults(before, after *reach) {
	type fault struct {
		from, key, to string
		kind          catalog.Kind
		line          int
		loaded        bool
	}
	faultOf := func(l *link) fault {
		return fault{from: l.ref.From.Name, key: l.ref.Key, to: l.ref.To.Name, kind: l.ref.To.Kind, line: l.ref.Line, loaded: l.loaded}
	}
	isSettled := func(l *link) bool {
		from := l.ref.From.File
		return !l.ref.To.Found() && l.ref.Within.Source == nil && l.ref.To.Kind != catalog.MovementClass && l.ref.To.Kind != catalog.Terrain && !from.Source.Mod && !r.touches(from)
	}
	inBefore, common := map[fault]bool{}, map[fault]bool{}
	for _, l := range before.broken {
		if isSettled(l) {
			inBefore[faultOf(l)] = true
		}
	}
	for _, l := range after.broken {
		if isSettled(l) && inBefore[faultOf(l)] {
			common[faultOf(l)] = true
		}
	}
	for _, state := range []*reach{before, after} {
		state.broken = slices.DeleteFunc(state.broken, func(l *link) bool { return isSettled(l) && common[faultOf(l)] })
	}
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

// judgedAnew follows the references of one state, and returns the scripts and maps whose weapons, model or features have changed.
func (r *affected) judgedAnew(p *pass) (judged []catalog.Node) {
	p.watch = func(ref *catalog.Ref) {
		from, to := ref.From, ref.To
		switch {
		case from.Kind == catalog.Unit && (to.Kind == catalog.Weapon && r.defs[to.Def] || to.Kind == catalog.Model && to.Found() && r.holds(to.File)):
			judged = append(judged, p.FileFor(catalog.Script, game.Scripts, from.Name))
		case (from.Kind == catalog.Map || from.Kind == catalog.Terrain) && to.Kind == catalog.Feature && r.defs[to.Def]:
			judged = append(judged, from)
		}
	}
	rest := catalog.Walker{Catalog: p.Catalog, Seen: reached.of(p).seen, Visit: p.watch}
	_ = rest.Walk(p.ctx, p.Roots(catalog.Unit, catalog.Map)) // it fails only with its context, which the caller asks
	return judged
}

// loadedRoots returns the definitions whose references the game follows.
func loadedRoots(cat *catalog.Catalog) (roots []catalog.Node) {
	var defs []*catalog.Def
	for _, balance := range cat.Balances() {
		defs = slices.Concat(defs, balance.All(catalog.Unit), balance.All(catalog.Weapon))
	}
	for _, d := range append(defs, cat.Winners(catalog.Map)...) {
		// What a file that does not parse seems to lack may come after the mistake.
		if d.Doc.Err == nil && (d.Kind != catalog.Weapon || !d.Doc.File.Dropped(cat.FS.Profile())) {
			roots = append(roots, d.Node())
		}
	}
	return roots
}
