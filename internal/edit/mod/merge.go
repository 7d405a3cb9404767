package mod

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Merge makes one mod of several. Of two different things under one name, the earlier source's keeps it.
type Merge struct {
	// Sources are archives or folders.
	Sources []string
}

// AddOns returns the archives of an install that can be merged, in mount order.
func AddOns(f *vfs.FS) []*vfs.Source {
	return slices.DeleteFunc(f.Sources(), func(s *vfs.Source) bool { return s.Reader == nil || s.Mod || install.IsFoundation(f.Profile(), s) })
}

// Describe says what the change is.
func (o Merge) Describe() string { return "Merge " + strings.Join(o.fileNames(), ", ") }

func (o Merge) fileNames() (list []string) {
	for _, source := range o.Sources {
		list = append(list, filepath.Base(source))
	}
	return list
}

// Over returns the target with the install's copies of the sources taken out, and
// the patches of those, since the pack is to replace them.
func (o Merge) Over(ctx context.Context, t change.Target) change.Target {
	v, err := loadout.Open(ctx, loadout.Spec{Install: t.Spec, Mods: install.Mods(o.Sources, true)})
	if err != nil {
		return t // the merge itself will say why
	}
	defer v.Close()
	for _, name := range v.Installed(slices.Concat(o.fileNames(), patchesOfMods(v.FS), copiesOfMods(ctx, v.FS))...) {
		if !names.Equal(name, filepath.Base(t.Path)) {
			t.Without = append(t.Without, name)
		}
	}
	return t
}

func isOfMod(l vfs.Layer) bool { return l.Source.Mod }

// patchesOfMods names the install's archives that hold a mended copy of a mod's file.
func patchesOfMods(f *vfs.FS) (found []string) {
	mendsMod := func(file check.Mended) bool { return slices.ContainsFunc(f.Layers(file.From), isOfMod) }
	for _, list := range f.Layers(check.PatchFile) {
		// The check reports a list that does not read.
		if patch, err := check.ReadPatch(list); err == nil && slices.ContainsFunc(patch.Files, mendsMod) {
			found = append(found, list.Source.Name)
		}
	}
	return found
}

// copiesOfMods names the install's add-ons that hold nothing but the mods' files.
func copiesOfMods(ctx context.Context, f *vfs.FS) (found []string) {
	isCopy := map[*vfs.Source]bool{}
	for _, winner := range f.List(".", true) {
		layers := f.Layers(winner.Path())
		for _, l := range layers {
			if soFar, met := isCopy[l.Source]; met && !soFar || !stays(f.Profile(), l) {
				continue
			}
			isCopy[l.Source] = slices.ContainsFunc(layers, func(own vfs.Layer) bool {
				if !isOfMod(own) {
					return false
				}
				equal, err := compare.Equal(ctx, tree.FromLayer(own), tree.FromLayer(l))
				return equal && err == nil
			})
		}
	}
	for _, s := range AddOns(f) {
		if isCopy[s] {
			found = append(found, s.Name)
		}
	}
	return found
}

// stays reports whether l lies in the install beside the pack, and is no file that every player has.
func stays(p *vfs.Profile, l vfs.Layer) bool {
	return l.Source != nil && !l.Source.Mod && !install.IsFoundation(p, l.Source)
}

// Draft is the operation. Its target must come from [Merge.Over].
func (o Merge) Draft(ctx context.Context, d *change.Draft) error {
	if len(o.Sources) == 0 {
		return errors.New("name the add-ons to merge")
	}
	carriers, err := o.carryAll(ctx, d)
	if err != nil {
		return err
	}
	written := map[string]bool{}
	for _, c := range carriers {
		maps.Copy(written, c.written)
	}
	if err := mendWritten(ctx, d, written); err != nil {
		return err
	}
	now, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	if len(d.Target.Files(now.FS)) == 0 {
		return errors.New("the sources hold nothing that the game lacks, so there is no pack to write")
	}
	b := newButtons(d, now)
	for _, c := range carriers {
		c.to = now
		if err := c.restoreButtons(b); err != nil {
			return err
		}
		if err := c.restoreDamage(now, true); err != nil {
			return err
		}
	}
	if err := restoreAllProfiles(ctx, d, now, carriers...); err != nil {
		return err
	}
	if installed := d.Target.Without; len(installed) > 0 {
		d.Notef("take these out of the game's folder when the pack goes in: %s", strings.Join(installed, ", "))
	}
	return nil
}

// carryAll reads a few sources at a time, side by side, and writes them in order.
func (o Merge) carryAll(ctx context.Context, d *change.Draft) (carriers []*carrier, _ error) {
	base, err := d.Loadout.Catalog()
	if err != nil {
		return nil, err
	}
	pack := &growingPack{draft: d}
	const atOnce = 16
	for sources := range slices.Chunk(o.Sources, atOnce) {
		errs := make([]error, len(sources))
		read, err := parallel.Map(ctx, len(sources), func(i int) (c *carrier) {
			c, errs[i] = readAddOn(ctx, d, base, sources[i])
			return c
		})
		if err = cmp.Or(err, cmp.Or(errs...)); err != nil {
			return nil, err
		}
		for _, c := range read {
			if err := pack.take(ctx, c); err != nil {
				return nil, err
			}
			c.letGo()
		}
		carriers = append(carriers, read...)
	}
	return carriers, nil
}

// readAddOn does the part of a carrier's work that needs nothing of the other sources.
func readAddOn(ctx context.Context, d *change.Draft, base *catalog.Catalog, source string) (*carrier, error) {
	from, addOn, err := d.Beside(ctx, source)
	if err != nil {
		return nil, err
	}
	stem := names.ForWindows(strings.ReplaceAll(names.Stem(addOn.Name), " ", "_"))
	c, err := newCarrier(d, from, base, "from "+addOn.Name, stem)
	if err != nil {
		return nil, err
	}
	c.addOn = addOn
	if err := c.gather(c.ownThings()...); err != nil {
		return nil, err
	}
	return c, c.lookOutside(from.MenusOf(c.buildersConcerned(base)))
}

// buildersConcerned returns the add-on's units, and the builders whose menus it changes or that name one of those.
func (c *carrier) buildersConcerned(base *catalog.Catalog) []*catalog.Def {
	if c.from.Kingdoms() {
		return c.from.Winners(catalog.Unit)
	}
	concerned := map[string]bool{}
	for _, it := range c.order {
		if it.node.Kind != catalog.Unit {
			continue
		}
		concerned[names.Fold(it.name)] = true
		for _, b := range base.Menus().ButtonsFor(it.name) {
			concerned[names.Fold(b.Builder.Name)] = true
		}
		for _, o := range c.from.OffersOf(it.name) {
			concerned[names.Fold(o.Builder)] = true
		}
	}
	for _, o := range c.ownOffers() {
		concerned[names.Fold(o.Builder)] = true
	}
	for _, l := range c.ownFiles() {
		if game.GUIs.Holds(c.from.FS.Profile(), l.Path()) {
			concerned[names.Fold(c.from.PageOwner(names.Stem(l.Name())))] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(c.from.Winners(catalog.Unit)), func(d *catalog.Def) bool { return !names.Lookup(concerned, d.Name) })
}

// letGo drops all that restoring does not need. It leads to two catalogues of the whole install.
func (c *carrier) letGo() {
	c.from, c.to, c.catchUp, c.loose, c.sprites = nil, nil, nil, nil, sprites{}
	for _, it := range c.order {
		it.node, it.files = catalog.Node{Kind: it.node.Kind}, nil
	}
}

func (c *carrier) ownOffers() []catalog.Offer {
	return slices.DeleteFunc(slices.Clone(c.from.Offers()), func(o catalog.Offer) bool { return !c.takes(o.Doc.File) })
}

// ownFiles returns the add-on's files. It is on top, so it wins them all.
func (c *carrier) ownFiles() []vfs.Layer {
	return slices.DeleteFunc(c.from.FS.CopiesIn(c.addOn), func(l vfs.Layer) bool { return !c.from.IsShipped(l) })
}

// ownThings returns all that the add-on defines, the units first.
func (c *carrier) ownThings() (roots []catalog.Node) {
	for _, kind := range catalog.Kinds {
		for _, first := range c.from.Winners(kind) {
			if !c.takes(first.Doc.File) {
				break // the add-on's come first
			}
			n := c.from.Intended(kind, first.Name).Node()
			if c.takes(n.File) && c.nameOf(n) != "" {
				roots = append(roots, n)
			}
		}
	}
	for _, l := range c.from.Files(game.Textures) {
		if !c.takes(l) {
			continue
		}
		held, _ := c.from.Contents(l) // one that does not decode is carried with the rest
		for _, name := range held {
			if n := c.from.Texture(name); n.File == l {
				roots = append(roots, n)
			}
		}
	}
	return roots
}

// writeRest writes the add-on's files that belong to no item.
func (c *carrier) writeRest() error {
	done, err := c.keepMissionFiles()
	if err != nil {
		return err
	}
	for _, it := range c.order {
		done[it.node.File] = true
		for _, l := range it.files {
			done[l] = true
		}
	}
	for _, l := range c.ownFiles() {
		_, err := change.CleanPath(l.Path())
		switch {
		case done[l], names.Equal(l.Path(), check.PatchFile):
		case err != nil:
			if !slices.ContainsFunc(strings.Split(l.Path(), "/"), names.Litter) {
				c.draft.Notef("%s is left out: no file can have that name", catalog.Where(l))
			}
			err = nil
		case !catalog.IsBlank(c.from.FS.Profile(), l) && game.Downloads.Holds(c.from.FS.Profile(), l.Path()) && !c.from.Kingdoms():
			err = c.writeDownload(l)
		default:
			c.hasStrays = c.hasStrays || definesThings(c.from.FS.Profile(), l.Path())
			err = c.writeOther(l)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeDownload writes a download file, less the entries that the draft has. Its buttons may still clash.
func (c *carrier) writeDownload(l vfs.Layer) error {
	doc, err := c.document(l)
	if err != nil {
		return err
	}
	path := c.translate(l.Path())
	hidesItsLike := false
	if theirs, ok := c.to.FS.Winner(path); ok && c.notInPack(theirs) {
		found, err := compareBytes(doc.Bytes(), theirs)
		if err != nil {
			return err
		}
		hidesItsLike = found == same
	}
	if c.overrides(path) || hidesItsLike {
		c.put(path, doc.Bytes())
		return nil
	}
	for _, entry := range slices.Clone(doc.Root().Sections) {
		isSame := func(o catalog.Offer) bool {
			return names.Equal(o.Builder, entry.Value("UNITMENU")) && !c.notInPack(o.Doc.File)
		}
		if slices.ContainsFunc(c.to.OffersOf(entry.Value("UNITNAME")), isSame) {
			if err := doc.RemoveSection(entry); err != nil {
				return err
			}
		}
	}
	if len(doc.Root().Sections) > 0 {
		c.put(freePath(c.draft, path), doc.Bytes())
	}
	return nil
}

// writeOther writes a file that the game finds by a fixed name, or that nothing of the add-on refers to.
func (c *carrier) writeOther(l vfs.Layer) error {
	out, err := c.rewritten(l)
	if err != nil {
		return err
	}
	theirs, taken := c.to.FS.Winner(out.path)
	if c.written[names.Fold(out.path)] {
		return nil
	}
	if !taken || c.overrides(out.path) {
		c.putCopy(out)
		return nil
	}
	found, err := compareBytes(out.data, theirs)
	if err != nil {
		return err
	}
	top, _, _ := strings.Cut(out.path, "/")
	switch {
	// A page and its pictures would hide the other add-on's buttons, and download entries do as well.
	case c.notInPack(theirs) && (found == same || !c.isOfPage(out.path)):
		c.putCopy(out)
	case found == same:
	case game.Campaigns.Holds(c.draft.Profile, out.path): // the game lists them, so any name will do
		_, err = c.putUnderFreeName(l)
		return err
	case game.FolderCalled(c.draft.Profile, top) != nil:
		c.draft.Notef("%s is left out: the game can load only one, and a different one is there already", catalog.Where(l))
	default: // the game does not read it, so it can lie anywhere
		out.path = "docs-" + c.stem + "/" + out.path
		c.putCopy(out)
	}
	return nil
}

// isOfPage reports whether a file is a page of the interface, or holds the pictures of one.
func (c *carrier) isOfPage(name string) bool {
	p := c.draft.Profile
	_, hasPage := c.to.FS.Winner(game.GUIs.Path(p, names.Stem(path.Base(name))))
	return hasPage && (game.GUIs.Holds(p, name) || game.Anims.Holds(p, name))
}
