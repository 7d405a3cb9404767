package install

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/memo"
)

// These are patterns below the home folder. Flatpak and Snap each give a program a home of its own.
var (
	steamFolders = []string{".steam/steam", ".local/share/Steam", "Library/Application Support/Steam",
		".var/app/com.valvesoftware.Steam/.local/share/Steam", "snap/steam/common/.local/share/Steam"}
	wineDrives = []string{".wine/drive_c", "Games/*/drive_c", ".local/share/wineprefixes/*/drive_c",
		".local/share/bottles/bottles/*/drive_c", ".var/app/com.usebottles.bottles/data/bottles/bottles/*/drive_c"}
	heroicLists = []string{".config/heroic/gog_store/installed.json", ".var/app/com.heroicgameslauncher.hgl/config/heroic/gog_store/installed.json",
		"AppData/Roaming/heroic/gog_store/installed.json", "Library/Application Support/heroic/gog_store/installed.json"}
)

func below(home string, patterns []string) (paths []string) {
	for _, pattern := range patterns {
		found, _ := fs.Glob(os.DirFS(home), pattern) // the patterns are sound
		for _, name := range found {
			paths = append(paths, filepath.Join(home, name))
		}
	}
	return paths
}

func heroicGames(home string) (dirs []string) {
	for _, name := range below(home, heroicLists) {
		var list struct {
			Installed []struct {
				Path string `json:"install_path"`
			}
		}
		if data, err := disk.ReadFile(name); err != nil || json.Unmarshal(data, &list) != nil {
			continue
		}
		for _, game := range list.Installed {
			dirs = append(dirs, game.Path)
		}
	}
	return dirs
}

// UsualPlaces lists the folders into which the stores, their launchers and the discs' installers put the games.
func UsualPlaces() []string {
	var drives, places []string
	steams, games := registered()
	if prefix := os.Getenv("WINEPREFIX"); prefix != "" {
		drives = append(drives, filepath.Join(prefix, "drive_c"))
	}
	if runtime.GOOS == "windows" {
		drives = append(drives, Roots()...)
	}
	if home, err := os.UserHomeDir(); err == nil {
		drives = slices.Concat(drives, []string{home}, below(home, wineDrives))
		steams, games = append(steams, below(home, steamFolders)...), append(games, heroicGames(home)...)
		places = append(places, filepath.Join(home, "Games", "Heroic"))
	}
	for _, game := range games {
		places = append(places, filepath.Dir(game))
	}
	for _, drive := range drives {
		programs := filepath.Join(drive, "Program Files (x86)")
		steams = append(steams, filepath.Join(programs, "Steam"))
		places = append(places, filepath.Join(drive, "GOG Games"), filepath.Join(programs, "GOG Galaxy", "Games"),
			filepath.Join(drive, "Cavedog"), filepath.Join(drive, "Games"))
	}
	for _, steam := range steams {
		for _, library := range steamLibraries(steam) {
			places = append(places, filepath.Join(library, "steamapps", "common"))
		}
	}
	return places
}

var libraryPath = memo.Regexp(`"path"\s+"([^"]+)"`)

// steamLibraries lists Steam's own folder, and those that the user has added on other drives.
func steamLibraries(steam string) []string {
	libraries := []string{steam}
	list, _ := disk.ReadFile(filepath.Join(steam, "steamapps", "libraryfolders.vdf")) // absent without Steam
	for _, match := range libraryPath().FindAllSubmatch(list, -1) {
		libraries = append(libraries, strings.ReplaceAll(string(match[1]), `\\`, `\`))
	}
	return libraries
}

// WrittenFolders returns a game's folder, and the one in which Windows keeps what the game has written if it
// may not write to its own, as under Program Files.
func WrittenFolders(dir string) []string {
	folders := []string{dir}
	whole, err := filepath.Abs(dir)
	if local := os.Getenv("LOCALAPPDATA"); local != "" && err == nil {
		folders = append(folders, filepath.Join(local, "VirtualStore", whole[len(filepath.VolumeName(whole)):]))
	}
	return folders
}
