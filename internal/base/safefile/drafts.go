package safefile

import (
	"context"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/hapi/hapi/internal/base/names"
)

// The names that [Drafts] takes in its folder.
const (
	DraftsName     = names.TempPrefix + "new"
	DraftsLockName = DraftsName + ".lock"
)

// Drafts is a place out of sight for folders that do not exist yet. Their files are
// written there under their own names, and then one rename puts each folder in place.
type Drafts struct {
	root *os.Root
	lock *flock.Flock
}

// OpenDrafts waits for other runs in root, and clears what a killed one has left. Defer [Drafts.Close].
func OpenDrafts(ctx context.Context, root *os.Root) (*Drafts, error) {
	lock, err := acquire(ctx, filepath.Join(root.Name(), DraftsLockName))
	if err != nil {
		return nil, err
	}
	if err = root.RemoveAll(DraftsName); err == nil {
		err = root.Mkdir(DraftsName, 0o777)
	}
	if err != nil {
		Release(lock)
		return nil, err
	}
	return &Drafts{root, lock}, nil
}

// Close drops whatever has not been published.
func (d *Drafts) Close() {
	_ = d.root.RemoveAll(DraftsName)
	Release(d.lock)
}

// Publish moves the draft called name into place. A folder that has appeared there since, or that
// Windows will not move because a virus scanner is reading in it, is filled file by file.
func (d *Drafts) Publish(name string) error {
	draft, onDisk := filepath.Join(DraftsName, name), filepath.Join(d.root.Name(), name)
	move := func() error { return d.root.Rename(draft, name) }
	if move() == nil {
		return nil
	}
	inside, err := namesIn(d.root, draft)
	if err != nil { // as for a file
		return cannotWrite(onDisk, insist(move, onDisk, filepath.Join(d.root.Name(), draft)))
	}
	if err := d.root.MkdirAll(name, 0o777); err != nil {
		return cannotWrite(onDisk, err)
	}
	for _, child := range inside {
		if err := d.Publish(filepath.Join(name, child)); err != nil {
			return err
		}
	}
	return nil
}
