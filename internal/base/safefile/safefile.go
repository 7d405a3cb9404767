// Package safefile is the one place where files are replaced. A crash, a full
// disk or a second writer leaves either the old ones or the new ones.
package safefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
)

// File is a temporary file that becomes its target on Commit. Until Abort,
// other writers of the target wait, so whatever is read of the target after
// [Begin] is still true at Commit.
type File struct {
	*os.File
	name, target string
	lock         *flock.Flock
	before       fs.FileInfo
	finished     bool
}

// Begin starts to write the file called name. Unless overwrite is set, it
// refuses to replace one. It also refuses one that is read-only or, on Windows,
// open, in this process too. Defer [File.Abort].
func Begin(ctx context.Context, name string, overwrite bool) (*File, error) {
	f := &File{name: name, target: name}
	if resolved, err := disk.Resolve(name); err == nil {
		f.target = resolved
	}
	if err := f.begin(ctx, overwrite); err != nil {
		f.Abort()
		return nil, f.Blame(err)
	}
	return f, nil
}

// ErrExists is the refusal to replace a file.
var ErrExists = hint.Sentinel("it already exists; %s", hint.Overwrite)

// ErrNoFile is the refusal to write a file in the place of something else.
var ErrNoFile = errors.New("it is a folder or a device, not a file")

func (f *File) begin(ctx context.Context, overwrite bool) (err error) {
	if err := os.MkdirAll(filepath.Dir(f.target), 0o777); err != nil {
		return err
	}
	// The names depend on the target alone, so the next write clears up after a killed one.
	h := fnv.New64a()
	h.Write([]byte(names.Fold(filepath.Base(f.target))))
	stem := filepath.Join(filepath.Dir(f.target), fmt.Sprintf("%s%x", names.TempPrefix, h.Sum64()))
	if f.lock, err = acquire(ctx, stem+".lock"); err != nil {
		return err
	}
	switch f.before, err = os.Stat(f.target); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !disk.IsFile(f.before):
		return ErrNoFile
	case !overwrite:
		return ErrExists
	case isReadOnly(f.before):
		return errReadOnly
	}
	if err := checkReplaceable(f.target); err != nil {
		return err
	}
	_ = os.Remove(stem + ".tmp")
	if f.File, err = os.OpenFile(stem+".tmp", os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666); err == nil && f.before != nil {
		_ = f.Chmod(f.before.Mode().Perm()) // FAT has no modes to keep
	}
	return err
}

// acquire is [lockFile], and waits for its turn.
func acquire(ctx context.Context, name string) (*flock.Flock, error) {
	return lockFile(name, func(lock *flock.Flock) (bool, error) { return lock.TryLockContext(ctx, 5*time.Millisecond) })
}

// inside is [filepath.Join] without its cleaning, which would take link/.. for another folder than the system does.
func inside(dir, name string) string { return dir + string(filepath.Separator) + name }

// lockFile locks a file that each holder deletes when done, so it must check
// that the file it locked is still the one under that name.
func lockFile(name string, try func(*flock.Flock) (bool, error)) (*flock.Flock, error) {
	for {
		// A link would have a file made elsewhere, and a pipe would never open.
		if info, err := os.Lstat(name); err == nil && !disk.IsFile(info) {
			return nil, fmt.Errorf("%s is in the way; remove it", filepath.Base(name))
		}
		lock, locked := flock.New(name), false
		err := insist(func() (err error) {
			locked, err = try(lock)
			return err
		})
		if err != nil || !locked {
			return nil, cmp.Or(err, errInUse)
		}
		held, err := lock.Stat()
		if err != nil {
			return nil, errors.Join(err, lock.Unlock())
		}
		if current, err := os.Stat(name); err == nil && os.SameFile(held, current) {
			return lock, nil
		}
		if err := lock.Unlock(); err != nil {
			return nil, err
		}
	}
}

// Release gives up a lock, which may be nil, and deletes its file.
func Release(lock *flock.Flock) {
	if lock == nil {
		return
	}
	// Unix must delete before it unlocks; Windows can only delete after.
	err := os.Remove(lock.Path())
	_ = lock.Unlock()
	if err != nil {
		_ = os.Remove(lock.Path())
	}
}

// Blame words an error from writing f under the target's name, not the temporary one.
func (f *File) Blame(err error) error { return cannotWrite(f.name, err) }

func cannotWrite(name string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("cannot write %s: %w", name, disk.Cause(err))
}

// WriteAt is [os.File.WriteAt] with the target's name in its error.
func (f *File) WriteAt(p []byte, off int64) (int, error) {
	n, err := f.File.WriteAt(p, off)
	startFlush(f.File, off, n)
	return n, f.Blame(err)
}

// Finish ends the writing. The file then has the size and date that the target will have.
func (f *File) Finish() error {
	if f.finished {
		return nil
	}
	f.finished = true
	return f.Blame(errors.Join(f.Sync(), f.Close()))
}

// Commit puts the file in place. On Windows the target must not be open.
func (f *File) Commit() error {
	if err := f.Finish(); err != nil {
		return err
	}
	if now, err := os.Stat(f.target); err == nil && !Same(f.before, now) {
		return f.Blame(errors.New("another program changed it meanwhile; try again"))
	}
	if err := Rename(f.Name(), f.target); err != nil {
		return f.Blame(err)
	}
	f.File = nil
	syncDir(filepath.Dir(f.target))
	return nil
}

// Remove deletes the target in place of replacing it.
func (f *File) Remove() error { return f.Blame(Remove(f.target)) }

// syncDir makes renames last through a power cut, on the systems that can sync a folder.
func syncDir(name string) {
	dir, err := disk.Open(name)
	if err != nil {
		return
	}
	_ = dir.Sync()
	_ = dir.Close()
}

// Same reports whether a and b describe one file, unchanged.
func Same(a, b fs.FileInfo) bool {
	return a != nil && os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// Abort removes whatever was not committed and lets the next writer in.
func (f *File) Abort() {
	if f.File != nil {
		_ = f.Close()
		_ = os.Remove(f.Name())
	}
	Release(f.lock)
	f.File, f.lock = nil, nil
}

// Write replaces the file called name with what fill writes.
func Write(ctx context.Context, name string, overwrite bool, fill func(*File) error) error {
	f, err := Begin(ctx, name, overwrite)
	if err != nil {
		return err
	}
	defer f.Abort()
	if err := fill(f); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return f.Commit()
}

// Content is what a file on disk is to hold.
type Content struct {
	Path string
	Data []byte
}

// CheckAbsent refuses if any of the files exists.
func CheckAbsent(files []Content) error {
	for _, f := range files {
		if _, err := os.Lstat(f.Path); err == nil {
			return cannotWrite(f.Path, ErrExists)
		}
	}
	return nil
}

// Write is [os.File.Write] with the target's name in its error.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.File.Write(p)
	return n, f.Blame(err)
}
