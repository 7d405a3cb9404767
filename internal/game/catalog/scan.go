package catalog

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Editor returns the TDF parser of a profile's engine for files that are to be changed.
func Editor(p *vfs.Profile) func([]byte) (*tdf.Document, error) {
	if p.Engine == vfs.Kingdoms {
		return tdf.ParseKingdomsDocument
	}
	return tdf.ParseDocument
}

// scanner gathers the occurrences in one TDF file.
type scanner struct {
	cat  *Catalog
	data []byte
	doc  *tdf.Document
	top  *tdf.Section
	list []Occurrence
	err  error
}

// scannerFor returns the function that finds the names in a text file, or nil if the game reads none from it.
func (c *Catalog) scannerFor(l vfs.Layer) func([]byte) ([]Occurrence, error) {
	if game.AI.Holds(c.FS.Profile(), l.Path()) {
		return scanProfile
	}
	section := c.sectionScanner(l)
	if section == nil {
		return nil
	}
	return func(data []byte) ([]Occurrence, error) {
		doc, err := Editor(c.FS.Profile())(data)
		if err != nil {
			return nil, err
		}
		s := scanner{cat: c, data: data, doc: doc}
		for _, s.top = range doc.Root().Sections {
			section(&s, s.top)
		}
		return s.list, s.err
	}
}

// sectionScanner returns the method for each top-level section of a file, or nil.
func (c *Catalog) sectionScanner(l vfs.Layer) func(*scanner, *tdf.Section) {
	p, path := c.FS.Profile(), l.Path()
	switch {
	case c.IsUnitFile(path):
		return (*scanner).unit
	case game.Features.Holds(p, path):
		return (*scanner).feature
	case game.GameData.Holds(p, path) && names.Equal(l.Name(), game.SideData):
		return (*scanner).sideData
	case game.GameData.Holds(p, path) && names.Equal(l.Name(), game.MoveInfo):
		return (*scanner).movementClass
	case c.Kingdoms():
		return nil
	case game.Weapons.Holds(p, path):
		return (*scanner).weapon
	case game.Downloads.Holds(p, path):
		return (*scanner).offer
	case game.GUIs.Holds(p, path) && c.PageOwner(names.Stem(l.Name())) != "":
		return (*scanner).gadget
	case game.Maps.Holds(p, path):
		return (*scanner).mapHeader
	case game.UnitLists.Holds(p, path):
		return func(s *scanner, section *tdf.Section) { s.name(section, Unit, Allowed) }
	case game.Campaigns.Holds(p, path):
		return func(s *scanner, section *tdf.Section) { s.keys(section, game.MissionKeys) }
	case game.GameData.Holds(p, path) && names.Equal(l.Name(), game.Meteors):
		return func(s *scanner, section *tdf.Section) { s.keys(section, game.SchemaKeys) }
	case game.GameData.Holds(p, path) && names.Equal(l.Name(), game.SoundClasses):
		return (*scanner).soundClass
	case game.GameData.Holds(p, path) && names.Equal(l.Name(), game.InterfaceSounds):
		return func(s *scanner, section *tdf.Section) { s.keys(section, game.InterfaceSoundKeys) }
	}
	return nil
}

// add records a name, once sure that its span holds just that: a comment inside a value shifts what follows it.
func (s *scanner) add(o Occurrence) {
	if o.Name == "" {
		return
	}
	stored := names.CodePage{}.DecodeBytes(s.data[min(o.Span.Start, len(s.data)):min(o.Span.End, len(s.data))])
	if !names.Equal(strings.ReplaceAll(string(stored), `\`, "/"), strings.ReplaceAll(o.Name, `\`, "/")) {
		s.err = fmt.Errorf("line %d: a comment stands inside a name or before it in its value; move the comment after the ;", o.Line)
		return
	}
	o.Form, o.Section = InText, s.top.Name
	s.list = append(s.list, o)
}

// name records a section's name.
func (s *scanner) name(section *tdf.Section, kind Kind, role Role) {
	s.add(Occurrence{Kind: kind, Name: section.Name, Role: role, Span: s.doc.NameSpan(section), Line: section.Line})
}

// part records the stretch of a field's value from one offset to another.
func (s *scanner) part(section *tdf.Section, field, from, to int, o Occurrence) {
	f := section.Fields[field]
	_, value := s.doc.FieldSpans(section, field)
	o.Name, o.Key, o.Line = f.Value[from:to], f.Key, f.Line
	// Each character was one byte in the file.
	o.Span.Start = value.Start + utf8.RuneCountInString(f.Value[:from])
	o.Span.End = o.Span.Start + utf8.RuneCountInString(o.Name)
	s.add(o)
}

// firstLine leaves out what a value that lacks its semicolon has swallowed.
func firstLine(value string) string {
	if end := strings.IndexAny(value, "\r\n"); end >= 0 {
		return strings.TrimRight(value[:end], " \t")
	}
	return value
}

// value records the value of each field that is called key.
func (s *scanner) value(section *tdf.Section, key string, kind Kind, role Role) {
	for i, f := range fieldsOf(section) {
		if names.Equal(f.Key, key) {
			s.part(section, i, 0, len(firstLine(f.Value)), Occurrence{Kind: kind, Role: role})
		}
	}
}

func fieldsOf(section *tdf.Section) []tdf.Field {
	if section == nil {
		return nil
	}
	return section.Fields
}

// keys records what a section's keys name, repeated ones included.
func (s *scanner) keys(section *tdf.Section, table *game.Table) {
	for i, f := range section.Fields {
		if k := table.Find(f.Key); k != nil {
			s.key(section, i, k)
		}
	}
}

func (s *scanner) key(section *tdf.Section, field int, k *game.Key) {
	value := section.Fields[field].Value
	switch {
	case k.Mentions != nil:
		role := Weighted
		if k == game.OrdersKey {
			role = Ordered
		}
		for _, m := range k.Mentions(value) {
			from := len(string([]rune(value)[:m.At]))
			s.part(section, field, from, from+len(m.Name), Occurrence{Kind: Unit, Role: role, Verb: m.Verb})
		}
	case k.Folder != nil:
		s.part(section, field, 0, len(game.Stem(firstLine(value))), Occurrence{Kind: k.Target, Role: Refers})
	case k.Target != "":
		s.part(section, field, 0, len(k.Names(firstLine(value))), Occurrence{Kind: k.Target, Role: Refers, LettersOnly: k.Leads})
	}
}

func (s *scanner) unit(section *tdf.Section) {
	if !names.Equal(section.Name, "UNITINFO") {
		s.kingdomsWeapon(section)
		return
	}
	s.value(section, "UnitName", Unit, Defines)
	s.keys(section, s.cat.Keys(Unit))
	for _, inner := range section.Sections {
		s.kingdomsWeapon(inner)
	}
}

func (s *scanner) kingdomsWeapon(section *tdf.Section) {
	if s.cat.Kingdoms() && slices.ContainsFunc(game.KingdomsWeapons, func(slot string) bool { return names.Equal(slot, section.Name) }) {
		s.keys(section, s.cat.Keys(Weapon))
	}
}

func (s *scanner) weapon(section *tdf.Section) {
	s.name(section, Weapon, Defines)
	s.keys(section, game.WeaponKeys)
	damage := section.Child(game.DamageSection)
	for i, f := range fieldsOf(damage) {
		if !names.Equal(f.Key, game.DefaultDamage.Name) {
			key, _ := s.doc.FieldSpans(damage, i)
			if !strings.ContainsAny(f.Key, ";\r\n") { // else the game loses it too
				s.add(Occurrence{Kind: Unit, Name: f.Key, Role: DamageTo, Span: key, Line: f.Line, Key: f.Key})
			}
		}
	}
}

func (s *scanner) feature(section *tdf.Section) {
	s.name(section, Feature, Defines)
	s.keys(section, s.cat.Keys(Feature))
}

func (s *scanner) offer(section *tdf.Section) {
	s.value(section, "UNITMENU", Unit, Builds)
	s.value(section, "UNITNAME", Unit, Built)
}

func (s *scanner) gadget(section *tdf.Section) {
	if b, ok := s.cat.button(readGadget(section)); ok && b.Name != "" {
		s.value(section.Child(game.GadgetSection), game.GadgetName.Name, Unit, Built)
	}
}

func (s *scanner) sideData(section *tdf.Section) {
	if !names.Equal(section.Name, game.BuildLists) {
		s.keys(section, game.SideKeys)
		return
	}
	for _, builder := range section.Sections {
		s.name(builder, Unit, Builds)
		for i, f := range builder.Fields {
			if names.HasPrefix(f.Key, game.BuildListKey) {
				s.part(builder, i, 0, len(firstLine(f.Value)), Occurrence{Kind: Unit, Role: Built})
			}
		}
	}
}

func (s *scanner) movementClass(section *tdf.Section) {
	s.value(section, "Name", MovementClass, Defines)
}

func (s *scanner) soundClass(section *tdf.Section) {
	s.name(section, SoundClass, Defines)
	for i := range section.Fields {
		s.key(section, i, game.EventSound)
	}
}

func (s *scanner) mapHeader(header *tdf.Section) {
	s.keys(header, game.MapKeys)
	for _, schema := range header.Sections {
		s.keys(schema, game.SchemaKeys)
		for _, list := range schema.Sections {
			for _, placed := range list.Sections {
				s.keys(placed, game.PlacedKeys)
				s.value(placed, game.IdentKey, Unit, Labels)
			}
		}
	}
}

// scanProfile finds the units in a profile of the computer player. A category stands in the same place, and is taken for one.
func scanProfile(data []byte) (list []Occurrence, _ error) {
	for _, c := range game.ReadProfile(data) {
		if c.Subject() != "" {
			list = append(list, Occurrence{Kind: Unit, Name: c.Subject(), Role: Weighted, Form: InText, Span: c.Spans[1], Line: c.Line})
		}
	}
	return list, nil
}
