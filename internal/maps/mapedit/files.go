package mapedit

import (
	"fmt"
	"path"
	"strings"

	"github.com/hapi/hapi/asset/tnt"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// CheckName refuses a name that a map's files cannot have.
func CheckName(name string) error {
	const longest = 100
	_, err := names.CodePage{}.Encode(name)
	// The game cuts a name at its last dot before it adds an extension.
	if err != nil || name != strings.TrimSpace(name) || !names.Plain(name) || name != names.ForWindows(names.Printable(name)) ||
		strings.Contains(name, ".") || len(name) > longest {
		return fmt.Errorf("%q cannot be a map's name; use up to %d Western letters, digits, spaces and brackets, with no dot", name, longest)
	}
	return nil
}

// Stem is the path of a map's files in an install, without their extensions.
type Stem string

// StemOf returns that of either of a map's files.
func StemOf(file string) Stem { return Stem(names.WithExt(file, "")) }

// StemFor returns where a new map belongs.
func (l *Library) StemFor(name string) Stem {
	return Stem(game.Maps.Name(l.Catalog.FS.Profile()) + "/" + name)
}

// Name returns what players see.
func (s Stem) Name() string { return path.Base(string(s)) }

// TNT returns the path of the terrain.
func (s Stem) TNT() string { return string(s) + ".tnt" }

// OTA returns the path of the settings.
func (s Stem) OTA() string { return string(s) + ".ota" }

// Find returns the terrain of a map, given its name, its title or the path of either file.
func (l *Library) Find(typed string) (vfs.Layer, error) {
	c := l.Catalog
	if d := c.Find(catalog.Map, typed); d != nil {
		return c.TerrainOf(d.Doc.File)
	}
	file, err := c.Locate(typed, ".tnt")
	if err != nil {
		return file, fmt.Errorf("%w%s", err, l.DidYouMean(catalog.Map, typed))
	}
	return c.TerrainOf(file)
}

// Read reads a map, given either of its files. One with no .ota gets a new one, without start positions.
func (l *Library) Read(file vfs.Layer) (*Map, error) {
	file, err := l.Catalog.TerrainOf(file)
	if err != nil {
		return nil, err
	}
	m, err := tree.Decode(file, func(data []byte) (*Map, error) {
		t, err := tnt.Decode(data)
		if err != nil {
			return nil, err
		}
		m, err := FromTNT(t)
		if err == nil {
			m.recipe = m.readRecipe(data)
		}
		return m, err
	})
	if err != nil {
		return nil, err
	}
	ota := l.Catalog.Beside(file, catalog.Map, ".ota")
	if !ota.Usable() {
		return m, m.writeOTA(names.Stem(file.Name()), "")
	}
	m.OTA, err = tree.Read(ota.File)
	if err != nil {
		return nil, err
	}
	return m, l.readBriefing(m)
}
