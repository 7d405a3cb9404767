// Package disk reads a folder as a Windows program would see it: folders that
// differ only in case are one, and names come in NTFS order.
package disk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
)

// Node is a file or folder.
type Node struct {
	Name     string // with accents composed
	Path     string // on disk
	IsDir    bool
	Size     int64
	Modified time.Time
	Children []*Node
}

// Options adjusts a scan.
type Options struct {
	// Confine refuses symbolic links and junctions that lead out of the folder.
	Confine bool
	// Shallow leaves subfolders unread.
	Shallow bool
	// Skip, if set, leaves out the paths that it returns true for. It is called concurrently.
	Skip func(path string) bool
}

// Tree is the result of a scan.
type Tree struct {
	Root *Node
	// Litter lists the paths left out under [names.Litter].
	Litter []string
	// Problems are files and folders that could not be read, and were left out.
	Problems []*fs.PathError
}

const (
	maxEntries = 1_000_000
	maxDepth   = 64
)

type scanner struct {
	ctx     context.Context
	options Options
	top     string
	tree    Tree
	entries *atomic.Int64
}

// Scan reads the names and sizes below dir, following symbolic links and junctions.
func Scan(ctx context.Context, dir string, options Options) (*Tree, error) {
	top, err := Resolve(dir)
	if err != nil {
		return nil, &fs.PathError{Op: "read folder", Path: dir, Err: Cause(err)}
	}
	s := scanner{ctx: ctx, options: options, top: top, entries: new(atomic.Int64), tree: Tree{Root: &Node{Name: ".", Path: dir, IsDir: true}}}
	if err := s.read(s.tree.Root, dir, ".", []string{top}); err != nil {
		return nil, err
	}
	return &s.tree, nil
}

// read adds the folder at onDisk to dir. above holds the resolved paths from the top down to it.
func (s *scanner) read(dir *Node, onDisk, path string, above []string) error {
	if len(above) > maxDepth+1 {
		return fmt.Errorf("%s: folders nest deeper than the limit of 64 levels", onDisk)
	}
	list, err := os.ReadDir(onDisk)
	if err != nil {
		if path == "." {
			return &fs.PathError{Op: "read folder", Path: onDisk, Err: Cause(err)}
		}
		s.problem(onDisk, err)
	}
	if s.entries.Add(int64(len(list))) > maxEntries {
		return fmt.Errorf("%s: more than the limit of 1,000,000 entries", s.tree.Root.Path)
	}
	folders := map[string]*Node{}
	for _, child := range dir.Children {
		if child.IsDir {
			folders[names.Fold(child.Name)] = child
		}
	}
	if list, err = described(s.ctx, list); err != nil {
		return err
	}
	var inside []*Node
	spellings := map[*Node][]spelling{}
	for _, entry := range list {
		if err := s.ctx.Err(); err != nil {
			return err
		}
		n := &Node{Name: names.Compose(entry.Name()), Path: filepath.Join(onDisk, entry.Name())}
		below := names.Join(path, n.Name)
		if s.leaveOut(n.Name, below) {
			continue
		}
		resolved, err := s.describe(n, entry, above)
		if err != nil {
			s.problem(n.Path, err)
			continue
		}
		merged := names.Lookup(folders, n.Name)
		if merged == nil || !n.IsDir {
			merged = n
			dir.Children = append(dir.Children, n)
		}
		if n.IsDir && !s.options.Shallow {
			folders[names.Fold(n.Name)] = merged
			if spellings[merged] == nil {
				inside = append(inside, merged)
			}
			spellings[merged] = append(spellings[merged], spelling{n.Path, below, append(slices.Clip(above), resolved)})
		}
	}
	slices.SortStableFunc(dir.Children, func(a, b *Node) int { return names.Compare(a.Name, b.Name) })
	return s.readAll(inside, spellings, path == ".")
}

// A spelling is one of the folders on disk that make up a node. Its fields are those of [scanner.read].
type spelling struct {
	onDisk, path string
	above        []string
}

// readAll reads some folders, on all cores if together is set, and notes what it finds in their order.
func (s *scanner) readAll(folders []*Node, spellings map[*Node][]spelling, together bool) error {
	workers := 1
	if together {
		workers = runtime.GOMAXPROCS(0)
	}
	blank := *s
	blank.tree = Tree{Root: s.tree.Root}
	return parallel.Ordered(s.ctx, len(folders), workers, len(folders), func(i int) (Tree, error) {
		own := blank
		for _, at := range spellings[folders[i]] {
			if err := own.read(folders[i], at.onDisk, at.path, at.above); err != nil {
				return Tree{}, err
			}
		}
		return own.tree, nil
	}, func(_ int, found Tree) error {
		s.tree.Litter, s.tree.Problems = append(s.tree.Litter, found.Litter...), append(s.tree.Problems, found.Problems...)
		return nil
	})
}

// described asks for the sizes and times of a long list on all cores, since most systems take a call for each.
func described(ctx context.Context, list []fs.DirEntry) ([]fs.DirEntry, error) {
	const long = 64
	if len(list) < long {
		return list, nil
	}
	return parallel.Map(ctx, len(list), func(i int) fs.DirEntry {
		if info, err := list[i].Info(); err == nil {
			return fs.FileInfoToDirEntry(info)
		}
		return list[i] // the caller meets the error again
	})
}

func (s *scanner) leaveOut(name, path string) bool {
	litter := names.Litter(name)
	if litter && !strings.HasPrefix(name, names.TempPrefix) {
		s.tree.Litter = append(s.tree.Litter, path)
	}
	return litter || s.options.Skip != nil && s.options.Skip(path)
}

func (s *scanner) describe(n *Node, entry fs.DirEntry, above []string) (resolved string, err error) {
	var info fs.FileInfo
	// Windows reports a junction as irregular.
	if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
		info, err = entry.Info()
		if entry.IsDir() {
			resolved = filepath.Join(above[len(above)-1], entry.Name())
		}
	} else if info, err = os.Stat(n.Path); err == nil {
		resolved, err = s.follow(n.Path, above)
	}
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		n.IsDir = true
	case IsFile(info):
		n.Size, n.Modified = info.Size(), info.ModTime()
	default:
		return "", errors.New("not a regular file")
	}
	return resolved, nil
}

func (s *scanner) follow(link string, above []string) (string, error) {
	target, err := Resolve(link)
	switch {
	case err != nil:
		return "", err
	case slices.ContainsFunc(above, func(dir string) bool { return Inside(target, dir) }):
		return "", errors.New("a symbolic link loop: it leads to a folder that contains it")
	case s.options.Confine && !Inside(s.top, target):
		return "", errors.New("a symbolic link that leads out of the folder")
	}
	return target, nil
}

func (s *scanner) problem(path string, err error) {
	s.tree.Problems = append(s.tree.Problems, &fs.PathError{Op: "read", Path: path, Err: Cause(err)})
}

// Walk calls visit for everything below n, each folder before its contents.
func (n *Node) Walk(path string, visit func(path string, n *Node)) {
	for _, child := range n.Children {
		below := names.Join(path, child.Name)
		visit(below, child)
		child.Walk(below, visit)
	}
}

// CloneFolders returns a copy of a folder that shares only the nodes of its files.
func (n *Node) CloneFolders() *Node {
	clone := *n
	clone.Children = slices.Clone(n.Children)
	for i, child := range clone.Children {
		if child.IsDir {
			clone.Children[i] = child.CloneFolders()
		}
	}
	return &clone
}
