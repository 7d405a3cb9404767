package hpi

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/fsview"
	"github.com/hapi/hapi/internal/base/names"
)

// Writer builds an archive. Its methods only record what goes in, in stored
// order; [Writer.Close] reads and packs it all, on every core and in bounded
// memory. The same calls give the same bytes on any machine.
//
// Folders whose names differ only in case become one. Files whose names do are
// both stored, and the game reads the later one. Equal files are stored once,
// and a file that does not shrink is stored plain.
//
// A Writer is not safe for concurrent use.
type Writer struct {
	dst     io.WriterAt
	options WriterOptions
	dater   dater
	root    node
	entries int
	text    int // of the paths so far
	// hidden maps a copied folder that the game cannot reach to its new node.
	// Merging it with its twin would bring dead files to life.
	hidden map[*Entry]*node
	closed bool
	stats  Stats
}

// node is a file or folder of the archive being built.
type node struct {
	raw      string
	depth    int
	size     pathSize
	file     *item // nil for a folder
	children []*node
	folders  map[string]*node // by folded name
}

// Input is the content of a file to add.
type Input struct {
	Size int64
	// Modified becomes the date in version 2. The zero time means now, and the
	// environment variable SOURCE_DATE_EPOCH overrides either.
	Modified time.Time
	// Open may be called more than once, and for several inputs at a time.
	Open func() (io.ReadCloser, error)
}

// NewWriter returns a Writer that fills dst, which should be empty, from offset 0.
func NewWriter(dst io.WriterAt, options WriterOptions) (*Writer, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	w := &Writer{dst: dst, options: options, hidden: map[*Entry]*node{}}
	if options.Version == V1 {
		return w, nil
	}
	var err error
	if w.dater, err = newDater(); err != nil {
		return nil, err
	}
	return w, nil
}

// Add adds a file under name, a path of package io/fs.
func (w *Writer) Add(name string, in Input) error {
	switch {
	case in.Size > maxArchiveSize:
		return &Error{Entry: name, Err: errTooLarge}
	case in.Size < 0 || in.Open == nil:
		return &Error{Entry: name, Err: fs.ErrInvalid}
	}
	it := &item{name: name, in: in}
	it.date = w.dater.date(in.Modified)
	return w.place(name, nil, it)
}

// Mkdir adds a folder, which only matters if it stays empty.
func (w *Writer) Mkdir(name string) error { return w.place(name, nil, nil) }

// AddFS adds every folder and file of fsys.
func (w *Writer) AddFS(fsys fs.FS) error {
	return fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case d.IsDir():
			return w.Mkdir(name)
		}
		info, err := fs.Stat(fsys, name)
		if err != nil {
			return err
		}
		if !disk.IsFile(info) {
			return &Error{Entry: name, Err: errors.New("not a regular file")}
		}
		return w.Add(name, Input{info.Size(), info.ModTime(), func() (io.ReadCloser, error) { return fsys.Open(name) }})
	})
}

// Copy adds e under name without recompressing it, once its sums are checked.
// Between versions, whose chunks differ, it is packed anew. Copying a folder
// adds that folder alone. With e.FullPath() as the name, the raw names are kept
// whatever they hold. A version 2 date is kept too. e's Reader must stay open
// until the Writer is closed.
func (w *Writer) Copy(name string, e *Entry) error { return w.addEntry(name, e, copied) }

// Recompress is like [Writer.Copy], but packs e anew with the Writer's method
// and level. Unless mayGrow is set or the versions differ, the old bytes stay
// where the new ones are no smaller.
func (w *Writer) Recompress(name string, e *Entry, mayGrow bool) error {
	if mayGrow {
		return w.addEntry(name, e, packedAnew)
	}
	return w.addEntry(name, e, packedIfSmaller)
}

func (w *Writer) addEntry(name string, e *Entry, how treatment) error {
	if e.IsDir {
		return w.place(name, e, nil)
	}
	it := &item{name: name, origin: e, how: how, in: Input{Size: e.Size, Open: func() (io.ReadCloser, error) { return e.Open() }}}
	if e.archive.Version() != w.options.Version {
		it.how = packedAnew
	}
	it.date = e.date
	if e.archive.Version() == V1 {
		it.date = w.dater.date(time.Time{})
	}
	return w.place(name, e, it)
}

// place puts a file, or a folder if file is nil, into the tree.
func (w *Writer) place(name string, origin *Entry, file *item) (err error) {
	switch {
	case w.closed:
		err = fs.ErrClosed
	case origin != nil && name == origin.FullPath():
		_, err = w.mirror(origin, file)
	default:
		err = w.placeNamed(name, file)
	}
	if err != nil {
		return &Error{Entry: name, Err: err}
	}
	return nil
}

func (w *Writer) placeNamed(name string, file *item) error {
	if name == "." && file != nil {
		return fsview.ErrIsDir
	}
	if !fs.ValidPath(name) || strings.ContainsAny(name, "\\\x00") {
		return errors.New(`the game cannot reach this path: it must be UTF-8, with no "\", "." or ".." in it`)
	}
	raw, err := names.CodePage{Map: w.options.CodePage}.Encode(name)
	if err != nil {
		return fmt.Errorf("the name cannot be stored: %w; rename it, or choose another code page", err)
	}
	for dir, more := &w.root, name != "."; more && err == nil; {
		var part string
		if part, raw, more = strings.Cut(raw, "/"); more || file == nil {
			dir, err = w.folder(dir, part)
		} else {
			_, err = w.attach(dir, part, file)
		}
	}
	return err
}

// mirror gives e the place that it has in its own archive.
func (w *Writer) mirror(e *Entry, file *item) (*node, error) {
	if e.parent == nil {
		return &w.root, nil
	}
	if n := w.hidden[e]; n != nil {
		return n, nil
	}
	dir, err := w.mirror(e.parent, nil)
	switch {
	case err != nil:
		return nil, err
	case file != nil:
		return w.attach(dir, e.RawName, file)
	case e.parent.child(e.Name) == e:
		return w.folder(dir, e.RawName)
	}
	w.hidden[e], err = w.attach(dir, e.RawName, nil)
	return w.hidden[e], err
}

func (w *Writer) folder(dir *node, raw string) (*node, error) {
	key := names.Fold(raw)
	if n := dir.folders[key]; n != nil {
		return n, nil
	}
	n, err := w.attach(dir, raw, nil)
	if err != nil {
		return nil, err
	}
	if dir.folders == nil {
		dir.folders = map[string]*node{}
	}
	dir.folders[key] = n
	return n, nil
}

func (w *Writer) attach(dir *node, raw string, file *item) (*node, error) {
	switch {
	case w.entries == maxEntries:
		return nil, errTooMany
	case file == nil && dir.depth == maxDepth:
		return nil, errTooDeep
	}
	size, err := dir.size.extend(raw, &w.text)
	if err != nil {
		return nil, err
	}
	n := &node{raw: raw, depth: dir.depth + 1, size: size, file: file}
	w.entries++
	dir.children = append(dir.children, n)
	return n, nil
}

// items lists the files below n in stored order.
func (n *node) items(list []*item) []*item {
	for _, child := range n.children {
		if child.file != nil {
			list = append(list, child.file)
		}
		list = child.items(list)
	}
	return list
}
