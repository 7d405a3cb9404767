package mapedit

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

const headerName = "GlobalHeader"

// Header returns the [GlobalHeader] of the map's .ota as far as that parses, or nil.
func (m *Map) Header() *tdf.Section {
	parse := tdf.Parse
	if m.Kingdoms {
		parse = tdf.ParseKingdoms
	}
	file, _ := parse(m.OTA) // a check reports the mistake
	return file.Child(headerName)
}

// Schemas returns the ways to play the map.
func (m *Map) Schemas() []catalog.Schema { return m.schemasOf(m.Header()) }

func (m *Map) schemasOf(header *tdf.Section) []catalog.Schema {
	if m.Kingdoms {
		return catalog.KingdomsSchemas(header)
	}
	return catalog.Schemas(header)
}

// Listed returns the names of the features that the schemas add to the terrain's.
func (m *Map) Listed() (list []string) {
	for _, schema := range m.Schemas() {
		for _, item := range schema.Children(featuresList) {
			list = append(list, item.Value("Featurename"))
		}
	}
	return list
}

// ota is the .ota while a command changes it. Its methods keep the first error.
type ota struct {
	*tdf.Document
	header *tdf.Section
	m      *Map
	err    error
}

func (o *ota) keep(err error) { o.err = cmp.Or(o.err, err) }

func (o *ota) set(s *tdf.Section, key, value string) { o.keep(o.Set(s, key, value)) }

// setAll takes keys and values in turn.
func (o *ota) setAll(s *tdf.Section, pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		o.set(s, pair[0], pair[1])
	}
}

// paste adds the text of a section to a list, under a prefix and a free number. It returns nil if that fails.
func (o *ota) paste(list *tdf.Section, prefix string, text []byte) *tdf.Section {
	name := freeName(list, prefix)
	s, err := o.PasteSection(list, text)
	if err != nil {
		o.keep(err)
		return nil
	}
	o.keep(o.RenameSection(s, name))
	return s
}

// child returns the section of a name inside parent, which it adds if need be.
func (o *ota) child(parent *tdf.Section, name string) *tdf.Section {
	if s := parent.Child(name); s != nil {
		return s
	}
	s, err := o.AddSection(parent, name)
	o.keep(err)
	return s
}

func (o *ota) schemas() []catalog.Schema { return o.m.schemasOf(o.header) }

// seats returns what numplayers would say if it followed the schemas.
func (o *ota) seats() string {
	var counts []int
	for _, s := range o.schemas() {
		if s.Network() {
			counts = append(counts, len(s.Starts))
		}
	}
	slices.Sort(counts)
	var texts []string
	for _, n := range slices.Compact(counts) {
		texts = append(texts, strconv.Itoa(n))
	}
	return strings.Join(texts, ", ")
}

func (m *Map) editOTA(change func(*ota) error) error {
	parse := tdf.ParseDocument
	if m.Kingdoms {
		parse = tdf.ParseKingdomsDocument
	}
	doc, err := parse(m.OTA)
	if err != nil {
		return fmt.Errorf("the map's .ota must be mended as text first: %w", err)
	}
	o := &ota{Document: doc, m: m}
	o.header = o.child(doc.Root(), headerName)
	seats := o.seats()
	followed := o.header.Value("numplayers") == seats
	if err := change(o); err != nil {
		return err
	}
	if followed && o.seats() != seats {
		o.set(o.header, "numplayers", o.seats())
	}
	if o.err == nil {
		m.OTA = doc.Bytes()
	}
	return o.err
}

// Set changes one key of the .ota, and leaves all other text as it is.
type Set struct {
	Schema *int   `json:"schema,omitempty" jsonschema:"the number of a schema, from 0; the default is the [GlobalHeader]"`
	Key    string `json:"key"`
	Value  string `json:"value,omitempty"`
	Remove bool   `json:"remove,omitempty"`
}

func (c *Set) apply(e *edit) error {
	if err := c.change(e); err != nil || c.Schema != nil || !names.Equal(c.Key, briefKey) {
		return err
	}
	return e.library.readBriefing(e.Map) // the old text must not be saved over the file that is now named
}

func (c *Set) change(e *edit) error {
	return e.editOTA(func(o *ota) error {
		section, keys := o.header, game.MapKeys
		if c.Schema != nil {
			schema, err := catalog.PickSchema(o.schemas(), *c.Schema)
			if err != nil {
				return err
			}
			section, keys = schema.Section, game.SchemaKeys
		}
		if c.Remove {
			return o.Remove(section, c.Key)
		}
		value := strings.TrimSpace(c.Value)
		if err := checkNumber(keys, c.Key, value); err != nil {
			return err
		}
		if err := o.Set(section, c.Key, value); err != nil || !names.Equal(c.Key, game.LeastWind) && !names.Equal(c.Key, game.MostWind) {
			return err
		}
		return game.CheckWinds(section)
	})
}

// checkNumber refuses a value that the game would read as another number than it seems.
func checkNumber(keys *game.Table, name, value string) error {
	if key := keys.Find(name); key != nil && key.Numeric() && value != "" && (!tdf.IsNumber(value) || key.Overflows(value)) {
		return fmt.Errorf("the game would read %s=%s as %s; give a number in its range", key.Name, value, key.Format(key.Read(value)))
	}
	return nil
}

// ChangeSchema adds a copy of a schema after the last, or deletes one.
type ChangeSchema struct {
	Number int    `json:"number" jsonschema:"from 0"`
	Remove bool   `json:"remove,omitempty"`
	Type   string `json:"type,omitempty" jsonschema:"the copy's, such as Hard"`
}

func (c *ChangeSchema) apply(e *edit) error {
	if e.Kingdoms {
		return errors.New("a Kingdoms map has just one schema")
	}
	return e.editOTA(func(o *ota) error {
		schemas := o.schemas()
		schema, err := catalog.PickSchema(schemas, c.Number)
		if err != nil {
			return err
		}
		if c.Remove {
			if len(schemas) == 1 {
				return errors.New("a map needs at least one schema")
			}
			o.keep(o.RemoveSection(schema.Section))
			schemas = slices.Delete(schemas, c.Number, c.Number+1)
		} else {
			schema.Section, err = o.PasteSection(o.header, o.SectionBytes(schema.Section))
			if err != nil {
				return err
			}
			if c.Type != "" {
				o.set(schema.Section, "Type", c.Type)
			}
			schemas = append(schemas, schema)
		}
		for i, s := range schemas {
			if name := "Schema " + strconv.Itoa(i); !names.Equal(s.Section.Name, name) {
				o.keep(o.RenameSection(s.Section, name))
			}
		}
		o.set(o.header, "SCHEMACOUNT", strconv.Itoa(len(schemas)))
		return nil
	})
}

// SizeText returns the map's size as its .ota gives it.
func (g *Grid) SizeText() string {
	return fmt.Sprintf("%d x %d", (g.Width+CellsPerUnit-1)/CellsPerUnit, (g.Height+CellsPerUnit-1)/CellsPerUnit)
}

// The lists of a schema, beside that of its units.
const specialsList, featuresList = "specials", "features"

// shiftPlaces moves all that the .ota places by some pixels, after the map has been resized.
func (e *edit) shiftPlaces(by image.Point) error {
	return e.editOTA(func(o *ota) error {
		o.set(o.header, "size", e.SizeText())
		outside := o.moveConditions(by, nil)
		count := func(item *tdf.Section, step int) {
			if !catalog.Position(item).Mul(step).In(e.PixelBounds()) {
				outside++
			}
		}
		for _, schema := range o.schemas() {
			for _, item := range schema.Children(specialsList) {
				o.move(item, by)
				count(item, 1)
			}
			for _, item := range schema.Children(featuresList) {
				o.move(item, by.Div(tnt.CellSize))
				count(item, tnt.CellSize)
			}
			// A list for another engine moves too, so that it stays right there.
			for _, list := range game.Units.Aliases(e.library.Catalog.FS.Profile()) {
				for _, item := range schema.Children(list) {
					o.moveUnit(item, by)
					count(item, 1)
				}
			}
		}
		if outside > 0 {
			e.notef("the .ota now has %s outside the map: start positions, units, features or goals; move or delete them", words.Count(outside, "item"))
		}
		return nil
	})
}

// place leaves a coordinate that stays the same as it is written.
func (o *ota) place(item *tdf.Section, at image.Point) {
	for _, axis := range []struct {
		key string
		n   int
	}{{"XPos", at.X}, {"ZPos", at.Y}} {
		if f, has := item.Lookup(axis.key); !has || int(tdf.ParseInt(f.Value)) != axis.n {
			o.set(item, axis.key, strconv.Itoa(axis.n))
		}
	}
}

func (o *ota) move(item *tdf.Section, by image.Point) {
	if by != (image.Point{}) {
		o.place(item, catalog.Position(item).Add(by))
	}
}
