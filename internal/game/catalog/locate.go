package catalog

import (
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

// Locate turns what a user has typed into a file: a path in any spelling, or a base name that is unique.
// Either may leave off one of the extensions. Failing that, it takes the name or title of a definition
// for its file of the earliest extension, such as a unit's model.
func (c *Catalog) Locate(typed string, extensions ...string) (vfs.Layer, error) {
	l, notFound := install.Locate(c.FS, typed, extensions...)
	if notFound == nil {
		return l, nil
	}
	nodes, _ := c.Resolve(typed) // the error about files says more
	for _, ext := range extensions {
		switch files := c.filesOf(nodes, ext); len(files) {
		case 0:
		case 1:
			return files[0], nil
		default:
			several := &names.AmbiguousError{Name: typed}
			for _, file := range files {
				several.Candidates = append(several.Candidates, file.Path())
			}
			return l, several
		}
	}
	return l, notFound
}

// filesOf returns each definition's first file with an extension. A unit goes before its wreck, which may have its name or title.
func (c *Catalog) filesOf(nodes []Node, ext string) (files []vfs.Layer) {
	var kind Kind
	for _, n := range nodes {
		if n.Def == nil || len(files) > 0 && n.Kind != kind {
			continue
		}
		if played := c.Played(n.Kind, n.Name); played != nil {
			n = played.Node()
		}
		own := []vfs.Layer{n.File}
		for _, ref := range c.Needs(n) {
			if ref.To.Def == nil && ref.To.Usable() {
				own = append(own, ref.To.File)
			}
		}
		i := slices.IndexFunc(own, func(l vfs.Layer) bool { return names.Ext(l.Name()) == ext })
		if i >= 0 && !slices.Contains(files, own[i]) {
			files, kind = append(files, own[i]), n.Kind
		}
	}
	return files
}

// TerrainOf returns a map's .tnt, given either of its files.
func (c *Catalog) TerrainOf(file vfs.Layer) (vfs.Layer, error) {
	if names.Ext(file.Name()) != ".ota" {
		return file, nil
	}
	terrain := c.Beside(file, Terrain, ".tnt")
	if !terrain.Usable() {
		return file, fmt.Errorf("the map %s has no terrain: %s is missing or empty", names.Stem(file.Name()), terrain.Name)
	}
	return terrain.File, nil
}
