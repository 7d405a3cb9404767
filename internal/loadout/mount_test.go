package loadout_test

import (
	"testing"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// cutShort returns a folder in which a change was killed just after it had taken a.txt away.
func cutShort(t *testing.T) string {
	return testkit.Folder(t, ".hapi-change/list.json", `{"version":1,"files":[{"path":"a.txt","sum":""}]}`, ".hapi-change/0.old", "old")
}

func TestOpenTakesBackAChangeThatWasCutShort(t *testing.T) {
	t.Parallel()
	for name, spec := range map[string]loadout.Spec{
		"the install":   {Install: install.Spec{}.At(cutShort(t))},
		"a mod":         {Mods: []vfs.Mod{{Path: cutShort(t)}}},
		"the mod shown": {Install: install.Spec{Mod: cutShort(t)}},
	} {
		v := testkit.Must(loadout.Open(t.Context(), spec))
		if _, ok := v.FS.Winner("a.txt"); !ok {
			t.Errorf("%s is mounted halfway through a change", name)
		}
		v.Close()
	}
}

func TestAModInMemoryIgnoresTheCurrentFolder(t *testing.T) {
	t.Chdir(cutShort(t))
	v, err := loadout.Open(t.Context(), loadout.Spec{Mods: []vfs.Mod{{Name: "a.ufo", Edits: []vfs.Edit{{Path: "b.txt", Data: []byte("b")}}}}})
	if err != nil {
		t.Fatal(err)
	}
	v.Close()
}
