package mod

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// rewritten returns a file of the source with the new names, at its path in the draft's engine.
func (c *carrier) rewritten(l vfs.Layer) (rewritten, error) {
	var occurrences []catalog.Occurrence
	if len(c.renames) > 0 {
		var err error
		occurrences, err = c.from.OccurrencesIn(l)
		// A binary file that does not decode is carried as it is, and the check names it.
		if err != nil && !slices.Contains([]string{".3do", ".gaf", ".tnt"}, names.Ext(l.Name())) {
			return rewritten{}, err
		}
	}
	// A unit of the old name is still there to be hit, so the new one gets an entry of its own later.
	occurrences = slices.DeleteFunc(occurrences, func(o catalog.Occurrence) bool {
		return o.Role == catalog.DamageTo || o.Form == catalog.InPath && o.Kind != catalog.Unit
	})
	out, err := rewrite(l, occurrences, c.renames)
	out.path = c.translate(out.path)
	return out, err
}

// ownFile is [carrier.rewritten] for a file that the game finds by the name of a unit or a map.
func (c *carrier) ownFile(it *item, l vfs.Layer) (rewritten, error) {
	out, err := c.rewritten(l)
	if it.node.Kind == catalog.Map {
		out.path = path.Join(path.Dir(out.path), it.newName+path.Ext(out.path))
	}
	return out, err
}

func (c *carrier) document(l vfs.Layer) (*tdf.Document, error) {
	text, err := c.rewritten(l)
	if err != nil {
		return nil, err
	}
	doc, err := catalog.Editor(c.draft.Profile)(text.data)
	if err != nil {
		return nil, fmt.Errorf("%s does not parse: %w", catalog.Where(l), err)
	}
	return doc, nil
}

// unitFile returns a unit's file as the draft needs it.
func (c *carrier) unitFile(it *item) (*tdf.Document, error) {
	doc, err := c.document(it.node.File)
	if err != nil {
		return nil, err
	}
	info := doc.Root().Child("UNITINFO")
	if model := c.renames.of(catalog.Model, it.name); !it.node.Def.NamesModel() && !names.Equal(model, it.newName) {
		if err := doc.Set(info, "ObjectName", model); err != nil {
			return nil, err
		}
	}
	if s, ok := c.standIns[it.node.Def]; ok {
		if err := doc.Set(info, "SoundCategory", s.class); err != nil {
			return nil, err
		}
	}
	return doc, c.inlineMovementClass(doc, info)
}

// adapt gives a unit's file the side and the categories that it needs in the draft, and says how the latter change.
func (c *carrier) adapt(it *item, doc *tdf.Document) (changes []string, _ error) {
	info := doc.Root().Child("UNITINFO")
	if it.side != "" {
		if err := changeSide(doc, info, it.side); err != nil {
			return nil, err
		}
	}
	if c.categories == nil {
		return nil, nil
	}
	return c.categories.translate(doc, info, natureOf(c.from, it.node.Def))
}

// inlineMovementClass gives a unit the figures of a class that the draft lacks.
// All classes share one file, with room for few, and the game reads the unit's own figures in their place.
func (c *carrier) inlineMovementClass(doc *tdf.Document, info *tdf.Section) error {
	name := info.Value("MovementClass")
	ours := c.from.Class(catalog.MovementClass, name)
	if !ours.Found() || c.from.Kingdoms() || !c.takes(ours.File) || c.overrides(c.translate(ours.File.Path())) {
		return nil
	}
	class := c.from.ClassSection(catalog.MovementClass, name)
	theirs := c.to.ClassSection(catalog.MovementClass, name)
	if theirs != nil && (c.addOn == nil || c.sameSection(catalog.MovementClass, class, theirs, plainValue)) {
		return nil
	}
	errs := []error{doc.Remove(info, "MovementClass")}
	for _, key := range game.ClassKeys.All() {
		if !key.OfClass {
			continue
		}
		if f, ok := class.Lookup(key.Name); ok {
			errs = append(errs, doc.Set(info, key.Name, key.Format(key.Read(f.Value))))
		} else {
			errs = append(errs, doc.Remove(info, key.Name))
		}
	}
	return errors.Join(errs...)
}

func (c *carrier) put(path string, data []byte) {
	c.draft.Write(path, data, c.reason)
	c.written[names.Fold(path)] = true
}

func (c *carrier) putCopy(f rewritten) {
	copyFile(c.draft, f, c.reason)
	c.written[names.Fold(f.path)] = true
}

// has reports whether the draft has a file at path that the game can use.
func (c *carrier) has(path string) bool {
	l, ok := c.to.FS.Winner(path)
	return ok && !catalog.IsBlank(c.draft.Profile, l) && !c.notInPack(l) || c.written[names.Fold(path)]
}

// write gives the draft the files of all that is not shared.
func (c *carrier) write() error {
	for _, it := range c.order {
		var err error
		switch kind := it.node.Kind; {
		case kind == catalog.Unit || kind == catalog.Map:
			err = c.writeOwner(it)
		case it.fate == shared:
		case kind == catalog.Animation && c.addOn == nil:
			err = c.writeSequences(it)
		case namedFiles[kind] != nil:
			err = c.putRewritten(c.namedPath(it), it.node.File)
		}
		if err != nil {
			return err
		}
	}
	if err := c.writeTextures(); err != nil {
		return err
	}
	if err := c.writeSections(); err != nil {
		return err
	}
	if c.addOn != nil {
		return nil // the rest of its files follow
	}
	for _, l := range c.loose {
		if err := c.writeIfLacking(l); err != nil {
			return err
		}
	}
	return nil
}

func (c *carrier) writeIfLacking(l vfs.Layer) error {
	if c.has(c.translate(l.Path())) {
		return nil
	}
	out, err := c.rewritten(l)
	if err == nil {
		c.putCopy(out)
	}
	return err
}

// writeOwner writes a unit or a map with its files. One that is shared takes from an add-on those that it lacked.
func (c *carrier) writeOwner(it *item) error {
	files := it.files
	switch {
	case it.fate == shared && c.addOn == nil:
		return nil
	case it.node.Kind == catalog.Map:
		files = append([]vfs.Layer{it.node.File}, files...)
	case it.fate != shared:
		doc, err := c.unitFile(it)
		if err != nil {
			return err
		}
		changes, err := c.adapt(it, doc)
		if err != nil {
			return err
		}
		if len(changes) > 0 {
			c.draft.Notef("%s takes the categories that units here aim by: %s", it.newName, strings.Join(changes, "; "))
		}
		out, err := c.ownFile(it, it.node.File)
		if err != nil {
			return err
		}
		if !names.Equal(names.Stem(out.path), it.newName) && c.addOn == nil {
			out.path = c.to.Balance.Folder.Path(c.draft.Profile, it.newName)
		}
		c.put(out.path, doc.Bytes())
	}
	for _, l := range files {
		out, err := c.ownFile(it, l)
		if err != nil {
			return err
		}
		if it.fate == replacing || !c.has(out.path) {
			c.putCopy(out)
		}
	}
	return nil
}

func (c *carrier) namedPath(it *item) string {
	folder := namedFiles[it.node.Kind]
	if it.name == it.newName {
		return c.translate(it.node.File.Path())
	}
	return folder.Name(c.draft.Profile) + "/" + it.newName + folder.Ext(c.draft.Profile)
}

// putRewritten gives the draft a file of the source, at path.
func (c *carrier) putRewritten(path string, l vfs.Layer) error {
	out, err := c.rewritten(l)
	if err == nil {
		out.path = path
		c.putCopy(out)
	}
	return err
}

// writeSequences writes an animation file with only the sequences that are needed.
func (c *carrier) writeSequences(it *item) error {
	var f gaf.File
	for _, name := range c.sequences[thingCalled(catalog.Animation, it.name)] {
		s, err := c.sprites.sequence(it.node.File, name)
		if err != nil {
			return err
		}
		f.Sequences = append(f.Sequences, *s)
	}
	if len(f.Sequences) == 0 {
		return c.putRewritten(c.namedPath(it), it.node.File) // the game needs the file even so
	}
	return c.putSprites(c.namedPath(it), &f)
}

func (c *carrier) putSprites(path string, f *gaf.File) error {
	c.written[names.Fold(path)] = true
	return writeSprites(c.draft, path, f, c.reason)
}

// inFiles groups the items of some kinds by the file that they are in, in the order met.
func (c *carrier) inFiles(kinds ...catalog.Kind) [][]*item {
	items := slices.DeleteFunc(slices.Clone(c.order), func(it *item) bool { return !slices.Contains(kinds, it.node.Kind) })
	return groupBy(items, func(it *item) vfs.Layer { return it.node.File })
}

func isShared(it *item) bool { return it.fate == shared }

// writeTextures keeps an add-on's texture files where all that is in them is wanted, and otherwise gathers what is.
func (c *carrier) writeTextures() error {
	var gathered gaf.File
	for _, group := range c.inFiles(catalog.Texture) {
		l := group[0].node.File
		path := c.translate(l.Path())
		if c.overrides(path) || c.addOn != nil && !slices.ContainsFunc(group, isShared) && !c.draft.Exists(path) {
			if err := c.putRewritten(path, l); err != nil {
				return err
			}
			continue
		}
		for _, it := range slices.DeleteFunc(group, isShared) {
			s, err := c.sprites.sequence(l, it.name)
			if err != nil {
				return err
			}
			s.Name = it.newName
			gathered.Sequences = append(gathered.Sequences, *s)
		}
	}
	if len(gathered.Sequences) == 0 {
		return nil
	}
	return c.putSprites(freePath(c.draft, c.gatheredPath(game.Textures, "")), &gathered)
}

// gatheredPath names a file that holds parts of several.
func (c *carrier) gatheredPath(folder *game.Folder, below string) string {
	return path.Join(folder.Name(c.draft.Profile), below, c.stem+folder.Ext(c.draft.Profile))
}
