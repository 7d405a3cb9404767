package launch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/play/engine"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

// stage lays out the scratch folder in which the game gets what v has.
func (s *Session) stage(ctx context.Context, v *loadout.Loadout) (*engine.Folder, error) {
	v.Close() // Windows removes no link to an open file
	if err := s.sweep(ctx); err != nil {
		return nil, err
	}
	folder, err := engine.Lay(v.FS.Dir(), s.scratch())
	if err != nil {
		return nil, err
	}
	if err := s.noteLaidSaves(); err != nil {
		return nil, err
	}
	for _, name := range v.Spec.Without {
		if err := folder.Remove(name); err != nil {
			return nil, err
		}
	}
	for _, source := range v.FS.Sources() {
		added := source.Mod || slices.ContainsFunc(v.Spec.Mods, func(m vfs.Mod) bool { return m.Path == source.Path })
		if !added {
			continue
		}
		if err := addMod(ctx, folder, v, source); err != nil {
			return nil, fmt.Errorf("%s: %w", source.Path, err)
		}
	}
	if ownSettings {
		return folder, enlargeScreen(folder)
	}
	return folder, nil
}

// addMod puts a mod in the folder under the name that it ships as.
func addMod(ctx context.Context, folder *engine.Folder, v *loadout.Loadout, source *vfs.Source) error {
	name := path.Base(source.Name)
	if !names.IsArchive(name) {
		return fmt.Errorf("the game would not mount an archive called %s", name)
	}
	t := v.TreeOf(source)
	if t == nil {
		return folder.Link(name, source.Path)
	}
	files, _, err := t.Files()
	if err != nil {
		return err
	}
	return pack(ctx, folder, v, name, files)
}

func pack(ctx context.Context, folder *engine.Folder, v *loadout.Loadout, name string, files []archive.Versioned) error {
	out, err := folder.Create(name)
	if err != nil {
		return err
	}
	packer := archive.Updater{Format: archive.Format{Version: v.FS.Profile().Version(), Method: new(hpi.Store), CodePage: v.Spec.Install.CodePage}}
	_, err = packer.Pack(ctx, out, files)
	return errors.Join(err, out.Close())
}

var (
	overrides  = memo.Regexp(`(?im)^\[REG\].*\n`)
	screenSize = memo.Regexp(`(?im)^\s*"Displaymode`)
)

// enlargeScreen sets a patched engine to 768 lines, without which its mod's build pages may crash it.
func enlargeScreen(folder *engine.Folder) error {
	entries, err := os.ReadDir(folder.Dir)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if names.Ext(e.Name()) != ".ini" || e.IsDir() {
			continue
		}
		text, err := disk.ReadFile(folder.Path(e.Name()))
		if err != nil {
			return err
		}
		if overrides().Match(text) && !screenSize().Match(text) {
			return folder.Put(e.Name(), overrides().ReplaceAll(text, []byte("$0\"DisplaymodeWidth\" = dword:1024\r\n\"DisplaymodeHeight\" = dword:768\r\n")))
		}
	}
	return nil
}
