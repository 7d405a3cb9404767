package change

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/vfs"
)

// Target is a mod that takes changes: a folder or an archive, made if absent.
type Target struct {
	Path string
	// Spec is the install that it lies over. Its Path is empty if there is none.
	Spec install.Spec
	// Name is what it is called among the install's sources, if not what [vfs.Mod] would call it.
	Name string
	// OnTop says that it wins over everything, as a workspace does, and not by its name.
	OnTop bool
	// Without names archives of the install that it is to replace.
	Without []string
	// Confine refuses symbolic links that lead out of it.
	Confine bool
}

// IsArchive reports whether the target is an archive. One that does not exist yet goes by its name.
func (t Target) IsArchive() bool {
	if info, err := os.Stat(t.Path); err == nil {
		return !info.IsDir()
	}
	return names.IsArchive(filepath.Base(t.Path))
}

// Mod returns the target as it is mounted where it will really land.
func (t Target) Mod() vfs.Mod {
	name := t.Name
	if t.IsArchive() {
		name = cmp.Or(name, filepath.Base(t.Path))
	}
	return vfs.Mod{Path: t.Path, Name: name, OnTop: t.OnTop, Force: true, Confine: t.Confine, Edits: []vfs.Edit{}}
}

// Open opens the install with the target on top, as a change reads them.
func (t Target) Open(ctx context.Context) (*loadout.Loadout, error) {
	plain, err := loadout.Open(ctx, loadout.Spec{Install: t.Spec})
	if err != nil {
		return nil, err
	}
	v, err := t.over(ctx, plain)
	if err != nil {
		plain.Close()
	}
	return v, err
}

func (t Target) over(ctx context.Context, plain *loadout.Loadout) (*loadout.Loadout, error) {
	mod := t.Mod()
	mod.OnTop = true
	v, err := plain.With(ctx, []vfs.Mod{mod}, t.Without...)
	if err != nil {
		return nil, err
	}
	_, err = sourceAt(v.FS, t.Path)
	return v, err
}

// Files returns the target's own files in f, a mount with it on top.
func (t Target) Files(f *vfs.FS) []vfs.Layer {
	return slices.DeleteFunc(f.List(".", true), func(l vfs.Layer) bool { return !t.owns(l.Source) })
}

func (t Target) owns(s *vfs.Source) bool { return s != nil && s.Mod && s.Path == t.Path }

// sourceAt returns the mod of f that is at path, or says why it is not mounted.
func sourceAt(f *vfs.FS, path string) (*vfs.Source, error) {
	for _, s := range f.Sources() {
		if s.Mod && s.Path == path {
			return s, nil
		}
	}
	for _, s := range f.Skipped() {
		if s.Path == path {
			return nil, fmt.Errorf("%s: %s", path, s.Reason)
		}
	}
	return nil, fmt.Errorf("%s does not mount", path)
}
