package addon

import (
	"testing"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
)

// BenchmarkPrepare foresees a move among a player's hundreds of add-ons.
func BenchmarkPrepare(b *testing.B) {
	spec := install.Spec{Context: config.Context{Path: testkit.LargeInstall(b, 500, 20)}}
	for b.Loop() {
		testkit.Must(Prepare(b.Context(), testkit.Must(loadout.Open(b.Context(), loadout.Spec{Install: spec})), Request{Action: Disable, Names: []string{"mod7"}}))
	}
}
