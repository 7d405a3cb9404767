// Package install holds the operations on a whole install: finding it, and
// saying what it loads and why.
package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/remedy"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/vfs"
)

// Spec says which install to mount, and how.
type Spec struct {
	config.Context
	CodePage *charmap.Charmap
	Confine  bool
	// Mod is an archive or folder to treat as installed, or empty.
	Mod string
}

// ErrNone is the error for having no install to work on.
var ErrNone = errors.New("no install given; " + remedy.NameInstall + ", or " + remedy.SaveInstall)

// Resolve completes what the user gave. Path may be a folder or a context's
// alias; if empty it comes from HAPI_CONTEXT, or else the current context.
func (s Spec) Resolve() (Spec, error) {
	if _, err := os.Stat(s.Path); err == nil {
		return s, nil
	}
	saved, err := config.Load()
	if err != nil {
		return s, err
	}
	name := cmp.Or(s.Path, saved.Active())
	c, err := saved.Get(name)
	switch _, statErr := os.Stat(name); {
	case name == "":
		return s, ErrNone
	case err == nil:
		s.Context = config.Context{Path: c.Path, Game: cmp.Or(s.Game, c.Game), Order: cmp.Or(s.Order, c.Order), Disc: cmp.Or(s.Disc, c.Disc)}
	case statErr == nil || s.Path != "":
		s.Path = name
	default:
		return s, err
	}
	return s, nil
}

// Mount mounts the install, changed by the options' With and Without. If Path
// is an archive, that alone is mounted, whether or not the game would.
func (s Spec) Mount(ctx context.Context, o vfs.Options) (_ *vfs.FS, err error) {
	if err := s.settle(ctx, o.With); err != nil {
		return nil, err
	}
	if s.Game != "" {
		if o.Profile, err = vfs.LoadProfile(s.Game); err != nil {
			return nil, err
		}
	}
	o.Order, o.Disc, o.CodePage, o.Confine = vfs.Order(s.Order), s.Disc, s.CodePage, s.Confine
	if s.Mod != "" {
		o.With = append([]vfs.Mod{{Path: s.Mod, Force: true}}, o.With...)
	}
	info, err := os.Stat(s.Path)
	if err != nil || info.IsDir() {
		return vfs.Mount(ctx, s.Path, o)
	}
	o.With = append([]vfs.Mod{{Path: s.Path, Force: true}}, o.With...)
	f, err := vfs.Mount(ctx, "", o)
	if err != nil {
		return nil, err
	}
	for _, skipped := range f.Skipped() {
		if skipped.Version == 0 && skipped.Path == s.Path {
			return nil, errors.Join(fmt.Errorf("%s: %s", s.Path, skipped.Reason), f.Close())
		}
	}
	return f, nil
}

// Saveable checks that the install mounts, and returns it as a context to
// save: with absolute paths, and with the engine that was detected if that has a name.
// It also says why the install may be misread.
func (s Spec) Saveable(ctx context.Context) (config.Context, []Doubt, error) {
	c := s.Context
	f, err := s.Mount(ctx, vfs.Options{})
	if err != nil {
		return c, nil, err
	}
	defer f.Close()
	if f.Dir() == "" {
		return c, nil, fmt.Errorf("%s is an archive; give the game's folder", s.Path)
	}
	paths := []*string{&c.Path, &c.Disc}
	if info, err := os.Stat(c.Game); err == nil && !info.IsDir() {
		paths = append(paths, &c.Game)
	} else if slices.Contains(vfs.ProfileNames(), f.Profile().Name) {
		c.Game = f.Profile().Name
	}
	for _, p := range paths {
		if *p != "" {
			if *p, err = filepath.Abs(*p); err != nil {
				return c, nil, err
			}
		}
	}
	return c, Doubts(f), nil
}

// Engine returns the profile that the install is read with, or nil if there is no install that mounts.
func (s Spec) Engine(ctx context.Context) *vfs.Profile {
	if s.Path == "" {
		return nil
	}
	f, err := s.Mount(ctx, vfs.Options{})
	if err != nil {
		return nil
	}
	defer f.Close()
	return f.Profile()
}

// MountWithout returns f, a mount of the install, as it is without any archive called name.
func (s Spec) MountWithout(ctx context.Context, f *vfs.FS, name string) (*vfs.FS, error) {
	if f.Dir() == "" || !slices.ContainsFunc(f.Sources(), func(s *vfs.Source) bool { return names.Equal(s.Name, name) }) {
		return f, nil
	}
	return s.Mount(ctx, vfs.Options{Profile: f.Profile(), Without: []string{name}, Reuse: f})
}

// Mods turns paths into mods to mount. See [vfs.Mod.Force].
func Mods(paths []string, force bool) []vfs.Mod {
	mods := make([]vfs.Mod, len(paths))
	for i, path := range paths {
		mods[i] = vfs.Mod{Path: path, Force: force}
	}
	return mods
}
