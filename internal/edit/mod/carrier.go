package mod

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

// A carrier brings definitions, with all that they need, from one catalogue
// into a draft. Cloning, porting and merging are all that. It first decides each
// thing's name and fate, what it needs before itself; then it writes the files;
// and last it restores what lies outside them: buttons and [DAMAGE] entries.
type carrier struct {
	draft    *change.Draft
	from, to *catalog.Catalog
	// addOn, if set, is the one source that is carried. All of it then comes
	// along, its files whole, and it may replace things of the base game.
	addOn *vfs.Source
	// reason is given for each file, and stem names the files that gather sections.
	reason, stem string

	renames renames
	items   map[thing]*item
	order   []*item
	// sequences holds, for each animation file, those of its sequences that are needed.
	sequences map[thing][]string
	// loose holds the needed files that nothing could be renamed for.
	loose   []vfs.Layer
	sprites sprites
	// written holds the folded paths of the files that it has given the draft.
	written map[string]bool
	// categories is set if the units come from another game of TA.
	categories *translator
	standIns   map[*catalog.Def]standIn
	outside    outside
	// catchUp, if set, brings to up to date, which it must be before another name is tried.
	catchUp func() error
	// ids are those of the weapons that to lacks: the earlier sources', and then its own.
	ids []int
	// hasStrays is set if it has a file of definitions that belongs to no item.
	hasStrays bool
}

// item is a thing that the carrier has met.
type item struct {
	node catalog.Node
	// name is its own, and newName what it is called in the draft.
	name, newName string
	fate          fate
	// files are those that the game finds by a unit's or a map's name.
	files []vfs.Layer
	// builders, if any, take the place of those that a unit had, and side that of its own.
	builders []string
	side     string
}

type fate int

const (
	shared    fate = iota // the draft has it already
	added                 // it is new to the draft, under newName
	replacing             // it takes the place of the base game's
)

func newCarrier(d *change.Draft, from, to *catalog.Catalog, reason, stem string) (*carrier, error) {
	if from.Kingdoms() != to.Kingdoms() {
		return nil, fmt.Errorf("nothing can be carried from %s to %s: they are different games", from.FS.Profile().Title, d.Profile.Title)
	}
	return &carrier{
		draft: d, from: from, to: to, reason: reason, stem: stem,
		renames: renames{}, items: map[thing]*item{}, sequences: map[thing][]string{}, sprites: sprites{}, written: map[string]bool{},
		standIns: map[*catalog.Def]standIn{},
	}, nil
}

// takes reports whether l is the carrier's to bring.
func (c *carrier) takes(l vfs.Layer) bool { return c.addOn == nil || l.Source == c.addOn }

// notInPack reports whether a merge finds l only in an add-on that stays. The pack must be whole without that.
func (c *carrier) notInPack(l vfs.Layer) bool { return c.addOn != nil && stays(c.draft.Profile, l) }

// overrides reports whether a file written at path would rightly hide the one that is there.
func (c *carrier) overrides(path string) bool {
	l, ok := c.to.FS.Winner(path)
	return ok && c.addOn != nil && install.IsFoundation(c.draft.Profile, l.Source)
}

func (c *carrier) translate(path string) string {
	return translate(path, c.from.FS.Profile(), c.draft.Profile)
}

// namedFiles holds the kinds of file that are renamed by rewriting the keys that name them.
var namedFiles = map[catalog.Kind]*game.Folder{catalog.Model: game.Models, catalog.Sound: game.Sounds, catalog.Animation: game.Anims}

// nameOfFile returns the value that names one of the namedFiles, or "" if none can.
func nameOfFile(p *vfs.Profile, n catalog.Node) string {
	folder := namedFiles[n.Kind]
	dir, ext := folder.Name(p)+"/", folder.Ext(p)
	if !names.HasPrefix(n.Name, dir) || names.Ext(n.Name) != ext {
		return ""
	}
	return n.Name[len(dir) : len(n.Name)-len(ext)]
}

// nameOf returns the name by which others refer to n, or "" if it cannot be given another.
func (c *carrier) nameOf(n catalog.Node) string {
	switch {
	case namedFiles[n.Kind] != nil:
		return nameOfFile(c.from.FS.Profile(), n)
	case c.from.Kingdoms() && (n.Kind == catalog.Weapon || n.Kind == catalog.SoundClass):
	case n.Def != nil, n.Kind == catalog.Texture, n.Kind == catalog.SoundClass:
		return n.Name
	}
	return ""
}

// gather finds all that roots need. It must come before any decision, since
// whether an animation file will do depends on every sequence that is wanted of it.
func (c *carrier) gather(roots ...catalog.Node) error {
	for _, n := range roots {
		name := c.nameOf(n)
		if c.items[thingCalled(n.Kind, name)] != nil {
			continue
		}
		if n.Def != nil && n.Def.Doc.Err != nil {
			return fmt.Errorf("%s does not parse: %w", n.Def.Where(), n.Def.Doc.Err)
		}
		it := &item{node: n, name: name}
		c.items[thingCalled(n.Kind, name)] = it
		c.order = append(c.order, it)
		if err := c.gather(c.needs(it)...); err != nil {
			return err
		}
	}
	return nil
}

// needs returns the things that an item cannot do without, and notes its other files.
func (c *carrier) needs(it *item) (needed []catalog.Node) {
	it.files = nil
	if it.node.Kind == catalog.Unit {
		it.files = c.scriptSource(it.name)
	}
	pending := c.from.Needs(it.node)
	for len(pending) > 0 {
		ref := pending[0]
		pending = pending[1:]
		to := c.resolve(ref.To)
		switch {
		case !to.Usable(), to.Kind == catalog.Unit, to.Kind == catalog.MovementClass:
		case to.Kind == catalog.SoundClass && c.standIns[it.node.Def].class != "":
		case to.Kind == catalog.Sequence:
			c.wantSequence(ref.Within, to.Name)
		case game.Downloads.Holds(c.from.FS.Profile(), to.File.Path()): // buttons are restored last
		case to.Kind == catalog.Weapon && c.from.Kingdoms(): // it is part of the unit's file
			pending = append(pending, c.from.Needs(to)...)
		case !c.takes(to.File):
		case ref.Key == "" && ref.From.Def != nil && to.Kind != catalog.Model:
			it.files = append(it.files, to.File)
			pending = append(pending, c.from.Needs(to)...)
		case c.nameOf(to) == "":
			c.loose = append(c.loose, to.File)
			pending = append(pending, c.from.Needs(to)...)
		case c.addOn == nil && c.belongsToEngine(to):
		default:
			needed = append(needed, to)
		}
	}
	return needed
}

// resolve goes from the first definition of a weapon to the one that the engine uses.
func (c *carrier) resolve(n catalog.Node) catalog.Node {
	if n.Def != nil {
		return c.from.Intended(n.Kind, n.Name).Node()
	}
	return n
}

// belongsToEngine reports whether the draft's own thing of that name serves, even
// if it differs: a sound class, which all share one file, or a team's colours.
func (c *carrier) belongsToEngine(n catalog.Node) bool {
	switch n.Kind {
	case catalog.SoundClass:
		return c.to.Class(n.Kind, n.Name).Found()
	case catalog.Texture:
		own := c.to.Texture(n.Name)
		return own.Found() && names.Equal(own.File.Name(), game.TeamTextures)
	}
	return false
}

func (c *carrier) scriptSource(unit string) []vfs.Layer {
	// Unless it is the mod's own, or all of its add-on comes along, it would lack what it includes.
	n := c.from.FileFor(catalog.Script, game.ScriptSources, unit)
	if n.Usable() && c.takes(n.File) && (c.addOn != nil || c.draft.Owns(n.File)) {
		return []vfs.Layer{n.File}
	}
	return nil
}

func (c *carrier) wantSequence(file vfs.Layer, name string) {
	key := thingCalled(catalog.Animation, c.nameOf(catalog.Node{Kind: catalog.Animation, Name: file.Path()}))
	if !slices.ContainsFunc(c.sequences[key], func(known string) bool { return names.Equal(known, name) }) {
		c.sequences[key] = append(c.sequences[key], name)
	}
}

// force makes a thing new to the draft, under a name of the caller's choice.
func (c *carrier) force(kind catalog.Kind, name, newName string) {
	it := c.items[thingCalled(kind, name)]
	it.fate = added
	c.call(it, newName)
}

func (c *carrier) call(it *item, newName string) {
	it.newName = newName
	key := thingCalled(it.node.Kind, it.name)
	if names.Equal(newName, it.name) {
		delete(c.renames, key)
	} else {
		c.renames[key] = newName
	}
}

// decideAll gives every item its name and fate.
func (c *carrier) decideAll() error {
	for _, it := range c.order {
		if err := c.decide(it); err != nil {
			return err
		}
	}
	return nil
}

// decide takes the first of an item's possible names under which the draft has nothing, or the same.
func (c *carrier) decide(it *item) error {
	if it.newName != "" {
		return nil
	}
	it.newName = it.name // features can name each other in a circle
	for _, n := range c.needs(it) {
		if err := c.decide(c.items[thingCalled(n.Kind, c.nameOf(n))]); err != nil {
			return err
		}
	}
	for n := 1; ; n++ {
		name := variant(it.node.Kind, it.name, n)
		if n > 1 && c.isSpokenFor(it.node.Kind, name) {
			continue
		}
		if n > 1 && c.catchUp != nil {
			if err := c.catchUp(); err != nil {
				return err
			}
		}
		c.call(it, name)
		found, err := c.compare(it)
		if err != nil {
			return err
		}
		switch {
		case found == absent:
			it.fate = added
			return nil
		case found == same:
			c.takeIfNotInPack(it)
			return nil
		case n == 1 && c.addOn != nil && c.settleWithBase(it):
			return nil
		}
	}
}

// takeIfNotInPack carries a thing after all, if its like is only in an add-on that stays.
func (c *carrier) takeIfNotInPack(it *item) {
	kind := it.node.Kind
	theirs := find(c.to, kind, it.newName)
	if theirs.Def != nil {
		theirs = c.to.Find(kind, it.newName).Node() // the pack's, if it has one
	}
	if !c.notInPack(theirs.File) {
		return
	}
	original, ours := baseCopy(c.to, theirs), sectionOf(c.from, it.node)
	switch {
	case !original.Found() && kind != catalog.SoundClass:
		it.fate = added
	case ours == nil || kind == catalog.Unit || !c.sameSection(kind, ours, sectionOf(c.to, original), plainValue):
		it.fate = replacing
	}
}

// isSpokenFor reports whether the source, or an earlier decision, uses a name for another thing.
func (c *carrier) isSpokenFor(kind catalog.Kind, name string) bool {
	if c.items[thingCalled(kind, name)] != nil || c.addOn != nil && find(c.from, kind, name).Found() {
		return true
	}
	for other, taken := range c.renames {
		if other.kind == kind && names.Equal(taken, name) {
			return true
		}
	}
	return false
}

// find returns the thing of a name in a catalogue.
func find(c *catalog.Catalog, kind catalog.Kind, name string) catalog.Node {
	switch folder := namedFiles[kind]; {
	case folder != nil:
		return c.FileFor(kind, folder, name+folder.Ext(c.FS.Profile()))
	case kind == catalog.Texture:
		return c.Texture(name)
	case kind == catalog.SoundClass:
		return c.Class(kind, name)
	}
	if d := c.Intended(kind, name); d != nil {
		return d.Node()
	}
	return catalog.Node{}
}

// settleWithBase deals with an add-on's own form of something in the base game,
// and reports whether that has settled the item's fate.
func (c *carrier) settleWithBase(it *item) bool {
	theirs := find(c.to, it.node.Kind, it.name)
	if !theirs.Found() {
		return false
	}
	original := baseCopy(c.to, theirs)
	switch {
	case !original.Found():
		return false
	case it.node.Kind == catalog.Unit || it.node.Kind == catalog.Map:
		if original.File != theirs.File && !c.notInPack(theirs.File) {
			c.draft.Notef("%s changes the base game's %s %s, and so does an earlier source, whose form is kept", c.addOn.Name, it.node.Kind, it.name)
			return true
		}
	case c.sameSection(it.node.Kind, sectionOf(c.from, it.node), sectionOf(c.to, original), plainValue) && sectionOf(c.to, original) != nil:
		return true // it only came along in a file that the add-on changes elsewhere
	case original.File != theirs.File && !c.sameSection(it.node.Kind, sectionOf(c.to, theirs), sectionOf(c.to, original), plainValue):
		return false
	case original.File != theirs.File && sectionOf(c.to, original) == nil:
		return false
	}
	it.fate = replacing
	return true
}

// baseCopy returns the form that the base game has of n, which may be n.
func baseCopy(c *catalog.Catalog, n catalog.Node) catalog.Node {
	p := c.FS.Profile()
	if install.IsFoundation(p, n.File.Source) {
		return n
	}
	if n.Def != nil {
		for _, d := range append([]*catalog.Def{c.Find(n.Kind, n.Name)}, c.Hidden(c.Find(n.Kind, n.Name))...) {
			if install.IsFoundation(p, d.Doc.File.Source) {
				return d.Node()
			}
		}
		return catalog.Node{}
	}
	for _, l := range c.FS.Layers(n.File.Path()) {
		if install.IsFoundation(p, l.Source) && (n.Kind != catalog.SoundClass || c.Doc(l).Text.Child(n.Name) != nil) {
			return catalog.Node{Kind: n.Kind, Name: n.Name, File: l}
		}
	}
	return catalog.Node{}
}

// noteRenames says what has another name than it had, but for what the user has named.
func (c *carrier) noteRenames(source string, except ...string) {
	byKind := map[catalog.Kind][]string{}
	var kinds []catalog.Kind
	for _, it := range c.order {
		if it.fate == shared || names.Equal(it.name, it.newName) || slices.Contains(except, it.newName) {
			continue
		}
		if byKind[it.node.Kind] == nil {
			kinds = append(kinds, it.node.Kind)
		}
		byKind[it.node.Kind] = append(byKind[it.node.Kind], it.name+" → "+it.newName)
	}
	for _, kind := range kinds {
		c.draft.Notef("%s: renamed, since a different %s has the name: %s", source, kind, strings.Join(byKind[kind], ", "))
	}
}
