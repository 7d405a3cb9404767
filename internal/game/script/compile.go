// Package script holds the operations on unit scripts that the front ends share.
package script

import (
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
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/script/syntax"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/vfs"
)

// InInstall starts the name of a source that is in the install, and not on disk by that name.
const InInstall = "install:"

// Compiler compiles sources, and finds what they include: beside the file that includes, then in
// Folders, then in the install. It remembers those files, so make a new one to see changes.
// It is safe for concurrent use.
type Compiler struct {
	Settings
	Folders []string
	// Install may be nil. It also says which game a source is for, unless the source does.
	Install *vfs.FS
	// FollowDisk lets a source that the install has from a folder include files from outside the install.
	FollowDisk bool
	// MayRead, if set, says whether a file on disk may be included. One that may not is as good as absent.
	MayRead func(path string) bool
	// Unwritten has files that take the place of those on disk, by their folded paths. One that is nil is absent.
	Unwritten map[string][]byte

	listings memo.Map[string, map[string]string]
	included memo.Map[string, loader]
}

type loader = func() (bos.Source, error)

func (c *Compiler) once(name string, load loader) (bos.Source, error) {
	first := c.included.Get(name, func() loader { return sync.OnceValues(load) })
	return first()
}

// Layer compiles a source of the install.
func (c *Compiler) Layer(l vfs.Layer) (*bos.Result, error) {
	source, err := c.SourceOf(l)
	if err != nil {
		return nil, err
	}
	return c.Source(source), nil
}

// Source compiles a text. Its name is a path on disk, or [InInstall] and a path there.
// With no dialect named it takes the safe one, unless the text can only be meant for Cobbler.
func (c *Compiler) Source(source bos.Source) *bos.Result { return c.compile(source, c.Settings) }

func (c *Compiler) compile(source bos.Source, s Settings) *bos.Result {
	options := c.options(s)
	r := bos.Compile(source, options)
	if s.Dialect == "" && syntax.HintsOf(r).SleepsInBrackets {
		options.Dialect = bos.Cobbler
		return bos.Compile(source, options)
	}
	return r
}

func (c *Compiler) options(s Settings) bos.Options {
	return bos.Options{Dialect: s.Dialect, AngleScale: s.AngleScale, LinearScale: s.LinearScale, Kingdoms: isKingdoms(c.Install), Include: c.include}
}

func isKingdoms(f *vfs.FS) bool { return f != nil && f.Profile().Engine == vfs.Kingdoms }

// HasPatchedPorts reports whether an engine has the ports that TA 3.1c lacks. They come with
// the community patch, as does the room for more unit types; renamed folders alone do not bring them.
func HasPatchedPorts(p *vfs.Profile) bool {
	const stockUnitTypes = 512
	return p.Engine == vfs.TotalAnnihilation && (p.Limits.UnitTypes == 0 || p.Limits.UnitTypes > stockUnitTypes)
}

func (c *Compiler) include(from, name string) (bos.Source, error) {
	folders := c.Folders
	var inInstall []string
	if inside, ok := strings.CutPrefix(from, InInstall); ok {
		inInstall = append(inInstall, path.Join(path.Dir(inside), name))
	} else {
		folders = append([]string{filepath.Dir(from)}, folders...)
	}
	for _, folder := range folders {
		if found := c.findOnDisk(folder, name); found != "" {
			return c.once(found, func() (bos.Source, error) { return c.SourceAt(found) })
		}
	}
	if c.Install != nil {
		inInstall = append(inInstall, path.Join(game.Scripts.Name(c.Install.Profile()), name))
		for _, candidate := range inInstall {
			if l, ok := c.Install.Winner(candidate); ok {
				return c.once(InInstall+l.Path(), func() (bos.Source, error) { return c.SourceOf(l) })
			}
		}
	}
	return bos.Source{}, fs.ErrNotExist
}

var includeLine = memo.Regexp(`(?im)^[ \t]*#[ \t]*include[ \t]*["<]([^">\r\n]+)`)

// Parts returns a source's name, and then those of the files that it may include, at any depth.
// Unlike a compilation, it goes on past one that is missing.
func (c *Compiler) Parts(source bos.Source) []string {
	parts := []string{source.Name}
	for queue := []bos.Source{source}; len(queue) > 0; queue = queue[1:] {
		for _, line := range includeLine().FindAllStringSubmatch(queue[0].Text, -1) {
			part, err := c.include(queue[0].Name, strings.ReplaceAll(line[1], `\`, "/"))
			if err == nil && !slices.Contains(parts, part.Name) {
				parts, queue = append(parts, part.Name), append(queue, part)
			}
		}
	}
	return parts
}

// findOnDisk returns the file that a name, in any letter case, leads to from a folder, or "".
func (c *Compiler) findOnDisk(folder, name string) string {
	found := folder
	if filepath.IsAbs(name) {
		found = filepath.Clean(name)
	} else {
		for part := range strings.SplitSeq(name, "/") {
			found = c.descend(found, part)
		}
	}
	if c.MayRead != nil && !c.MayRead(found) {
		return ""
	}
	data, exists := c.Unwritten[names.Fold(found)]
	if exists {
		exists = data != nil
	} else if info, err := os.Stat(found); err == nil {
		exists = disk.IsFile(info)
	}
	if !exists {
		return ""
	}
	return found
}

// SourceAt is [ReadSource], but knows of the unwritten files.
func (c *Compiler) SourceAt(name string) (bos.Source, error) {
	if data := c.Unwritten[names.Fold(name)]; data != nil {
		return decodeSource(name, data)
	}
	return ReadSource(name)
}

func (c *Compiler) descend(folder, part string) string {
	exact := filepath.Join(folder, part)
	if _, err := os.Lstat(exact); err == nil {
		return exact
	}
	listing := c.listings.Get(folder, func() map[string]string {
		entries, _ := os.ReadDir(folder) // one that cannot be listed holds no other spelling
		byFolded := make(map[string]string, len(entries))
		for _, e := range entries {
			byFolded[names.Fold(names.Compose(e.Name()))] = e.Name()
		}
		return byFolded
	})
	if stored := names.Lookup(listing, part); stored != "" {
		return filepath.Join(folder, stored)
	}
	return exact
}

// MaxSize is that of the largest compiled script that is read.
const MaxSize = bos.MaxScript

func checkSize(name string, size int64) error {
	limit := int64(bos.MaxSource)
	if IsCompiled(name) {
		limit = MaxSize
	}
	if size > limit {
		return fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	}
	return nil
}

// IsCompiled reports whether a name is that of a compiled script.
func IsCompiled(name string) bool { return names.Ext(name) == ".cob" }

// IsSource reports whether a name is that of a script's source.
func IsSource(name string) bool { return names.Ext(name) == ".bos" }

// ReadSource reads a source on disk.
func ReadSource(name string) (bos.Source, error) {
	data, err := ReadFile(name)
	if err != nil {
		return bos.Source{}, err
	}
	return decodeSource(name, data)
}

// ReadFile reads a script or a source on disk, unless it is past the limit.
func ReadFile(name string) ([]byte, error) {
	info, err := os.Stat(name)
	if err == nil && !disk.IsFile(info) {
		err = errors.New("it is not a file")
	}
	if err == nil {
		err = checkSize(name, info.Size())
	}
	var data []byte
	if err == nil {
		data, err = disk.ReadFile(name)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, disk.Cause(err))
	}
	return data, nil
}

// ReadLayer is [ReadFile] for a file of an install.
func ReadLayer(l vfs.Layer) ([]byte, error) {
	if err := checkSize(l.Name(), l.Size()); err != nil {
		return nil, fmt.Errorf("%s: %w", l.Path(), err)
	}
	return tree.FromLayer(l).Read()
}

// SourceOf reads a source of the install.
func (c *Compiler) SourceOf(l vfs.Layer) (bos.Source, error) {
	if c.FollowDisk && l.DiskPath() != "" {
		return ReadSource(l.DiskPath())
	}
	data, err := ReadLayer(l)
	if err != nil {
		return bos.Source{}, err
	}
	return decodeSource(InInstall+l.Path(), data)
}

// baseName returns the last part of a source's name, wherever that is.
func baseName(source string) string {
	return path.Base(filepath.ToSlash(strings.TrimPrefix(source, InInstall)))
}

func decodeSource(name string, data []byte) (bos.Source, error) {
	if !text.Is(data) {
		return bos.Source{}, fmt.Errorf("%s holds NUL bytes, so it is not text; if it is a compiled script, decompile it", name)
	}
	return bos.Source{Name: name, Text: text.Decode(data)}, nil
}
