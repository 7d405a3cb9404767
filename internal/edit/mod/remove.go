package mod

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Remove takes units out of the game, with their buttons, and with what of the mod only they used.
type Remove struct{ Units []string }

// Draft is the operation.
func (o Remove) Draft(ctx context.Context, d *change.Draft) error {
	c, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	var units []catalog.Node
	for _, typed := range o.Units {
		unit, err := findUnit(c, typed)
		if err != nil {
			return err
		}
		if !slices.Contains(units, unit.Node()) {
			units = append(units, unit.Node())
		}
	}
	needed := catalog.Walker{Catalog: c}
	var used []catalog.Node
	needed.Visit = func(ref *catalog.Ref) { used = append(used, ref.To) }
	if err := needed.Walk(ctx, units); err != nil {
		return err
	}
	for _, unit := range units {
		if err := removeUnit(ctx, d, unit.Name); err != nil {
			return err
		}
	}
	return removeOrphans(ctx, d, used)
}

func removeUnit(ctx context.Context, d *change.Draft, name string) error {
	c, err := d.Catalog(ctx)
	if err != nil {
		return err
	}
	all, err := occurrences(ctx, c, catalog.Unit, name)
	if err != nil {
		return err
	}
	reason := "removes " + name
	for _, inFile := range byFile(all) {
		l, first := inFile[0].File, inFile[0]
		switch {
		case game.Models.Holds(d.Profile, l.Path()): // it goes if nothing else uses it
		case first.Form == catalog.InPath, slices.ContainsFunc(inFile, func(o catalog.Occurrence) bool { return o.Role == catalog.Defines }):
			retire(d, l.Path(), reason)
		case first.Form == catalog.InTable: // a picture that no button shows does no harm
		case game.AI.Holds(d.Profile, l.Path()):
			err = removeLines(d, l, name, reason)
		default:
			err = removeMentions(d, c, inFile, reason)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func removeLines(d *change.Draft, profile vfs.Layer, unit, reason string) error {
	data, err := tree.Read(profile)
	if err != nil {
		return err
	}
	var kept []byte
	done := 0
	for _, c := range game.ReadProfile(data) {
		if names.Equal(c.Subject(), unit) {
			kept, done = append(kept, data[done:c.Whole.Start]...), c.Whole.End
		}
	}
	kept = append(kept, data[done:]...)
	if d.InstallHas(profile.Path(), kept) { // the mod's copy would only hide what the install does later
		d.Remove(profile.Path(), reason)
		return nil
	}
	d.Write(profile.Path(), kept, reason)
	return nil
}

// removeMentions takes a unit out of the lists in a TDF file. What names it otherwise is only noted.
func removeMentions(d *change.Draft, c *catalog.Catalog, inFile []catalog.Occurrence, reason string) error {
	l, name := inFile[0].File, inFile[0].Name
	isSideData := names.Equal(l.Name(), game.SideData)
	for _, o := range inFile {
		if o.Role == catalog.Refers && isSideData {
			return fmt.Errorf("%s is a side's commander (%s, line %d), and the game cannot start without it", name, catalog.Where(l), o.Line)
		}
		if o.Role == catalog.Refers && !game.Maps.Holds(d.Profile, l.Path()) {
			d.Notef("%s still names %s, at line %d; the game skips it there", catalog.Where(l), name, o.Line)
			return nil
		}
	}
	doc, err := d.Edit(l.Path(), reason)
	if err != nil {
		return err
	}
	if isSideData {
		return removeFromBuildLists(doc, name)
	}
	for _, s := range slices.Clone(doc.Root().Sections) {
		switch {
		case game.Maps.Holds(d.Profile, l.Path()):
			err = removeFromMission(d, c, doc, s, names.Stem(l.Name()), name)
		case c.IsUnitFile(l.Path()):
			err = removeOwnLines(doc, s, inFile)
		default:
			err = removeFromSection(d.Profile, l, doc, s, name)
		}
		if err != nil {
			return err
		}
	}
	if len(doc.Root().Sections) == 0 && game.Downloads.Holds(d.Profile, l.Path()) {
		hide(d, l.Path(), reason) // one with no section stops the game
	}
	return nil
}

// removeOwnLines takes the keys out of another unit's file that hold a line of a profile for the unit.
func removeOwnLines(doc *tdf.Document, s *tdf.Section, lines []catalog.Occurrence) error {
	for _, o := range lines {
		if err := doc.Remove(s, o.Key); err != nil {
			return err
		}
	}
	return nil
}

func removeFromSection(p *vfs.Profile, l vfs.Layer, doc *tdf.Document, s *tdf.Section, unit string) error {
	switch path := l.Path(); {
	case game.Weapons.Holds(p, path) && s.Child(game.DamageSection) != nil:
		return doc.Remove(s.Child(game.DamageSection), unit)
	case game.GUIs.Holds(p, path) && names.Equal(game.GadgetName.Text(s.Child(game.GadgetSection)), unit):
		return doc.Set(s.Child(game.GadgetSection), game.GadgetName.Name, game.EmptyButton)
	case game.Downloads.Holds(p, path) && (names.Equal(s.Value("UNITNAME"), unit) || names.Equal(s.Value("UNITMENU"), unit)),
		game.UnitLists.Holds(p, path) && names.Equal(s.Name, unit):
		return doc.RemoveSection(s)
	}
	return nil
}

// removeFromBuildLists closes up each of the computer player's lists, since a gap would end it.
func removeFromBuildLists(doc *tdf.Document, unit string) error {
	for _, list := range slices.Clone(doc.Root().Child(game.BuildLists).Sections) {
		if names.Equal(list.Name, unit) {
			if err := doc.RemoveSection(list); err != nil {
				return err
			}
			continue
		}
		kept := 0
		for i, entry := range catalog.BuildList(list) {
			var err error
			switch {
			case names.Equal(entry.Value, unit):
				err = doc.Remove(list, entry.Key)
			case kept == i:
				kept++
			default:
				kept++
				err = doc.RenameKey(list, entry.Key, game.BuildListKey+strconv.Itoa(kept))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// removeOrphans removes those of the mod's own weapons, features, models and sounds among used that nothing names any more.
func removeOrphans(ctx context.Context, d *change.Draft, used []catalog.Node) error {
	pending := map[thing]string{}
	for _, n := range used {
		name := n.Name
		if namedFiles[n.Kind] != nil {
			name = nameOfFile(d.Profile, n)
		}
		if d.Owns(n.File) && slices.Contains([]catalog.Kind{catalog.Weapon, catalog.Feature, catalog.Model, catalog.Sound}, n.Kind) {
			pending[thingCalled(n.Kind, name)] = name
		}
	}
	// What goes may have been the last to name something else.
	for removed := true; removed && len(pending) > 0; {
		c, err := d.Catalog(ctx)
		if err != nil {
			return err
		}
		named, complete := namedThings(c)
		if !complete {
			d.Notef("weapons, corpses and models are kept, since a file that cannot be read may use them")
			return nil
		}
		removed = false
		for _, key := range slices.SortedFunc(maps.Keys(pending), thing.compare) {
			if named[key] {
				continue
			}
			name := pending[key]
			delete(pending, key)
			removed = true
			if err := removeOrphan(d, c, find(c, key.kind, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// namedThings returns all that some file refers to, and whether every file could be read.
func namedThings(c *catalog.Catalog) (named map[thing]bool, complete bool) {
	named = map[thing]bool{}
	for _, l := range c.FS.List(".", true) {
		found, err := c.OccurrencesIn(l)
		if err != nil && !game.Models.Holds(c.FS.Profile(), l.Path()) && names.Ext(l.Name()) != ".gaf" {
			return nil, false
		}
		for _, o := range found {
			if o.Role == catalog.Refers && (o.Kind != catalog.Feature || !names.Equal(o.Name, o.Section)) {
				named[thingCalled(o.Kind, o.Name)] = true
			}
		}
	}
	for _, unit := range c.Winners(catalog.Unit) {
		if !unit.NamesModel() {
			named[thingCalled(catalog.Model, unit.Name)] = true
		}
	}
	return named, true
}

// removeOrphan leaves alone what the install has too, even if the mod holds a copy.
func removeOrphan(d *change.Draft, c *catalog.Catalog, n catalog.Node) error {
	const reason = "nothing else uses it"
	if !d.Owns(n.File) || n.Kind == catalog.Weapon && c.Kingdoms() {
		return nil
	}
	if n.Def == nil {
		if len(c.FS.Layers(n.File.Path())) == 1 {
			removeFile(d, n.File.Path(), reason)
		}
		return nil
	}
	if len(c.Hidden(c.Find(n.Kind, n.Name))) > 0 {
		return nil
	}
	doc, s, err := editSection(d, n.Def.Doc, n.Def.Section, "nothing else uses "+n.Name)
	if err != nil {
		return err
	}
	if err := doc.RemoveSection(s); err != nil {
		return err
	}
	if len(doc.Root().Sections) == 0 {
		hide(d, n.File.Path(), "")
	}
	return nil
}
