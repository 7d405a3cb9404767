package packing

import (
	"context"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

// checkPacked checks an archive alone, for the engine of like.
func checkPacked(ctx context.Context, like install.Spec, dir string, o archive.PackOptions, packed *archive.Packed) ([]check.Finding, error) {
	spec := loadout.Spec{Install: install.Spec{CodePage: like.CodePage}.At(packed.Target)}
	if like.Path == "" {
		spec.Install.Game = like.Game
	} else if game, err := loadout.Open(ctx, loadout.Spec{Install: like}); err == nil {
		game.Close()
		if game.FS.Profile().Version() == hpi.Version(packed.Version) {
			spec.Profile = game.FS.Profile()
		}
	}
	alone, err := loadout.Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	defer alone.Close()
	c, err := alone.Catalog()
	if err != nil {
		return nil, err
	}
	if len(o.Exclude) == 0 && o.Against == nil {
		return check.Packed(ctx, c, nil)
	}
	source, err := alone.Derive(ctx, loadout.Spec{Profile: alone.FS.Profile(), Mods: []vfs.Mod{{Path: dir, OnTop: true, Confine: o.Confine}}, AsIs: []string{dir}})
	if err != nil {
		return nil, err
	}
	return check.Packed(ctx, c, source.FS)
}

func clashesIn(ctx context.Context, joined install.Spec) ([]string, error) {
	v, err := loadout.Open(ctx, loadout.Spec{Install: joined})
	if err != nil {
		return nil, err
	}
	defer v.Close()
	c, err := v.Catalog()
	if err != nil {
		return nil, err
	}
	return check.Clashes(ctx, c)
}
