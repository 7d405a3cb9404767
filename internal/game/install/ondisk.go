package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/vfs"
)

// Around returns the mod that some files of a folder on disk are part of, to lay over the install,
// and what comes before their names in it. For a folder such as anims/ that mod is the folder above,
// if mayRead allows it or is nil. Otherwise it is the files and their namesakes alone.
func (s Spec) Around(dir string, files []string, mayRead func(dir string) bool) (mod vfs.Mod, prefix string) {
	above, folder := filepath.Dir(dir), filepath.Base(dir)
	named, _ := vfs.LoadProfile(s.Game) // mounting reports a wrong name
	known := game.AllFolderNames(named)
	if slices.ContainsFunc(known, func(name string) bool { return names.Equal(name, folder) }) && (mayRead == nil || mayRead(above)) {
		return vfs.Mod{Path: above, Name: filepath.Base(above), OnTop: true, Folders: known}, folder + "/"
	}
	mod = vfs.Mod{Path: dir, Name: folder, OnTop: true}
	for _, name := range files {
		name = names.Compose(name)
		mod.Folders = append(mod.Folders, name)
		for _, ext := range []string{".ota", ".tnt", ".pcx", ".bos", ".3do"} {
			mod.Folders = append(mod.Folders, names.Stem(name)+ext)
		}
	}
	return mod, ""
}

// OnDisk returns the copy of a file that [Spec.Around] has laid over the install.
func OnDisk(f *vfs.FS, dir, prefix, name string) (vfs.Layer, error) {
	composed := names.Compose(name)
	for _, l := range f.Layers(prefix + composed) {
		if l.Source.Mod && l.Name() == composed {
			return l, nil
		}
	}
	if l, ok := f.Winner(prefix + composed); ok && l.Source.Mod {
		return l, nil // Windows found it under another letter case
	}
	return vfs.Layer{}, fmt.Errorf("%s cannot be read", filepath.Join(dir, name))
}

// IsFile reports whether name is a file on disk.
func IsFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && disk.IsFile(info)
}

// RefuseInside refuses a target inside the install, whose files would become part of it.
func RefuseInside(f *vfs.FS, target string) error {
	game, err := disk.Resolve(f.Dir())
	if f.Dir() == "" || err != nil {
		return nil //nolint:nilerr // There is no folder to protect.
	}
	if resolved, err := disk.ResolveNew(target); err != nil || !disk.Inside(game, resolved) {
		return err
	}
	return fmt.Errorf("%s is inside the install; choose a folder outside it", target)
}
