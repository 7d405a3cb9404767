// Package tree gives the files of archives, folders and installs one form, so
// that one extract, one diff and one search, in the packages beside it, serve all three.
package tree

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"time"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/vfs"
)

// File is a file of some file system.
type File struct {
	Path     string
	Size     int64
	Modified time.Time
	// Source names the archive that an install's file comes from, or is the path on disk of one to be packed.
	Source string
	Open   func() (fs.File, error)
	// Unsafe is set if the stored name would lead out of a folder.
	Unsafe bool
}

// ErrUnsafe is the fault of a file that is [File.Unsafe].
var ErrUnsafe = errors.New("unsafe name: it would climb out of the target folder")

// FromLayer describes one copy of an install's file.
func FromLayer(l vfs.Layer) File {
	return File{Path: l.Path(), Size: l.Size(), Modified: l.Modified(), Source: l.Source.Name, Open: func() (fs.File, error) { return l.Open() }}
}

// FromEntry describes an archive's file.
func FromEntry(e *hpi.Entry) File {
	return File{Path: e.FullPath(), Size: e.Size, Modified: e.Modified(), Unsafe: !e.Safe(), Open: func() (fs.File, error) { return e.Open() }}
}

// FromDisk describes the file onDisk, under path.
func FromDisk(path, onDisk string, info fs.FileInfo) File {
	return File{Path: path, Size: info.Size(), Modified: info.ModTime(), Open: func() (fs.File, error) { return disk.Open(onDisk) }}
}

// FromBytes describes a file held in memory.
func FromBytes(path string, data []byte) File {
	return File{Path: path, Size: int64(len(data)), Open: func() (fs.File, error) { return memoryFile{bytes.NewReader(data)}, nil }}
}

type memoryFile struct{ *bytes.Reader }

func (memoryFile) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }
func (memoryFile) Close() error               { return nil }

// Input returns the file as an archive writer takes it.
func (f File) Input() hpi.Input {
	open := f.Open // so that the closure does not hold all of f
	return hpi.Input{Size: f.Size, Modified: f.Modified, Open: func() (io.ReadCloser, error) { return open() }}
}

// Listing is everything in a file system.
type Listing struct {
	Files   []File
	Folders []string // may leave out those that hold files
	// Hidden lists an archive's files that a later one of the same name hides.
	Hidden []string
}

// List lists an archive as it is stored.
func List(r *hpi.Reader) (l Listing, err error) {
	err = r.Walk(func(e *hpi.Entry) error {
		switch hidden := e.Hidden(); {
		case !e.IsDir && hidden:
			l.Hidden = append(l.Hidden, e.FullPath())
		case !e.IsDir:
			l.Files = append(l.Files, FromEntry(e))
		case !hidden && e.Safe():
			l.Folders = append(l.Folders, e.FullPath())
		}
		return nil
	})
	return l, err
}

// FromLayers is [FromLayer] for each.
func FromLayers(layers []vfs.Layer) []File {
	files := make([]File, len(layers))
	for i, l := range layers {
		files[i] = FromLayer(l)
	}
	return files
}

// Select narrows the listing to the files that the patterns pick.
func (l Listing) Select(patterns ...string) (_ Listing, err error) {
	if len(patterns) > 0 {
		l.Folders = nil
		l.Hidden, _ = pattern.Select(l.Hidden, func(path string) string { return path }, patterns...)
		l.Files, err = pattern.Select(l.Files, func(f File) string { return f.Path }, patterns...)
	}
	return l, err
}

// Failure is one file that could not be handled while the others were.
type Failure struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

// Failures pairs the errors that are not nil with their files' paths.
func Failures(errs []error, pathOf func(i int) string) []Failure {
	list := []Failure{}
	for i, err := range errs {
		if err != nil {
			list = append(list, Failure{pathOf(i), err.Error()})
		}
	}
	return list
}

// Progress is told of bytes done and in all. It may be called concurrently, and may be nil.
type Progress func(done, total int64)
