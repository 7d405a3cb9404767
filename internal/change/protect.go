package change

import (
	"errors"
	"fmt"
	"os"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/vfs"
)

// ErrProtected matches a refusal to write an install's own files.
var ErrProtected = errors.New("the install's own files are never written")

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

// CheckWritable is [Protect], but allows an add-on's archive in the game's folder:
// that is where a patch has to go. f is the install without the target.
func (t Target) CheckWritable(f *vfs.FS) error {
	err := Protect(t.Spec, t.Path)
	if !errors.Is(err, ErrProtected) {
		return err
	}
	if !t.IsArchive() || f.Dir() == "" {
		return fmt.Errorf("%w; name a folder outside it, or an archive such as mymod.ufo", err)
	}
	info, err := os.Stat(t.Path)
	if err != nil {
		return nil //nolint:nilerr // A new archive replaces nothing.
	}
	for _, s := range f.Sources() {
		own, err := os.Stat(s.Path)
		if err == nil && os.SameFile(own, info) && install.IsBase(f.Profile(), s) {
			return fmt.Errorf("%s is part of the base game, and %w; name an add-on such as mymod.ufo", t.Path, ErrProtected)
		}
	}
	return nil
}
