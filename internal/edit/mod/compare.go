package mod

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// likeness is what the draft has under a name.
type likeness int

const (
	absent likeness = iota
	same
	different
)

func sameIf(equal bool) likeness {
	if equal {
		return same
	}
	return different
}

// compare holds an item, as it would be written, against what the draft has under its new name.
func (c *carrier) compare(it *item) (likeness, error) {
	kind := it.node.Kind
	theirs := find(c.to, kind, it.newName)
	switch {
	case kind == catalog.Unit:
		return c.compareUnit(it, theirs)
	case !theirs.Usable():
		return absent, nil
	case kind == catalog.Map:
		return c.compareFiles(it, append([]vfs.Layer{it.node.File}, it.files...))
	case kind == catalog.Texture:
		return sameIf(theirs.File == it.node.File || c.sprites.same(it.node.File, it.name, theirs.File, it.newName)), nil
	case kind == catalog.Animation && c.addOn == nil:
		differs := func(name string) bool { return !c.sprites.same(it.node.File, name, theirs.File, name) }
		return sameIf(theirs.File == it.node.File || !slices.ContainsFunc(c.sequences[thingCalled(kind, it.name)], differs)), nil
	case namedFiles[kind] != nil:
		ours, err := c.rewritten(it.node.File)
		if err != nil {
			return absent, err
		}
		return compareBytes(ours.data, theirs.File)
	}
	return sameIf(c.sameDefinition(it, sectionOf(c.to, theirs))), nil
}

func compareBytes(data []byte, l vfs.Layer) (likeness, error) {
	if int64(len(data)) != l.Size() {
		return different, nil
	}
	other, err := tree.Read(l)
	return sameIf(bytes.Equal(data, other)), err
}

// compareFiles passes over the files that only one side has.
func (c *carrier) compareFiles(it *item, files []vfs.Layer) (likeness, error) {
	for _, l := range files {
		ours, err := c.ownFile(it, l)
		if err != nil {
			return absent, err
		}
		theirs, ok := c.to.FS.Winner(ours.path)
		if !ok || catalog.IsBlank(c.draft.Profile, theirs) {
			continue
		}
		if found, err := compareBytes(ours.data, theirs); found == different || err != nil {
			return found, err
		}
	}
	return same, nil
}

func (c *carrier) compareUnit(it *item, theirs catalog.Node) (likeness, error) {
	// Pages and pictures hold the names of other units, which may not be decided yet.
	// So under a name that was given to it earlier, a unit is known by its script.
	files := slices.DeleteFunc(slices.Clone(it.files), func(l vfs.Layer) bool {
		ext := names.Ext(l.Name())
		return ext == ".bos" || theirs.Found() && it.name != it.newName && ext != ".cob"
	})
	found, err := c.compareFiles(it, files)
	if found == different || err != nil {
		return found, err
	}
	if !theirs.Found() {
		if n := c.to.FileFor(catalog.Unit, c.to.Balance.Folder, it.newName); n.Found() && !catalog.IsBlank(c.draft.Profile, n.File) {
			return different, nil
		}
		return absent, nil
	}
	ours, err := c.unitFile(it)
	if err != nil {
		return absent, err
	}
	isSame := func() bool { return c.sameSection(catalog.Unit, ours.Root(), &theirs.Def.Doc.Text.Section, plainValue) }
	if it.side == "" && isSame() {
		return same, nil
	}
	_, err = c.adapt(it, ours)
	return sameIf(isSame()), err
}

// sectionOf returns the section that n is, or nil if it is a file or a part of a binary one.
func sectionOf(c *catalog.Catalog, n catalog.Node) *tdf.Section {
	if n.Def != nil {
		return n.Def.Section
	}
	if n.Kind == catalog.SoundClass && n.Found() {
		return c.Doc(n.File).Text.Child(n.Name)
	}
	return nil
}

// sameDefinition compares a weapon, a feature or a sound class, with the names in it changed as they will be.
func (c *carrier) sameDefinition(it *item, theirs *tdf.Section) bool {
	ours := sectionOf(c.from, it.node)
	value := func(f tdf.Field) string {
		key := game.EventSound
		if it.node.Kind != catalog.SoundClass {
			key = c.from.Keys(it.node.Kind).Find(f.Key)
		}
		if key == nil || key.Target == "" {
			return f.Value
		}
		name := f.Value
		if key.Folder != nil {
			name = game.Stem(name)
		}
		return c.renames.of(key.Target, name) + f.Value[len(name):]
	}
	return c.sameSection(it.node.Kind, ours, c.withoutAddedDamage(ours, theirs), value)
}

// withoutAddedDamage leaves out of theirs the [DAMAGE] entries of units that the source does not know.
func (c *carrier) withoutAddedDamage(ours, theirs *tdf.Section) *tdf.Section {
	trimmed := *theirs
	trimmed.Sections = slices.Clone(theirs.Sections)
	for i, child := range trimmed.Sections {
		if !names.Equal(child.Name, game.DamageSection) {
			continue
		}
		damage := *child
		damage.Fields = slices.DeleteFunc(slices.Clone(child.Fields), func(f tdf.Field) bool {
			_, listed := ours.Child(game.DamageSection).Lookup(f.Key)
			return !listed && !names.Equal(f.Key, game.DefaultDamage.Name) && c.from.Find(catalog.Unit, f.Key) == nil
		})
		trimmed.Sections[i] = &damage
	}
	return &trimmed
}

func plainValue(f tdf.Field) string { return f.Value }

// sameSection reports whether the game reads the same from two sections of a kind, whatever their
// own names, the order of their keys, letter case and the spelling of numbers. valueOf reads a's values.
func (c *carrier) sameSection(kind catalog.Kind, a, b *tdf.Section, valueOf func(tdf.Field) string) bool {
	if a == nil || b == nil {
		return a == b
	}
	keys := c.from.Keys(kind)
	if !maps.Equal(values(keys, a, valueOf), values(keys, b, plainValue)) {
		return false
	}
	return slices.EqualFunc(a.Sections, b.Sections, func(x, y *tdf.Section) bool {
		var inner catalog.Kind // one with no table, so that every key counts
		if names.Equal(x.Name, "UNITINFO") {
			inner = kind
		}
		return names.Equal(x.Name, y.Name) && c.sameSection(inner, x, y, valueOf)
	})
}

// values returns what the game reads from a section, less the keys that
// only get a thing into the game, and that carrying or mending it may set.
func values(keys *game.Table, s *tdf.Section, valueOf func(tdf.Field) string) map[string]string {
	all := make(map[string]string, len(s.Fields))
	for _, f := range s.Fields {
		if key := keys.Find(f.Key); key == nil && !keys.Complete || key != nil && !key.Unread {
			all[names.Fold(f.Key)] = names.Fold(valueOf(f))
		}
	}
	for _, key := range keys.All() {
		// Only of a complete table are the defaults known.
		if keys.Complete && key.Numeric() && !key.Unread {
			all[names.Fold(key.Name)] = fmt.Sprint(key.Number(s))
		}
	}
	for _, key := range []string{"id", "copyright", "version"} {
		delete(all, key)
	}
	return all
}

// checkFilesAreFree refuses the name that the user has chosen for a unit, if the game would find other files by it.
func (c *carrier) checkFilesAreFree(unit string) error {
	it := c.items[thingCalled(catalog.Unit, unit)]
	for _, l := range it.files {
		found, err := c.compareFiles(it, []vfs.Layer{l})
		if err != nil {
			return err
		}
		if found == different {
			ours, _ := c.ownFile(it, l) // it has just been read
			return fmt.Errorf("a unit called %s would replace %s; choose another name", it.newName, ours.path)
		}
	}
	return nil
}
