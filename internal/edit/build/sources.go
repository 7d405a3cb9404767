package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/base/text"
)

// IgnoreFile lists, a pattern a line, what a source tree holds that is no part of the mod.
const IgnoreFile = ".hapiignore"

// source is a file of the tree.
type source struct {
	path string
	*disk.Node
}

// sources is a scanned tree.
type sources struct {
	// files are in the scan's order, which does not depend on the disk.
	files []source
	// left holds the paths of the files and folders that are left out.
	left []string
	// folders holds the paths on disk of all the others.
	folders  []string
	byFolded map[string]source
	stamps   map[string]stamp // by path on disk
}

// leftovers match what editors, patch tools and earlier builds leave in a tree. The game reads no such file.
var leftovers = []string{"*.bak", "*~", "~$*", "#*#", "*.swp", "*.tmp", "*.orig", "*.rej", "*.blend1", "*.sarif"}

func (b *Builder) ignored() ([]pattern.Pattern, error) {
	list := filepath.Join(b.dir, IgnoreFile)
	if !b.mayRead(list) {
		return nil, fmt.Errorf("%s is a link that leads out of the folder", list)
	}
	data, err := os.ReadFile(list)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var patterns []pattern.Pattern
	for _, name := range leftovers {
		patterns = append(patterns, pattern.New(name))
	}
	for _, line := range slices.Concat(strings.FieldsFunc(text.DecodeUTF8(data), func(r rune) bool { return r == '\n' || r == '\r' }), b.options.Exclude) {
		if line = strings.Trim(strings.TrimSpace(line), `/\`); line != "" && line[0] != '#' {
			patterns = append(patterns, pattern.New(line))
		}
	}
	return patterns, nil
}

// outputs returns a test for the files that are written by or about the build, however a path leads to them.
func (b *Builder) outputs() func(name string) bool {
	var files []fs.FileInfo
	var bases []string
	for _, name := range append([]string{b.options.Target}, b.options.Reports...) {
		if info, err := os.Stat(name); err == nil {
			files, bases = append(files, info), append(bases, names.Fold(names.Compose(info.Name())))
		}
	}
	anyName := false // an open file does not tell its name
	for _, f := range b.options.Logs {
		if info, err := f.Stat(); err == nil && disk.IsFile(info) {
			files, anyName = append(files, info), true
		}
	}
	return func(name string) bool {
		if !anyName && !slices.Contains(bases, names.Fold(path.Base(name))) {
			return false
		}
		info, err := os.Stat(filepath.Join(b.dir, name))
		return err == nil && slices.ContainsFunc(files, func(f fs.FileInfo) bool { return os.SameFile(f, info) })
	}
}

func (b *Builder) scan(ctx context.Context) (*sources, error) {
	patterns, err := b.ignored()
	if err != nil {
		return nil, err
	}
	s := &sources{byFolded: map[string]source{}, stamps: map[string]stamp{}, folders: []string{b.dir}}
	isOutput := b.outputs()
	var mu sync.Mutex
	scanned, err := disk.Scan(ctx, b.dir, disk.Options{Confine: b.options.Confine, Skip: func(name string) bool {
		skip := path.Base(name)[0] == '.' || isOutput(name) ||
			slices.ContainsFunc(patterns, func(p pattern.Pattern) bool { return p.Match(name) })
		if skip {
			mu.Lock()
			defer mu.Unlock()
			s.left = append(s.left, name)
		}
		return skip
	}})
	if err != nil {
		return nil, err
	}
	if len(scanned.Problems) > 0 {
		return nil, fmt.Errorf("%w; mend it, or name it in %s", scanned.Problems[0], IgnoreFile)
	}
	scanned.Root.Walk(".", func(name string, n *disk.Node) {
		if n.IsDir {
			s.folders = append(s.folders, n.Path)
			return
		}
		if twin, ok := s.byFolded[names.Fold(name)]; ok {
			err = fmt.Errorf("%s and %s differ only in case, and the game would read one of them; remove the other", twin.Path, n.Path)
		}
		s.files = append(s.files, source{name, n})
		s.byFolded[names.Fold(name)] = source{name, n}
		s.stamps[n.Path] = stamp{n.Size, n.Modified.UnixNano()}
	})
	return s, err
}

// stamp is equal for a file only while it has not been saved again.
type stamp struct{ size, modified int64 }

// stampOf returns that of a file on disk, or one that no file has.
func stampOf(onDisk string) stamp {
	info, err := os.Stat(onDisk)
	if err != nil {
		return stamp{size: -1}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}
