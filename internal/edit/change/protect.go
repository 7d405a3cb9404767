package change

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

// ErrProtected matches a refusal to write an install's own files.
var ErrProtected = errors.New("the install's own files are never written unasked")

// Protect refuses a path that lies in the install or on its disc, or holds either.
// It is the whole rule for servers, whose user has not typed the path.
func Protect(spec install.Spec, path string) error {
	resolved, err := disk.ResolveNew(path)
	if err != nil {
		return err
	}
	for _, own := range []string{spec.Path, spec.Disc, spec.Mod} {
		if own == "" {
			continue
		}
		own, err := disk.ResolveNew(own)
		if err != nil {
			return err
		}
		if disk.Holds(own, resolved) || disk.Holds(resolved, own) {
			return fmt.Errorf("%s overlaps %s, and %w", path, own, ErrProtected)
		}
	}
	return nil
}

// CheckWritable is [Protect], but allows an archive in the game's folder: that is where a patch has to go.
// Without force it also refuses what is seldom meant. f is the install without the target.
func (t Target) CheckWritable(f *vfs.FS, force bool) error {
	err := Protect(t.Spec, t.Path)
	switch {
	case errors.Is(err, ErrProtected) && (!t.IsArchive() || f.Dir() == ""):
		return fmt.Errorf("%w; name a folder outside it, or an archive such as mymod.ufo", err)
	case err != nil && !errors.Is(err, ErrProtected):
		return err
	case force:
		return nil
	case !t.IsArchive() && install.HoldsGame(t.Path):
		return fmt.Errorf("%s is a game's own folder, and %w; name an archive in it such as mymod.ufo, or %s", t.Path, ErrProtected, hint.Force)
	case !t.IsArchive():
		return nil
	}
	for _, s := range f.Sources() {
		if install.IsBase(f.Profile(), s) && disk.Same(s.Path, t.Path) {
			return t.baseError()
		}
	}
	return t.CheckReplaceable()
}

// CheckReplaceable refuses a file that is no archive, and one of a base game, whichever install it lies in.
func (t Target) CheckReplaceable() error {
	resolved, err := disk.Resolve(t.Path)
	if err != nil {
		return nil // a new archive replaces nothing
	}
	if info, err := os.Stat(resolved); err == nil && info.Size() == 0 {
		return nil
	}
	r, err := archive.Open(t.Path, nil)
	if errors.Is(err, hpi.ErrFormat) {
		return fmt.Errorf("%w; so that it is not lost, name another target, or %s", err, hint.Force)
	}
	if err != nil {
		return err
	}
	defer r.Close()
	if r.Signed() || install.NamedAsAnyBase(filepath.Base(t.Path)) || install.NamedAsAnyBase(filepath.Base(resolved)) {
		return t.baseError()
	}
	return nil
}

func (t Target) baseError() error {
	return fmt.Errorf("%s is part of the base game, and %w; name an add-on such as mymod.ufo, or %s", t.Path, ErrProtected, hint.Force)
}

// Game returns the install that will load the target as it is written: the one in whose
// folder the archive lies, whether or not that is the target's Spec.
func (t Target) Game() (install.Spec, bool) {
	if !t.IsArchive() {
		return install.Spec{}, false
	}
	resolved, _ := disk.ResolveNew(t.Path) // writing reports a path that leads nowhere
	for _, dir := range []string{filepath.Dir(t.Path), filepath.Dir(resolved)} {
		if disk.Same(dir, t.Spec.Path) {
			return t.Spec, true
		}
		if install.HoldsGame(dir) {
			return t.Spec.At(dir), true
		}
	}
	return install.Spec{}, false
}
