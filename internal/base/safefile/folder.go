package safefile

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
)

// No system renames several files at once. So the new files are first written
// into a stage, with a list of them; then renames swap them for the old ones;
// and deleting the list commits. Whoever finds a list swaps them back.
const (
	folderLock = names.TempPrefix + "lock"
	stage      = names.TempPrefix + "change"
	stageList  = stage + "/list.json"
)

// Edit is a new content for a file of a folder, or its removal.
type Edit struct {
	// Path has slashes, and is spelled as on disk.
	Path     string
	Data     []byte
	Remove   bool
	Modified time.Time // zero for now
}

type list struct {
	Version int      `json:"version"`
	Files   []staged `json:"files"`
}

type staged struct {
	Path string `json:"path"`
	// Sum is that of the new content, and empty for a removal.
	Sum string `json:"sum"`
}

func newCopy(i int) string { return fmt.Sprintf("%s/%d.new", stage, i) }
func oldCopy(i int) string { return fmt.Sprintf("%s/%d.old", stage, i) }

// Sum identifies a file's content.
func Sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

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
		f.lock, err = acquire(ctx, filepath.Join(f.dir, folderLock))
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
	release(f.lock)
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

// Replace makes all the edits or none.
func (f *Folder) Replace(ctx context.Context, edits []Edit) error {
	err := f.stage(ctx, edits)
	if err == nil {
		err = f.swap(edits)
	}
	// After a success this only clears the stage.
	if backErr := f.takeBack(); backErr != nil && err != nil {
		return errors.Join(err, backErr)
	}
	return err
}

func (f *Folder) stage(ctx context.Context, edits []Edit) error {
	if err := f.Root.Mkdir(stage, 0o777); err != nil {
		return cannotWrite(f.dir, err)
	}
	return parallel.Each(ctx, len(edits), func(i int) error {
		e := edits[i]
		old, err := f.Root.Lstat(e.Path)
		if err == nil && old.IsDir() {
			return f.blame(e.Path, errFolder)
		}
		if err := checkReplaceable(filepath.Join(f.dir, e.Path)); err != nil {
			return f.blame(e.Path, err)
		}
		if e.Remove {
			return nil
		}
		if err := f.writeSynced(newCopy(i), e.Data); err != nil {
			return f.blame(e.Path, err)
		}
		if old != nil && old.Mode().IsRegular() {
			_ = f.Root.Chmod(newCopy(i), old.Mode().Perm()) // FAT has no modes to keep
		}
		return f.blame(e.Path, f.Root.Chtimes(newCopy(i), time.Time{}, e.Modified))
	})
}

func (f *Folder) writeSynced(name string, data []byte) error {
	file, err := f.Root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

func (f *Folder) swap(edits []Edit) error {
	if len(edits) == 1 && !edits[0].Remove {
		return f.blame(edits[0].Path, f.move(newCopy(0), edits[0].Path))
	}
	if err := f.writeList(edits); err != nil {
		return cannotWrite(f.dir, err)
	}
	for i, e := range edits {
		err := f.rename(e.Path, oldCopy(i))
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		if err == nil && !e.Remove {
			err = f.move(newCopy(i), e.Path)
		}
		if err != nil {
			return f.blame(e.Path, err)
		}
	}
	if err := f.removeList(); err != nil {
		return cannotWrite(f.dir, err)
	}
	for _, e := range edits {
		if e.Remove {
			f.prune(path.Dir(e.Path))
		}
	}
	syncDir(filepath.Join(f.dir, stage))
	return nil
}

func (f *Folder) writeList(edits []Edit) error {
	l := list{Version: 1}
	for _, e := range edits {
		file := staged{Path: e.Path}
		if !e.Remove {
			file.Sum = Sum(e.Data)
		}
		l.Files = append(l.Files, file)
	}
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	if err := f.writeSynced(stageList+".new", data); err != nil {
		return err
	}
	if err := f.rename(stageList+".new", stageList); err != nil {
		return err
	}
	syncDir(filepath.Join(f.dir, stage))
	return nil
}

func (f *Folder) rename(from, to string) error {
	return insist(func() error { return f.Root.Rename(from, to) }, filepath.Join(f.dir, to), filepath.Join(f.dir, from))
}

func (f *Folder) removeList() error {
	return insist(func() error { return f.Root.Remove(stageList) })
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

// takeBack undoes the swaps of a list that is still there, and clears the stage.
// It can itself be cut short and run again.
func (f *Folder) takeBack() error {
	data, err := f.Root.ReadFile(stageList)
	if errors.Is(err, fs.ErrNotExist) {
		return f.Root.RemoveAll(stage)
	}
	var l list
	if err == nil {
		err = json.Unmarshal(data, &l)
	}
	if err == nil && l.Version != 1 {
		err = fmt.Errorf("it has format %d, from a newer hapi", l.Version)
	}
	if err != nil {
		return fmt.Errorf("%s: %s", stageList, disk.Cause(err).Error())
	}
	for i, file := range slices.Backward(l.Files) {
		if err := f.swapBack(i, file); err != nil {
			return f.blame(file.Path, err)
		}
	}
	if err := f.removeList(); err != nil {
		return err
	}
	return f.Root.RemoveAll(stage)
}

// swapBack leaves alone a file that somebody has edited since.
func (f *Folder) swapBack(i int, file staged) error {
	if file.Sum != "" && !f.exists(newCopy(i)) {
		now, err := f.Root.ReadFile(file.Path)
		if err == nil && Sum(now) == file.Sum {
			err = f.rename(file.Path, newCopy(i))
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if f.exists(oldCopy(i)) && !f.exists(file.Path) {
		return f.move(oldCopy(i), file.Path)
	}
	f.prune(path.Dir(file.Path))
	return nil
}

func (f *Folder) exists(name string) bool {
	_, err := f.Root.Lstat(name)
	return err == nil
}

func (f *Folder) blame(name string, err error) error {
	return cannotWrite(filepath.Join(f.dir, name), err)
}
