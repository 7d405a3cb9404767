// Package fsview holds the parts of [fs.FS] that archives and installs share.
package fsview

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// Info is a read-only [fs.FileInfo] and [fs.DirEntry].
type Info struct {
	Base     string
	Length   int64
	Dir      bool
	Modified time.Time
	Origin   any // what Sys returns
}

func (i *Info) Name() string               { return i.Base }
func (i *Info) Size() int64                { return i.Length }
func (i *Info) IsDir() bool                { return i.Dir }
func (i *Info) ModTime() time.Time         { return i.Modified }
func (i *Info) Sys() any                   { return i.Origin }
func (i *Info) Type() fs.FileMode          { return i.Mode().Type() }
func (i *Info) Info() (fs.FileInfo, error) { return i, nil }

func (i *Info) Mode() fs.FileMode {
	if i.Dir {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

// Lookup returns what find, which gives nil for nothing, has under name, or the error that package fs asks for.
func Lookup[T any](op, name string, find func(string) *T) (*T, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	found := find(name)
	if found == nil {
		return nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
	}
	return found, nil
}

// ErrIsDir is the error for reading a folder as a file.
var ErrIsDir = errors.New("is a folder")

type dir struct {
	info *Info
	left []fs.DirEntry
}

// NewDir returns an open folder that lists entries by name.
func NewDir(info *Info, entries []fs.DirEntry) fs.ReadDirFile {
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return &dir{info, entries}
}

func (d *dir) Stat() (fs.FileInfo, error) { return d.info, nil }
func (d *dir) Close() error               { return nil }

func (d *dir) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: d.info.Base, Err: ErrIsDir}
}

func (d *dir) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(d.left) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(d.left) {
		n = len(d.left)
	}
	batch := d.left[:n:n]
	d.left = d.left[n:]
	return batch, nil
}
