package vfs

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
)

// Edit is a change to one file of a [Mod] that has not been written.
type Edit struct {
	Path string
	// Data is the file's new content, unless Remove is set. Do not change it afterwards.
	Data     []byte
	Remove   bool
	Modified time.Time
}

// edited is a source with edits laid over it. Only the folders that an edit
// passes through are rebuilt; all else in an archive is still read from its entries.
type edited struct {
	root    *disk.Node
	entries map[*disk.Node]*hpi.Entry
	data    map[*disk.Node][]byte
}

// newEdited applies edits to an archive, or else to a scanned folder. New files
// go where writing them would put them: last in an archive, by name in a folder.
func newEdited(r *hpi.Reader, folder *disk.Node, edits []Edit) *edited {
	e := &edited{root: folder, entries: map[*disk.Node]*hpi.Entry{}, data: map[*disk.Node][]byte{}}
	if r != nil {
		e.root = &disk.Node{Name: ".", IsDir: true}
		e.entries[e.root] = r.Root()
	}
	index := map[*disk.Node]map[string]*disk.Node{}
	removed := map[*disk.Node]bool{}
	for _, edit := range edits {
		n := e.root
		for part := range strings.SplitSeq(edit.Path, "/") {
			n.IsDir = true
			if !edit.Remove {
				delete(removed, n) // a folder takes the name of a file that has gone
			}
			n = e.child(n, part, index)
		}
		delete(e.entries, n)
		*n = disk.Node{Name: n.Name, Size: int64(len(edit.Data)), Modified: edit.Modified}
		e.data[n] = edit.Data
		removed[n] = edit.Remove
	}
	for dir := range index {
		dir.Children = slices.DeleteFunc(dir.Children, func(n *disk.Node) bool { return removed[n] })
		if r == nil {
			slices.SortStableFunc(dir.Children, func(a, b *disk.Node) int { return names.Compare(a.Name, b.Name) })
		}
	}
	return e
}

// child returns what dir holds under name, adding it if need be.
func (e *edited) child(dir *disk.Node, name string, index map[*disk.Node]map[string]*disk.Node) *disk.Node {
	if index[dir] == nil {
		e.expand(dir)
		index[dir] = map[string]*disk.Node{}
		for i, n := range dir.Children {
			if n.Path != "" && !n.IsDir {
				dir.Children[i] = new(*n) // other mounts may have the same node
			}
			index[dir][names.Fold(n.Name)] = dir.Children[i]
		}
	}
	n := index[dir][names.Fold(name)]
	if n == nil {
		n = &disk.Node{Name: name}
		index[dir][names.Fold(name)] = n
		dir.Children = append(dir.Children, n)
	}
	return n
}

// expand turns an archive's folder into nodes, so that it can take an edit.
func (e *edited) expand(dir *disk.Node) {
	folder := e.entries[dir]
	if folder == nil {
		return
	}
	delete(e.entries, dir)
	for entry := range folder.Children() {
		if entry.Hidden() {
			continue
		}
		n := &disk.Node{Name: entry.Name, IsDir: entry.IsDir}
		e.entries[n] = entry
		dir.Children = append(dir.Children, n)
	}
}

func checkEdits(edits []Edit) error {
	for _, edit := range edits {
		if !fs.ValidPath(edit.Path) || edit.Path == "." {
			return fmt.Errorf("cannot edit %q: %w", edit.Path, fs.ErrInvalid)
		}
	}
	return nil
}

// memoryFile is the open file of an [Edit].
type memoryFile struct {
	*bytes.Reader
	layer Layer
}

func (f memoryFile) Stat() (fs.FileInfo, error) { return f.layer.info(), nil }
func (f memoryFile) Close() error               { return nil }
