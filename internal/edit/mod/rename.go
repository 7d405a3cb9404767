package mod

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
)

// Rename gives a unit another name, wherever the install has the old one, and renames the mod's files that carry it.
type Rename struct{ Unit, Name string }

// Draft is the operation.
func (o Rename) Draft(ctx context.Context, d *change.Draft) error {
	c, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	unit, err := findUnit(c, o.Unit)
	if err != nil {
		return err
	}
	if err := CheckUnitName(c, o.Name); err != nil {
		return err
	}
	r := renames{thingCalled(catalog.Unit, unit.Name): o.Name}
	all, err := occurrences(ctx, c, catalog.Unit, unit.Name)
	if err != nil {
		return err
	}
	// Its model may be another unit's too, and a script's source from the install would come without what it includes.
	all = slices.DeleteFunc(all, func(o catalog.Occurrence) bool {
		return game.Models.Holds(d.Profile, o.File.Path()) || game.ScriptSources.Holds(d.Profile, o.File.Path()) && !d.Owns(o.File)
	})
	if err := checkMissionsCanName(all, o.Name); err != nil {
		return err
	}
	// A corpse is revived as the unit that its name starts with.
	for _, corpse := range ownCorpses(c, unit) {
		newName := o.Name + corpse.Name[len(unit.Name):]
		if c.Find(catalog.Feature, newName) != nil {
			d.Notef("the corpse %s keeps its name, since there is a feature called %s", corpse.Name, newName)
			continue
		}
		found, err := occurrences(ctx, c, catalog.Feature, corpse.Name)
		if err != nil {
			return err
		}
		r[thingCalled(catalog.Feature, corpse.Name)] = newName
		all = append(all, found...)
	}
	n := namesakes{draft: d, cat: c, unit: unit.Name, newName: o.Name, renames: r, found: all}
	if err := n.gather(ctx); err != nil {
		return err
	}
	all = n.found
	slices.SortStableFunc(all, func(a, b catalog.Occurrence) int {
		if a.File == b.File {
			return a.Span.Start - b.Span.Start
		}
		return names.Compare(a.File.Path(), b.File.Path())
	})
	for _, inFile := range byFile(all) {
		if err := o.rewriteFile(d, inFile, r); err != nil {
			return err
		}
	}
	if _, moved := r[thingCalled(catalog.Model, unit.Name)]; moved {
		return nil
	}
	for _, balance := range c.Balances() {
		if err := o.keepModel(d, balance.Intended(catalog.Unit, unit.Name)); err != nil {
			return err
		}
	}
	return nil
}

// occurrences refuses to go on if a file that may hold the name cannot be read: the change would be made by half.
func occurrences(ctx context.Context, c *catalog.Catalog, kind catalog.Kind, name string) ([]catalog.Occurrence, error) {
	found, err := c.Occurrences(ctx, kind, name)
	if err != nil {
		return nil, err
	}
	if len(found.Unread) > 0 {
		return nil, fmt.Errorf("%s may be named in a file that cannot be read, so mend that first: %w", name, found.Unread[0])
	}
	return found.List, nil
}

// ownCorpses returns what a unit decays to, as far as that is named after it.
func ownCorpses(c *catalog.Catalog, unit *catalog.Def) (corpses []*catalog.Def) {
	for pending := c.Needs(unit.Node()); len(pending) > 0; pending = pending[1:] {
		to := pending[0].To
		if to.Kind == catalog.Feature && to.Def != nil && names.HasPrefix(to.Name, unit.Name+"_") && !slices.Contains(corpses, to.Def) {
			corpses = append(corpses, to.Def)
			pending = append(pending, c.Needs(to)...)
		}
	}
	return corpses
}

func (o Rename) rewriteFile(d *change.Draft, inFile []catalog.Occurrence, r renames) error {
	l := inFile[0].File
	out, err := rewrite(l, inFile, r)
	if err != nil {
		return err
	}
	if out.path == l.Path() {
		d.Write(out.path, out.data, "names "+o.Unit)
		return nil
	}
	if there, ok := d.Before.Winner(out.path); ok && !catalog.IsBlank(d.Profile, there) {
		return fmt.Errorf("a unit called %s would replace %s; choose another name", o.Name, catalog.Where(there))
	}
	moveFile(d, out, "was "+l.Path())
	return nil
}

// keepModel names the model of a unit that found it by its own name.
func (o Rename) keepModel(d *change.Draft, unit *catalog.Def) error {
	if unit == nil || unit.NamesModel() {
		return nil
	}
	file := unit.Doc.File.Path()
	if names.Equal(names.Stem(file), unit.Name) {
		file = path.Join(path.Dir(file), o.Name+path.Ext(file))
	}
	doc, err := d.Edit(file, "")
	if err != nil {
		return err
	}
	return doc.Set(doc.Root().Child("UNITINFO"), "ObjectName", unit.Name)
}
