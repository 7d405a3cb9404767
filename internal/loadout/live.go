// Package live keeps an install mounted for a server: it mounts again when the
// disk changes, and works out again only what depends on the files that changed.
package loadout

import (
	"context"
	"sync"
	"time"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// MaxPixels limits the pictures that a server draws.
const MaxPixels = 1 << 25

// Install is safe for concurrent use.
type Install struct {
	Spec install.Spec
	Mods []vfs.Mod

	files    filememo.Store
	pictures pictureCache

	mu        sync.Mutex
	view      *View
	nextCheck time.Time
}

// View returns the install as it is now. Looking at thousands of files on disk
// takes a while, so unless sure is set that is given at most a fiftieth of the time.
func (i *Install) View(ctx context.Context, sure bool) (*View, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.view == nil {
		return i.mount(ctx)
	}
	start := time.Now()
	if !sure && start.Before(i.nextCheck) {
		return i.view, nil
	}
	if i.view.FS.Stale(ctx) {
		return i.mount(ctx)
	}
	if i.view.isHuge() {
		i.nextCheck = start.Add(50 * time.Since(start))
	}
	return i.view, nil
}

// Refresh is [Install.View] for a caller that has just changed a file. It also
// sees a change that left the file's size and time as they were.
func (i *Install) Refresh(ctx context.Context) (*View, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.mount(ctx)
}

func (i *Install) mount(ctx context.Context) (*View, error) {
	options := vfs.Options{With: i.Mods}
	if i.view != nil {
		options.Reuse = i.view.FS
	}
	f, err := i.Spec.Mount(ctx, options)
	if err != nil {
		return nil, err
	}
	i.files.Keep(f)
	i.pictures.moveTo(f)
	// What is remembered serves later requests too, so it outlives this one.
	i.view = newView(context.WithoutCancel(ctx), f, &i.files, &i.pictures)
	return i.view, nil
}

// Release closes the archives that are open and idle.
func (i *Install) Release() {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.view != nil {
		_ = i.view.FS.Close() // they were only read
	}
}
