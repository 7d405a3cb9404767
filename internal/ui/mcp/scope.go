package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
)

// Scope is the folders that the server may touch. Paths are compared with
// their symbolic links resolved.
type Scope struct {
	// Like gives the profile and code page for files outside any install.
	Like install.Spec
	// MayPlay lets the game's own program be run.
	MayPlay bool

	games              []*game
	readable, writable []string

	mu     sync.Mutex
	recent []*loadout.Live // the latest last
}

type game struct {
	name string
	loadout.Live
}

// AddGame serves an install, which is only read.
func (s *Scope) AddGame(ctx context.Context, name string, spec install.Spec) (err error) {
	if spec.Path, err = disk.Resolve(spec.Path); err != nil {
		return err
	}
	spec.Confine = true
	g := &game{cmp.Or(name, filepath.Base(spec.Path)), loadout.Live{Spec: spec}}
	if slices.ContainsFunc(s.games, func(other *game) bool { return other.name == g.name }) {
		return fmt.Errorf("two installs are called %q; name them with --game-data NAME=PATH", g.name)
	}
	s.games, s.readable = append(s.games, g), append(s.readable, spec.Path)
	if disc, err := disk.Resolve(spec.Disc); spec.Disc != "" && err == nil {
		s.readable = append(s.readable, disc)
	}
	defer s.release()
	_, err = g.View(ctx, true)
	return err
}

// AddMount allows reading and writing in dir.
func (s *Scope) AddMount(dir string) error {
	resolved, err := disk.Resolve(dir)
	if info, statErr := os.Stat(resolved); err != nil || statErr != nil || !info.IsDir() {
		return fmt.Errorf("cannot mount %s: no such folder", dir)
	}
	s.readable, s.writable = slices.Insert(s.readable, len(s.writable), resolved), append(s.writable, resolved)
	return nil
}

func (s *Scope) release() {
	for _, g := range s.games {
		g.Release()
	}
}

func (s *Scope) game(name string) (*game, error) {
	var known []string
	for _, g := range s.games {
		if name == "" || names.Equal(name, g.name) {
			return g, nil
		}
		known = append(known, g.name)
	}
	if name == "" {
		return nil, install.ErrNone
	}
	return nil, fmt.Errorf("no install is called %q; game_data can be: %s", name, cmp.Or(strings.Join(known, ", "), "nothing, as none is served"))
}

// alone returns the spec for an archive or folder by itself.
func (s *Scope) alone(path string) install.Spec {
	spec := install.Spec{CodePage: s.Like.CodePage, Confine: true}
	spec.Path, spec.Game = path, s.Like.Game
	return spec
}

func inAny(roots []string, path string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return disk.Inside(root, path) })
}

func (s *Scope) mayRead(path string) bool {
	resolved, err := disk.ResolveNew(path)
	return err == nil && inAny(s.readable, resolved)
}

func native(typed string) string { return filepath.FromSlash(strings.ReplaceAll(typed, `\`, "/")) }

// onDisk finds a file or folder by its path, absolute or from a served folder,
// or by its bare name. It answers alike for all that is outside, there or not.
func (s *Scope) onDisk(ctx context.Context, game, typed string) (string, error) {
	if typed == "" {
		return "", errors.New("the path is empty; name a file")
	}
	roots := s.readable
	if found, err := s.game(game); game != "" && err != nil {
		return "", err
	} else if game != "" {
		roots = append([]string{found.Spec.Path}, s.writable...)
	}
	var tried, found []string
	if here, err := filepath.Abs(native(typed)); err == nil {
		tried = append(tried, here)
	}
	for _, root := range roots {
		if !filepath.IsAbs(native(typed)) {
			tried = append(tried, filepath.Join(root, native(typed)))
		}
	}
	tried = slices.DeleteFunc(tried, func(path string) bool { return !s.mayRead(path) })
	if len(tried) == 0 {
		return "", fmt.Errorf("%s is outside the folders that this server may read (%s); restart it with --mount for that folder", typed, strings.Join(s.readable, ", "))
	}
	for _, path := range tried {
		if resolved, err := disk.Resolve(path); err == nil && !slices.Contains(found, resolved) {
			found = append(found, resolved)
		}
	}
	if len(found) == 0 && names.Plain(typed) {
		found = search(ctx, roots, typed)
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("%s: not found in the served folders; vfs_find and vfs_game_data show what is there", typed)
	case 1:
		return found[0], nil
	}
	return "", &names.AmbiguousError{Name: typed, Candidates: found}
}

func search(ctx context.Context, roots []string, name string) (found []string) {
	for _, root := range roots {
		if scanned, err := disk.Scan(ctx, root, disk.Options{Confine: true}); err == nil {
			scanned.Root.Walk(".", func(_ string, n *disk.Node) {
				if names.Equal(n.Name, name) && !slices.Contains(found, n.Path) {
					found = append(found, n.Path)
				}
			})
		}
	}
	return found
}

// toWrite resolves the path of a file to write. A relative one counts from the first writable folder.
func (s *Scope) toWrite(typed string) (string, error) {
	path, err := s.toChange(typed)
	if err == nil && slices.Contains(s.writable, path) {
		return "", s.outsideError(typed)
	}
	return path, err
}

// toChange is [Scope.toWrite] for a mod, which may be a writable folder itself.
func (s *Scope) toChange(typed string) (string, error) {
	if len(s.writable) == 0 {
		return "", errors.New("this server may not write anywhere; restart it with --mount DIR")
	}
	path := native(typed)
	if !filepath.IsAbs(path) {
		path = filepath.Join(s.writable[0], path)
	}
	resolved, err := disk.ResolveNew(path)
	if typed == "" || err != nil || !inAny(s.writable, resolved) {
		return "", s.outsideError(typed)
	}
	for _, g := range s.games {
		if err := change.Protect(g.Spec, resolved); err != nil {
			return "", err
		}
	}
	return resolved, nil
}

func (s *Scope) outsideError(typed string) error {
	return fmt.Errorf("%q is outside the folders that this server may write (%s); name a file inside one", typed, strings.Join(s.writable, ", "))
}
