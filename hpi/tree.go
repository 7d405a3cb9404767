package hpi

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// directory is either version's raw directory. A node is the offset of a
// folder's record, and comes from the file, so each use checks it.
type directory interface {
	root() uint32
	// capacity is the most entries that fit if no two folders share records.
	capacity() int
	// count returns the number of entries in a folder, after checking that
	// their records lie inside the directory.
	count(node uint32) (int, error)
	// subfolder returns the node of a folder's i-th entry, if that is a folder.
	subfolder(node uint32, i int) (uint32, bool)
	// read fills in the raw name, kind, size and place of the i-th entry.
	read(e *Entry, node uint32, i int) error
}

// builder turns a directory into entries.
type builder struct {
	r     *Reader
	dir   directory
	above []uint32 // the nodes from the root down to the current one
	total int
	spare []Entry
	text  int // of the paths so far
}

func (r *Reader) buildTree(dir directory) error {
	b := builder{r: r, dir: dir}
	// Counting first refuses an oversized tree before any of it is allocated.
	if err := b.survey(dir.root()); err != nil {
		return err
	}
	if b.total > dir.capacity() {
		return damaged("folders share their records, so %d entries come out of room for %d", b.total, dir.capacity())
	}
	b.spare = make([]Entry, b.total)
	r.root = Entry{Name: ".", IsDir: true, archive: r}
	return b.fill(&r.root, dir.root(), pathSize{})
}

func (b *builder) enter(node uint32) (int, error) {
	if slices.Contains(b.above, node) {
		return 0, damaged("a directory cycle: the folder contains itself")
	}
	n, err := b.dir.count(node)
	if err == nil {
		b.above = append(b.above, node)
	}
	return n, err
}

func (b *builder) leave() { b.above = b.above[:len(b.above)-1] }

func (b *builder) survey(node uint32) error {
	n, damage := b.enter(node)
	if damage != nil {
		return nil // fill meets the same damage, and knows the folder's name.
	}
	defer b.leave()
	if len(b.above) > maxDepth+1 {
		return errTooDeep
	}
	if b.total += n; b.total > maxEntries {
		return errTooMany
	}
	for i := range n {
		if sub, ok := b.dir.subfolder(node, i); ok {
			if err := b.survey(sub); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *builder) fill(parent *Entry, node uint32, above pathSize) error {
	n, err := b.enter(node)
	if err != nil {
		return b.tolerate(parent, err)
	}
	defer b.leave()
	entries := b.spare[:0:n]
	b.spare = b.spare[n:]
	for i := range n {
		e := &entries[:n][len(entries)]
		*e = Entry{archive: b.r, parent: parent}
		if err := b.dir.read(e, node, i); err != nil {
			if err = b.tolerate(parent, err); err != nil {
				return err
			}
			continue
		}
		size, err := above.extend(e.RawName, &b.text)
		if err != nil {
			return err
		}
		e.Name = b.r.codePage.Decode(e.RawName)
		entries = entries[:len(entries)+1]
		if sub, ok := b.dir.subfolder(node, i); ok {
			if err := b.fill(e, sub, size); err != nil {
				return err
			}
		}
	}
	parent.folder = &folder{entries: entries}
	return nil
}

// tolerate records damage inside a folder when salvaging, and returns it otherwise.
func (b *builder) tolerate(dir *Entry, err error) error {
	if errors.Is(err, ErrLimit) {
		return err
	}
	const mostReported = 100
	if len(b.r.damage) == mostReported {
		return nil
	}
	where := "the top folder"
	if dir.parent != nil {
		where = "folder " + dir.FullPath()
	}
	err = fmt.Errorf("unreadable directory, in %s: %w", where, err)
	if !b.r.salvage {
		return err
	}
	b.r.damage = append(b.r.damage, &Error{Archive: b.r.name, Err: err})
	return nil
}

// nameAt returns the NUL-terminated name at off, which shares block's memory.
func nameAt(block string, off uint32) (string, error) {
	if int64(off) >= int64(len(block)) {
		return "", damaged("a name's offset %d is out of range", off)
	}
	rest := block[off:]
	switch end := strings.IndexByte(rest[:min(len(rest), maxPathLength+1)], 0); {
	case end >= 0:
		return rest[:end], nil
	case len(rest) > maxPathLength:
		return "", errLongPath
	}
	return "", damaged("the name at offset %d has no end", off)
}

// holds reports whether n records of the given size at off lie inside block.
func holds(block []byte, off uint32, n, size int64) bool {
	return n == 0 || int64(off)+n*size <= int64(len(block))
}
