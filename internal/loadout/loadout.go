package loadout

import (
	"context"
	"io/fs"
	"path/filepath"
	"sync"
	"time"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// View is the install as it was at one time. Its functions do their work on
// first use. Close its FS after each use, so that no archive stays open:
// Windows would not let the user replace it.
type View struct {
	FS       *vfs.FS
	Renderer *render.Renderer
	// Mounted tells one view from the next.
	Mounted time.Time
	Catalog func() (*catalog.Catalog, error)
	// Memo holds what has been worked out from single files, in this view and earlier ones.
	Memo   *filememo.Store
	Stats  func() *install.Stats
	Doubts func() []install.Doubt
	Report func() (*check.Report, error)
	// Conflicts includes equal copies if all is set.
	Conflicts func(all bool) (*install.Conflicts, error)

	isHuge   func() bool
	index    func() *index
	folders  memo.Map[string, []install.DirEntry]
	pictures *pictureCache
}

func newView(ctx context.Context, f *vfs.FS, files *filememo.Store, pictures *pictureCache) *View {
	v := &View{FS: f, Mounted: time.Now(), Memo: files, pictures: pictures}
	v.Catalog = sync.OnceValues(func() (*catalog.Catalog, error) { return catalog.LoadWith(ctx, f, files) })
	v.Renderer = render.New(ctx, f)
	v.Renderer.MaxPixels = MaxPixels
	v.Renderer.Catalog = v.Catalog
	v.Stats = sync.OnceValue(func() *install.Stats { return install.Count(f) })
	v.Doubts = sync.OnceValue(func() []install.Doubt { return install.Doubts(f) })
	v.isHuge = sync.OnceValue(func() bool { return countOnDisk(f) > 2000 })
	v.index = sync.OnceValue(func() *index { return newIndex(f) })
	v.Report = sync.OnceValues(func() (*check.Report, error) {
		c, err := v.Catalog()
		if err != nil {
			return nil, err
		}
		return check.Install(ctx, c)
	})
	conflicts := map[bool]func() (*install.Conflicts, error){}
	for _, all := range []bool{false, true} {
		conflicts[all] = sync.OnceValues(func() (*install.Conflicts, error) { return install.FindConflicts(ctx, f, all) })
	}
	v.Conflicts = func(all bool) (*install.Conflicts, error) { return conflicts[all]() }
	return v
}

// countOnDisk counts the archives and loose files that a look for changes has to ask the disk about.
func countOnDisk(f *vfs.FS) int {
	count := len(f.Sources())
	for _, s := range f.Sources() {
		if s.Reader != nil {
			continue
		}
		_ = filepath.WalkDir(s.Path, func(string, fs.DirEntry, error) error { // what cannot be read costs no time
			count++
			return nil
		})
	}
	return count
}

// Folder is [install.ListFolder] for a folder that exists. Do not change the result.
func (v *View) Folder(dir string) []install.DirEntry {
	return v.folders.Get(names.Fold(dir), func() []install.DirEntry {
		entries, _ := install.ListFolder(v.FS, dir)
		return entries
	})
}
