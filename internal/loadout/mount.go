package loadout

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/vfs"
)

// mount is the only way by which hapi mounts anything. If the install's
// Path is an archive, that alone is mounted, whether or not the game would.
func (s Spec) mount(ctx context.Context, reuse *vfs.FS, unchanged bool) (_ *vfs.FS, err error) {
	game := s.Install
	o := vfs.Options{
		Profile: s.Profile, With: s.Mods, Without: s.Without, Reuse: reuse, Unchanged: unchanged,
		Order: vfs.Order(game.Order), Disc: game.Disc, CodePage: game.CodePage, Confine: game.Confine,
	}
	if game.Game != "" {
		if o.Profile, err = vfs.LoadProfile(game.Game); err != nil {
			return nil, err
		}
	}
	info, err := os.Stat(game.Path)
	if err != nil || info.IsDir() {
		return vfs.Mount(ctx, game.Path, o)
	}
	o.With = append([]vfs.Mod{{Path: game.Path, Force: true}}, o.With...)
	f, err := vfs.Mount(ctx, "", o)
	if err != nil {
		return nil, err
	}
	for _, skipped := range f.Skipped() {
		if skipped.Version == 0 && skipped.Path == game.Path {
			return nil, errors.Join(fmt.Errorf("%s: %s", game.Path, skipped.Reason), f.Close())
		}
	}
	return f, nil
}

// settle makes sure that no folder about to be mounted is halfway through a change.
func (s Spec) settle(ctx context.Context) error {
	paths := []string{s.Install.Path, s.Install.Mod}
	for _, mod := range s.Mods {
		paths = append(paths, mod.Path)
	}
	for _, path := range paths {
		if path == "" {
			continue
		}
		if err := safefile.Settle(ctx, path); err != nil {
			return err
		}
	}
	return nil
}
