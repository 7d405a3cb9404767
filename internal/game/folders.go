package game

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/vfs"
)

// Folder is a place where a game looks for one type of file.
type Folder struct {
	stock   string
	renamed func(vfs.Folders) string // nil if no engine renames it
	ext     string

	// Nested is set if the game also looks in the folders below.
	Nested bool
	// ByEngine is set if the engine opens files here by names of its own, and not only those that definitions give.
	ByEngine bool
	// Only is set if this type of file belongs nowhere else.
	Only bool
}

// The top folders. One that holds several types has an entry for each that definitions name.
var (
	Units     = &Folder{stock: "units", renamed: func(f vfs.Folders) string { return f.Units }, ext: ".fbi", Only: true}
	Weapons   = &Folder{stock: "weapons", renamed: func(f vfs.Folders) string { return f.Weapons }, ext: ".tdf"}
	GameData  = &Folder{stock: "gamedata", renamed: func(f vfs.Folders) string { return f.GameData }, ext: ".tdf", ByEngine: true}
	GUIs      = &Folder{stock: "guis", renamed: func(f vfs.Folders) string { return f.GUIs }, ext: ".gui", ByEngine: true}
	UnitPics  = &Folder{stock: "unitpics", renamed: func(f vfs.Folders) string { return f.UnitPics }, ext: ".pcx"}
	Downloads = &Folder{stock: "download", renamed: func(f vfs.Folders) string { return f.Download }, ext: ".tdf", ByEngine: true}
	AI        = &Folder{stock: "ai", renamed: func(f vfs.Folders) string { return f.AI }, ext: ".txt", ByEngine: true}
	Anims     = &Folder{stock: "anims", ext: ".gaf"}
	Bitmaps   = &Folder{stock: "bitmaps", ext: ".pcx", ByEngine: true}
	Campaigns = &Folder{stock: "camps", ext: ".tdf", ByEngine: true}
	Features  = &Folder{stock: "features", ext: ".tdf", Nested: true}
	Fonts     = &Folder{stock: "fonts", ext: ".fnt", ByEngine: true}
	Maps      = &Folder{stock: "maps", ext: ".ota", Only: true}
	Terrains  = &Folder{stock: "maps", ext: ".tnt", Only: true}
	Models    = &Folder{stock: "objects3d", ext: ".3do", Only: true}
	Palettes  = &Folder{stock: "palettes", ext: ".pal", ByEngine: true}
	Scripts   = &Folder{stock: "scripts", ext: ".cob", Only: true}
	Sections  = &Folder{stock: "sections", ext: ".sct", Nested: true, ByEngine: true}
	Sounds    = &Folder{stock: "sounds", ext: ".wav"}
	Textures  = &Folder{stock: "textures", ext: ".gaf"}

	// These are Kingdoms' alone.
	CanBuild      = &Folder{stock: "canbuild", ext: ".tdf", Nested: true, ByEngine: true}
	KingdomsMaps  = &Folder{stock: "kmap", ext: ".ota"}
	Missions      = &Folder{stock: "missions", ext: ".ota"}
	Ground        = &Folder{stock: "terrain", ext: ".jpg", ByEngine: true}
	Translations  = &Folder{stock: "translate", ext: ".tdf"}
	CrusadesUnits = &Folder{stock: "unitscb", ext: ".fbi", ByEngine: true}
)

// The folders inside those that definitions refer to.
var (
	Briefings     = &Folder{stock: "camps/briefs", ext: ".txt"}
	Narrations    = &Folder{stock: "camps/briefs", ext: ".wav"}
	UnitLists     = &Folder{stock: "camps/useonly", ext: ".tdf"}
	Glamour       = &Folder{stock: "bitmaps/glamour", ext: ".pcx"}
	BuildPictures = &Folder{stock: "anims/buildpic", ext: ".jpg"} // Kingdoms'
)

// Other types of file in the top folders.
var (
	ScriptSources    = &Folder{stock: "scripts", ext: ".bos"}
	KingdomsTerrains = &Folder{stock: "kmap", ext: ".tnt"}
)

// Folders lists the top folders.
var Folders = []*Folder{
	Units, Weapons, GameData, GUIs, UnitPics, Downloads, AI, Anims, Bitmaps, Campaigns, Features, Fonts, Maps, Terrains, Models,
	Palettes, Scripts, Sections, Sounds, Textures, CanBuild, KingdomsMaps, Missions, Ground, Translations, CrusadesUnits,
}

// Stock returns the folder's name in the unpatched game.
func (f *Folder) Stock() string { return f.stock }

// Name returns the folder's name in an engine.
func (f *Folder) Name(p *vfs.Profile) string {
	if f.renamed != nil {
		return f.renamed(p.Folders)
	}
	return f.stock
}

// Ext returns the folded extension of the folder's files, dot included.
func (f *Folder) Ext(p *vfs.Profile) string {
	if f == Units && !names.Equal(p.UnitExtension, f.ext[1:]) {
		return "." + names.Fold(p.UnitExtension)
	}
	return f.ext
}

// Stem returns what the game keeps of a value that names a file: all up to its last dot.
func Stem(value string) string {
	value = strings.ReplaceAll(value, `\`, "/")
	return names.WithExt(value, "")
}

// Path returns the path of the file that a value names.
func (f *Folder) Path(p *vfs.Profile, value string) string {
	return f.Name(p) + "/" + Stem(value) + f.Ext(p)
}

// Holds reports whether a listing of the folder would find the file at name.
func (f *Folder) Holds(p *vfs.Profile, name string) bool {
	dir := f.Name(p)
	if len(name) <= len(dir) || name[len(dir)] != '/' || !names.HasPrefix(name, dir) || !names.Equal(path.Ext(name), f.Ext(p)) {
		return false
	}
	return f.Nested || !strings.Contains(name[len(dir)+1:], "/")
}

func firstFolder(fits func(*Folder) bool) *Folder {
	if i := slices.IndexFunc(Folders, fits); i >= 0 {
		return Folders[i]
	}
	return nil
}

// FolderCalled returns the top folder of that name in an engine, or nil.
func FolderCalled(p *vfs.Profile, name string) *Folder {
	return firstFolder(func(f *Folder) bool { return names.Equal(f.Name(p), name) })
}

// StockFolder returns the top folder that has a name in the unpatched game, or nil.
func StockFolder(name string) *Folder {
	return firstFolder(func(f *Folder) bool { return names.Equal(f.stock, name) })
}

// FolderFor returns the one folder in which a file of this name can belong, or nil if its extension does not tell.
func FolderFor(p *vfs.Profile, name string) *Folder {
	ext := path.Ext(name)
	return firstFolder(func(f *Folder) bool { return f.Only && names.Equal(f.Ext(p), ext) })
}

// BuiltInProfiles lists the engines that hapi knows. Do not change the result.
var BuiltInProfiles = sync.OnceValue(func() (list []*vfs.Profile) {
	for _, name := range vfs.ProfileNames() {
		if p, err := vfs.LoadProfile(name); err == nil {
			list = append(list, p)
		}
	}
	return list
})

// Aliases lists the folder's names in the built-in engines and in p, which may be nil.
func (f *Folder) Aliases(p *vfs.Profile) []string {
	list := []string{f.stock}
	for _, engine := range append(slices.Clip(BuiltInProfiles()), p) {
		if engine != nil && !slices.Contains(list, f.Name(engine)) {
			list = append(list, f.Name(engine))
		}
	}
	return list
}

// GoesBy reports whether name is one of [Folder.Aliases], in any letter case.
func (f *Folder) GoesBy(p *vfs.Profile, name string) bool {
	return slices.ContainsFunc(f.Aliases(p), func(alias string) bool { return names.Equal(alias, name) })
}

// AllFolderNames lists the names of all top folders in the built-in engines and in p, which may be nil.
func AllFolderNames(p *vfs.Profile) (list []string) {
	for _, f := range Folders {
		list = append(list, f.Aliases(p)...)
	}
	return list
}

// Blank returns what a file must hold so as only to hide the copies below it. That is nothing, but for two kinds
// in TA: an empty unit file ends the search for units, and an empty download file crashes the game.
func Blank(p *vfs.Profile, path string) []byte {
	switch {
	case p.Engine != vfs.TotalAnnihilation:
	case Units.Holds(p, path):
		return []byte("[UNITINFO]\r\n{\r\n}\r\n")
	case Downloads.Holds(p, path):
		return []byte("[MENUENTRY1]\r\n{\r\n\tUNITMENU=" + NoUnit + ";\r\n}\r\n")
	}
	return nil
}
