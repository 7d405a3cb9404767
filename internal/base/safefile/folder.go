package safefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/hapi/hapi/internal/base/names"
)

const folderLock = names.TempPrefix + "lock"

// Folder is a folder in which other writers wait. Nothing is written outside it, whatever its links say.
type Folder struct {
	Root *os.Root
	// RemoveIfEmpty makes Unlock remove the folder if it then holds nothing. It starts as true for a new one.
	RemoveIfEmpty bool

	dir  string
	lock *flock.Flock
}

// LockFolder makes dir if need be, waits for its turn, and takes back any change
// that was cut short there. Defer [Folder.Unlock].
func LockFolder(ctx context.Context, dir string) (*Folder, error) {
	_, err := os.Stat(dir)
	f := &Folder{dir: dir, RemoveIfEmpty: errors.Is(err, fs.ErrNotExist)}
	if err := f.open(ctx); err != nil {
		f.Unlock()
		return nil, cannotWrite(dir, err)
	}
	return f, nil
}

func (f *Folder) open(ctx context.Context) (err error) {
	for f.lock == nil {
		if err := os.MkdirAll(f.dir, 0o777); err != nil {
			return err
		}
		f.lock, err = acquire(ctx, inside(f.dir, folderLock))
		// The writer before may have removed the folder that it made.
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if f.Root, err = os.OpenRoot(f.dir); err != nil {
		return err
	}
	return f.takeBack()
}

// Unlock lets the next writer in.
func (f *Folder) Unlock() {
	if f.Root != nil {
		_ = f.Root.Close()
	}
	Release(f.lock)
	if f.RemoveIfEmpty {
		_ = os.Remove(f.dir)
	}
	f.Root, f.lock = nil, nil
}

// Settle leaves dir wholly old or wholly new: it waits for a change that is
// being put in place there, and takes back one that was cut short.
func Settle(ctx context.Context, dir string) error {
	if _, err := os.Lstat(filepath.Join(dir, stageList)); err != nil {
		return nil //nolint:nilerr // With no list, no change is under way.
	}
	f, err := LockFolder(ctx, dir)
	if err != nil {
		return fmt.Errorf("a change to %s was cut short, and cannot be taken back: %w", dir, err)
	}
	f.Unlock()
	return nil
}

func (f *Folder) rename(from, to string) error {
	return insist(func() error { return f.Root.Rename(from, to) }, filepath.Join(f.dir, to), filepath.Join(f.dir, from))
}

func (f *Folder) move(from, to string) error {
	err := f.Root.MkdirAll(path.Dir(to), 0o777)
	if err == nil {
		err = f.rename(from, to)
	}
	if err != nil {
		f.prune(path.Dir(to))
	}
	return err
}

// prune removes dir and the folders above it, as far as they are empty.
func (f *Folder) prune(dir string) {
	for ; dir != "."; dir = path.Dir(dir) {
		info, err := f.Root.Lstat(dir)
		if err == nil && (!info.IsDir() || f.Root.Remove(dir) != nil) {
			return
		}
	}
}

func (f *Folder) exists(name string) bool {
	_, err := f.Root.Lstat(name)
	return err == nil
}

func (f *Folder) blame(name string, err error) error {
	return cannotWrite(filepath.Join(f.dir, name), err)
}
