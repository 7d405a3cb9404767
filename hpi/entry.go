package hpi

import (
	"iter"
	"strings"
	"sync"
	"time"

	"github.com/hapi/hapi/internal/base/names"
)

// Entry is a file or folder as the archive stores it. Do not change its fields.
type Entry struct {
	// Name is RawName as UTF-8. It comes from the archive and may be anything,
	// ".." included; [Entry.Safe] tells whether a path can be built from it.
	Name string
	// RawName is the name's bytes as stored.
	RawName string
	// Size is a file's length once unpacked.
	Size  int64
	IsDir bool

	packed bool
	place
	archive *Reader
	parent  *Entry
	folder  *folder
}

// place is where a file's data lies. stored, date and checksum are version 2's.
type place struct{ offset, stored, date, checksum uint32 }

type folder struct {
	entries []Entry
	indexed sync.Once
	index   map[string]*Entry
}

// FullPath returns the entry's path from the root, with "/" between the names.
// The root's is ".".
func (e *Entry) FullPath() string {
	switch {
	case e.parent == nil:
		return "."
	case e.parent.parent == nil:
		return e.Name
	}
	return e.parent.FullPath() + "/" + e.Name
}

// Modified returns the date of a version 2 file, or the zero time if it has none.
func (e *Entry) Modified() time.Time {
	if e.date == 0 {
		return time.Time{}
	}
	return time.Unix(int64(e.date), 0)
}

// Children yields a folder's entries in stored order.
func (e *Entry) Children() iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		if e.folder == nil {
			return
		}
		for i := range e.folder.entries {
			if !yield(&e.folder.entries[i]) {
				return
			}
		}
	}
}

// Hidden reports whether a later entry of the same name keeps the game from
// opening this one, or a folder above it.
func (e *Entry) Hidden() bool {
	return e.parent != nil && (e.parent.child(e.Name) != e || e.parent.Hidden())
}

// Safe reports whether the entry's path stays below the root: none of its
// names is empty, "." or "..", or holds a slash or a backslash.
func (e *Entry) Safe() bool {
	return e.parent == nil || names.Plain(e.Name) && e.parent.Safe()
}

// child finds a name as the game does: in any case, and the last one wins.
func (e *Entry) child(name string) *Entry {
	f := e.folder
	if f == nil {
		return nil
	}
	const quickerToScan = 16
	if len(f.entries) <= quickerToScan {
		for i := len(f.entries) - 1; i >= 0; i-- {
			if names.Equal(f.entries[i].Name, name) {
				return &f.entries[i]
			}
		}
		return nil
	}
	f.indexed.Do(func() {
		f.index = make(map[string]*Entry, len(f.entries))
		for i := range f.entries {
			f.index[names.Fold(f.entries[i].Name)] = &f.entries[i]
		}
	})
	return names.Lookup(f.index, name)
}

// Find returns the entry that the game would open for path, whose names are
// separated by "/", or nil.
func (r *Reader) Find(path string) *Entry {
	e := &r.root
	if path == "." {
		return e
	}
	for name := range strings.SplitSeq(path, "/") {
		if e = e.child(name); e == nil || !names.Plain(name) {
			return nil
		}
	}
	return e
}

// blame names the archive and the entry in err.
func (e *Entry) blame(err error) error {
	if err == nil {
		return nil
	}
	return &Error{Archive: e.archive.name, Entry: e.FullPath(), Err: err}
}
