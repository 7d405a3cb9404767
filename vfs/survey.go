package vfs

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
)

// A survey is what is on disk, before any archive is opened.
type survey struct {
	game, disc *disk.Node
	mods       []*disk.Node
	problems   []error
	// scans has the folders as they were found, which mounting does not change.
	scans map[scanKey]*disk.Tree
	// libraries holds what the game's libraries were found to allow. Mounts share it if they share their scans.
	libraries *memo.Map[*disk.Node, libraryVerdict]
}

type scanKey struct {
	dir, only        string
	confine, shallow bool
}

func (s *survey) scan(ctx context.Context, mod Mod, shallow bool, options *Options) (_ *disk.Node, err error) {
	key := scanKey{dir: mod.Path, only: strings.Join(mod.Folders, "/"), confine: mod.Confine || options.Confine, shallow: shallow}
	var tree *disk.Tree
	if options.Reuse != nil && options.Unchanged {
		tree = options.Reuse.scans[key]
	}
	if tree == nil {
		if tree, err = disk.Scan(ctx, mod.Path, disk.Options{Confine: key.confine, Shallow: shallow, Skip: mod.leavesOut}); err != nil {
			return nil, err
		}
	}
	s.scans[key] = tree
	for _, problem := range tree.Problems {
		s.problems = append(s.problems, problem)
	}
	return tree.Root.CloneFolders(), nil
}

func takeSurvey(ctx context.Context, dir string, options *Options) (*survey, error) {
	s := &survey{scans: map[scanKey]*disk.Tree{}, libraries: new(memo.Map[*disk.Node, libraryVerdict])}
	if options.Reuse != nil && options.Unchanged {
		s.libraries = options.Reuse.libraries
	}
	var err error
	if dir != "" {
		if s.game, err = s.scan(ctx, Mod{Path: dir}, false, options); err != nil {
			return nil, err
		}
	}
	if options.Disc != "" {
		// A disc is often out of its drive.
		if s.disc, err = s.scan(ctx, Mod{Path: options.Disc}, true, options); err != nil {
			s.problems = append(s.problems, err)
		}
	}
	for _, mod := range options.With {
		if err := checkEdits(mod.Edits); err != nil {
			return nil, err
		}
		info, err := os.Stat(mod.Path)
		if errors.Is(err, fs.ErrNotExist) && mod.Edits != nil {
			s.mods = append(s.mods, &disk.Node{Name: ".", Path: mod.Path, IsDir: true})
			continue
		}
		if err != nil {
			return nil, err
		}
		n := &disk.Node{Name: filepath.Base(mod.Path), Path: mod.Path, Size: info.Size(), Modified: info.ModTime()}
		if !info.IsDir() && !disk.IsFile(info) {
			return nil, fmt.Errorf("%s is neither a file nor a folder", mod.Path)
		}
		if info.IsDir() {
			if n, err = s.scan(ctx, mod, false, options); err != nil {
				return nil, err
			}
		}
		s.mods = append(s.mods, n)
	}
	return s, nil
}

func (m Mod) leavesOut(path string) bool {
	return len(m.Folders) > 0 && names.Plain(path) && !slices.ContainsFunc(m.Folders, func(name string) bool { return names.Equal(name, path) })
}

var stampSeed = maphash.MakeSeed()

// stamp changes when any file's name, size or time does.
func (s *survey) stamp() uint64 {
	var h maphash.Hash
	h.SetSeed(stampSeed)
	// Node.Walk would join a path for each file, which takes longer than the hashing.
	var add func(n *disk.Node)
	add = func(n *disk.Node) {
		h.WriteString(n.Path)
		maphash.WriteComparable(&h, [2]int64{n.Size, n.Modified.UnixNano()})
		for _, child := range n.Children {
			add(child)
		}
	}
	for _, root := range append([]*disk.Node{s.game, s.disc}, s.mods...) {
		if root != nil {
			add(root)
		}
	}
	return h.Sum64()
}

// Stale reports whether a file has been added, removed or changed on disk since
// the install was mounted. It looks at names, sizes and times only.
func (f *FS) Stale(ctx context.Context) bool {
	s, err := takeSurvey(ctx, f.dir, &f.options)
	return err != nil || s.stamp() != f.stamp
}
