// Package catalog reads an install's units, weapons, features and maps: which
// definition of each name wins, and what refers to what.
package catalog

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Kind is a kind of definition, or of thing that one refers to.
type Kind = game.Kind

// The kinds of definition.
const (
	Unit    = game.Unit
	Weapon  = game.Weapon
	Feature = game.Feature
	Map     = game.Map
)

// Kinds lists the kinds of definition.
var Kinds = []Kind{Unit, Weapon, Feature, Map}

// AllKinds adds the kinds of the gamedata folder, which are read as definitions only when they are asked for.
var AllKinds = []Kind{Unit, Weapon, Feature, Map, MovementClass, SoundClass, Side}

// ParseKind reads the name of one of [Kinds], singular or plural.
func ParseKind(name string) (Kind, error) { return parseKind(name, Kinds) }

// ParseAnyKind is [ParseKind] for [AllKinds].
func ParseAnyKind(name string) (Kind, error) { return parseKind(name, AllKinds) }

func parseKind(name string, kinds []Kind) (Kind, error) {
	var plurals []string
	for _, kind := range kinds {
		if names.Equal(name, string(kind)) || names.Equal(name, words.Plural(kind)) {
			return kind, nil
		}
		plurals = append(plurals, words.Plural(kind))
	}
	last := len(plurals) - 1
	return "", fmt.Errorf("unknown kind %q; use %s or %s", name, strings.Join(plurals[:last], ", "), plurals[last])
}

// Def is one definition of a name.
type Def struct {
	Kind    Kind
	Name    string
	Doc     *Doc
	Section *tdf.Section // nil for a map without a header
	// Hides holds, on the winner, the later definitions of its name.
	Hides []*Def
	// Engine says where TA's engine departs from "the first definition wins".
	Engine []string

	displaces *Def // the weapon that had its ID before it
	// Each is read on first use; see typed.go.
	unit    atomic.Pointer[game.UnitInfo]
	weapon  atomic.Pointer[game.WeaponInfo]
	feature atomic.Pointer[game.FeatureInfo]
}

// Title returns the name that players see.
func (d *Def) Title() string { return d.Section.Value(game.TitleKey(d.Kind)) }

// Line returns where the definition starts.
func (d *Def) Line() int {
	if d.Section == nil {
		return 1
	}
	return d.Section.Line
}

// LineOf returns the line of a key, or of the definition if it has none.
func (d *Def) LineOf(key string) int {
	f, _ := d.Section.Lookup(key)
	return cmp.Or(f.Line, d.Line())
}

// Where names the definition's file and source.
func (d *Def) Where() string { return Where(d.Doc.File) }

// Where names a file and its source.
func Where(l vfs.Layer) string { return l.Path() + " in " + l.Source.Name }

// SameAs reports whether two definitions say the same.
func (d *Def) SameAs(other *Def) bool { return sameSection(d.Section, other.Section) }

func sameSection(a, b *tdf.Section) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	return names.Equal(a.Name, b.Name) && slices.EqualFunc(a.Sections, b.Sections, sameSection) &&
		slices.EqualFunc(a.Fields, b.Fields, func(x, y tdf.Field) bool { return names.Equal(x.Key, y.Key) && names.Equal(x.Value, y.Value) })
}

type shelf struct {
	docs    []*Doc
	all     []*Def
	winners []*Def
	byName  map[string]*Def
	played  map[string]*Def // by folded name; nil if the engine goes by byName

	readBelow sync.Once
	below     map[string][]*Def // by folded name, from the files that lose to another of their path
}

// Sources tells what the files of the mods that are source trees have to do with each other.
type Sources interface {
	// SourceOf returns the path of the source that stands for a file in its mod, or "".
	SourceOf(vfs.Layer) string
	// IsShipped reports whether a file is one that the game gets, and not only the source of one.
	IsShipped(vfs.Layer) bool
}

type noSources struct{}

func (noSources) SourceOf(vfs.Layer) string { return "" }
func (noSources) IsShipped(vfs.Layer) bool  { return true }

func (s *shelf) findWinners() {
	s.byName = make(map[string]*Def, len(s.all))
	for _, d := range s.all {
		key := names.Fold(d.Name)
		if winner := s.byName[key]; winner != nil {
			winner.Hides = append(winner.Hides, d)
		} else {
			s.byName[key], s.winners = d, append(s.winners, d)
		}
	}
}

// Catalog is safe for concurrent use.
type Catalog struct {
	FS *vfs.FS
	// Memo holds what has been worked out from single files.
	Memo *filememo.Store
	// Faults is what TA's engine does to units and weapons; see engine.go.
	Faults []Fault
	// Partial is [IsPartial] of FS.
	Partial bool
	// Balance is where its units come from.
	Balance *Balance
	Sources

	shelves   map[Kind]*shelf
	downloads []*Doc
	allOffers []Offer
	offers    map[string][]Offer // by folded unit name

	// These are worked out on first use.
	listings memo.Map[*game.Folder, []vfs.Layer]
	docs     memo.Map[vfs.Layer, *Doc]
	indexes  memo.Map[Kind, map[string]Node]
	gameData memo.Map[Kind, *shelf]
	reverse  func() map[Node][]Ref
	menus    func() *Menus
	other    func() *Catalog
}

// Load reads every definition. A file that does not read or parse keeps its
// error in its [Doc], and gives what came before the mistake.
func Load(ctx context.Context, f *vfs.FS) (*Catalog, error) {
	return LoadWith(ctx, f, new(filememo.Store), Standard)
}

// LoadWith is [Load], but reads no file again that an earlier catalogue read into store.
func LoadWith(ctx context.Context, f *vfs.FS, store *filememo.Store, balance *Balance) (*Catalog, error) {
	c := &Catalog{FS: f, Balance: balance, Sources: noSources{}, Memo: store, Partial: IsPartial(f), shelves: map[Kind]*shelf{}, offers: map[string][]Offer{}}
	if balance != Standard && !c.Kingdoms() {
		return nil, fmt.Errorf("only Kingdoms has %s, and this install is %s", balance, f.Profile().Title)
	}
	c.other = sync.OnceValue(c.loadOtherBalance)
	c.reverse = sync.OnceValue(c.invert)
	c.menus = sync.OnceValue(func() *Menus { return c.MenusOf(c.Winners(Unit)) })
	var all []*Doc
	docs := func(layers []vfs.Layer) []*Doc {
		from := len(all)
		all = slices.Grow(all, len(layers))
		for _, l := range layers {
			// An empty file counts as missing, unless the game trips over it.
			if l.Size() > 0 || game.Blank(f.Profile(), l.Path()) != nil {
				all = append(all, &Doc{File: l})
			}
		}
		return all[from:len(all):len(all)]
	}
	for _, kind := range Kinds {
		c.shelves[kind] = new(shelf)
		if kind == Weapon && c.Kingdoms() {
			c.shelves[kind].docs = c.shelves[Unit].docs
		} else {
			c.shelves[kind].docs = docs(c.Listing(kind))
		}
	}
	if !c.Kingdoms() {
		c.downloads = docs(c.Files(game.Downloads))
	}
	if err := parallel.Each(ctx, len(all), func(i int) error {
		c.parse(all[i])
		return nil
	}); err != nil {
		return nil, err
	}
	for kind, s := range c.shelves {
		for _, doc := range s.docs {
			defs := c.definitions(kind, doc)
			s.all = append(s.all, defs...)
			if kind != Weapon || !c.Kingdoms() {
				doc.Defs = defs
			}
		}
		s.findWinners()
	}
	c.allOffers = readOffers(c.downloads)
	for _, offer := range c.allOffers {
		c.offers[names.Fold(offer.Unit)] = append(c.offers[names.Fold(offer.Unit)], offer)
	}
	if !c.Kingdoms() {
		c.gateUnits()
		c.fillWeaponSlots()
	}
	return c, nil
}

// shelf returns the definitions of one of [AllKinds].
func (c *Catalog) shelf(kind Kind) *shelf {
	if s := c.shelves[kind]; s != nil {
		return s
	}
	return c.gameData.Get(kind, func() *shelf {
		s := new(shelf)
		for _, l := range c.Listing(kind) {
			s.docs = append(s.docs, c.Doc(l))
			s.all = append(s.all, c.definitions(kind, c.Doc(l))...)
		}
		s.findWinners()
		return s
	})
}

// Kingdoms reports whether the install follows the rules of TA: Kingdoms.
func (c *Catalog) Kingdoms() bool { return c.FS.Profile().Engine == vfs.Kingdoms }

func (c *Catalog) list(dir, ext string, recursive bool) []vfs.Layer {
	return slices.DeleteFunc(c.FS.List(dir, recursive), func(l vfs.Layer) bool { return !names.Equal(path.Ext(l.Name()), ext) })
}

// Files lists the files that the game finds in one of its folders, in its order. Do not change the result.
func (c *Catalog) Files(folder *game.Folder) []vfs.Layer {
	p := c.FS.Profile()
	return c.listings.Get(folder, func() []vfs.Layer { return slices.Clip(c.list(folder.Name(p), folder.Ext(p), folder.Nested)) })
}

// Listing returns the files that the game reads definitions from, in its order.
func (c *Catalog) Listing(kind Kind) []vfs.Layer {
	switch {
	case !slices.Contains(Kinds, kind):
		return c.ClassFiles(kind)
	case kind == Feature:
		return c.Files(game.Features)
	case kind == Map && c.Kingdoms():
		return append(c.Files(game.KingdomsMaps), c.Files(game.Maps)...)
	case kind == Map:
		return c.Files(game.Maps)
	case kind == Weapon && !c.Kingdoms():
		return c.Files(game.Weapons)
	}
	return c.Files(c.Balance.Folder)
}

// Keys returns the keys that the install's game knows for a kind.
func (c *Catalog) Keys(kind Kind) *game.Table { return game.Keys(c.FS.Profile().Engine, kind) }

func (c *Catalog) definitions(kind Kind, doc *Doc) (defs []*Def) {
	add := func(name string, s *tdf.Section) {
		defs = append(defs, &Def{Kind: kind, Name: name, Doc: doc, Section: s})
	}
	stem, info := names.Stem(doc.File.Name()), doc.Text.Child("UNITINFO")
	unit := cmp.Or(info.Value("UnitName"), stem)
	switch {
	case kind == Map:
		add(stem, doc.Text.Child("GlobalHeader"))
	case kind == Unit:
		if info != nil && (len(info.Fields) > 0 || doc.Err != nil) { // one with no key is there to hide another
			add(unit, info)
		}
	case kind == Weapon && c.Kingdoms():
		for _, slot := range game.KingdomsWeapons {
			if s := cmp.Or(doc.Text.Child(slot), info.Child(slot)); s != nil {
				add(unit+"."+slot, s)
			}
		}
	case kind == Side:
		for _, s := range sidesIn(doc) {
			add(cmp.Or(s.Value("name"), s.Name), s)
		}
	case kind == MovementClass:
		for _, s := range doc.Text.Sections {
			add(cmp.Or(className(kind, s), s.Name), s)
		}
	default:
		for _, s := range doc.Text.Sections {
			add(s.Name, s)
		}
	}
	return defs
}

// Docs returns the files of a kind in the game's order. Do not change the result, here or below.
func (c *Catalog) Docs(kind Kind) []*Doc { return c.shelf(kind).docs }

// All returns every definition of a kind in the game's order.
func (c *Catalog) All(kind Kind) []*Def { return c.shelf(kind).all }

// Winners returns the first definition of each name.
func (c *Catalog) Winners(kind Kind) []*Def { return c.shelf(kind).winners }

// Find returns the winning definition of name, or nil.
func (c *Catalog) Find(kind Kind, name string) *Def {
	return names.Lookup(c.shelf(kind).byName, name)
}

// Called returns those of [Catalog.All] that have a name.
func (c *Catalog) Called(kind Kind, name string) []*Def {
	first := c.Find(kind, name)
	if first == nil {
		return nil
	}
	return append([]*Def{first}, first.Hides...)
}

// Hidden returns all that d hides: later definitions, then those in overridden files.
func (c *Catalog) Hidden(d *Def) []*Def {
	s := c.shelf(d.Kind)
	s.readBelow.Do(func() {
		s.below = map[string][]*Def{}
		for _, winner := range c.Listing(d.Kind) {
			for _, l := range c.FS.Layers(winner.Path())[1:] {
				if l.Size() == 0 {
					continue
				}
				for _, other := range c.definitions(d.Kind, c.Doc(l)) {
					s.below[names.Fold(other.Name)] = append(s.below[names.Fold(other.Name)], other)
				}
			}
		}
	})
	return slices.Concat(d.Hides, s.below[names.Fold(d.Name)])
}

// IsContentFolder reports whether name is a top folder that the games read.
func (c *Catalog) IsContentFolder(name string) bool {
	return game.FolderCalled(c.FS.Profile(), name) != nil
}

// IsBlank reports whether a file does no more than hide the copies below it; see [game.Blank].
func IsBlank(p *vfs.Profile, l vfs.Layer) bool {
	blank := game.Blank(p, l.Path())
	if l.Size() == 0 || l.Size() != int64(len(blank)) {
		return l.Size() == 0
	}
	data, err := tree.Read(l)
	return err == nil && bytes.Equal(data, blank)
}
