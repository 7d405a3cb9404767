package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/near"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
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

// layouts has one for each mod, and for each other source that wins a file.
var layouts = newFact(func(p *pass) (list []*layout) {
	bySource := map[*vfs.Source]*layout{}
	folders := map[string][]*game.Folder{}
	for _, folder := range game.Folders {
		name := names.Fold(folder.Name(p.profile))
		folders[name] = append(folders[name], folder)
	}
	for _, l := range winningFiles.of(p) {
		own := bySource[l.Source]
		if own == nil {
			own = &layout{source: l.Source}
			bySource[l.Source], list = own, append(list, own)
		}
		name := l.Path()
		top, _, nested := strings.Cut(name, "/")
		here := names.Lookup(folders, top)
		own.sound = own.sound || nested && here != nil
		inPlace := slices.ContainsFunc(here, func(folder *game.Folder) bool { return folder != game.GameData && folder.Holds(p.profile, name) })
		if !inPlace && l.Size() > 0 {
			own.strays = append(own.strays, l)
		}
	}
	for _, s := range p.FS.Sources() {
		if s.Mod && bySource[s] == nil {
			list = append(list, &layout{source: s})
		}
	}
	return list
})

// straysByName has the first stray of each folded base name, outside the base game.
var straysByName = newFact(func(p *pass) map[string]vfs.Layer {
	byName := map[string]vfs.Layer{}
	for _, own := range slices.Backward(layouts.of(p)) {
		if p.mendable(own.source) == baseGame {
			continue
		}
		for _, l := range slices.Backward(own.strays) {
			byName[names.Fold(l.Name())] = l
		}
	}
	return byName
})

func placement(p *pass, own *layout) {
	if !rootIsWrong(p, own) && p.mendable(own.source) != baseGame {
		misplacedFiles(p, own)
		nothingToCheck(p, own)
	}
}

// innerArchives reports archives within a mod. Nothing in them is checked, so a folder of add-ons must not pass for a sound mod.
func innerArchives(p *pass) {
	for _, s := range p.FS.Sources() {
		if s.Kind == vfs.Loose || p.mendable(s) == baseGame {
			continue
		}
		files := p.FS.CopiesIn(s)
		var inner []string
		for _, l := range files {
			if names.IsGameArchive(l.Name()) {
				inner = append(inner, l.Path())
			}
		}
		if len(inner) == 0 {
			continue
		}
		rule, fix := misplacedFile, "take each archive as a mod of its own, or leave it out"
		if slices.ContainsFunc(inner, install.NamedAsAnyBase) {
			rule, fix = wrongRoot, "if this is a game's folder, it is no mod: "+hint.NameInstall.String()
		} else if !hasContent(p, files) {
			rule = wrongRoot
		}
		const most = 3
		p.add(rule, s, inner[0], 0, "the game opens no archive inside a mod, so nothing is loaded or checked from "+words.Some(inner, most), fix)
	}
}

// hasContent reports whether any of some files is in one of the game's folders.
func hasContent(p *pass, files []vfs.Layer) bool {
	return slices.ContainsFunc(files, func(l vfs.Layer) bool {
		top, _, nested := strings.Cut(l.Path(), "/")
		return nested && p.IsContentFolder(top)
	})
}

// nothingToCheck keeps a folder that is no mod at all from passing for a sound one.
func nothingToCheck(p *pass, own *layout) {
	if !own.source.Mod || own.sound || p.quick {
		return
	}
	files := p.FS.CopiesIn(own.source)
	// An empty workspace is no mistake.
	if len(files) > 0 && !hasContent(p, files) && !slices.ContainsFunc(files, func(l vfs.Layer) bool { return names.IsGameArchive(l.Name()) }) {
		p.add(wrongRoot.as(Warning), own.source, "", 0, "none of its files is in a folder that the game reads, so there was nothing to check",
			"name the folder or archive that holds folders such as units/ and maps/")
	}
}

func unlistedTerrains(p *pass) {
	for _, l := range slices.Concat(p.Files(game.Terrains), p.Files(game.KingdomsTerrains)) {
		switch ota := p.Beside(l, catalog.Map, ".ota"); {
		case ota.Found() || l.Size() == 0: // an empty file hides a map on purpose
		case p.quick:
			p.notChecked++ // the archive may replace only the terrain of another's map
		default:
			unlisted(p, l, ota)
		}
	}
}

func unlisted(p *pass, terrain vfs.Layer, ota catalog.Node) {
	about := p.at(mapUnplayable, terrain, 0, "the game does not list the map: "+ota.Name+" is missing", "save the map from its editor with its .ota, under the same name")
	about.Kind, about.Name = catalog.Map, names.Stem(terrain.Name())
}

// innerRoot returns the part of a path that comes before a folder of the game's, or "".
func innerRoot(p *pass, name string) string {
	parts := strings.Split(path.Dir(name), "/")
	return strings.Join(parts[:max(0, slices.IndexFunc(parts, p.IsContentFolder))], "/")
}

// foreignUnits reports whether a file is a unit in a top folder that the engine does not read.
func foreignUnits(p *pass, l vfs.Layer) bool {
	dir := path.Dir(l.Path())
	return dir != "." && names.Plain(dir) && !p.IsContentFolder(dir) && game.FolderFor(p.profile, l.Name()) == game.Units
}

// rootIsWrong reports an archive none of whose files are where the game looks.
func rootIsWrong(p *pass, own *layout) bool {
	if own.source.Kind == vfs.Loose {
		return false
	}
	if i := slices.IndexFunc(own.strays, func(l vfs.Layer) bool { return foreignUnits(p, l) }); i >= 0 {
		// A patched engine's install holds the stock folders too.
		return own.source.Mod && !p.Kingdoms() && otherEngine(p, own, path.Dir(own.strays[i].Path()))
	}
	if own.sound {
		return false
	}
	for _, l := range own.strays {
		var fix, belongs string
		if root := innerRoot(p, l.Path()); root != "" {
			fix, belongs = fmt.Sprintf("pack the folder %s itself, not its parent", root), l.Path()[len(root)+1:]
		} else if folder := game.FolderFor(p.profile, l.Name()); folder != nil {
			fix = fmt.Sprintf("put the files into folders such as %s/, and pack the folder that holds those", folder.Name(p.profile))
			belongs = folder.Name(p.profile) + "/" + l.Name()
		} else {
			continue
		}
		p.at(wrongRoot, l, 0, "the game looks for folders such as units/ and maps/ at the top of an archive, so it loads nothing from this one", fix).Proposed.Path = belongs
		return true
	}
	return false
}

// otherEngine reports a mod whose units are in a folder that this engine does not read, and returns whether all of it is lost.
func otherEngine(p *pass, own *layout, dir string) bool {
	rule, units := wrongRoot, game.Units.Name(p.profile)
	if own.sound {
		if folderMeant(p, dir, game.Units.Ext(p.profile)) != nil {
			return false // a slip of the pen, which misplacedFiles reports
		}
		rule = rule.as(Note)
	}
	p.add(rule, own.source, dir, 0, fmt.Sprintf("%s reads units from %s/ only, so it ignores those in %s/", p.profile.Title, units, dir),
		"move them there, or "+hint.NameEngine.String()).Proposed.Path = units
	return !own.sound
}

// folderMeant returns the game's folder for a type of file whose name is near dir, unless dir is its name in another engine.
func folderMeant(p *pass, dir, ext string) *game.Folder {
	for _, folder := range game.Folders {
		if folder.Ext(p.profile) != ext {
			continue
		}
		name := folder.Name(p.profile)
		isNear := near.Among(dir, []string{name}) != "" || len(dir) >= len("model") && names.HasPrefix(name, dir)
		if isNear && !folder.GoesBy(nil, dir) {
			return folder
		}
	}
	return nil
}

// misplacedFiles reports the strays that were meant to be read: once for a misspelt folder, or else each.
func misplacedFiles(p *pass, own *layout) {
	meant := map[[2]string]*game.Folder{}
	for _, l := range own.strays {
		top, _, nested := strings.Cut(l.Path(), "/")
		if !nested || p.IsContentFolder(top) {
			strayFile(p, l)
			continue
		}
		key := [2]string{top, names.Ext(l.Name())}
		if _, judged := meant[key]; judged || p.Kingdoms() { // its folders are not all established
			continue
		}
		folder := folderMeant(p, top, key[1])
		if stock := game.StockFolder(top); folder == nil && own.source.Mod && stock != nil && stock != game.Units && stock.Ext(p.profile) == key[1] {
			folder = stock // the engine has renamed it
		}
		meant[key] = folder
		if folder == nil {
			continue
		}
		name := folder.Name(p.profile)
		rule, belongs := strayRule(p, name+l.Path()[len(top):])
		p.at(rule, l, 0, fmt.Sprintf("the game reads %s/ and not %s/, so it ignores the files there", name, top), fmt.Sprintf("rename the folder to %s", name)).Proposed.Path = belongs
	}
}

// strayRule returns the rule for a stray, and the path to move it to. One whose place its own source has filled is a spare copy.
func strayRule(p *pass, belongs string) (Rule, string) {
	if l, ok := p.FS.Winner(belongs); ok && p.mendable(l.Source) != baseGame {
		return misplacedFile.as(Note), ""
	}
	return misplacedFile, belongs
}

func strayFile(p *pass, l vfs.Layer) {
	folder, stem := homeOf(p, l)
	if folder == nil {
		return
	}
	place := folder.Name(p.profile) + "/" + stem + folder.Ext(p.profile)
	rule, belongs := strayRule(p, place)
	fix := "move it to " + place
	if belongs == "" {
		fix = "delete it if it is a spare copy of " + place + ", or else put it there"
	}
	p.at(rule, l, 0, fmt.Sprintf("the game does not read this file: it looks for %s/*%s", folder.Name(p.profile), folder.Ext(p.profile)), fix).Proposed.Path = belongs
}

// homeOf returns the folder in which a stray belongs, or nil, and its name there without the extension.
func homeOf(p *pass, l vfs.Layer) (*game.Folder, string) {
	name, stem, ext := l.Path(), names.Stem(l.Name()), names.Ext(l.Name())
	if ext == ".txt" {
		// Notepad adds it, and Windows hides it.
		inner := names.WithExt(name, "")
		if i := slices.IndexFunc(game.Folders, func(folder *game.Folder) bool { return folder.Holds(p.profile, inner) }); i >= 0 {
			return game.Folders[i], names.Stem(stem)
		}
	}
	top, _, nested := strings.Cut(name, "/")
	here := game.FolderCalled(p.profile, top)
	if p.Kingdoms() && nested {
		return nil, "" // its folders are not all established
	}
	switch folder := game.FolderFor(p.profile, name); {
	case folder == game.Models && here == game.Models:
		return nil, "" // a value may name a folder inside
	case folder != nil && folder != game.Units:
		return folder, stem
	case folder != nil, ext == ".tdf", ext == ".txt" && (here == game.Units || here == game.Weapons || here == game.Downloads):
		return folderByContent(p, l), stem
	}
	return nil, ""
}

// folderByContent returns the folder for the kind of definition that a text file holds, or nil.
func folderByContent(p *pass, l vfs.Layer) *game.Folder {
	if game.GameData.Holds(p.profile, l.Path()) && !names.Equal(l.Name(), "weapons.tdf") {
		return nil
	}
	text := p.Doc(l).Text
	if text.Child("UNITINFO") != nil {
		return game.Units
	}
	for _, s := range text.Sections {
		switch {
		case p.Kingdoms():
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
