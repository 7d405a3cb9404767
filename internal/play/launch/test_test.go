package launch

import (
	"slices"
	"testing"

	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/play/crash"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func TestACulpritKeepsTheSuspectsAmongItsOwnFiles(t *testing.T) {
	t.Parallel()
	const header = "[GlobalHeader]{[Schema 0]{Type=Network 1;}}"
	files := testkit.Must(vfs.Mount(t.Context(), testkit.Folder(t, "maps/a.ota", header, "maps/a.tnt", "x", "maps/b.ota", header, "maps/b.tnt", "x"), vfs.Options{}))
	defer files.Close()
	c := testkit.Must(catalog.Load(t.Context(), files))
	suspects := []crash.Suspect{{Kind: "terrain", Path: "maps/a.tnt"}, {Kind: "terrain", Path: "maps/b.tnt"}}
	var paths []string
	for _, s := range rank(c, []*catalog.Def{c.Played(catalog.Map, "b")}, suspects) {
		paths = append(paths, s.Path)
	}
	if !slices.Equal(paths, []string{"maps/b.ota", "maps/b.tnt"}) {
		t.Errorf("got %q", paths)
	}
}
