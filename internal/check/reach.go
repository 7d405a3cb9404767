package check

import (
	"errors"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// reach is what following the references of some definitions has shown.
type reach struct {
	broken []*link
	// frameless are the references to a texture or explosion without frames.
	frameless []catalog.Ref
	// texts are the menus and the lists of units that are named.
	texts []catalog.Node
	// files has each file that is named, and can be used.
	files map[vfs.Layer]*usedFile
	// features has those that the game loads.
	features map[*catalog.Def]bool

	seen map[catalog.Node]bool
}

// link is a reference, and whether the game loads what makes it.
type link struct {
	ref    catalog.Ref
	loaded bool
}

// use is how much the game wants of a file, which decides how damage in it is reported.
type use int

const (
	unused use = iota
	ofUnusedFeature
	loadedByGame
)

type usedFile struct {
	node catalog.Node
	use  use
	// by is what the game loads it for. Of several it is the first by name, since references come in no set order.
	by Party
	// frameless is [catalog.Catalog.Frameless], once looked is set.
	frameless map[string]bool
	looked    bool
}

// of returns how a file is used, if at all.
func (r *reach) of(l vfs.Layer) usedFile {
	if f := r.files[l]; f != nil {
		return *f
	}
	return usedFile{}
}

// reached is the reach of all definitions.
var reached = newFact(func(p *pass) *reach {
	r := reachOf(p, loadedRoots(p.Catalog)...)
	// The game compiles a feature only once something names it.
	r.follow(p, p.Roots(catalog.Feature), ofUnusedFeature)
	return r
})

// reachOf follows what the game loads.
func reachOf(p *pass, roots ...catalog.Node) *reach {
	r := &reach{files: map[vfs.Layer]*usedFile{}, features: map[*catalog.Def]bool{}, seen: make(map[catalog.Node]bool, 2*len(roots))}
	r.follow(p, roots, loadedByGame)
	return r
}

func (r *reach) follow(p *pass, roots []catalog.Node, how use) {
	visit := func(ref *catalog.Ref) {
		if p.watch != nil {
			p.watch(ref)
		}
		to := ref.To
		if !to.Usable() {
			r.broken = append(r.broken, &link{ref: *ref, loaded: how == loadedByGame})
			return
		}
		if to.Def != nil {
			if to.Kind == catalog.Feature && how == loadedByGame {
				r.features[to.Def] = true
			}
			return
		}
		f := r.files[to.File]
		if f == nil {
			f = &usedFile{node: to, use: how}
			r.files[to.File] = f
		}
		if how == loadedByGame && (to.Kind == catalog.Texture || to.Kind == catalog.Sequence && ref.From.Kind == catalog.Weapon) {
			if !f.looked {
				f.frameless, f.looked = p.Frameless(to.File), true
			}
			if len(f.frameless) > 0 && names.Lookup(f.frameless, to.Name) {
				r.frameless = append(r.frameless, *ref)
			}
		}
		if how == loadedByGame && (f.by == Party{} || ref.From.Name < f.by.Name) {
			f.by = Party{Kind: ref.From.Kind, Name: ref.From.Name}
		}
		if to.Kind == catalog.Menu || to.Kind == catalog.Text && game.UnitLists.Holds(p.profile, to.Name) {
			r.texts = append(r.texts, to)
		}
	}
	w := catalog.Walker{Catalog: p.Catalog, Seen: r.seen, Visit: visit, Follow: func(n catalog.Node) bool { return !p.quick || n.Def != nil }}
	_ = w.Walk(p.ctx, roots) // it fails only if the check is cancelled
}

// unreadFiles has the error of each model and terrain whose table of names does not read.
var unreadFiles = newFact(func(p *pass) map[vfs.Layer]error {
	unread := map[vfs.Layer]error{}
	flawed := flawedFiles.of(p)
	for l, f := range reached.of(p).files {
		inDoubt := f.node.Kind == catalog.Terrain || f.node.Kind == catalog.Model && (flawed[l] != nil || !p.deep(l))
		if p.quick || !inDoubt {
			continue
		}
		if _, err := p.Contents(l); err != nil && !isCorruption(err) && !errors.Is(err, catalog.ErrTooLarge) {
			unread[l] = err
		}
	}
	return unread
})
