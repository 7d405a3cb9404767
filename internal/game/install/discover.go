package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/vfs"
)

// Likeness says how much a folder looks like a game's.
type Likeness int

// The degrees of likeness.
const (
	Unlike Likeness = iota
	// HasContent is a folder of add-ons, or a mod's own folder.
	HasContent
	IsGame
)

// LikenessOf goes by the names at the top of dir, so it is quick on any folder.
func LikenessOf(dir string) Likeness {
	entries, _ := os.ReadDir(dir) // what cannot be listed is no game
	folders := game.AllFolderNames(nil)
	likeness := Unlike
	for _, e := range entries {
		name := names.Fold(e.Name())
		switch {
		case slices.Contains([]string{".hpi", ".ccx", ".gp3"}, names.Ext(name)), isGameProgram(name):
			return IsGame
		case names.Ext(name) == ".ufo", slices.ContainsFunc(folders, func(folder string) bool { return names.Equal(folder, name) }):
			likeness = HasContent
		}
	}
	return likeness
}

// HoldsGame reports whether dir has a game's program or data. It asks more than [LikenessOf],
// for which a mod's own .hpi or .gp3 is enough.
func HoldsGame(dir string) bool {
	entries, _ := os.ReadDir(dir) // what cannot be listed is no game
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return isGameProgram(e.Name()) || NamedAsAnyBase(e.Name()) && names.Ext(e.Name()) != ".gp3"
	})
}

func isGameProgram(name string) bool {
	return names.Equal(name, "totala.exe") || names.Equal(name, "kingdoms.exe")
}

// NamedAsAnyBase is [NamedAsBase] for a file whose engine is not known.
func NamedAsAnyBase(name string) bool {
	return names.IsGameArchive(name) && slices.ContainsFunc(game.BuiltInProfiles(), func(p *vfs.Profile) bool { return NamedAsBase(p, name) })
}

// TypedFolder finds the folder that a user means: the path may be in quotes,
// start with ~, or be that of a file in the folder.
func TypedFolder(typed string) (string, error) {
	name := strings.Trim(typed, "\"'“”‘’ \t")
	if name == "" {
		return "", errors.New("name the game's folder")
	}
	if rest, ok := strings.CutPrefix(name, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		name = home + rest
	}
	info, err := os.Stat(name)
	if errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("there is no such folder as %s", name)
	}
	if err != nil {
		return "", fmt.Errorf("%s cannot be opened: %w", name, disk.Cause(err))
	}
	if !info.IsDir() {
		name = filepath.Dir(name)
	}
	return filepath.Abs(name)
}

// Subfolder is a folder in a [Subfolders] listing.
type Subfolder struct {
	Name, Path string
	IsGame     bool
}

// Subfolders lists the folders in dir by name, less the hidden ones.
func Subfolders(dir string) ([]Subfolder, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be listed: %w", dir, disk.Cause(err))
	}
	var list []Subfolder
	for _, e := range entries {
		path := filepath.Join(dir, e.Name())
		if info, err := os.Stat(path); err == nil && info.IsDir() && !strings.HasPrefix(e.Name(), ".") {
			list = append(list, Subfolder{Name: e.Name(), Path: path, IsGame: LikenessOf(path) == IsGame})
		}
	}
	slices.SortFunc(list, func(a, b Subfolder) int { return names.Compare(a.Name, b.Name) })
	return list, nil
}

// Roots lists the tops of the computer's folders: its drives, or /.
func Roots() []string {
	if runtime.GOOS != "windows" {
		return []string{"/"}
	}
	var drives []string
	for letter := 'C'; letter <= 'Z'; letter++ {
		drive := string(letter) + `:\`
		if _, err := os.Stat(drive); err == nil {
			drives = append(drives, drive)
		}
	}
	return drives
}

// GamesIn lists the games in the subfolders of each of dirs. One reached by two paths is listed once.
func GamesIn(dirs ...string) []string {
	var found []string
	seen := map[string]bool{}
	for _, dir := range dirs {
		folders, _ := Subfolders(dir) // most of the usual places do not exist
		for _, folder := range folders {
			if resolved, err := disk.Resolve(folder.Path); err == nil && folder.IsGame && !seen[resolved] {
				seen[resolved] = true
				found = append(found, folder.Path)
			}
		}
	}
	return found
}

// WhyNoGame says what is wrong with dir as a game's folder, or returns nil.
func WhyNoGame(dir string, least Likeness) error {
	info, err := os.Stat(dir)
	if err != nil {
		return fmt.Errorf("%s is no longer there", dir)
	}
	if !info.IsDir() || LikenessOf(dir) >= least {
		return nil
	}
	var hint string
	if below := GamesIn(dir); len(below) > 0 {
		hint = "its subfolder " + filepath.Base(below[0]) + " holds one"
	} else if above := filepath.Dir(dir); LikenessOf(above) == IsGame {
		hint = "the folder above it holds one"
	}
	return fmt.Errorf("%s holds no game; %s", dir, cmp.Or(hint, "look for the folder with totala1.hpi, or for Kingdoms data.hpi"))
}
