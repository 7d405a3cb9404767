// Package loadout opens an install with mods in it, as the game would get them. It owns
// the mounting, the caches and the finding of a thing by its name.
package loadout

import (
	"context"
	"sync"
	"sync/atomic"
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

// Spec says what a loadout holds.
type Spec struct {
	// Install has an empty Path if there is none.
	Install install.Spec
	// Mods each take the place of any archive of the name that they will ship as.
	Mods []vfs.Mod
	// Without names archives of the install to leave out.
	Without []string
}

func (s Spec) mount(ctx context.Context, options vfs.Options) (*vfs.FS, error) {
	options.With, options.Without = s.Mods, s.Without
	return s.Install.Mount(ctx, options)
}

// Loadout is an install and its mods as they were at one time. Its functions do their work on first use.
type Loadout struct {
	Spec     Spec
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

	verdict  atomic.Pointer[check.Report]
	index    func() *index
	folders  memo.Map[string, []install.DirEntry]
	pictures *pictureCache
}

// Open mounts a loadout. ctx also governs the work that its functions do later.
func Open(ctx context.Context, spec Spec) (*Loadout, error) {
	f, err := spec.mount(ctx, vfs.Options{})
	if err != nil {
		return nil, err
	}
	return newLoadout(ctx, spec, f, new(filememo.Store), new(pictureCache)), nil
}

// With opens the same install with other mods, and without other archives. The two
// share their open archives and all that has been read from files which both have.
func (v *Loadout) With(ctx context.Context, mods []vfs.Mod, without ...string) (*Loadout, error) {
	spec := Spec{Install: v.Spec.Install, Mods: mods, Without: without}
	options := vfs.Options{Reuse: v.FS}
	if v.FS.Dir() != "" {
		options.Profile = v.FS.Profile()
	}
	f, err := spec.mount(ctx, options)
	if err != nil {
		return nil, err
	}
	other := newLoadout(ctx, spec, f, v.Memo, new(pictureCache))
	other.Renderer.MaxPixels = v.Renderer.MaxPixels
	return other, nil
}

// OpenFile opens a file on disk with the mod around it, over the install. mayRead says whether a folder may be read.
func OpenFile(ctx context.Context, spec Spec, file string, mayRead func(dir string) bool) (*Loadout, vfs.Layer, error) {
	f, l, err := install.OpenDisk(ctx, spec.Install, spec.Mods, file, mayRead)
	if err != nil {
		return nil, l, err
	}
	return newLoadout(ctx, spec, f, new(filememo.Store), new(pictureCache)), l, nil
}

// Close closes the archives, since Windows would not let the user replace an open one. Any later use opens them again.
func (v *Loadout) Close() {
	_ = v.FS.Close() // they were only read
}

// Find finds a file by its path, or by a name that is unique. The name may leave off any of the extensions.
func (v *Loadout) Find(typed string, extensions ...string) (vfs.Layer, error) {
	return install.Locate(v.FS, typed, extensions...)
}

// Verdict reports what the mods cause in the install. With no mods, it reports on the install.
func (v *Loadout) Verdict(ctx context.Context) (*check.Report, error) {
	if r := v.verdict.Load(); r != nil {
		return r, nil
	}
	r, err := check.MountWith(ctx, v.Spec.Install, v.FS, v.Memo)
	if err == nil {
		v.verdict.Store(r)
	}
	return r, err
}

func newLoadout(ctx context.Context, spec Spec, f *vfs.FS, files *filememo.Store, pictures *pictureCache) *Loadout {
	v := &Loadout{Spec: spec, FS: f, Mounted: time.Now(), Memo: files, pictures: pictures}
	v.Catalog = sync.OnceValues(func() (*catalog.Catalog, error) { return catalog.LoadWith(ctx, f, files) })
	v.Renderer = render.New(ctx, f)
	v.Renderer.Catalog = v.Catalog
	v.Stats = sync.OnceValue(func() *install.Stats { return install.Count(f) })
	v.Doubts = sync.OnceValue(func() []install.Doubt { return install.Doubts(f) })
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

// Folder is [install.ListFolder] for a folder that exists. Do not change the result.
func (v *Loadout) Folder(dir string) []install.DirEntry {
	return v.folders.Get(names.Fold(dir), func() []install.DirEntry {
		entries, _ := install.ListFolder(v.FS, dir)
		return entries
	})
}
