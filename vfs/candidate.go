package vfs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
)

// A candidate is a file that may be an archive, or a mod's folder that stands for one.
type candidate struct {
	name string
	node *disk.Node
	mod  *Mod
	// replaces is set on a mod that stands in for an installed archive.
	replaces bool
	reader   *hpi.Reader
	err      error
}

func (c *candidate) isMod() bool { return c.mod != nil && !c.mod.Installed }

// startsLikeArchive spots an archive under a name that the game ignores.
func startsLikeArchive(n *disk.Node) bool {
	f, err := disk.Open(n.Path)
	if err != nil {
		return false
	}
	defer f.Close()
	var head [6]byte
	_, err = io.ReadFull(f, head[:])
	return err == nil && string(head[:]) == "HAPI\x00\x00"
}

// modCandidates names each mod, and puts folders before a name until no other has it.
func modCandidates(mods []Mod, nodes []*disk.Node) []*candidate {
	var list []*candidate
	namesakes := map[string][]*candidate{}
	for i, n := range nodes {
		c := modCandidate(&mods[i], n)
		key := names.Fold(c.name)
		isRepeated := slices.ContainsFunc(namesakes[key], func(other *candidate) bool { return reflect.DeepEqual(other.mod, c.mod) })
		if !isRepeated {
			list = append(list, c)
			namesakes[key] = append(namesakes[key], c)
		}
	}
	for _, group := range namesakes {
		tellApart(group)
	}
	return list
}

// tellApart starts each name with the mod's folder, counted from the folder that holds them all.
func tellApart(namesakes []*candidate) {
	if len(namesakes) < 2 {
		return
	}
	dirs := make([]string, len(namesakes))
	for i, c := range namesakes {
		dirs[i], _ = filepath.Abs(filepath.Join(c.node.Path, ".."))
	}
	common := dirs[0]
	for _, dir := range dirs {
		for !disk.Inside(common, dir) && common != filepath.Dir(common) {
			common = filepath.Dir(common)
		}
	}
	for i, c := range namesakes {
		dir, err := filepath.Rel(common, dirs[i])
		if err != nil {
			dir = dirs[i] // on another drive
		}
		hasSibling := slices.Contains(dirs[:i], dirs[i]) || slices.Contains(dirs[i+1:], dirs[i])
		if c.node.IsDir && hasSibling {
			dir = filepath.Join(dir, filepath.Base(c.node.Path)) // it lies beside the archive made of it
		}
		c.name = path.Join(filepath.ToSlash(dir), c.name)
	}
}

func modCandidate(mod *Mod, n *disk.Node) *candidate {
	name := n.Name
	if n.IsDir {
		abs, _ := filepath.Abs(n.Path)
		name = filepath.Base(abs) + ".ufo"
	}
	return &candidate{name: cmp.Or(mod.Name, name), node: n, mod: mod}
}

// archiveKey is all that the reading of an archive's directory depends on.
type archiveKey struct {
	name, path     string
	size, modified int64
	codePage       *charmap.Charmap
}

func (f *FS) keyOf(c *candidate) archiveKey {
	return archiveKey{name: c.name, path: c.node.Path, size: c.node.Size, modified: c.node.Modified.UnixNano(), codePage: f.options.CodePage}
}

func (f *FS) open(c *candidate) {
	if c.node.IsDir {
		return
	}
	if f.options.Reuse != nil {
		c.reader = f.options.Reuse.readers[f.keyOf(c)]
		if c.reader != nil {
			return
		}
	}
	c.reader, c.err = hpi.NewReader(&handle{pool: f.handles, node: c.node}, c.node.Size, hpi.WithName(c.name), hpi.WithCodePage(f.options.CodePage))
	if c.err != nil {
		c.err = disk.Cause(errors.Unwrap(c.err))
	}
}

// ignoredBecause explains why a profile has no group for name.
func ignoredBecause(p *Profile, name string) string {
	var patterns []string
	for _, g := range p.Archives {
		patterns = append(patterns, g.Pattern)
	}
	reason := "the game only looks for " + strings.Join(patterns, ", ")
	if p.MatchesShortName(name) {
		return reason + "; but it does mount this one on a disk that keeps short names, which cut the extension to three letters"
	}
	if names.Ext(name) != ".gp3" {
		return reason
	}
	if owner := ownerOf(name); owner != "" {
		return fmt.Sprintf("another .gp3: %s; this one belongs to the profile %q", reason, owner)
	}
	return "another .gp3: " + reason
}
