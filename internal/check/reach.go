package check

import (
	"errors"

	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/vfs"
)

// reach is what following the references of some definitions has shown.
type reach struct {
	broken []link
	// texts are the menus and the lists of units that are named.
	texts []catalog.Node
	// users has, for each flawed file that the game loads, what it loads the file for.
	users map[vfs.Layer]Party
	// unread has the models and terrains whose table of names does not read.
	unread map[vfs.Layer]*unreadFile

	seen map[catalog.Node]bool
}

// link is a reference, and whether the game loads what makes it.
type link struct {
	ref    catalog.Ref
	loaded bool
}

type unreadFile struct {
	node   catalog.Node
	loaded bool
	err    error
}

// reached is the reach of all definitions.
var reached = newFact(func(p *pass) *reach {
	r := reachOf(p, loadedRoots(p.Catalog)...)
	// The game compiles a feature only once something names it.
	r.follow(p, p.Roots(catalog.Feature), false)
	return r
})

// reachOf follows what the game loads.
func reachOf(p *pass, roots ...catalog.Node) *reach {
	r := &reach{users: map[vfs.Layer]Party{}, unread: map[vfs.Layer]*unreadFile{}, seen: make(map[catalog.Node]bool, 2*len(roots))}
	r.follow(p, roots, true)
	return r
}

func (r *reach) follow(p *pass, roots []catalog.Node, loaded bool) {
	flawed := flawedFiles.of(p)
	var binaries []catalog.Node
	visit := func(ref *catalog.Ref) {
		to := ref.To
		if !to.Usable() {
			r.broken = append(r.broken, link{ref: *ref, loaded: loaded})
			return
		}
		if to.Def != nil {
			return
		}
		if loaded && flawed[to.File] != nil {
			r.noteUser(to.File, ref.From)
		}
		switch {
		case to.Kind == catalog.Menu, to.Kind == catalog.Text && game.UnitLists.Holds(p.profile, to.Name):
			r.texts = append(r.texts, to)
		case p.quick:
		case to.Kind == catalog.Terrain, to.Kind == catalog.Model && (flawed[to.File] != nil || !p.deep(to.File)):
			binaries = append(binaries, to)
		}
	}
	w := catalog.Walker{Catalog: p.Catalog, Seen: r.seen, Visit: visit, Follow: func(n catalog.Node) bool { return !p.quick || n.Def != nil }}
	if w.Walk(p.ctx, roots) != nil {
		return // the check is cancelled
	}
	for _, n := range binaries {
		_, err := p.Contents(n.File)
		if err != nil && r.unread[n.File] == nil && !isCorruption(err) && !errors.Is(err, catalog.ErrTooLarge) {
			r.unread[n.File] = &unreadFile{node: n, loaded: loaded, err: err}
		}
	}
}

// noteUser keeps, of several, the first by name: references come in no set order.
func (r *reach) noteUser(file vfs.Layer, by catalog.Node) {
	if known, ok := r.users[file]; !ok || by.Name < known.Name {
		r.users[file] = Party{Kind: by.Kind, Name: by.Name}
	}
}
