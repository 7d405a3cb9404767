package catalog

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// The kinds of thing that definitions refer to.
const (
	Model         Kind = "model"
	Script        Kind = "script"
	Terrain       Kind = "terrain"
	Picture       Kind = "picture"
	Sound         Kind = "sound"
	Animation     Kind = "animation" // a GAF file
	Sequence      Kind = "sequence"  // one entry of it
	Texture       Kind = "texture"
	Menu          Kind = "menu"
	Text          Kind = "file"
	SoundClass    Kind = "sound-class"
	MovementClass Kind = "movement-class"
	Explosion     Kind = "explosion-class"
)

// Node is something that is referred to. Nodes can be compared with ==.
type Node struct {
	Kind Kind
	Name string    // a path, if the node is a whole file
	File vfs.Layer // where it is, if it is found
	Def  *Def
}

// Found reports whether the install has the node.
func (n Node) Found() bool { return n.File.Source != nil }

// Usable reports whether the game can load it: an empty file counts as missing.
func (n Node) Usable() bool { return n.Found() && n.File.Size() > 0 }

// Node returns the definition as a node.
func (d *Def) Node() Node { return Node{d.Kind, d.Name, d.Doc.File, d} }

// Ref is one reference.
type Ref struct {
	From, To Node
	Key      string // empty if the reference is implied
	Line     int
	// Optional is set if the game does as well without it.
	Optional bool
	// Within is the file that should hold To, a sequence.
	Within vfs.Layer
}

// refs gathers the references of one node.
type refs struct {
	*Catalog
	from    Node
	section *tdf.Section
	list    []Ref
}

// Needs returns what n refers to directly.
func (c *Catalog) Needs(n Node) []Ref { return c.needs(n, nil) }

// needs reuses the memory of room.
func (c *Catalog) needs(n Node, room []Ref) []Ref {
	if !n.Usable() {
		return room[:0]
	}
	r := refs{Catalog: c, from: n, list: room[:0]}
	if n.Def != nil {
		r.section = n.Def.Section
	}
	switch n.Kind {
	case Unit:
		r.unit(n.Def)
	case Weapon:
		r.weapon()
	case Feature:
		r.feature()
	case Map:
		r.skirmishOrMission()
	case Model:
		textures := c.textures()
		for _, name := range c.look(n.File).names {
			r.list = append(r.list, Ref{From: n, To: pick(Texture, name, textures)})
		}
	case Terrain:
		for _, name := range c.look(n.File).names {
			r.list = append(r.list, Ref{From: n, To: r.def(Feature)(name)})
		}
	case SoundClass:
		r.soundClass()
	case Explosion:
		for _, r.section = range c.Doc(n.File).Text.Child(n.Name).Sections {
			r.sequence("gaf", "anim")
		}
	}
	return r.list
}

type finder func(value string) Node

func (r *refs) def(kind Kind) finder {
	return func(name string) Node {
		if d := r.Find(kind, name); d != nil {
			return d.Node()
		}
		return Node{Kind: kind, Name: name}
	}
}

func (r *refs) in(kind Kind, folder, ext string) finder {
	return func(value string) Node { return r.file(kind, folder, value, ext) }
}

func (r *refs) classIn(kind Kind, where string) finder {
	return func(name string) Node { return r.class(kind, where, name) }
}

// keys adds a reference for each key that has a value.
func (r *refs) keys(find finder, keys ...string) {
	for _, key := range keys {
		if f, _ := r.section.Lookup(key); f.Value != "" {
			r.list = append(r.list, Ref{From: r.from, To: find(f.Value), Key: f.Key, Line: f.Line})
		}
	}
}

func (r *refs) optionalKeys(find finder, keys ...string) {
	from := len(r.list)
	r.keys(find, keys...)
	for i := from; i < len(r.list); i++ {
		r.list[i].Optional = true
	}
}

// implied adds a reference that follows from the definition's name.
func (r *refs) implied(to Node) {
	r.list = append(r.list, Ref{From: r.from, To: to, Line: r.from.Def.LineOf("UnitName")})
}

// ifPresent adds what the game uses if it is there.
func (r *refs) ifPresent(to Node) bool {
	if to.Usable() {
		r.list = append(r.list, Ref{From: r.from, To: to, Optional: true})
	}
	return to.Usable()
}

// sequence adds an animation file and entries of it; it takes both to count.
func (r *refs) sequence(fileKey string, entryKeys ...string) {
	f, _ := r.section.Lookup(fileKey)
	if f.Value == "" || len(entryKeys) == 1 && r.section.Value(entryKeys[0]) == "" {
		return
	}
	file := r.file(Animation, "anims", f.Value, ".gaf")
	if !file.Found() && r.Kingdoms() {
		file = cmp.Or(r.trueColorAnimation(f.Value), file)
	}
	r.list = append(r.list, Ref{From: r.from, To: file, Key: f.Key, Line: f.Line})
	if !file.Usable() {
		return
	}
	held := r.look(file.File)
	if held.err != nil {
		return
	}
	from := len(r.list)
	r.keys(func(name string) Node {
		n := Node{Kind: Sequence, Name: name}
		if names.Lookup(held.folded, name) {
			n.File = file.File
		}
		return n
	}, entryKeys...)
	for i := from; i < len(r.list); i++ {
		r.list[i].Within = file.File
	}
}

func (r *refs) trueColorAnimation(name string) Node {
	for _, ending := range []string{".taf", "_4444.taf", "_1555.taf"} {
		if n := r.file(Animation, "anims", name, ending); n.Found() {
			return n
		}
	}
	return Node{}
}

func (r *refs) model(keys ...string) { r.keys(r.in(Model, "objects3d", ".3do"), keys...) }

func (r *refs) unit(d *Def) {
	folders := r.FS.Profile().Folders
	if r.model("ObjectName"); len(r.list) == 0 {
		r.implied(r.file(Model, "objects3d", d.Name, ".3do"))
	}
	r.implied(r.file(Script, "scripts", d.Name, ".cob"))
	r.keys(r.def(Feature), "Corpse")
	r.optionalKeys(r.classIn(MovementClass, "moveinfo.tdf"), "MovementClass")
	if r.Kingdoms() {
		r.kingdomsUnit(d)
		return
	}
	r.implied(r.file(Picture, folders.UnitPics, d.Name, ".pcx"))
	r.keys(r.def(Weapon), "Weapon1", "Weapon2", "Weapon3", "ExplodeAs", "SelfDestructAs")
	if !tdf.IsNumber(r.section.Value("SoundCategory")) {
		r.keys(r.classIn(SoundClass, "sound.tdf"), "SoundCategory")
	}
	r.ifPresent(r.file(Animation, "anims", d.Name+"_gadget", ".gaf"))
	// Page 0 is the orders page, which the build pages do not need.
	for page := 0; r.ifPresent(r.fileAt(Menu, folders.GUIs+"/"+d.Name+strconv.Itoa(page)+".gui")) || page == 0; page++ {
		if page > 0 {
			r.ifPresent(r.fileAt(Animation, "anims/"+d.Name+strconv.Itoa(page)+".gaf"))
		}
	}
	for i, offer := range r.offers[names.Fold(d.Name)] {
		if i == 0 || offer.Doc != r.offers[names.Fold(d.Name)][i-1].Doc {
			r.ifPresent(Node{Kind: Text, Name: offer.Doc.File.Path(), File: offer.Doc.File})
		}
	}
}

func (r *refs) kingdomsUnit(d *Def) {
	r.keys(r.def(Feature), "stone")
	r.keys(r.classIn(SoundClass, "soundclasses"), "soundclass")
	r.sequence("shadowgaf", "shadowart")
	r.ifPresent(r.file(Picture, "anims/buildpic", d.Name, ".jpg"))
	for _, slot := range kingdomsWeapons {
		r.ifPresent(r.def(Weapon)(d.Name + "." + slot))
	}
	builders, _ := fs.ReadDir(r.FS, "canbuild")
	for _, builder := range builders {
		r.ifPresent(r.fileAt(Text, "canbuild/"+builder.Name()+"/"+d.Name+".tdf"))
	}
}

func (r *refs) weapon() {
	r.model("model")
	if r.Kingdoms() {
		r.keys(r.classIn(SoundClass, "soundclasses"), "soundhitclass")
		r.keys(r.classIn(Explosion, "explosions"), "explosionclass", "waterexplosionclass")
		return
	}
	r.sequence("explosiongaf", "explosionart")
	r.sequence("waterexplosiongaf", "waterexplosionart")
	r.sequence("lavaexplosiongaf", "lavaexplosionart")
	r.keys(r.in(Sound, "sounds", ".wav"), "soundstart", "soundhit", "soundwater")
}

func (r *refs) feature() {
	if r.model("object"); len(r.list) == 0 {
		r.sequence("filename", "seqname", "seqnameshad", "seqnameburn", "seqnameburnshad",
			"seqnamedie", "seqnamedieshad", "seqnamereclamate", "seqnamereclamateshad")
	}
	if r.keys(r.def(Feature), "featuredead", "featureburnt", "featurereclamate"); !r.Kingdoms() {
		r.keys(r.def(Weapon), "burnweapon")
	}
}

// Beside returns the file with the same path as l but another extension.
func (c *Catalog) Beside(l vfs.Layer, kind Kind, ext string) Node {
	return c.fileAt(kind, strings.TrimSuffix(l.Path(), path.Ext(l.Name()))+ext)
}

func (r *refs) skirmishOrMission() {
	schemas := Schemas(r.section)
	// The game never opens the terrain of a map that it does not offer.
	r.list = append(r.list, Ref{From: r.from, To: r.Beside(r.from.File, Terrain, ".tnt"), Line: 1, Optional: len(schemas) == 0 && !r.Kingdoms()})
	if r.Kingdoms() {
		r.ifPresent(r.Beside(r.from.File, Text, ".crt"))
		r.ifPresent(r.Beside(r.from.File, Text, ".txt"))
		return
	}
	// Map editors fill these in for every map, though only missions use them.
	missionKeys := r.optionalKeys
	if slices.ContainsFunc(schemas, Schema.Campaign) {
		missionKeys = r.keys
	}
	missionKeys(r.in(Sound, "camps/briefs", ".wav"), "narration", "glamoursound")
	missionKeys(r.in(Picture, "bitmaps/glamour", ".pcx"), "glamour")
	r.optionalKeys(r.in(Text, "camps/briefs", ".txt"), "brief")
	r.optionalKeys(r.in(Text, "camps/useonly", ".tdf"), "UseOnlyUnits")
	// A mission places thousands of things under a few dozen names.
	seen := map[[2]string]bool{}
	first := func(key string) bool {
		name := [2]string{key, r.section.Value(key)}
		defer func() { seen[name] = true }()
		return !seen[name]
	}
	for _, s := range schemas {
		if r.section = s.Section; first("aiprofile") {
			r.optionalKeys(r.in(Text, r.FS.Profile().Folders.AI, ".txt"), "aiprofile")
		}
		if first("MeteorWeapon") {
			r.keys(r.def(Weapon), "MeteorWeapon")
		}
		for _, r.section = range s.Children("features") {
			if first("Featurename") {
				r.keys(r.def(Feature), "Featurename")
			}
		}
		for _, r.section = range s.Children("units") {
			if first("Unitname") {
				r.optionalKeys(r.def(Unit), "Unitname")
			}
		}
	}
}

var soundEvents = strings.Fields(`select underattack activate deactivate ok arrived cant unitcomplete build repair
	working load unload cloak uncloak capture count0 count1 count2 count3 count4 count5 canceldestruct`)

func (r *refs) soundClass() {
	if r.Kingdoms() {
		return // the layout of its classes is not established
	}
	r.section = r.Doc(r.from.File).Text.Child(r.from.Name)
	sound := r.in(Sound, "sounds", ".wav")
	for _, event := range soundEvents {
		r.keys(sound, event)
		for n := 1; r.section.Value(event+strconv.Itoa(n)) != ""; n++ {
			r.keys(sound, event+strconv.Itoa(n))
		}
	}
}
