package install_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/testkit"
)

func TestGamesAreFoundWhereLaunchersPutThem(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("WINEPREFIX", filepath.Join(home, "prefix"))
	games := []string{
		".var/app/com.valvesoftware.Steam/.local/share/Steam/steamapps/common/TA", "snap/steam/common/.local/share/Steam/steamapps/common/TA",
		"Games/Heroic/TA", "elsewhere/TA", "prefix/drive_c/Cavedog/TotalA", "Games/lutris/drive_c/GOG Games/TA",
	}
	for _, dir := range games {
		testkit.Write(home, dir+"/totala1.hpi", "")
	}
	listed := testkit.Must(json.Marshal(filepath.Join(home, "elsewhere", "TA")))
	testkit.Write(home, ".config/heroic/gog_store/installed.json", `{"installed":[{"install_path":`+string(listed)+`}]}`)
	found := install.GamesIn(install.UsualPlaces()...)
	for _, dir := range games {
		if !slices.Contains(found, filepath.Join(home, dir)) {
			t.Errorf("%s is not among %q", dir, found)
		}
	}
}
