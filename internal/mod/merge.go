package mod

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/change"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/install"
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
func (o Merge) Describe() string {
	var list []string
	for _, source := range o.Sources {
		list = append(list, filepath.Base(source))
	}
	return "Merge " + strings.Join(list, ", ")
}

// Over returns the target with the install's copies of the sources taken out, and
// the patches of those, since the pack is to replace them.
func (o Merge) Over(ctx context.Context, t change.Target) change.Target {
	replaced := o.patches(ctx, t.Spec)
	for _, source := range o.Sources {
		replaced = append(replaced, filepath.Base(source))
	}
	entries, _ := os.ReadDir(t.Spec.Path) // mounting reports a folder that cannot be read
	for _, e := range entries {
		isReplaced := slices.ContainsFunc(replaced, func(name string) bool { return names.Equal(name, e.Name()) })
		if isReplaced && !e.IsDir() && !names.Equal(e.Name(), filepath.Base(t.Path)) {
			t.Without = append(t.Without, e.Name())
		}
	}
	return t
}

// patches names the install's archives that hold a mended copy of a source's file.
func (o Merge) patches(ctx context.Context, spec install.Spec) (found []string) {
	f, err := spec.Mount(ctx, vfs.Options{With: install.Mods(o.Sources, true)})
	if err != nil {
		return nil // the merge itself will say why
	}
	defer f.Close()
	mendsSource := func(file check.Mended) bool {
		return slices.ContainsFunc(f.Layers(file.From), func(l vfs.Layer) bool { return l.Source.Mod })
	}
	for _, list := range f.Layers(check.PatchFile) {
		// The check reports a list that does not read.
		if patch, err := check.ReadPatch(list); err == nil && slices.ContainsFunc(patch.Files, mendsSource) {
			found = append(found, list.Source.Name)
		}
	}
	return found
}

// Draft is the operation. Its target must come from [Merge.Over].
func (o Merge) Draft(ctx context.Context, d *change.Draft) error {
	if len(o.Sources) == 0 {
		return errors.New("name the add-ons to merge")
	}
	var carriers []*carrier
	written := map[string]bool{}
	for _, source := range o.Sources {
		c, err := mergeOne(ctx, d, source)
		if err != nil {
			return err
		}
		c.to = nil // each holds all the sources before it, so memory would grow with their square
		carriers = append(carriers, c)
		maps.Copy(written, c.written)
	}
	if err := mendWritten(ctx, d, written); err != nil {
		return err
	}
	now, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	b := newButtons(d, now)
	for _, c := range carriers {
		c.to = now
		if err := c.restoreButtons(b, nil); err != nil {
			return err
		}
		if err := c.restoreDamage(now, true); err != nil {
			return err
		}
	}
	if installed := d.Target.Without; len(installed) > 0 {
		d.Notef("take these out of the game's folder when the pack goes in: %s", strings.Join(installed, ", "))
	}
	return nil
}

func mergeOne(ctx context.Context, d *change.Draft, source string) (*carrier, error) {
	from, addOn, err := d.Beside(ctx, source)
	if err != nil {
		return nil, err
	}
	stem := names.ForWindows(strings.ReplaceAll(names.Stem(addOn.Name), " ", "_"))
	c, err := newCarrier(ctx, d, from, "from "+addOn.Name, stem)
	if err != nil {
		return nil, err
	}
	c.addOn = addOn
	if err := c.gather(c.ownThings()...); err != nil {
		return nil, err
	}
	if err := c.decideAll(); err != nil {
		return nil, err
	}
	if err := c.write(); err != nil {
		return nil, err
	}
	c.noteRenames(addOn.Name)
	if err := c.writeRest(); err != nil {
		return nil, err
	}
	c.noteLeftToOthers()
	return c, nil
}

// noteLeftToOthers names what the pack needs beside it: the add-ons that stay, and already hold some of this one.
func (c *carrier) noteLeftToOthers() {
	holders := map[string]bool{}
	add := func(theirs vfs.Layer) {
		if s := theirs.Source; s != nil && !s.Mod && !install.IsFoundation(c.draft.Profile, s) {
			holders[s.Name] = true
		}
	}
	for _, it := range c.order {
		if it.fate == shared && c.takes(it.node.File) {
			add(find(c.to, it.node.Kind, it.newName).File)
		}
	}
	for _, l := range c.leftOut {
		add(l)
	}
	if len(holders) > 0 {
		c.draft.Notef("what %s has in common with %s is left out, so the pack is whole only beside that",
			c.addOn.Name, strings.Join(slices.Sorted(maps.Keys(holders)), " and "))
	}
}

// ownFiles returns the add-on's files. It is on top, so they are listed first.
func (c *carrier) ownFiles() []vfs.Layer {
	return slices.DeleteFunc(c.from.FS.List(".", true), func(l vfs.Layer) bool { return !c.takes(l) })
}

// ownThings returns all that the add-on defines, the units first.
func (c *carrier) ownThings() (roots []catalog.Node) {
	for _, kind := range catalog.Kinds {
		for _, first := range c.from.Winners(kind) {
			n := intended(c.from, kind, first.Name).Node()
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
	done := map[vfs.Layer]bool{}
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
		case l.Size() > 0 && game.Downloads.Holds(c.from.FS.Profile(), l.Path()) && !c.from.Kingdoms():
			err = c.writeDownload(l)
		default:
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
	if c.overrides(path) {
		c.put(path, doc.Bytes())
		return nil
	}
	for _, entry := range slices.Clone(doc.Root().Sections) {
		isSame := func(o catalog.Offer) bool { return names.Equal(o.Builder, entry.Value("UNITMENU")) }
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
		c.put(out.path, out.data)
		return nil
	}
	found, err := compareBytes(out.data, theirs)
	if err != nil {
		return err
	}
	if found == same {
		c.leftOut = append(c.leftOut, theirs)
		return nil
	}
	top, _, _ := strings.Cut(out.path, "/")
	if game.FolderCalled(c.draft.Profile, top) != nil {
		c.draft.Notef("%s is left out: the game can load only one, and a different one is there already", catalog.Where(l))
		return nil
	}
	// The game does not read it, so it can lie anywhere.
	c.put("docs-"+c.stem+"/"+out.path, out.data)
	return nil
}
