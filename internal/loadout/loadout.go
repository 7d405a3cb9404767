// Package loadout opens an install with mods in it, as the game would get them. It owns
// the mounting, the caches and the finding of a thing by its name.
package loadout

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/project"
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
	// Profile is the engine to take if Install names none. Nil goes by the evidence.
	Profile *vfs.Profile
	// Sources says how the sources of the mods that are folders are converted. AsIs has the paths of those in which none are.
	Sources project.Options
	AsIs    []string
}

// Loadout is an install and its mods as they were at one time. Its functions do their work on first use.
type Loadout struct {
	Spec Spec
	// FS has the mods' sources and the files that they become, and Written only what is on disk or among a mod's edits.
	FS, Written *vfs.FS
	Trees       []*project.Tree
	Renderer    *render.Renderer
	// Mounted tells one view from the next.
	Mounted time.Time
	Catalog func() (*catalog.Catalog, error)
	// Memo holds what has been worked out from single files, in this view and earlier ones.
	Memo    *filememo.Store
	Stats   func() *install.Stats
	Doubts  func() []install.Doubt
	Partial func() bool
	Report  func() (*check.Report, error)
	// Conflicts includes equal copies if all is set.
	Conflicts func(all bool) (*install.Conflicts, error)

	mods     []vfs.Mod
	shared   *caches
	verdict  atomic.Pointer[check.Report]
	index    func() *index
	folders  memo.Map[string, []install.DirEntry]
	pictures *pictureCache
}

// Open mounts a loadout. ctx also governs the work that its functions do later.
func Open(ctx context.Context, spec Spec) (*Loadout, error) {
	shared := new(caches)
	m, err := spec.open(ctx, shared, nil, false)
	if err != nil {
		return nil, err
	}
	return newLoadout(ctx, spec, m, shared, new(pictureCache)), nil
}

// With opens the same install with other mods, and without other archives. It is [Loadout.Derive]
// for the same engine, and for the same moment: a folder that v has is not looked at again.
func (v *Loadout) With(ctx context.Context, mods []vfs.Mod, without ...string) (*Loadout, error) {
	spec := v.Spec
	spec.Mods, spec.Without = mods, without
	if v.FS.Dir() != "" {
		spec.Profile = v.FS.Profile()
	}
	return v.derive(ctx, spec, true)
}

// Derive is [Open], but the two share all that has been read from files
// which both have, and their open archives: closing either closes both.
func (v *Loadout) Derive(ctx context.Context, spec Spec) (*Loadout, error) {
	return v.derive(ctx, spec, false)
}

func (v *Loadout) derive(ctx context.Context, spec Spec, unchanged bool) (*Loadout, error) {
	m, err := spec.open(ctx, v.shared, v.FS, unchanged)
	if err != nil {
		return nil, err
	}
	other := newLoadout(ctx, spec, m, v.shared, new(pictureCache))
	other.Renderer.MaxPixels = v.Renderer.MaxPixels
	return other, nil
}

// OpenFile opens a file on disk with the mod around it, over the install and its mods. mayRead says whether a folder may be read.
func OpenFile(ctx context.Context, spec Spec, file string, mayRead func(dir string) bool) (*Loadout, vfs.Layer, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, vfs.Layer{}, err
	}
	dir, name := filepath.Dir(file), filepath.Base(file)
	mod, prefix := spec.Install.Around(dir, []string{name}, mayRead)
	spec.Mods, spec.AsIs = append(slices.Clip(spec.Mods), mod), []string{mod.Path}
	v, err := Open(ctx, spec)
	if err != nil {
		return nil, vfs.Layer{}, err
	}
	l, err := install.OnDisk(v.FS, dir, prefix, name)
	if err != nil {
		v.Close()
		return nil, l, err
	}
	return v, l, nil
}

// Close closes the archives, since Windows would not let the user replace an open one. Any later use opens them again.
func (v *Loadout) Close() {
	_ = v.FS.Close() // they were only read
}

// Installed returns those of the names that are archives in the game's folder, as that spells them.
func (v *Loadout) Installed(archives ...string) (found []string) {
	entries, _ := os.ReadDir(v.FS.Dir()) // with no folder there are none
	for _, e := range entries {
		if !e.IsDir() && slices.ContainsFunc(archives, func(name string) bool { return names.Equal(path.Base(name), e.Name()) }) {
			found = append(found, e.Name())
		}
	}
	return found
}

func newLoadout(ctx context.Context, spec Spec, m mounted, shared *caches, pictures *pictureCache) *Loadout {
	f := m.converted
	v := &Loadout{Spec: spec, FS: f, Written: m.written, Trees: m.trees, Mounted: time.Now(), Memo: &shared.files, mods: m.mods, shared: shared, pictures: pictures}
	v.Catalog = sync.OnceValues(func() (*catalog.Catalog, error) {
		balance := catalog.Standard
		if v.Spec.Install.Crusades {
			balance = catalog.Crusades
		}
		c, err := catalog.LoadWith(ctx, f, v.Memo, balance)
		if err == nil {
			c.Sources = v
		}
		return c, err
	})
	v.Renderer = render.New(ctx, f)
	v.Renderer.Catalog = v.Catalog
	v.Stats = sync.OnceValue(func() *install.Stats { return install.Count(f) })
	v.Doubts = sync.OnceValue(func() []install.Doubt { return install.Doubts(f) })
	v.Partial = sync.OnceValue(func() bool { return catalog.IsPartial(f) })
	v.index = sync.OnceValue(func() *index { return newIndex(f) })
	v.Report = sync.OnceValues(func() (*check.Report, error) {
		c, err := v.Catalog()
		if err != nil {
			return nil, err
		}
		r, err := check.Install(ctx, c)
		if err != nil {
			return nil, err
		}
		return v.lessAccepted(v.withSources(r)), nil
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

// Find is [catalog.Catalog.Locate], but reads the definitions only if no file has the name.
func (v *Loadout) Find(typed string, extensions ...string) (vfs.Layer, error) {
	l, notFound := install.Locate(v.FS, typed, extensions...)
	if notFound == nil || len(extensions) == 0 {
		return l, notFound
	}
	c, err := v.Catalog()
	if err != nil {
		return l, err
	}
	return c.Locate(typed, extensions...)
}
