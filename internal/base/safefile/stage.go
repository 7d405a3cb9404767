package safefile

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
)

// No system renames several files at once. So the new files are first written
// into a stage, with a list of them; then renames swap them for the old ones;
// and deleting the list commits. Whoever finds a list swaps them back.
const (
	stage     = names.TempPrefix + "change"
	stageList = stage + "/list.json"
)

// Edit is what happens to a file of a folder: it gets a new content, is removed, or is moved here.
type Edit struct {
	// Path has slashes, and is spelled as on disk.
	Path string
	Data []byte
	// Fill, if set, writes the content in place of Data.
	Fill   func(io.Writer) error
	Remove bool
	// From is the path of a file to move to Path, which must be free by then.
	From     string
	Modified time.Time // zero for now
}

func (e Edit) writes() bool { return !e.Remove && e.From == "" }

type list struct {
	Version int      `json:"version"`
	Files   []staged `json:"files"`
}

type staged struct {
	Path string `json:"path"`
	// Sum is that of the new content, and empty if there is none.
	Sum  string `json:"sum"`
	From string `json:"from,omitempty"`
}

func newCopy(i int) string { return fmt.Sprintf("%s/%d.new", stage, i) }
func oldCopy(i int) string { return fmt.Sprintf("%s/%d.old", stage, i) }

// Sum identifies a file's content.
func Sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// SumOf is [Sum] for a stream.
func SumOf(r io.Reader) (string, error) {
	h := sha256.New()
	_, err := io.Copy(h, r)
	return fmt.Sprintf("%x", h.Sum(nil)), err
}

// Replace makes all the edits, in order, or none.
func (f *Folder) Replace(ctx context.Context, edits []Edit) error {
	files, err := f.stage(ctx, edits)
	if err == nil {
		err = f.swap(files)
	}
	// After a success this only clears the stage.
	if backErr := f.takeBack(); backErr != nil && err != nil {
		return errors.Join(err, backErr)
	}
	return err
}

func (f *Folder) stage(ctx context.Context, edits []Edit) ([]staged, error) {
	if err := f.Root.Mkdir(stage, 0o777); err != nil {
		return nil, cannotWrite(f.dir, err)
	}
	movedAway := map[string]bool{}
	for _, e := range edits {
		movedAway[e.From] = true
	}
	files := make([]staged, len(edits))
	return files, parallel.Each(ctx, len(edits), func(i int) (err error) {
		e := edits[i]
		files[i] = staged{Path: e.Path, From: e.From}
		var old fs.FileInfo
		if e.From == "" && !movedAway[e.Path] {
			old, err = f.replaceable(e.Path)
		}
		if err == nil && e.writes() {
			files[i].Sum, err = f.stageFile(newCopy(i), e, old)
		}
		return f.blame(e.Path, err)
	})
}

// replaceable returns the file that is at name, if any, or why it cannot be replaced.
func (f *Folder) replaceable(name string) (fs.FileInfo, error) {
	old, err := f.Root.Lstat(name)
	switch {
	case err != nil:
		return nil, nil //nolint:nilerr // What is not there is not in the way.
	case old.IsDir():
		return nil, errFolder
	case isReadOnly(old):
		return nil, errReadOnly
	}
	return old, checkReplaceable(filepath.Join(f.dir, name))
}

func (f *Folder) stageFile(name string, e Edit, old fs.FileInfo) (sum string, err error) {
	h := sha256.New()
	err = f.writeSynced(name, func(w io.Writer) error {
		w = io.MultiWriter(w, h)
		if e.Fill != nil {
			return e.Fill(w)
		}
		_, err := w.Write(e.Data)
		return err
	})
	if err != nil {
		return "", err
	}
	if old != nil && disk.IsFile(old) {
		_ = f.Root.Chmod(name, old.Mode().Perm()) // FAT has no modes to keep
	}
	return fmt.Sprintf("%x", h.Sum(nil)), f.Root.Chtimes(name, time.Time{}, e.Modified)
}

func (f *Folder) writeSynced(name string, fill func(io.Writer) error) error {
	file, err := f.Root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err = fill(file); err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

func (f *Folder) swap(files []staged) error {
	if len(files) == 1 && files[0].Sum != "" {
		return f.blame(files[0].Path, f.move(newCopy(0), files[0].Path))
	}
	if err := f.writeList(files); err != nil {
		return cannotWrite(f.dir, err)
	}
	filledBy := map[string]int{}
	for i, file := range files {
		if file.Sum != "" || file.From != "" {
			filledBy[file.Path] = i + 1
		}
	}
	for i, file := range files {
		var err error
		switch {
		case file.From != "":
			err = f.moveAway(file.From, file.Path, filledBy[file.From] > i)
		case f.exists(file.Path):
			err = f.moveAway(file.Path, oldCopy(i), filledBy[file.Path] > i)
		}
		if err == nil && file.Sum != "" {
			err = f.move(newCopy(i), file.Path)
		}
		if err != nil {
			return f.blame(file.Path, err)
		}
	}
	f.syncFolders(files)
	if err := f.removeList(); err != nil {
		return cannotWrite(f.dir, err)
	}
	for _, file := range files {
		switch {
		case file.From != "":
			f.prune(path.Dir(file.From))
		case file.Sum == "":
			f.prune(path.Dir(file.Path))
		}
	}
	syncDir(filepath.Join(f.dir, stage))
	return nil
}

// syncFolders makes the swaps outlast a power cut, before the list that could take them back goes.
func (f *Folder) syncFolders(files []staged) {
	folders := map[string]bool{}
	for _, file := range files {
		folders[path.Dir(file.Path)] = true
	}
	for dir := range folders {
		syncDir(filepath.Join(f.dir, dir))
	}
}

// moveAway moves a file. If another is about to take its place, it only gets a second
// name where the disk can do that, so that no kill leaves the place empty.
func (f *Folder) moveAway(from, to string, refilled bool) error {
	info, err := f.Root.Lstat(from)
	mayStay := refilled && err == nil && disk.IsFile(info) && !isReadOnly(info)
	if mayStay && f.Root.MkdirAll(path.Dir(to), 0o777) == nil && f.Root.Link(from, to) == nil {
		return nil
	}
	return f.move(from, to)
}

func (f *Folder) writeList(files []staged) error {
	err := f.writeSynced(stageList+".new", func(w io.Writer) error {
		return json.NewEncoder(w).Encode(list{Version: 1, Files: files})
	})
	if err != nil {
		return err
	}
	if err := f.rename(stageList+".new", stageList); err != nil {
		return err
	}
	syncDir(filepath.Join(f.dir, stage))
	return nil
}

func (f *Folder) removeList() error {
	return insist(func() error { return f.Root.Remove(stageList) })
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
	if file.From != "" {
		return f.moveBack(file)
	}
	if file.Sum != "" && !f.exists(newCopy(i)) {
		now, err := f.sumOf(file.Path)
		if err == nil && now == file.Sum {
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

func (f *Folder) moveBack(file staged) error {
	defer f.prune(path.Dir(file.Path))
	moved, err := f.Root.Lstat(file.Path)
	if err != nil {
		return nil // the move was not made
	}
	left, err := f.Root.Lstat(file.From)
	switch {
	case err != nil:
		return f.move(file.Path, file.From)
	case os.SameFile(moved, left):
		return insist(func() error { return f.Root.Remove(file.Path) })
	}
	return nil
}

func (f *Folder) sumOf(name string) (string, error) {
	file, err := f.Root.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return SumOf(file)
}
