package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/internal/base/remedy"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/vfs"
)

// layout sorts one source's files by whether the game finds them.
type layout struct {
	source *vfs.Source
	// sound is set if any file is in one of the game's folders.
	sound bool
	// strays are the files that the game does not read where they are.
	strays []vfs.Layer
}

// placement reports the files that lie where the game does not look.
func (c *checker) placement() {
	var layouts []*layout
	bySource := map[*vfs.Source]*layout{}
	folders := map[string][]*game.Folder{}
	for _, folder := range game.Folders {
		name := names.Fold(folder.Name(c.profile))
		folders[name] = append(folders[name], folder)
	}
	for _, l := range c.files {
		own := bySource[l.Source]
		if own == nil {
			own = &layout{source: l.Source}
			bySource[l.Source], layouts = own, append(layouts, own)
		}
		name := l.Path()
		top, _, nested := strings.Cut(name, "/")
		here := names.Lookup(folders, top)
		own.sound = own.sound || nested && here != nil
		inPlace := slices.ContainsFunc(here, func(folder *game.Folder) bool { return folder != game.GameData && folder.Holds(c.profile, name) })
		if !inPlace && l.Size() > 0 {
			own.strays = append(own.strays, l)
		}
	}
	for _, own := range layouts {
		c.strays = append(c.strays, own.strays...)
		if !c.wrongRoot(own) && c.mendable(own.source) != baseGame {
			c.misplacedFiles(own)
		}
	}
}

// strayCopy finds a file that has the base name of a missing one, and lies where the game does not look.
func (c *checker) strayCopy(name string) (vfs.Layer, bool) {
	if c.straysByName == nil {
		c.straysByName = map[string]vfs.Layer{}
		for _, l := range slices.Backward(c.strays) {
			if c.mendable(l.Source) != baseGame {
				c.straysByName[names.Fold(l.Name())] = l
			}
		}
	}
	l, ok := c.straysByName[names.Fold(path.Base(name))]
	return l, ok
}

// innerRoot returns the part of a path that comes before a folder of the game's, or "".
func (c *checker) innerRoot(name string) string {
	parts := strings.Split(path.Dir(name), "/")
	return strings.Join(parts[:max(0, slices.IndexFunc(parts, c.IsContentFolder))], "/")
}

// foreignUnits reports whether a file is a unit in a top folder that the engine does not read.
func (c *checker) foreignUnits(l vfs.Layer) bool {
	dir := path.Dir(l.Path())
	return dir != "." && names.Plain(dir) && !c.IsContentFolder(dir) && game.FolderFor(c.profile, l.Name()) == game.Units
}

// wrongRoot reports an archive none of whose files are where the game looks.
func (c *checker) wrongRoot(own *layout) bool {
	if own.source.Kind == vfs.Loose {
		return false
	}
	if i := slices.IndexFunc(own.strays, c.foreignUnits); i >= 0 {
		// A patched engine's install holds the stock folders too.
		return own.source.Mod && !c.Kingdoms() && c.otherEngine(own, path.Dir(own.strays[i].Path()))
	}
	if own.sound {
		return false
	}
	for _, l := range own.strays {
		var fix, belongs string
		if root := c.innerRoot(l.Path()); root != "" {
			fix, belongs = fmt.Sprintf("pack the folder %s itself, not its parent", root), l.Path()[len(root)+1:]
		} else if folder := game.FolderFor(c.profile, l.Name()); folder != nil {
			fix = fmt.Sprintf("put the files into folders such as %s/, and pack the folder that holds those", folder.Name(c.profile))
			belongs = folder.Name(c.profile) + "/" + l.Name()
		} else {
			continue
		}
		c.at(wrongRoot, l, 0, "the game looks for folders such as units/ and maps/ at the top of an archive, so it loads nothing from this one", fix).Proposed.Path = belongs
		return true
	}
	return false
}

// otherEngine reports a mod whose units are in a folder that this engine does not read, and returns whether all of it is lost.
func (c *checker) otherEngine(own *layout, dir string) bool {
	rule, units := wrongRoot, game.Units.Name(c.profile)
	if own.sound {
		if c.folderMeant(dir, game.Units.Ext(c.profile)) != nil {
			return false // a slip of the pen, which misplacedFiles reports
		}
		rule = rule.as(Note)
	}
	c.add(rule, own.source, dir, 0, fmt.Sprintf("%s reads units from %s/ only, so it ignores those in %s/", c.profile.Title, units, dir),
		"move them there, or "+remedy.NameEngine).Proposed.Path = units
	return !own.sound
}

// folderMeant returns the game's folder for a type of file whose name is near dir, unless dir is its name in another engine.
func (c *checker) folderMeant(dir, ext string) *game.Folder {
	for _, folder := range game.Folders {
		if folder.Ext(c.profile) != ext {
			continue
		}
		name := folder.Name(c.profile)
		isNear := near.Among(dir, []string{name}) != "" || len(dir) >= len("model") && names.HasPrefix(name, dir)
		if isNear && !slices.ContainsFunc(folder.Aliases(nil), func(alias string) bool { return names.Equal(alias, dir) }) {
			return folder
		}
	}
	return nil
}

// misplacedFiles reports the strays that were meant to be read: once for a misspelt folder, or else each.
func (c *checker) misplacedFiles(own *layout) {
	meant := map[[2]string]*game.Folder{}
	for _, l := range own.strays {
		top, _, nested := strings.Cut(l.Path(), "/")
		if !nested || c.IsContentFolder(top) {
			c.misplacedFile(l)
			continue
		}
		key := [2]string{top, names.Ext(l.Name())}
		if _, judged := meant[key]; judged || c.Kingdoms() { // its folders are not all established
			continue
		}
		folder := c.folderMeant(top, key[1])
		if stock := game.StockFolder(top); folder == nil && own.source.Mod && stock != nil && stock != game.Units && stock.Ext(c.profile) == key[1] {
			folder = stock // the engine has renamed it
		}
		meant[key] = folder
		if folder == nil {
			continue
		}
		name := folder.Name(c.profile)
		rule, belongs := c.strayRule(name + l.Path()[len(top):])
		c.at(rule, l, 0, fmt.Sprintf("the game reads %s/ and not %s/, so it ignores the files there", name, top), fmt.Sprintf("rename the folder to %s", name)).Proposed.Path = belongs
	}
}

// strayRule returns the rule for a stray, and the path to move it to. One whose place its own source has filled is a spare copy.
func (c *checker) strayRule(belongs string) (Rule, string) {
	if l, ok := c.FS.Winner(belongs); ok && c.mendable(l.Source) != baseGame {
		return misplacedFile.as(Note), ""
	}
	return misplacedFile, belongs
}

func (c *checker) misplacedFile(l vfs.Layer) {
	folder, stem := c.homeOf(l)
	if folder == nil {
		return
	}
	place := folder.Name(c.profile) + "/" + stem + folder.Ext(c.profile)
	rule, belongs := c.strayRule(place)
	fix := "move it to " + place
	if belongs == "" {
		fix = "delete it if it is a spare copy of " + place + ", or else put it there"
	}
	c.at(rule, l, 0, fmt.Sprintf("the game does not read this file: it looks for %s/*%s", folder.Name(c.profile), folder.Ext(c.profile)), fix).Proposed.Path = belongs
}

// homeOf returns the folder in which a stray belongs, or nil, and its name there without the extension.
func (c *checker) homeOf(l vfs.Layer) (*game.Folder, string) {
	name, stem, ext := l.Path(), names.Stem(l.Name()), names.Ext(l.Name())
	if ext == ".txt" {
		// Notepad adds it, and Windows hides it.
		inner := strings.TrimSuffix(name, path.Ext(name))
		if i := slices.IndexFunc(game.Folders, func(folder *game.Folder) bool { return folder.Holds(c.profile, inner) }); i >= 0 {
			return game.Folders[i], names.Stem(stem)
		}
	}
	top, _, nested := strings.Cut(name, "/")
	here := game.FolderCalled(c.profile, top)
	if c.Kingdoms() && nested {
		return nil, "" // its folders are not all established
	}
	switch folder := game.FolderFor(c.profile, name); {
	case folder == game.Models && here == game.Models:
		return nil, "" // a value may name a folder inside
	case folder != nil && folder != game.Units:
		return folder, stem
	case folder != nil, ext == ".tdf", ext == ".txt" && (here == game.Units || here == game.Weapons || here == game.Downloads):
		return c.folderByContent(l), stem
	}
	return nil, ""
}

// folderByContent returns the folder for the kind of definition that a text file holds, or nil.
func (c *checker) folderByContent(l vfs.Layer) *game.Folder {
	if game.GameData.Holds(c.profile, l.Path()) && !names.Equal(l.Name(), "weapons.tdf") {
		return nil
	}
	text := c.Doc(l).Text
	if text.Child("UNITINFO") != nil {
		return game.Units
	}
	for _, s := range text.Sections {
		switch {
		case c.Kingdoms():
		case s.Value("UNITMENU") != "":
			return game.Downloads
		case s.Value("ID") != "" && s.Child(game.DamageSection) != nil:
			return game.Weapons
		case s.Value("footprintx") != "" && (s.Value("object") != "" || s.Value("seqname") != ""):
			return game.Features
		}
	}
	return nil
}
