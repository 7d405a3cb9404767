package install

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/vfs"
)

// Mount mounts the install, changed by the options' With and Without. If Path
// is an archive, that alone is mounted, whether or not the game would.
// It is for package loadout; all others open a loadout.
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

// settle makes sure that no folder about to be mounted is halfway through a change.
func (s Spec) settle(ctx context.Context, mods []vfs.Mod) error {
	for _, mod := range mods {
		if err := safefile.Settle(ctx, mod.Path); err != nil {
			return err
		}
	}
	if s.Path == "" {
		return nil
	}
	return safefile.Settle(ctx, s.Path)
}
