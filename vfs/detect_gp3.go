package vfs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/vfs/internal/program"
)

// unknownEngine names a detected profile that no built-in one stands for.
const unknownEngine = "patched"

// familyOf returns the profile of the engine that loads a .gp3 of that name.
func familyOf(gp3 string) *Profile {
	if names.Equal(gp3, stockGP3) {
		return profileNamed(string(TotalAnnihilation))
	}
	if name := ownerOf(gp3); name != "" {
		return profileNamed(name)
	}
	p := profileNamed(communityPatch)
	p.Name, p.Extends, p.Title = unknownEngine, communityPatch, "Total Annihilation patched to load "+gp3
	p.Archives[0].Pattern = gp3
	return p
}

// ownerOf returns the built-in profile that has a .gp3 of its own with that name, or "".
func ownerOf(gp3 string) string {
	for _, name := range []string{"escalation", "mayhem", "prota", "zero"} {
		if profileNamed(name).Archives[0].Matches(gp3) {
			return name
		}
	}
	return ""
}

// takeGP3 infers the engine from the largest .gp3 that only a patched one can be meant to load.
func (d *Detection) takeGP3(archives []*candidate, loader program.Loader) {
	if named := familyOf(loader.GP3); loader.GP3 != "" && named.check() == nil {
		d.Profile = named
		archives = slices.DeleteFunc(slices.Clone(archives), func(c *candidate) bool { return !names.Equal(c.name, loader.GP3) })
	}
	var largest *candidate
	for _, c := range archives {
		if names.Ext(c.name) != ".gp3" || largest != nil && c.node.Size <= largest.node.Size {
			continue
		}
		p := familyOf(c.name)
		usual := p.Folders
		p.Folders = foldersIn(c.reader, usual)
		if (ownerOf(c.name) != "" || p.Folders != usual && !names.Equal(c.name, stockGP3)) && p.check() == nil {
			largest, d.Profile = c, p
		}
	}
	if names.Plain(loader.Download) {
		respell(&d.Profile.Folders.Download, loader.Download)
	}
	if largest != nil {
		d.notef(ClueGP3, largest.name, "with no executable to go by, its name and contents point to an engine that reads %s", describeFolders(d.Profile.Folders))
	}
}

// A role is one of the folders that patched engines rename.
type role struct {
	name *string
	// belongs reports whether a file, in a folder of that name, speaks for the role. Both names are folded.
	belongs func(folder, file string) bool
}

func (f *Folders) roles() []role {
	holds := func(extension string, parts ...string) func(folder, file string) bool {
		return func(folder, file string) bool {
			return names.Ext(file) == extension && slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(folder, part) })
		}
	}
	return []role{
		{name: &f.Units, belongs: holds(".fbi", "unit")},
		{name: &f.Weapons, belongs: holds(".tdf", "weap")},
		{name: &f.GameData, belongs: holds(".tdf", "gamedat")},
		{name: &f.GUIs, belongs: holds(".gui", "gui")},
		{name: &f.UnitPics, belongs: holds(".pcx", "unitpic")},
		{name: &f.Download, belongs: holds(".tdf", "download", "buildmenu")},
		// The executable has room for three letters here.
		{name: &f.AI, belongs: func(folder, file string) bool { return len(folder) <= 3 && file == "default.txt" }},
	}
}

// foldersIn finds the folders that an engine's own archive, which may be nil, was made for.
// A role keeps its usual folder if that is there, or if nothing else fits.
func foldersIn(r *hpi.Reader, usual Folders) Folders {
	if r == nil {
		return usual
	}
	found := usual
	for _, role := range found.roles() {
		if r.Find(*role.name) == nil {
			*role.name = cmp.Or(bestFit(r, role), *role.name)
		}
	}
	return found
}

// bestFit returns the top folder with the most files that speak for the role, or "".
func bestFit(r *hpi.Reader, role role) (name string) {
	most := 0
	for folder := range r.Root().Children() {
		count := 0
		for file := range folder.Children() {
			if role.belongs(names.Fold(folder.Name), names.Fold(file.Name)) {
				count++
			}
		}
		if count > most {
			name, most = folder.Name, count
		}
	}
	return name
}

// describeFolders names those that are not retail's.
func describeFolders(folders Folders) string {
	stock := profileNamed(string(TotalAnnihilation)).Folders.roles()
	var renamed []string
	for i, role := range folders.roles() {
		if !names.Equal(*role.name, *stock[i].name) {
			renamed = append(renamed, *role.name+"/")
		}
	}
	if len(renamed) == 0 {
		return "the stock folders"
	}
	return strings.Join(renamed, ", ")
}
