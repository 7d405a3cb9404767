package catalog_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/art/sample"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

// loadFolder reads an install of the given files.
func loadFolder(t *testing.T, files ...string) *catalog.Catalog {
	t.Helper()
	f := testkit.Must(vfs.Mount(t.Context(), testkit.Folder(t, files...), vfs.Options{}))
	t.Cleanup(func() { _ = f.Close() })
	return testkit.Must(catalog.Load(t.Context(), f))
}

// loadArchive reads an install of one archive with the given files.
func loadArchive(t *testing.T, files ...string) *catalog.Catalog {
	t.Helper()
	return loadFolder(t, "a.ufo", testkit.UFO(files...), "totala1.hpi", testkit.UFO())
}

func unitText(name, keys string) string {
	return "[UNITINFO]{UnitName=" + name + ";Copyright=" + catalog.Copyright + ";" + keys + "}"
}

// pageText is a menu page with the usual four gadgets, the given buttons, and an order that has a unit's name.
func pageText(buttons ...string) string {
	text := strings.Repeat("[G]{[COMMON]{name=HEADER;}}\n", 4)
	for i, name := range buttons {
		text += fmt.Sprintf("[G]{[COMMON]{id=1;name=%s;xpos=%d;width=64;height=64;}}\n", name, 64*i)
	}
	return text + "[G]{[COMMON]{id=1;name=B;attribs=16;width=54;height=30;}}"
}

func sequences(list ...string) string {
	var all []sample.Sequence
	for _, name := range list {
		all = append(all, sample.Sequence{Name: name})
	}
	return string(sample.GAF(all...))
}

func terrainWith(features ...string) string {
	return string(sample.TNT(sample.Map{
		Picture: image.NewPaletted(image.Rect(0, 0, 32, 32), nil), Features: features,
		Cell: func(int, int) (uint8, uint16) { return 0, 0xffff },
	}))
}
