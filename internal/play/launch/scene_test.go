package launch

import (
	"testing"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/duel"
	"github.com/hapi/hapi/internal/play/sandbox"
	"github.com/hapi/hapi/internal/testkit"
)

func TestASceneIsPlayedOnItsMap(t *testing.T) {
	t.Parallel()
	game := t.TempDir()
	testkit.Check(demo.Write(t.Context(), game))
	v := testkit.Must(loadout.Open(t.Context(), loadout.Spec{Install: install.Spec{}.At(game)}))
	defer v.Close()
	for name, scene := range map[string]*sandbox.Scene{
		"a duel":    {Duel: &sandbox.DuelRun{Armies: [2]string{"OTTER", "OTTER"}, Options: duel.Options{Map: "Twin Isles"}}},
		"a pattern": {Map: "twin is*", Commands: []sandbox.Command{{Do: sandbox.Place, Type: "HERON", First: 1}}},
	} {
		b, _, err := fromScene(v, testkit.Must(v.Catalog()), scene)
		if err != nil || b.on == nil || b.on.Name != "Twin Isles" {
			t.Errorf("%s is played on %v, with the error %v", name, b.on, err)
		}
	}
}
