// Package live keeps an install mounted for a server: it mounts again when the
// disk changes, and remembers what is slow to work out in between.
package live

import (
	"context"
	"sync"
	"time"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/internal/render"
	"github.com/hapi/hapi/vfs"
)

// MaxPixels limits the pictures that a server draws.
const MaxPixels = 1 << 25

// Install is safe for concurrent use.
type Install struct {
	Spec install.Spec
	Mods []vfs.Mod

	mu        sync.Mutex
	view      *View
	nextCheck time.Time
}

// View is the install as it was at one time. Close its FS after each use, so
// that no archive stays open: Windows would not let the user replace it.
type View struct {
	*render.Renderer
	// Mounted tells one view from the next.
	Mounted time.Time
	Stats   func() *install.Stats
	Report  func() (*check.Report, error)
	// Conflicts includes equal copies if all is set.
	Conflicts func(all bool) (*install.Conflicts, error)

	index   func() *index
	folders memo.Map[string, []install.DirEntry]
}

// View returns the install as it is now. Looking at a huge install takes a
// while, so unless sure is set that is given at most a fiftieth of the time.
func (i *Install) View(ctx context.Context, sure bool) (*View, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	start := time.Now()
	if i.view != nil && !sure && start.Before(i.nextCheck) {
		return i.view, nil
	}
	if i.view != nil && !i.view.FS.Stale(ctx) {
		if took := time.Since(start); took > time.Millisecond {
			i.nextCheck = start.Add(50 * took)
		}
		return i.view, nil
	}
	f, err := i.Spec.Mount(ctx, vfs.Options{With: i.Mods})
	if err != nil {
		return nil, err
	}
	// What is remembered serves later requests too, so it outlives this one.
	i.view = newView(context.WithoutCancel(ctx), f)
	return i.view, nil
}

func newView(ctx context.Context, f *vfs.FS) *View {
	v := &View{Renderer: render.New(ctx, f), Mounted: time.Now()}
	v.MaxPixels = MaxPixels
	v.Stats = sync.OnceValue(func() *install.Stats { return install.Count(f) })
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
func (v *View) Folder(dir string) []install.DirEntry {
	return v.folders.Get(names.Fold(dir), func() []install.DirEntry {
		entries, _ := install.ListFolder(v.FS, dir)
		return entries
	})
}

// Release closes the archives that are open and idle.
func (i *Install) Release() {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.view != nil {
		_ = i.view.FS.Close() // they were only read
	}
}
