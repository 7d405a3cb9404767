package stats

import (
	"bytes"
	"context"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

const filesHeading = "Scripts and art"

// topic is a kind of file that is told by whom it belongs to.
type topic struct {
	kind  catalog.Kind
	label string
}

var topics = []topic{
	{kind: catalog.Script, label: "Scripts"},
	{kind: catalog.Model, label: "Models"},
	{kind: catalog.Texture, label: "Textures"},
	{kind: catalog.Picture, label: "Pictures"},
	{kind: catalog.Sequence, label: "Sprites and effects"},
	{kind: catalog.Sound, label: "Sounds"},
	{kind: catalog.Terrain, label: "Terrain"},
}

// asset is a file, or an entry of one, under a name that both sides share even if their folders differ.
type asset struct {
	kind catalog.Kind
	name string
}

// assetsOf returns the scripts and art of a definition, with its model's textures and its class's sounds.
func assetsOf(r Row) map[asset]catalog.Node {
	assets := map[asset]catalog.Node{}
	refs := r.cat.Needs(r.Def.Node())
	for i := 0; i < len(refs); i++ {
		to := refs[i].To
		if to.Kind == catalog.Model || to.Kind == catalog.SoundClass {
			refs = append(refs, r.cat.Needs(to)...)
		}
		name := to.Name
		if refs[i].Folder != nil {
			name = path.Base(name)
		}
		assets[asset{kind: to.Kind, name: names.Fold(name)}] = to
	}
	return assets
}

// fileChanges compares the files of a changelog's sides.
type fileChanges struct {
	// changed has the folded paths that differ, and told those that the notes account for.
	changed   map[string]compare.Change
	told      map[string]bool
	renderers [2]*render.Renderer
	verdicts  map[[2]catalog.Node]bool
}

// files names the owners of the scripts and art that have changed, and then the files that have no owner.
func (w *writer) files(ctx context.Context) error {
	differences, err := compare.Diff(ctx, gameFiles(w.sides[0], w.sides[1]), gameFiles(w.sides[1], w.sides[0]), compare.Options{})
	if err != nil {
		return err
	}
	for _, failure := range differences.Failures {
		w.Problems = append(w.Problems, failure.Error)
	}
	f := fileChanges{
		changed: map[string]compare.Change{}, told: map[string]bool{}, verdicts: map[[2]catalog.Node]bool{},
		renderers: [2]*render.Renderer{render.ForCatalog(w.sides[0]), render.ForCatalog(w.sides[1])},
	}
	for _, change := range differences.Changes {
		f.changed[names.Fold(change.Path)] = change
	}
	owners := map[catalog.Kind][]string{}
	for _, p := range w.picked {
		for _, kind := range f.kindsChanged(ctx, p) {
			users := w.usersOf(p.after)
			rows := slices.Concat(users.Firing, users.Dying)
			if len(rows) == 0 {
				rows = []Row{p.after}
			}
			owners[kind] = append(owners[kind], w.labelsOf(rows)...)
		}
	}
	for _, topic := range topics {
		if labels := owners[topic.kind]; len(labels) > 0 {
			slices.SortFunc(labels, names.Compare)
			w.notes.add(filesHeading, topic.label, "", strings.Join(slices.Compact(labels), ", "))
		}
	}
	var others []string
	for _, change := range differences.Changes {
		if w.whole && !f.told[names.Fold(change.Path)] {
			others = append(others, change.Path)
		}
	}
	if len(others) > 0 {
		w.notes.add(filesHeading, "Other files", "", words.Some(others, mostUnits))
	}
	return ctx.Err()
}

// gameFiles lists what the game reads of one side, but for definitions, menus and what the other has the very same copy of.
func gameFiles(c, other *catalog.Catalog) []vfs.Layer {
	profile := c.FS.Profile()
	return slices.DeleteFunc(slices.Clone(c.FS.List(".", true)), func(l vfs.Layer) bool {
		top, _, _ := strings.Cut(l.Path(), "/")
		switch game.FolderCalled(profile, top) {
		case nil, c.Balance.Folder, game.Weapons, game.Features, game.Downloads, game.CanBuild:
			return true
		case game.Scripts:
			if render.KindOf(l.Name()) != render.Script {
				return true
			}
		}
		twin, ok := other.FS.Winner(l.Path())
		return names.Ext(l.Name()) == game.Maps.Ext(profile) || ok && filememo.Identify(twin) == filememo.Identify(l)
	})
}

// kindsChanged compares what a definition uses on both sides. The files of what is added or removed, or is used
// on one side only, come and go with it.
func (f *fileChanges) kindsChanged(ctx context.Context, p pair) (kinds []catalog.Kind) {
	var sides [2]map[asset]catalog.Node
	for i, r := range []Row{p.before, p.after} {
		if r.Def != nil {
			sides[i] = assetsOf(r)
		}
	}
	for i, assets := range sides {
		for a, n := range assets {
			if _, onBoth := sides[1-i][a]; !onBoth && n.Found() && f.changed[names.Fold(n.File.Path())].Status != compare.Changed {
				f.told[names.Fold(n.File.Path())] = true
			}
		}
	}
	for a, after := range sides[1] {
		before, onBoth := sides[0][a]
		isTopic := slices.ContainsFunc(topics, func(t topic) bool { return t.kind == a.kind })
		if onBoth && isTopic && f.differ(ctx, before, after) {
			kinds = append(kinds, a.kind)
		}
	}
	return kinds
}

func (f *fileChanges) differ(ctx context.Context, before, after catalog.Node) bool {
	nodes := [2]catalog.Node{before, after}
	verdict, known := f.verdicts[nodes]
	if known {
		return verdict
	}
	var paths []string
	for _, n := range nodes {
		if n.Found() {
			paths = append(paths, names.Fold(n.File.Path()))
		}
	}
	switch {
	case len(paths) < len(nodes):
		verdict = len(paths) > 0
	case paths[0] == paths[1] && f.changed[paths[0]].Status == "":
	case after.Kind == catalog.Texture || after.Kind == catalog.Sequence:
		verdict = !f.sameSequence(before, after)
	case paths[0] == paths[1]:
		verdict = true
	default:
		same, _ := compare.Equal(ctx, tree.FromLayer(before.File), tree.FromLayer(after.File)) // what does not read differs
		verdict = !same
		f.told[paths[0]], f.told[paths[1]] = true, true
	}
	for _, p := range paths {
		f.told[p] = f.told[p] || verdict
	}
	f.verdicts[nodes] = verdict
	return verdict
}

// sameSequence keeps one new texture from being told of every unit that uses another of its file.
func (f *fileChanges) sameSequence(before, after catalog.Node) bool {
	a, errBefore := f.renderers[0].Animation(before.File, before.Name)
	b, errAfter := f.renderers[1].Animation(after.File, after.Name)
	sameFrame := func(x, y *image.NRGBA) bool { return x.Rect == y.Rect && bytes.Equal(x.Pix, y.Pix) }
	return errBefore == nil && errAfter == nil && slices.Equal(a.Ticks, b.Ticks) && slices.EqualFunc(a.Frames, b.Frames, sameFrame)
}
