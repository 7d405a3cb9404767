package hpi

import (
	"io/fs"

	"github.com/hapi/hapi/internal/base/fsview"
	"github.com/hapi/hapi/internal/base/names"
)

// Open implements [fs.FS]. Names match in any letter case, and of two equal
// names the last one opens. For a file the result is a [*File].
func (r *Reader) Open(name string) (fs.File, error) {
	e, err := fsview.Lookup("open", name, r.Find)
	if err != nil {
		return nil, err
	}
	if e.IsDir {
		return fsview.NewDir(e.info(), e.listing()), nil
	}
	f, err := e.Open()
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Stat implements [fs.StatFS]. The result's Sys method returns the [*Entry].
func (r *Reader) Stat(name string) (fs.FileInfo, error) {
	e, err := fsview.Lookup("stat", name, r.Find)
	if err != nil {
		return nil, err
	}
	return e.info(), nil
}

// Glob implements [fs.GlobFS], and matches in any letter case. The exception is
// a single letter between stars, which [testing/fstest] requires to match exactly.
func (r *Reader) Glob(pattern string) ([]string, error) { return fsview.Glob(r, pattern) }

func (e *Entry) info() *fsview.Info {
	return &fsview.Info{Base: e.Name, Length: e.Size, Dir: e.IsDir, Modified: e.Modified(), Origin: e}
}

func (e *Entry) listing() []fs.DirEntry {
	var list []fs.DirEntry
	for child := range e.Children() {
		if names.Plain(child.Name) && e.child(child.Name) == child {
			list = append(list, child.info())
		}
	}
	return list
}
