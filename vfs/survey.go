package vfs

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
)

// A survey is what is on disk, before any archive is opened.
type survey struct {
	game, disc *disk.Node
	mods       []*disk.Node
	problems   []error
}

func takeSurvey(ctx context.Context, dir string, options *Options) (*survey, error) {
	s := new(survey)
	scan := func(dir string, how disk.Options) (*disk.Node, error) {
		how.Confine = how.Confine || options.Confine
		tree, err := disk.Scan(ctx, dir, how)
		if err != nil {
			return nil, err
		}
		for _, problem := range tree.Problems {
			s.problems = append(s.problems, problem)
		}
		return tree.Root, nil
	}
	var err error
	if dir != "" {
		if s.game, err = scan(dir, disk.Options{}); err != nil {
			return nil, err
		}
	}
	if options.Disc != "" {
		// A disc is often out of its drive.
		if s.disc, err = scan(options.Disc, disk.Options{Shallow: true}); err != nil {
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
			if n, err = scan(mod.Path, disk.Options{Confine: mod.Confine, Skip: mod.leavesOut}); err != nil {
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

// stamp changes when any file's name, size or time does.
func (s *survey) stamp() uint64 {
	h := fnv.New64a()
	var b []byte
	add := func(_ string, n *disk.Node) {
		b = binary.AppendVarint(binary.AppendVarint(append(b[:0], n.Path...), n.Size), n.Modified.UnixNano())
		h.Write(b)
	}
	for _, root := range append([]*disk.Node{s.game, s.disc}, s.mods...) {
		if root != nil {
			add(".", root)
			root.Walk(".", add)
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
