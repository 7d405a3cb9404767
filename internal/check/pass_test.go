package check_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func townWith(t *testing.T, mistake change) *catalog.Catalog {
	mod := addOn()
	mistake(mod)
	f := testkit.Must(vfs.Mount(t.Context(), installTown(t, "mod.ufo", testkit.UFO(mod.pairs()...)), vfs.Options{}))
	t.Cleanup(func() { f.Close() })
	return testkit.Must(catalog.Load(t.Context(), f))
}

func TestNoAnalyzerNeedsAnother(t *testing.T) {
	t.Parallel()
	for name, p := range mistakes {
		cat := townWith(t, p.mistake)
		apart := testkit.Must(check.EachAlone(t.Context(), cat))
		together := testkit.Must(check.Install(t.Context(), cat))
		if got := together.With(apart).Findings; !slices.Equal(got, together.Findings) {
			t.Errorf("%s: alone they find %v, and together %v", name, got, together.Findings)
		}
	}
}

func TestACancelledCheckIsNoCleanOne(t *testing.T) {
	t.Parallel()
	cat := townWith(t, mistakes["cut script"].mistake)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	ota, _ := cat.FS.Winner(mapFile)
	_, ofInstall := check.Install(ctx, cat)
	_, ofMap := check.Map(ctx, cat, ota)
	if !errors.Is(ofInstall, context.Canceled) || !errors.Is(ofMap, context.Canceled) {
		t.Errorf("got %v and %v", ofInstall, ofMap)
	}
}
