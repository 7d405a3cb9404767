package vfs_test

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func TestGlobIgnoresCase(t *testing.T) {
	t.Parallel()
	archive := testkit.UFO("Units/ARMCOM.FBI", "", "Units/armpw.fbi", "", "Units/Corak.Fbi", "", "Units/sub/x.fbi", "", "maps/[V] M.TNT", "")
	for kind, fsys := range map[string]fs.FS{
		"archive": testkit.Must(testkit.Open([]byte(archive))),
		"install": mount(t, testkit.Folder(t, "a.ufo", archive), vfs.Options{}),
	} {
		for pattern, want := range map[string]string{
			"units/*.fbi":      "units/ARMCOM.FBI|units/Corak.Fbi|units/armpw.fbi",
			"u*/[A-B]rm*":      "Units/ARMCOM.FBI|Units/armpw.fbi",
			"*/SUB/X.FBI":      "Units/sub/x.fbi",
			`maps/\[v\] ?.tnt`: "maps/[V] M.TNT",
			"units/corak.fbi":  "units/corak.fbi",
			"nothing/*":        "",
			"/units/*":         "",
		} {
			if got := strings.Join(testkit.Must(fs.Glob(fsys, pattern)), "|"); got != want {
				t.Errorf("%s, %s: got %s", kind, pattern, got)
			}
		}
		if got := testkit.Must(fs.Glob(testkit.Must(fs.Sub(fsys, "UNITS")), "*.fbi")); len(got) != 3 {
			t.Errorf("%s, below a folder: got %v", kind, got)
		}
		if _, err := fs.Glob(fsys, "units/["); !errors.Is(err, path.ErrBadPattern) {
			t.Errorf("%s: a bad pattern gives %v", kind, err)
		}
		if err := fstest.TestFS(fsys, "Units/ARMCOM.FBI"); err != nil {
			t.Errorf("%s: %v", kind, err)
		}
	}
}
