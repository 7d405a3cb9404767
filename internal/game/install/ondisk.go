package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/vfs"
)

// around returns the mod that a file on disk is part of, to lay over an
// install, and the file's path in it. For a file in a folder such as anims/
// that is the folder above; otherwise it is the file and its namesakes alone.
// companions names the games' folders, and allowed says whether a folder may be read.
func around(file string, companions []string, allowed func(dir string) bool) (mod vfs.Mod, path string, err error) {
	if file, err = filepath.Abs(file); err != nil {
		return mod, "", err
	}
	dir, base := filepath.Dir(file), names.Compose(filepath.Base(file))
	folder := filepath.Base(dir)
	if slices.ContainsFunc(companions, func(name string) bool { return names.Equal(name, folder) }) && allowed(filepath.Dir(dir)) {
		return vfs.Mod{Path: filepath.Dir(dir), Name: filepath.Base(filepath.Dir(dir)), OnTop: true, Folders: companions}, folder + "/" + base, nil
	}
	stem := names.Stem(base)
	return vfs.Mod{Path: dir, Name: folder, OnTop: true, Folders: []string{base, stem + ".ota", stem + ".tnt", stem + ".pcx"}}, base, nil
}

// IsFile reports whether name is a file on disk.
func IsFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// OpenDisk mounts spec's install, which may be none, and the mods, with a file on disk laid over them.
func OpenDisk(ctx context.Context, spec Spec, mods []vfs.Mod, file string, allowed func(dir string) bool) (*vfs.FS, vfs.Layer, error) {
	named, _ := vfs.LoadProfile(spec.Game) // mounting reports a wrong name
	mod, path, err := around(file, game.AllFolderNames(named), allowed)
	if err != nil {
		return nil, vfs.Layer{}, err
	}
	f, err := spec.Mount(ctx, vfs.Options{With: append([]vfs.Mod{mod}, mods...)})
	if err != nil {
		return nil, vfs.Layer{}, err
	}
	l, ok := f.Winner(path)
	if !ok || !l.Source.Mod {
		return nil, l, errors.Join(fmt.Errorf("%s cannot be read", file), f.Close())
	}
	return f, l, nil
}
