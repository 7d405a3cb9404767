package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/pattern"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// IgnoreFile lists, a pattern a line, what a source tree holds that is no part of the mod.
const IgnoreFile = ".hapiignore"

// source is a file of the tree.
type source struct {
	path string
	// onDisk is where it is, or will be once it is written.
	onDisk string
	layer  vfs.Layer
}

// sources is a listed tree.
type sources struct {
	mod vfs.Mod
	own *vfs.FS
	// files are in the order of their names.
	files []source
	// left holds the paths of the files that are left out.
	left     []string
	byFolded map[string]source
	byOnDisk map[string]source
	// unwritten has the mod's edits by their folded paths on disk. A removal is nil.
	unwritten map[string][]byte
	// problem is the first reason why the tree cannot be packed as it is listed.
	problem error
}

// isLeftover reports whether a name is one that editors, patch tools and earlier builds leave in a tree. The game reads no such file.
func isLeftover(name string) bool {
	switch names.Ext(name) {
	case ".bak", ".swp", ".tmp", ".orig", ".rej", ".blend1", ".sarif":
		return true
	}
	first, last := name[0], name[len(name)-1]
	return first == '.' || last == '~' || first == '#' && last == '#' || strings.HasPrefix(name, "~$")
}

// LeftOut returns the test for the files and folders of a tree that are no part of the mod. file may be nil.
func LeftOut(mod vfs.Mod, file *File, o Options) (func(name string) bool, error) {
	data, err := readSetting(mod, IgnoreFile)
	if err != nil {
		return nil, err
	}
	typed := o.Exclude
	for _, line := range strings.FieldsFunc(text.DecodeUTF8(data), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			typed = append(slices.Clip(typed), line)
		}
	}
	if file != nil {
		typed = slices.Concat(typed, file.Exclude)
	}
	var patterns []pattern.Pattern
	for _, line := range typed {
		if line = strings.Trim(strings.TrimSpace(line), `/\`); line != "" {
			patterns = append(patterns, pattern.New(line))
		}
	}
	return func(name string) bool {
		return isLeftover(path.Base(name)) || names.Equal(name, file.ArchiveName()) || o.IsOutput != nil && o.IsOutput(name) ||
			slices.ContainsFunc(patterns, func(p pattern.Pattern) bool { return p.Match(name) })
	}, nil
}

// withFoldersAbove makes a test of paths hold for all that lies in a folder for which it holds.
func withFoldersAbove(holds func(string) bool) (test func(string) bool) {
	folders := map[string]bool{".": false}
	return func(name string) bool {
		dir := path.Dir(name)
		above, known := folders[dir]
		if !known {
			above = test(dir)
			folders[dir] = above
		}
		return above || holds(name)
	}
}

func listSources(in Input) (*sources, error) {
	leftOut, err := LeftOut(in.Mod, in.File, in.Options)
	if err != nil {
		return nil, err
	}
	leftOut = withFoldersAbove(leftOut)
	all := in.Own.List(".", true)
	s := &sources{mod: in.Mod, own: in.Own, byFolded: make(map[string]source, len(all)), byOnDisk: make(map[string]source, len(all)), unwritten: map[string][]byte{}}
	s.files = make([]source, 0, len(all))
	for _, edit := range in.Mod.Edits {
		data := edit.Data
		if !edit.Remove && data == nil {
			data = []byte{}
		}
		s.unwritten[names.Fold(s.locate(edit.Path))] = data
	}
	for _, l := range all {
		f := source{path: l.Path(), onDisk: l.DiskPath(), layer: l}
		if leftOut(f.path) {
			s.left = append(s.left, f.path)
			continue
		}
		if f.onDisk == "" {
			f.onDisk = s.locate(f.path)
		}
		s.files = append(s.files, f)
		s.byFolded[names.Fold(f.path)], s.byOnDisk[f.onDisk] = f, f
	}
	for _, problem := range in.Own.Problems() {
		if unread, ok := errors.AsType[*fs.PathError](problem); s.problem == nil && (!ok || !leftOut(s.relative(unread.Path))) {
			s.problem = fmt.Errorf("%w; mend it, or name it in %s", problem, IgnoreFile)
		}
	}
	return s, nil
}

// locate returns the place on disk of a path of the tree.
func (s *sources) locate(name string) string {
	if f, ok := s.byFolded[names.Fold(name)]; ok {
		return f.onDisk
	}
	return filepath.Join(s.mod.Path, filepath.FromSlash(name))
}

// relative returns the path from the tree of a file on disk, if it lies there.
func (s *sources) relative(onDisk string) string {
	if rel, err := filepath.Rel(s.mod.Path, onDisk); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return onDisk
}

func (s *sources) read(onDisk string) ([]byte, error) {
	data, edited := s.unwritten[names.Fold(onDisk)]
	switch {
	case !edited:
		return tree.ReadFile(s.relative(onDisk), onDisk)
	case data == nil:
		return nil, fmt.Errorf("%s: %w", s.relative(onDisk), fs.ErrNotExist)
	}
	return data, nil
}

// Stamp is equal for a file only while it has not been saved again.
type Stamp struct{ Size, Modified int64 }

// StampOf returns that of a file on disk, or one that no file has.
func StampOf(onDisk string) Stamp {
	info, err := os.Stat(onDisk)
	if err != nil {
		return Stamp{Size: -1}
	}
	return Stamp{info.Size(), info.ModTime().UnixNano()}
}

// stampOf also says whether the file could yet change and keep that stamp.
func (s *sources) stampOf(onDisk string) (stamp Stamp, unsure bool) {
	if data, edited := s.unwritten[names.Fold(onDisk)]; edited && data == nil {
		return Stamp{Size: -1}, false
	} else if edited {
		return Stamp{Size: int64(len(data))}, true
	}
	if f, ok := s.byOnDisk[onDisk]; ok {
		stamp = Stamp{f.layer.Size(), f.layer.Modified().UnixNano()}
	} else {
		stamp = StampOf(onDisk)
	}
	return stamp, filememo.IsYoung(time.Unix(0, stamp.Modified))
}

// state is how a file was when a job read it. It has a sum if the stamp is not enough.
type state struct {
	Stamp
	sum string
}

func (s *sources) stateOf(onDisk string) state {
	stamp, unsure := s.stampOf(onDisk)
	if !unsure {
		return state{Stamp: stamp}
	}
	return state{stamp, s.sumOf(onDisk)}
}

func (s *sources) sumOf(onDisk string) string {
	data, _ := s.read(onDisk) // the job reports a file that does not read
	return safefile.Sum(data)
}

// isAsItWas also drops the sum from a state that no longer needs one.
func (s *sources) isAsItWas(onDisk string, was *state) bool {
	now, unsure := s.stampOf(onDisk)
	if now != was.Stamp || was.sum != "" && was.sum != s.sumOf(onDisk) {
		return false
	}
	if !unsure {
		was.sum = ""
	}
	return true
}
