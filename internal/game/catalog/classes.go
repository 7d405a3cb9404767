package catalog

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// Class finds a movement, sound or explosion class.
func (c *Catalog) Class(kind Kind, name string) Node { return pick(kind, name, c.classes(kind)) }

// ClassFiles returns the files that define the sides or a kind of class: one of the gamedata folder, or a folder of them.
func (c *Catalog) ClassFiles(kind Kind) []vfs.Layer {
	where := game.MoveInfo
	switch {
	case kind == Side:
		where = game.SideData
	case kind == Explosion:
		where = game.KingdomsExplosions
	case kind == SoundClass && c.Kingdoms():
		where = game.KingdomsSoundClasses
	case kind == SoundClass:
		where = game.SoundClasses
	}
	if doc := c.GameData(where); doc != nil {
		return []vfs.Layer{doc.File}
	}
	return c.list(game.GameData.Name(c.FS.Profile())+"/"+where, ".tdf", false)
}

func (c *Catalog) classes(kind Kind) map[string]Node {
	return c.index(kind, func() []vfs.Layer { return c.ClassFiles(kind) }, func(l vfs.Layer) (list []string) {
		for _, s := range c.Doc(l).Text.Sections {
			list = append(list, className(kind, s))
		}
		return list
	})
}

func className(kind Kind, s *tdf.Section) string {
	if kind == MovementClass {
		return s.Value("Name")
	}
	return s.Name
}

// ClassSection returns the section of a class, or nil.
func (c *Catalog) ClassSection(kind Kind, name string) *tdf.Section {
	if class := c.Class(kind, name); class.Found() && name != "" {
		for _, s := range c.Doc(class.File).Text.Sections {
			if names.Equal(className(kind, s), name) {
				return s
			}
		}
	}
	return nil
}

// LineOfClass returns where a class starts, or 0.
func (c *Catalog) LineOfClass(n Node) int {
	if s := c.ClassSection(n.Kind, n.Name); s != nil {
		return s.Line
	}
	return 0
}

// Ground returns the section from which the game reads a unit's footprint, slopes
// and depths: its movement class, or the unit's own if that does not resolve.
func (c *Catalog) Ground(unit *Def) *tdf.Section {
	return cmp.Or(c.ClassSection(MovementClass, unit.Section.Value("MovementClass")), unit.Section)
}

// Names lists the names of a kind of definition, class or texture, in a set order.
func (c *Catalog) Names(kind Kind) (list []string) {
	var index map[string]Node
	switch kind {
	case Unit, Weapon, Feature, Map:
		for _, d := range c.Winners(kind) {
			list = append(list, d.Name)
		}
		return list
	case Texture:
		index = c.textures()
	case MovementClass, SoundClass, Explosion:
		index = c.classes(kind)
	}
	for _, key := range slices.Sorted(maps.Keys(index)) {
		list = append(list, index[key].Name)
	}
	return list
}
