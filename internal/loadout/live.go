package loadout

import (
	"context"
	"sync"
	"time"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/vfs"
)

// MaxPixels limits the pictures that a server draws.
const MaxPixels = 1 << 25

// Live keeps a loadout open for a server: it mounts again when the disk changes, and works
// out again only what depends on the files that changed. It is safe for concurrent use.
type Live struct {
	Spec install.Spec
	Mods []vfs.Mod
	// Sources is that of [Spec].
	Sources project.Options

	shared   caches
	pictures pictureCache

	mu        sync.Mutex
	view      *Loadout
	isHuge    func() bool
	nextCheck time.Time
}

// View returns the loadout as it is now. Looking at thousands of files on disk
// takes a while, so unless sure is set that is given at most a fiftieth of the time.
func (i *Live) View(ctx context.Context, sure bool) (*Loadout, error) {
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
	if i.isHuge() {
		i.nextCheck = start.Add(50 * time.Since(start))
	}
	return i.view, nil
}

// Refresh is [Live.View] for a caller that has just changed a file. It also
// sees a change that left the file's size and time as they were.
func (i *Live) Refresh(ctx context.Context) (*Loadout, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.mount(ctx)
}

func (i *Live) mount(ctx context.Context) (*Loadout, error) {
	var reuse *vfs.FS
	if i.view != nil {
		reuse = i.view.FS
	}
	spec := Spec{Install: i.Spec, Mods: i.Mods, Sources: i.Sources}
	m, err := spec.open(ctx, &i.shared, reuse, false)
	if err != nil {
		return nil, err
	}
	f := m.converted
	i.shared.files.Keep(f)
	i.pictures.moveTo(f)
	// What is remembered serves later requests too, so it outlives this one.
	i.view = newLoadout(context.WithoutCancel(ctx), spec, m, &i.shared, &i.pictures)
	i.view.Renderer.MaxPixels = MaxPixels
	i.isHuge = sync.OnceValue(func() bool { return countOnDisk(f) > 2000 })
	return i.view, nil
}

// Release closes the archives that are open and idle.
func (i *Live) Release() {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.view != nil {
		i.view.Close()
	}
}

// countOnDisk counts the archives and loose files that a look for changes has to ask the disk about.
func countOnDisk(f *vfs.FS) int {
	count := len(f.Sources())
	for _, s := range f.Sources() {
		if s.Reader == nil {
			count += len(f.CopiesIn(s))
		}
	}
	return count
}
