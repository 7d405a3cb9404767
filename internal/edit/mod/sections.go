package mod

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

// counterpart finds in doc the section that was parsed from the same place as s, one of those in parsed.
func counterpart(doc *tdf.Document, parsed *catalog.Doc, s *tdf.Section) (*tdf.Section, error) {
	onLine := func(list []*tdf.Section) []*tdf.Section {
		return slices.DeleteFunc(slices.Clone(list), func(other *tdf.Section) bool { return other.Line != s.Line })
	}
	before, now := onLine(parsed.Text.Sections), onLine(doc.Root().Sections)
	if len(before) == len(now) {
		return now[slices.Index(before, s)], nil
	}
	if i := slices.IndexFunc(now, func(other *tdf.Section) bool { return names.Equal(other.Name, s.Name) }); i >= 0 {
		return now[i], nil
	}
	return nil, fmt.Errorf("%s has no section [%s] at line %d", catalog.Where(parsed.File), s.Name, s.Line)
}

// editSection opens for editing a top-level section of the draft's latest catalogue.
func editSection(d *change.Draft, parsed *catalog.Doc, s *tdf.Section, reason string) (*tdf.Document, *tdf.Section, error) {
	doc, err := d.Edit(parsed.File.Path(), reason)
	if err != nil {
		return nil, nil, err
	}
	found, err := counterpart(doc, parsed, s)
	return doc, found, err
}

// placed is a weapon that is now in one of the draft's documents.
type placed struct {
	doc     *tdf.Document
	section *tdf.Section
}

// writeSections writes the weapons, features and sound classes, and gives the weapons IDs.
func (c *carrier) writeSections() error {
	var first, later []placed
	gathered := map[catalog.Kind]string{}
	for _, group := range c.inFiles(catalog.Weapon, catalog.Feature, catalog.SoundClass) {
		isOverride := c.overrides(c.translate(group[0].node.File.Path()))
		if !isOverride && !slices.ContainsFunc(group, func(it *item) bool { return !isShared(it) }) {
			continue
		}
		var sections []placed
		var err error
		if isOverride || c.comesWhole(group) {
			sections, err = c.writeWhole(group, isOverride)
		} else {
			sections, err = c.writeParts(group, gathered)
		}
		switch {
		case err != nil:
			return err
		case group[0].node.Kind != catalog.Weapon:
		case isOverride:
			first = append(first, sections...)
		default:
			later = append(later, sections...)
		}
	}
	return c.giveIDs(append(first, later...))
}

// comesWhole reports whether every section of an add-on's file is new to the draft.
func (c *carrier) comesWhole(group []*item) bool {
	all := c.from.Doc(group[0].node.File).Text.Sections
	return c.addOn != nil && group[0].node.Kind != catalog.SoundClass && len(group) == len(all) &&
		!slices.ContainsFunc(group, func(it *item) bool { return it.fate != added })
}

// writeWhole writes a file with its comments and all, less the sections that the draft has in another file.
func (c *carrier) writeWhole(group []*item, isOverride bool) ([]placed, error) {
	l := group[0].node.File
	text, err := c.rewritten(l)
	if err != nil {
		return nil, err
	}
	if !isOverride {
		text.path = freePath(c.draft, text.path)
	}
	c.putCopy(text)
	doc, err := c.draft.Edit(text.path, c.reason)
	if err != nil {
		return nil, err
	}
	for _, it := range group {
		if it.fate != shared || names.Equal(find(c.to, it.node.Kind, it.newName).File.Path(), text.path) {
			continue
		}
		if err := doc.RemoveSection(doc.Root().Child(it.newName)); err != nil {
			return nil, err
		}
	}
	var sections []placed
	for _, s := range doc.Root().Sections {
		sections = append(sections, placed{doc: doc, section: s})
	}
	return sections, nil
}

// writeParts copies single sections of a file, and returns those that still need an ID.
func (c *carrier) writeParts(group []*item, gathered map[catalog.Kind]string) (sections []placed, _ error) {
	l := group[0].node.File
	source, err := c.document(l)
	if err != nil {
		return nil, err
	}
	for _, it := range slices.DeleteFunc(slices.Clone(group), isShared) {
		parsed := c.from.Doc(l)
		if it.node.Def != nil {
			parsed = it.node.Def.Doc
		}
		ours, err := counterpart(source, parsed, sectionOf(c.from, it.node))
		if err != nil {
			return nil, err
		}
		if it.fate == replacing {
			if err := c.replaceSection(it, source.SectionBytes(ours)); err != nil {
				return nil, err
			}
			continue
		}
		path := c.pathForParts(it, gathered)
		c.written[names.Fold(path)] = true
		doc, err := c.draft.Edit(path, c.reason)
		if err != nil {
			return nil, err
		}
		pasted, err := doc.PasteSection(doc.Root(), source.SectionBytes(ours))
		if err != nil {
			return nil, fmt.Errorf("%s in %s: %w", it.name, catalog.Where(l), err)
		}
		sections = append(sections, placed{doc: doc, section: pasted})
	}
	return sections, nil
}

func (c *carrier) pathForParts(it *item, gathered map[catalog.Kind]string) string {
	kind := it.node.Kind
	if gathered[kind] != "" {
		return gathered[kind]
	}
	switch kind {
	case catalog.Weapon:
		gathered[kind] = freePath(c.draft, c.gatheredPath(game.Weapons, ""))
	case catalog.Feature:
		gathered[kind] = freePath(c.draft, c.gatheredPath(game.Features, "corpses"))
	default:
		gathered[kind] = game.GameData.Path(c.draft.Profile, game.SoundClasses) // the game reads no other
	}
	return gathered[kind]
}

// replaceSection puts text in the place of the draft's section of that name, which keeps its ID.
func (c *carrier) replaceSection(it *item, text []byte) error {
	theirs := find(c.to, it.node.Kind, it.newName)
	doc, err := c.draft.Edit(theirs.File.Path(), c.reason)
	if err != nil {
		return err
	}
	old := sectionOf(c.to, theirs)
	if s := doc.Root().Child(old.Name); s != nil {
		if err := doc.RemoveSection(s); err != nil {
			return err
		}
	}
	pasted, err := doc.PasteSection(doc.Root(), text)
	if err != nil || it.node.Kind != catalog.Weapon {
		return err
	}
	return doc.Set(pasted, "ID", old.Value("ID"))
}

// giveIDs lets each weapon keep its ID if that is free, the earlier ones first, and gives the others the lowest.
func (c *carrier) giveIDs(weapons []placed) error {
	if len(weapons) == 0 {
		return nil
	}
	ids := catalog.NewWeaponIDs(c.draft.Profile)
	for _, d := range c.to.All(catalog.Weapon) {
		id, ok := d.WeaponID()
		// The like of a weapon, in an add-on that stays, can share its ID.
		isLike := func(w placed) bool { return names.Equal(w.section.Name, d.Name) && int(w.section.Int("ID", -1)) == id }
		if ok && !c.written[names.Fold(d.Doc.File.Path())] && (!c.notInPack(d.Doc.File) || !slices.ContainsFunc(weapons, isLike)) {
			ids.Claim(id)
		}
	}
	for _, id := range c.ids {
		ids.Claim(id)
	}
	var lacking []placed
	for _, w := range weapons {
		if id := int(w.section.Int("ID", -1)); ids.Claim(id) {
			c.ids = append(c.ids, id)
		} else {
			lacking = append(lacking, w)
		}
	}
	if len(lacking) > 0 && catalog.IsPartial(c.draft.Before) {
		return fmt.Errorf("%s needs a free weapon ID, and which are free depends on the game; %s", lacking[0].section.Name, hint.NameInstall)
	}
	for i, w := range lacking {
		id, ok := ids.Lowest()
		if !ok {
			return fmt.Errorf("no weapon ID is free for %s: all %d of %s are taken, and %d more are needed; remove some weapons, or use an engine that has more",
				w.section.Name, c.draft.Profile.Limits.WeaponIDs, c.draft.Profile.Title, len(lacking)-i)
		}
		c.ids = append(c.ids, id)
		if err := w.doc.Set(w.section, "ID", strconv.Itoa(id)); err != nil {
			return err
		}
	}
	return nil
}
