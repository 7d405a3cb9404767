package stats

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/tdf"
)

// Cell is one value. Its Text is empty if there is none.
type Cell struct {
	Text string
	// Number is what a numeric column's cell sorts and compares by.
	Number float64
	// Unknown is set, in an empty cell, if the value depends on a game that is not mounted.
	Unknown bool
}

func numberCell(n float64, decimals int) Cell {
	scale := math.Pow10(decimals)
	if rounded := math.Round(n*scale) / scale; !math.IsInf(rounded, 0) {
		n = rounded + 0 // adding 0 makes -0 plain
	}
	return Cell{Text: strconv.FormatFloat(n, 'f', -1, 64), Number: n}
}

// keyDecimals is finer than any step that the game keeps.
const keyDecimals = 9

// Column is a key of the definitions, or a figure that follows from them.
type Column struct {
	Name    string `json:"name"`
	Measure string `json:"measure,omitempty"`
	Numeric bool   `json:"numeric"`
	// Editable is set if the column is a key that can be given a value.
	Editable bool `json:"editable"`

	read func(Row) Cell
	// unknown, if set, reports whether a row's value depends on a game that is not mounted.
	unknown func(Row) bool
	// key and section, which is "" for the definition itself, say where an editable column's values are kept.
	key     *game.Key
	section string
	// words is set for a figure that lists names.
	words bool
}

// Of returns the column's value in a row.
func (c *Column) Of(r Row) Cell {
	if c.unknown != nil && r.cat.Partial && c.unknown(r) {
		return Cell{Unknown: true}
	}
	return c.read(r)
}

func (c *Column) unless(unknown func(Row) bool) *Column {
	c.unknown = unknown
	return c
}

// HoldsWords reports whether each word in a cell is a value of its own.
func (c *Column) HoldsWords() bool { return c.words || c.key != nil && c.key.Words }

// path is the same for all columns that hold the same values.
func (c *Column) path() string {
	if c.key == nil {
		return c.Name
	}
	return names.Fold(c.section + "/" + c.key.Name)
}

// within returns the section of a definition that holds the column's key, or nil.
func (c *Column) within(definition *tdf.Section) *tdf.Section {
	if c.section == "" {
		return definition
	}
	return definition.Child(c.section)
}

// cellOf returns the value that the game makes of a key of s. A fraction stays as it is written, although the game
// keeps whole ticks and fixed steps: the figures allow for that.
func cellOf(k *game.Key, s *tdf.Section) Cell {
	if !k.Numeric() {
		return Cell{Text: k.Text(s)}
	}
	f, written := s.Lookup(k.Name)
	switch {
	case !written:
		return numberCell(k.Number(s), 4)
	case k.Type == game.Integer || k.Type == game.Flag || k.Overflows(f.Value):
		return numberCell(k.Read(f.Value), keyDecimals)
	}
	return numberCell(tdf.ParseFloat(f.Value), keyDecimals)
}

func keyColumn(name string, k *game.Key) *Column {
	return &Column{Name: name, Measure: k.Measure, Numeric: k.Numeric(), Editable: true, key: k, read: func(r Row) Cell {
		switch {
		case !k.OfClass:
			return cellOf(k, r.Def.Section)
		case r.cat.UnknownClass(r.Def) != "":
			return Cell{Unknown: true}
		}
		return cellOf(k, r.cat.Ground(r.Def))
	}}
}

// renamed returns a copy of a key under another name, such as GermanName.
func renamed(k *game.Key, name string) *game.Key {
	other := *k
	other.Name = name
	return &other
}

// damageColumn is what a weapon does to one unit, or by default.
func damageColumn(name, unit string) *Column {
	k := renamed(game.UnitDamage, unit)
	if names.Equal(unit, game.DefaultDamage.Name) {
		k, unit = game.DefaultDamage, ""
	}
	return &Column{Name: name, Numeric: true, Editable: true, key: k, section: game.DamageSection, read: func(r Row) Cell {
		return numberCell(float64(r.Def.Damage(unit)), 0)
	}}
}

// Schema knows the columns of one kind of definition in one install.
type Schema struct {
	Kind catalog.Kind

	cat     *catalog.Catalog
	rows    []Row
	figures []*Column
	written map[string]*writtenKey // by folded name
	order   []*writtenKey

	// These are worked out once, since a table's cells are filled on all cores.
	unitSchema func() *Schema
	users      func() map[string][]Row // by folded name
}

// writtenKey is what the install's own values say of a key.
type writtenKey struct {
	name    string
	hasText bool
}

// SchemaOf returns the columns that a kind has in an install.
func SchemaOf(c *catalog.Catalog, kind catalog.Kind) *Schema {
	s := &Schema{Kind: kind, cat: c, rows: Rows(c, kind), figures: figureColumns(c, kind)}
	s.unitSchema = sync.OnceValue(func() *Schema { return SchemaOf(c, catalog.Unit) })
	s.users = sync.OnceValue(s.findUsers)
	if s.hasUsers() {
		s.figures = append(slices.Clip(s.figures), s.usersColumn())
	}
	return s
}

// writtenKeys lists the keys that any row has, in the order in which they first appear.
func (s *Schema) writtenKeys() []*writtenKey {
	if s.written != nil {
		return s.order
	}
	s.written = map[string]*writtenKey{}
	for _, r := range s.rows {
		for _, f := range r.Def.Fields() {
			if strings.ContainsFunc(f.Key, unicode.IsControl) {
				continue // stray text has run into the key, and the game does not find it
			}
			w := names.Lookup(s.written, f.Key)
			if w == nil {
				w = &writtenKey{name: f.Key}
				s.written[names.Fold(f.Key)] = w
				s.order = append(s.order, w)
			}
			w.hasText = w.hasText || f.Value != "" && !tdf.IsNumber(f.Value)
		}
	}
	return s.order
}

// Column returns the column that a user means. Letter case does not matter, but that "Name" is the key of that name.
func (s *Schema) Column(typed string) (*Column, error) {
	typed = strings.TrimSpace(typed)
	if c := s.find(typed); c != nil {
		return c, nil
	}
	for _, name := range slices.Sorted(maps.Keys(plainNames[s.Kind])) {
		if names.Equal(plainNames[s.Kind][name], typed) && s.find(name) != nil {
			return s.find(name), nil
		}
	}
	return nil, s.noSuchColumn(typed)
}

func (s *Schema) noSuchColumn(typed string) error {
	var known []string
	for _, c := range s.figures {
		known = append(known, c.Name)
	}
	for _, k := range s.cat.Keys(s.Kind).All() {
		known = append(known, k.Name)
	}
	for _, w := range s.writtenKeys() {
		known = append(known, w.name)
	}
	return fmt.Errorf("%s have no key or figure called %.60q%s", words.Plural(s.Kind), typed, words.DidYouMean(typed, known))
}

// keyPrefix stands before a key that has the name of a figure, as a weapon's "dropped" has.
const keyPrefix = "key."

func (s *Schema) find(typed string) *Column {
	if names.HasPrefix(typed, keyPrefix) {
		return s.findKey(typed[len(keyPrefix):])
	}
	if typed == "Name" && s.Kind != catalog.Feature && s.Kind != catalog.Map {
		return s.titleColumn(typed)
	}
	if names.Equal(typed, "title") {
		return s.titleColumn("title")
	}
	if c := s.findFigure(typed); c != nil {
		return c
	}
	return s.findKey(typed)
}

func (s *Schema) findFigure(typed string) *Column {
	for _, c := range s.figures {
		if names.Equal(c.Name, typed) {
			return c
		}
	}
	return nil
}

func (s *Schema) findKey(typed string) *Column {
	if names.Equal(typed, nameColumn.Name) && !s.hasTitles() {
		return s.titleColumn(typed)
	}
	if c := cmp.Or(s.findDamage(typed), s.findInner(typed)); c != nil {
		return c
	}
	k := s.cat.Keys(s.Kind).Find(typed)
	if k == nil {
		return s.findWritten(typed)
	}
	if !names.Equal(k.Name, typed) {
		k = renamed(k, typed)
	}
	c := keyColumn(k.Name, k)
	c.Editable = !names.Equal(k.Name, "UnitName")
	if s.findFigure(typed) != nil {
		c.Name = keyPrefix + c.Name
	}
	return c
}

// findToWrite prefers a key that the game reads to a figure of its name. The name stands for the title.
func (s *Schema) findToWrite(typed string) *Column {
	if names.Equal(typed, nameColumn.Name) {
		return s.find("title")
	}
	if k := s.cat.Keys(s.Kind).Find(typed); k != nil && !k.Unread {
		return s.findKey(typed)
	}
	return s.find(typed)
}

// hasTitles reports whether players see a name for the rows. A class or a side has only the one that units know it by.
func (s *Schema) hasTitles() bool { return slices.Contains(catalog.Kinds, s.Kind) }

func (s *Schema) titleColumn(name string) *Column {
	title := game.TitleKey(s.Kind)
	c := keyColumn(name, cmp.Or(s.cat.Keys(s.Kind).Find(title), &game.Key{Name: title, Type: game.Text}))
	c.Editable = s.hasTitles()
	return c
}

// findInner takes SECTION/KEY for a key that the game reads there. A row without the section has no value.
func (s *Schema) findInner(typed string) *Column {
	section, name, _ := strings.Cut(typed, "/")
	k := game.InnerKeys(s.cat.FS.Profile().Engine, s.Kind, section).Find(name)
	first := slices.IndexFunc(s.rows, func(r Row) bool { return k != nil && r.Def.Section.Child(section) != nil })
	if first < 0 {
		return nil
	}
	section = s.rows[first].Def.Section.Child(section).Name
	c := keyColumn(section+"/"+k.Name, k)
	c.section = section
	c.read = func(r Row) Cell {
		if inner := c.within(r.Def.Section); inner != nil {
			return cellOf(k, inner)
		}
		return Cell{}
	}
	return c
}

// findDamage takes "damage", and DAMAGE/UNIT for a unit that exists, that some weapon names, or that the absent game may have.
func (s *Schema) findDamage(typed string) *Column {
	if s.Kind != catalog.Weapon {
		return nil
	}
	if names.Equal(typed, "damage") {
		return damageColumn("damage", game.DefaultDamage.Name)
	}
	unit, ok := cutDamage(typed)
	if !ok {
		return nil
	}
	s.writtenKeys()
	name := game.DamageSection + "/" + unit
	isWritten := names.Equal(unit, game.DefaultDamage.Name) || names.Lookup(s.written, name) != nil
	d := s.cat.Find(catalog.Unit, unit)
	if d == nil && !isWritten {
		d, _ = s.cat.Named(catalog.Unit, unit) // it is then no column
	}
	if d != nil {
		return damageColumn(game.DamageSection+"/"+d.Name, d.Name)
	}
	if isWritten || s.cat.Partial && unit != "" {
		return damageColumn(name, unit)
	}
	return nil
}

// cutDamage returns what follows "DAMAGE/" or "DAMAGE.".
func cutDamage(typed string) (unit string, ok bool) {
	if names.HasPrefix(typed, game.DamageSection+"/") || names.HasPrefix(typed, game.DamageSection+".") {
		return typed[len(game.DamageSection)+1:], true
	}
	return "", false
}

// findWritten takes a key that the tables lack and the install uses, as patched engines and Kingdoms have.
// It has no default, and is a number if all of its values are.
func (s *Schema) findWritten(typed string) *Column {
	s.writtenKeys()
	w := names.Lookup(s.written, typed)
	if w == nil || strings.Count(w.name, "/") > 1 {
		return nil
	}
	c := &Column{Name: w.name, Numeric: !w.hasText, Editable: true, key: &game.Key{Name: w.name, Type: game.Float}}
	if section, name, inner := strings.Cut(w.name, "/"); inner {
		c.section, c.key.Name = section, name
	}
	if w.hasText {
		c.key.Type = game.Text
	}
	c.read = func(r Row) Cell {
		if section := c.within(r.Def.Section); section.Value(c.key.Name) != "" {
			return cellOf(c.key, section)
		}
		return Cell{}
	}
	return c
}

// Columns returns the name and then the columns asked for, each once. "all" stands for
// every key that some definition has, and asking for none gives the usual ones.
func (s *Schema) Columns(typed []string) ([]*Column, error) {
	columns := []*Column{nameColumn}
	have := map[string]bool{nameColumn.path(): true}
	add := func(c *Column) {
		if c != nil && !have[c.path()] {
			have[c.path()] = true
			columns = append(columns, c)
		}
	}
	if len(typed) == 0 {
		for _, name := range usualColumns(s.cat, s.Kind) {
			add(s.find(name))
		}
	}
	for _, name := range typed {
		if names.Equal(strings.TrimSpace(name), "all") {
			if s.hasTitles() {
				add(s.find("title"))
			}
			for _, w := range s.writtenKeys() {
				// The entries for single units would be hundreds of columns.
				unit, ok := cutDamage(w.name)
				if !names.Equal(w.name, nameColumn.Name) && (!ok || names.Equal(unit, game.DefaultDamage.Name)) {
					add(s.findToWrite(w.name))
				}
			}
			continue
		}
		c, err := s.Column(name)
		if err != nil {
			return nil, err
		}
		add(c)
	}
	return slices.Clip(columns), nil
}

// usualColumns names the columns of a table for which none were asked. One that an install lacks is left out.
func usualColumns(c *catalog.Catalog, kind catalog.Kind) []string {
	switch {
	case kind == catalog.MovementClass:
		return strings.Fields("FootprintX FootprintZ MaxSlope MaxWaterSlope MinWaterDepth MaxWaterDepth")
	case kind == catalog.SoundClass:
		return strings.Fields("select1 ok1 arrived1 cant1 underattack")
	case kind == catalog.Side:
		return strings.Fields("nameprefix commander intgaf font")
	case kind == catalog.Map:
		return strings.Fields("title size numplayers")
	case kind == catalog.Feature:
		return strings.Fields("title world metal energy damage footprintx footprintz blocking reclaimable")
	case kind == catalog.Weapon:
		return strings.Fields("title ID damage reloadtime burst range areaofeffect weaponvelocity dps")
	case c.Kingdoms():
		return strings.Fields("title Side buildcost BuildTime MaxDamage MaxVelocity")
	}
	return strings.Fields("title Side BuildCostMetal BuildCostEnergy BuildTime MaxDamage dps range speed build_seconds health_per_metal dps_per_metal")
}
