package install

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/hapi/hapi/internal/store/compare"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/vfs"
)

// These mount for the commands and tools that do not open a loadout.

// Saveable is [Spec.AsContext], and also says why the install may be misread.
func (s Spec) Saveable(ctx context.Context) (config.Context, []Doubt, error) {
	f, err := s.Mount(ctx, vfs.Options{})
	if err != nil {
		return s.Context, nil, err
	}
	defer f.Close()
	c, err := s.AsContext(f)
	return c, Doubts(f), err
}

// Doubts is [Doubts] for a path that may also be a mod's, which has none.
func (s Spec) Doubts(ctx context.Context) []Doubt {
	if LikenessOf(s.Path) != IsGame {
		return nil
	}
	_, doubts, _ := s.Saveable(ctx) // whatever mounts it next will say why it cannot
	return doubts
}

// Diff is [DiffFiles] for two installs. Either may be a lone archive or a plain folder.
func Diff(ctx context.Context, before, after Spec, o compare.Options, patterns ...string) (*compare.Differences, error) {
	var sides [2]*vfs.FS
	for i, spec := range []Spec{before, after} {
		f, err := spec.Mount(ctx, vfs.Options{})
		if err != nil {
			return nil, err
		}
		defer f.Close()
		sides[i] = f
	}
	return DiffFiles(ctx, sides[0], sides[1], o, patterns...)
}

// OpenDisk mounts spec's install, which may be none, with a file on disk laid over it.
func OpenDisk(ctx context.Context, spec Spec, mods []vfs.Mod, file string, mayRead func(dir string) bool) (*vfs.FS, vfs.Layer, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, vfs.Layer{}, err
	}
	dir, name := filepath.Dir(file), filepath.Base(file)
	mod, prefix := spec.Around(dir, []string{name}, mayRead)
	f, err := spec.Mount(ctx, vfs.Options{With: append([]vfs.Mod{mod}, mods...)})
	if err != nil {
		return nil, vfs.Layer{}, err
	}
	l, err := OnDisk(f, dir, prefix, name)
	if err != nil {
		return nil, l, errors.Join(err, f.Close())
	}
	return f, l, nil
}
