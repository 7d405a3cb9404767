package catalog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/tdf"
	"github.com/hapi/hapi/vfs"
)

// UnusedIn is [Catalog.Unused] for the mods that are laid over the install and the
// mounted archive called name. With no name, it is for all of the install's add-ons.
func (c *Catalog) UnusedIn(name string) (install.Found, error) {
	sources := c.FS.Sources()
	if name == "" {
		return c.Unused(func(s *vfs.Source) bool {
			return (s.Reader != nil || len(sources) == 1) && !install.IsBase(c.FS.Profile(), s)
		}), nil
	}
	wanted := func(s *vfs.Source) bool { return s.Mod || names.Equal(s.Name, name) }
	if !slices.ContainsFunc(sources, wanted) {
		return install.Found{}, fmt.Errorf("%s is neither a mod on disk that reads nor a mounted archive", name)
	}
	return c.Unused(wanted), nil
}

// Unused returns the files from some sources that nothing names. It passes over
// the folders whose files the engine opens by names of its own, and any file
// that replaces another source's, which is named by whatever names that one.
func (c *Catalog) Unused(from func(*vfs.Source) bool) install.Found {
	used := map[vfs.Layer]bool{}
	for n := range c.reverse() {
		used[n.File] = true
	}
	for _, kind := range Kinds {
		for _, l := range c.Listing(kind) {
			used[l] = true
		}
	}
	// Sounds and sprites also go by their bare names in the game's tables and menus.
	f := c.FS.Profile().Folders
	mentioned := map[string]bool{}
	for _, l := range c.FS.List(f.GameData, true) {
		mention(mentioned, &c.Doc(l).Text.Section)
	}
	for _, l := range c.FS.List(f.GUIs, false) {
		mentioned[names.Fold(names.Stem(l.Name()))] = true
	}
	found := install.Found{Hits: []install.Hit{}}
	for _, l := range c.FS.List(".", true) {
		if !from(l.Source) || used[l] || !c.IsShipped(l) || l.Size() == 0 || len(c.FS.Layers(l.Path())) > 1 {
			continue
		}
		top, _, _ := strings.Cut(l.Path(), "/")
		folder := game.FolderCalled(c.FS.Profile(), top)
		byEngine := folder != nil && folder.ByEngine
		byName := (folder == game.Sounds || folder == game.Anims) && mentioned[names.Fold(names.Stem(l.Name()))]
		if !byEngine && !byName {
			found.Hits = append(found.Hits, install.Hit{Path: l.Path(), Source: l.Source.Name, Size: l.Size()})
		}
	}
	found.Total = len(found.Hits)
	return found
}

func mention(values map[string]bool, s *tdf.Section) {
	for _, f := range s.Fields {
		values[names.Fold(names.Stem(f.Value))] = true
	}
	for _, child := range s.Sections {
		mention(values, child)
	}
}
