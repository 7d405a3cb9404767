package check

import (
	"context"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// Packed reports those findings on an archive, just packed from dir, that need no
// install. like, whose Path may be empty, only says which engine the mod is for.
func Packed(ctx context.Context, like install.Spec, dir string, o archive.PackOptions, packed *archive.Packed) ([]Finding, error) {
	var options vfs.Options
	if p := like.Engine(ctx); p != nil && p.Version() == hpi.Version(packed.Version) {
		options.Profile = p
	}
	alone := install.Spec{Context: config.Context{Path: packed.Target}, CodePage: like.CodePage}
	if like.Path == "" {
		alone.Game = like.Game
	}
	f, err := alone.Mount(ctx, options)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r, err := survey(ctx, f, new(filememo.Store), func(c *checker) {
		c.quick = true
		c.deep = func(vfs.Layer) bool { return false }
	})
	if err != nil {
		return nil, err
	}
	r.Ignore(archiveSkipped.ID) // the writer has warned of a missing trailer, and the name may yet change
	if len(o.Exclude) > 0 || o.Against != nil {
		if err := r.restale(ctx, f, dir, o.Confine); err != nil {
			return nil, err
		}
	}
	return r.Findings, nil
}
