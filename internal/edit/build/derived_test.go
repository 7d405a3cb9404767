package build_test

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/codec/wav"
	"github.com/hapi/hapi/internal/edit/build"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/testkit"
)

func TestABuildConvertsOnlyTheSoundsAndMakesOnlyTheTablesThatItMust(t *testing.T) {
	t.Parallel()
	plain := wav.Encode([]byte{0, 0, 0, 0x3f}, wav.UsualRate) // as one float, a half
	float := testkit.Patched(testkit.Patched(bytes.Clone(plain), 20, 1<<16|wav.Float), 32, 32<<16|4)
	other := render.Grey()
	other[9].R = 200
	game := install.Spec{Context: config.Context{Path: testkit.Folder(t, "totala1.hpi", testkit.UFO("palettes/palette.pal", string(pal.Encode(render.Grey()))))}}
	for palette, want := range map[*pal.Palette]int{render.Grey(): 0, other: 256 * 256} {
		dir := testkit.Folder(t, "sounds/plain.wav", string(plain), "sounds/float.wav", string(float), "palettes/palette.pal", string(pal.Encode(palette)), "palettes/PALETTE.SHD", "own")
		files := testkit.Contents(testkit.Must(testkit.Open(cold(t, build.Options{Dir: dir, Spec: game, Force: true}))))
		if files["sounds/plain.wav"] != string(plain) || !strings.HasSuffix(files["sounds/float.wav"], "\x10\x00data\x02\x00\x00\x00\x00\x40") {
			t.Errorf("the sounds are %q and %q", files["sounds/plain.wav"], files["sounds/float.wav"])
		}
		if got := len(files["palettes/palette.alp"]); got != want || files["palettes/PALETTE.SHD"] != "own" || len(files["palettes/palette.pal"]) != pal.FileSize {
			t.Errorf("the blending table has %d bytes, want %d, among %q", got, want, slices.Sorted(maps.Keys(files)))
		}
	}
}
