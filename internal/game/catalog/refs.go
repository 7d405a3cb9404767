package catalog

import (
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/vfs"
)

// The kinds of thing that definitions refer to.
const (
	Model         = game.Model
	Script        = game.Script
	Terrain       = game.Terrain
	Picture       = game.Picture
	Sound         = game.Sound
	Animation     = game.Animation // a GAF file
	Sequence      = game.Sequence  // one entry of it
	Texture       = game.Texture
	Menu          = game.Menu
	Text          = game.File
	SoundClass    = game.SoundClass
	MovementClass = game.MovementClass
	Explosion     = game.Explosion
	Side          = game.Side
	Campaign      = game.CampaignKind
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
	// Folder is where To belongs, if it is a file that a key or a name leads to.
	Folder *game.Folder
}

// Beside returns the file with the same path as l but another extension.
func (c *Catalog) Beside(l vfs.Layer, kind Kind, ext string) Node {
	return c.fileAt(kind, names.WithExt(l.Path(), ext))
}

// Needs returns what n refers to directly.
func (c *Catalog) Needs(n Node) []Ref { return c.needs(n, nil) }

// Target finds what a value of a key names. A sequence is not found, since that takes its file.
func (c *Catalog) Target(k *game.Key, value string) Node {
	switch {
	case k.Target == Animation && c.Kingdoms():
		return c.kingdomsAnimation(value)
	case k.Folder != nil:
		return c.FileFor(k.Target, k.Folder, value)
	case k.Target == MovementClass || k.Target == SoundClass || k.Target == Explosion:
		return c.Class(k.Target, value)
	}
	return c.defined(k.Target, k.Names(value))
}

func (c *Catalog) defined(kind Kind, name string) Node {
	if s := c.shelves[kind]; s != nil {
		if d := names.Lookup(s.byName, name); d != nil {
			return d.Node()
		}
	}
	return Node{Kind: kind, Name: name}
}

// kingdomsAnimation also looks for the true-colour forms of a file.
func (c *Catalog) kingdomsAnimation(name string) Node {
	plain := c.FileFor(Animation, game.Anims, name)
	if plain.Found() {
		return plain
	}
	for _, ending := range []string{".taf", "_4444.taf", "_1555.taf"} {
		if n := c.fileAt(Animation, game.Stem(plain.Name)+ending); n.Found() {
			return n
		}
	}
	return plain
}
