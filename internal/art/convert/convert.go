// Package convert carries pictures, sprites and models between the games' formats and those of artists' tools.
package convert

import (
	"context"
	"fmt"
	"image"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/hapi/hapi/asset/pal"
	"github.com/hapi/hapi/internal/art/render"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/store/tree"
)

// Converter does one conversion, and gathers what the user should know of it.
type Converter struct {
	// Renderer gives the install's palettes and textures.
	Renderer *render.Renderer
	// Dither spreads the error of each mapped colour over its neighbours.
	Dither bool
	Notes  render.Notes
}

// errNoPalette is the refusal to guess at the game's colours.
var errNoPalette = hint.Sentinel("the game's palette is needed to map its colours; %s", hint.NamePalette)

// gamePalette returns the colours of a file that is written at target, or nil if they are not known.
func (c *Converter) gamePalette(target string) *pal.Palette {
	return c.Renderer.GamePalette(folderOf(target) + "/" + filepath.Base(target))
}

// folderOf returns the name of the folder that holds a file, which is all of its path that the game's rules go by.
func folderOf(target string) string { return filepath.Base(filepath.Dir(target)) }

// File is one that a conversion has made.
type File = safefile.Content

// Output is all that a conversion has made, not yet saved.
type Output struct {
	Target string
	// Summary says in a few words what the target holds.
	Summary string
	Files   []File
}

// OneFile is the output whose target is its only file.
func OneFile(target, summary string, data []byte) *Output {
	return &Output{Target: target, Summary: summary, Files: []File{{Path: target, Data: data}}}
}

// Source is a file or a folder to convert.
type Source struct {
	// Name is the file's, or empty for the folder.
	Name string
	// Read returns a file by its path from the folder: the file itself, or one that it refers to.
	Read func(path string) ([]byte, error)
	// List returns the paths of all files in the folder.
	List func() ([]string, error)
}

// Picture decodes a source that is one picture.
func (s Source) Picture() (image.Image, error) { return readPicture(s, s.Name) }

// Anywhere lets [FromDisk] read whatever a source refers to.
func Anywhere(string) bool { return true }

// FromDisk returns a file or a folder on disk. allowed says whether a file that it refers to may be read.
func FromDisk(ctx context.Context, name string, allowed func(path string) bool) (Source, error) {
	info, err := os.Stat(name)
	if err != nil {
		return Source{}, fmt.Errorf("%s: %w", name, disk.Cause(err))
	}
	var s Source
	dir := name
	if !info.IsDir() {
		dir, s.Name = filepath.Dir(name), filepath.Base(name)
	}
	s.Read = func(path string) ([]byte, error) {
		onDisk := filepath.Join(dir, filepath.FromSlash(path))
		if !allowed(onDisk) {
			return nil, fmt.Errorf("%s lies outside what may be read", path)
		}
		return tree.ReadFile(path, onDisk)
	}
	s.List = func() (paths []string, err error) {
		scanned, err := disk.Scan(ctx, dir, disk.Options{})
		if err != nil {
			return nil, err
		}
		if len(scanned.Problems) > 0 {
			return nil, scanned.Problems[0]
		}
		scanned.Root.Walk(".", func(path string, n *disk.Node) {
			if !n.IsDir {
				paths = append(paths, path)
			}
		})
		return paths, nil
	}
	return s, nil
}

// reference reads a path that one file gives for another.
func reference(typed string) string { return path.Clean(strings.ReplaceAll(typed, `\`, "/")) }

// stemOf returns a file's name without its folder and extension.
func stemOf(file string) string { return names.Stem(filepath.Base(file)) }
