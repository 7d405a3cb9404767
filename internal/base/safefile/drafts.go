package safefile

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/hapi/hapi/internal/base/disk"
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

// OpenDrafts clears what a killed run has left in root. It returns nil if there can be no
// drafts, because another run has them or the disk is full or read-only. Otherwise defer [Drafts.Close].
func OpenDrafts(root *os.Root) *Drafts {
	lock, err := lockFile(inside(root.Name(), DraftsLockName), (*flock.Flock).TryLock)
	if err != nil {
		return nil
	}
	if root.RemoveAll(DraftsName) != nil || root.Mkdir(DraftsName, 0o777) != nil {
		Release(lock)
		return nil
	}
	return &Drafts{root: root, lock: lock}
}

// Close drops whatever has not been put in place.
func (d *Drafts) Close() {
	_ = d.root.RemoveAll(DraftsName)
	Release(d.lock)
}

// Draft returns the path in the root of the draft for name.
func Draft(name string) string { return filepath.Join(DraftsName, name) }

// Is reports whether name leads to the drafts themselves, as a link or one of Windows' short names can.
func (d *Drafts) Is(name string) bool {
	return disk.Same(inside(d.root.Name(), name), inside(d.root.Name(), DraftsName))
}

// MoveFolder puts a whole folder in place, if it can. It cannot if one of that name has
// appeared since, nor on Windows while a virus scanner is reading in it.
func (d *Drafts) MoveFolder(name string) bool { return d.root.Rename(Draft(name), name) == nil }

// MoveFile puts one file in place. Its folder must be there.
func (d *Drafts) MoveFile(name string) error {
	move := func() error { return d.root.Rename(Draft(name), name) }
	return insist(move, inside(d.root.Name(), name), inside(d.root.Name(), Draft(name)))
}
