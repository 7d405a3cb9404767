package vfs

import (
	"cmp"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/vfs/internal/program"
)

const (
	stockExecutable = "TotalA.exe"
	stockGP3        = "rev31.gp3"
	stockSettings   = "totala.ini"
	// communityPatch is the profile that every known patched engine builds on.
	communityPatch = "ta-3.9.02"
)

// findPatches turns retail Total Annihilation's profile into that of the engine in the game's folder, if there is one.
func (d *Detection) findPatches(s *survey, archives []*candidate) {
	game := s.game
	loader := d.readLoader(game)
	settingsFiles := []string{loader.SettingsFile}
	exe, file := d.readExecutable(game, loader)
	if file != "" {
		d.takeExecutable(exe, file, loader)
		settingsFiles = []string{cmp.Or(loader.SettingsFile, exe.SettingsFile)}
	} else {
		d.takeGP3(archives, loader)
		settingsFiles = append(settingsFiles, names.Stem(d.Profile.Archives[0].Pattern)+".ini", "Settings.ini", stockSettings)
	}
	if d.Has(ClueLoader) {
		d.leaveRetail()
	}
	for _, name := range settingsFiles {
		if n := childOf(game, name); n != nil && !n.IsDir && d.takeSettings(n) {
			break
		}
	}
	d.takeUnitVersion(exe, file)
	d.takeLibrary(s, childOf(game, exe.Library))
}

func (d *Detection) takeUnitVersion(exe program.Names, file string) {
	if exe.UnitVersion != 0 && exe.UnitVersion != d.Profile.UnitVersion {
		d.Profile.UnitVersion = exe.UnitVersion
		d.notef(ClueGates, file, "loads units up to Version %v", exe.UnitVersion)
	}
}

type libraryVerdict struct {
	allowsLoose bool
	err         error
}

// takeLibrary looks into the library that the executable loads from its own folder, which may be nil.
func (d *Detection) takeLibrary(s *survey, n *disk.Node) {
	if n == nil || n.IsDir {
		return
	}
	found := s.libraries.Get(n, func() libraryVerdict {
		allows, err := readProgramFile(n, func(file *os.File) (bool, error) { return program.AllowsLoose(file) })
		return libraryVerdict{allowsLoose: allows, err: err}
	})
	if found.err != nil {
		d.notef(ClueUnreadable, n.Name, "%v", found.err)
	}
	if found.allowsLoose {
		d.Profile.LooseDefinitions = true
		d.notef(ClueGates, n.Name, "makes the game load loose unit and weapon files")
	}
}

// leaveRetail takes in evidence of a patch that renames nothing.
func (d *Detection) leaveRetail() {
	if d.Profile.Name == string(TotalAnnihilation) {
		d.Profile = profileNamed(communityPatch)
	}
}

// readProgramFile opens n for read.
func readProgramFile[T any](n *disk.Node, read func(*os.File) (T, error)) (T, error) {
	file, err := disk.Open(n.Path)
	if err != nil {
		var none T
		return none, disk.Cause(err)
	}
	defer file.Close()
	return read(file)
}

// readLoader returns a loader that changes nothing if there is none.
func (d *Detection) readLoader(game *disk.Node) program.Loader {
	n := childOf(game, program.LoaderFile)
	if n == nil || n.IsDir {
		return program.Loader{}
	}
	loader, err := readProgramFile(n, func(file *os.File) (*program.Loader, error) { return program.ReadLoader(file) })
	if err != nil {
		d.notef(ClueUnreadable, n.Name, "%v", err)
	}
	if loader == nil {
		return program.Loader{}
	}
	text := "a patch loader, which changes the executable in " + words.Count(len(loader.Patches), "place")
	if loader.GP3 != "" {
		text += " and makes it load " + loader.GP3
	}
	d.notef(ClueLoader, n.Name, "%s", text)
	return *loader
}

// readExecutable returns the game's executable and its file's name, which is empty if there is none.
func (d *Detection) readExecutable(game *disk.Node, loader program.Loader) (exe program.Names, file string) {
	for _, n := range executables(game) {
		found, err := readProgramFile(n, func(file *os.File) (program.Names, error) { return program.ReadExecutable(file, loader.Patches) })
		if err == nil {
			err = profileOf(found, loader).check()
		}
		isOther := errors.Is(err, program.ErrOtherProgram)
		switch {
		case isOther && names.Equal(n.Name, stockExecutable):
			d.notef(ClueRemark, n.Name, "%v, so its names cannot be read", err)
		case isOther:
		case err != nil:
			d.notef(ClueUnreadable, n.Name, "%v", err)
		case file == "":
			exe, file = found, n.Name
		case found.GP3 != exe.GP3:
			d.notef(ClueRemark, n.Name, "another engine, which loads %s; %s is taken to be the one played", found.GP3, file)
		}
	}
	return exe, file
}

// executables lists a folder's programs, the one that is usually started first.
func executables(game *disk.Node) []*disk.Node {
	if game == nil {
		return nil
	}
	var list []*disk.Node
	for _, n := range game.Children {
		switch {
		case n.IsDir || names.Ext(n.Name) != ".exe":
		case names.Equal(n.Name, stockExecutable):
			list = slices.Insert(list, 0, n)
		default:
			list = append(list, n)
		}
	}
	return list
}

func (d *Detection) takeExecutable(exe program.Names, file string, loader program.Loader) {
	d.Profile = profileOf(exe, loader)
	text := "loads " + d.Profile.Archives[0].Pattern + " and reads " + describeFolders(d.Profile.Folders)
	if exe.Version != "" {
		text = "version " + exe.Version + "; " + text
	}
	d.notef(ClueExecutable, file, "%s", text)
	if strings.HasPrefix(strings.TrimPrefix(exe.Version, "v"), "3.9") {
		d.leaveRetail()
	}
}

// profileOf gives an executable's names to the profile of the engine that loads its .gp3.
func profileOf(exe program.Names, loader program.Loader) *Profile {
	p := familyOf(cmp.Or(loader.GP3, exe.GP3))
	for i, pattern := range []string{exe.CCX, exe.UFO, exe.HPI} {
		respell(&p.Archives[1+i].Pattern, pattern)
	}
	respell(&p.UnitExtension, exe.UnitExtension)
	respell(&p.Folders.Units, exe.Units)
	respell(&p.Folders.Weapons, exe.Weapons)
	respell(&p.Folders.GameData, exe.GameData)
	respell(&p.Folders.GUIs, exe.GUIs)
	respell(&p.Folders.UnitPics, exe.UnitPics)
	respell(&p.Folders.Download, cmp.Or(loader.Download, exe.Download))
	respell(&p.Folders.AI, exe.AI)
	if retail := profileNamed(string(TotalAnnihilation)); p.Name == retail.Name && !reflect.DeepEqual(p, retail) {
		p.Name, p.Title = unknownEngine, "Total Annihilation with changed names"
	}
	return p
}

// respell changes a name unless the game would see no difference.
func respell(name *string, found string) {
	if !names.Equal(*name, found) {
		*name = found
	}
}

// takeSettings reports whether the file sets a limit.
func (d *Detection) takeSettings(n *disk.Node) bool {
	s, err := readProgramFile(n, func(file *os.File) (program.Settings, error) { return program.ReadSettings(file) })
	if err != nil {
		d.notef(ClueUnreadable, n.Name, "%v", err)
	}
	if s.UnitTypes == 0 && s.WeaponIDs == 0 {
		return false
	}
	d.leaveRetail()
	limits := &d.Profile.Limits
	if s.UnitTypes > 0 {
		limits.UnitTypes = s.UnitTypes
		d.notef(ClueSettings, n.Name, "room for %s", words.Count(s.UnitTypes, "unit type"))
	}
	switch asked := words.Count(s.WeaponIDs, "weapon ID"); {
	case s.WeaponIDs == 0:
	case d.Has(ClueLoader):
		d.notef(ClueRemark, n.Name, "asks for %s, but the community library that comes with the patch loader ignores that", asked)
	default:
		d.notef(ClueSettings, n.Name, "room for %s", asked)
		d.remarkOnWeaponIDs(n.Name, s)
		limits.WeaponIDs = s.WeaponIDs
	}
	return true
}

// remarkOnWeaponIDs says where the IDs that a settings file asks for do not work.
func (d *Detection) remarkOnWeaponIDs(file string, s program.Settings) {
	if stock := profileNamed(string(TotalAnnihilation)).Limits.WeaponIDs; s.WeaponIDs > stock && !s.MultiplayerIDs {
		d.notef(ClueRemark, file, "weapon IDs above %d work in single player only", stock-1)
	}
	if usual := d.Profile.Limits.WeaponIDs; s.WeaponIDs > usual {
		d.notef(ClueRemark, file, "today's community library ignores this setting, and has %s", words.Count(usual, "weapon ID"))
	}
}
