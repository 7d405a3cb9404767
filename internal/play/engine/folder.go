package engine

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
)

const (
	executableName = "TotalA.exe"
	kingdomsName   = "Kingdoms.exe"
	crashReport    = "ErrorLog.txt"
)

// onlyRead lists the kinds of large file that the game never writes. Any other
// is copied, since a write to a link would change the install.
var onlyRead = []string{".hpi", ".ufo", ".ccx", ".gp3", ".dll", ".zrb", ".smk", ".wav", ".mp3", ".ogg", ".flac", ".tnt", ".gaf", ".tad"}

// Folder is a scratch game folder, in which the game may write what it likes.
type Folder struct {
	Dir        string
	executable string
}

// Lay makes dir, which must not exist, a stand-in for the install.
func Lay(install, dir string) (*Folder, error) {
	install, err := disk.Resolve(install)
	if err != nil {
		return nil, err
	}
	if dir, err = disk.ResolveNew(dir); err != nil {
		return nil, err
	}
	if disk.Inside(install, dir) {
		return nil, fmt.Errorf("the scratch folder %s lies inside the install", dir)
	}
	executable := spelling(install, executableName)
	if kingdoms := spelling(install, kingdomsName); !exists(filepath.Join(install, executable)) && exists(filepath.Join(install, kingdoms)) {
		executable = kingdoms
	}
	if _, err := os.Stat(filepath.Join(install, executable)); err != nil {
		return nil, fmt.Errorf("%s has no %s to start: %w", install, executableName, disk.Cause(err))
	}
	if err := mirror(install, dir, nil); err != nil {
		return nil, err
	}
	return &Folder{Dir: dir, executable: executable}, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// mirror follows links to folders, but for those that lead back to one of the parents.
func mirror(from, to string, parents []fs.FileInfo) error {
	info, err := os.Stat(from)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil // a link to nothing
	case err != nil:
		return err
	case disk.IsFile(info):
		if slices.Contains(onlyRead, names.Ext(from)) && link(from, to) {
			return nil
		}
		return copyFile(from, to)
	case !info.IsDir() || slices.ContainsFunc(parents, func(p fs.FileInfo) bool { return os.SameFile(p, info) }):
		return nil
	}
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	if err := os.Mkdir(to, 0o777); err != nil {
		return err
	}
	for _, e := range entries {
		if err := mirror(filepath.Join(from, e.Name()), filepath.Join(to, e.Name()), append(parents, info)); err != nil {
			return err
		}
	}
	return nil
}

// link tries a symbolic link, which Windows allows to few users and Wine only claims to make, and then a hard one.
func link(from, to string) bool {
	if os.Symlink(from, to) == nil {
		if _, err := os.Lstat(to); err == nil {
			return true
		}
	}
	return os.Link(from, to) == nil
}

func copyFile(from, to string) error {
	source, err := disk.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o777)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// spelling returns a name as the folder has it, since the game ignores letter case.
func spelling(dir, name string) string {
	entries, _ := os.ReadDir(dir) // a folder that is yet to be made has no names
	for _, e := range entries {
		if names.Equal(e.Name(), name) {
			return e.Name()
		}
	}
	return name
}

// Path returns where a file is or would be. The name has forward slashes, and any letter case.
func (f *Folder) Path(name string) string {
	path := f.Dir
	for part := range strings.SplitSeq(name, "/") {
		path = filepath.Join(path, spelling(path, part))
	}
	return path
}

// makeRoom clears the place of a file. It refuses a program or a library, so that only the install's own code ever runs.
func (f *Folder) makeRoom(name string) error {
	if !fs.ValidPath(name) || strings.ContainsAny(name, `\:`) || strings.TrimRight(name, ". ") != name {
		return fmt.Errorf("%q is not a path inside the game's folder", name)
	}
	if slices.Contains([]string{".exe", ".dll"}, names.Ext(name)) {
		return fmt.Errorf("%q is a program, and only the install's own are run", name)
	}
	if err := f.Remove(name); err != nil {
		return err
	}
	return os.MkdirAll(filepath.Dir(f.Path(name)), 0o777)
}

// Put adds a file, or takes the place of the install's.
func (f *Folder) Put(name string, data []byte) error {
	if err := f.makeRoom(name); err != nil {
		return err
	}
	return os.WriteFile(f.Path(name), data, 0o666)
}

// Create is [Folder.Put] for a file that the caller writes and closes.
func (f *Folder) Create(name string) (*os.File, error) {
	if err := f.makeRoom(name); err != nil {
		return nil, err
	}
	return os.Create(f.Path(name))
}

// Link is [Folder.Put] for an archive on disk.
func (f *Folder) Link(name, original string) error {
	original, err := disk.Resolve(original)
	if err == nil {
		err = f.makeRoom(name)
	}
	if err != nil || link(original, f.Path(name)) {
		return err
	}
	return copyFile(original, f.Path(name))
}

// Remove takes a file out, if it is there.
func (f *Folder) Remove(name string) error {
	if err := os.Remove(f.Path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
