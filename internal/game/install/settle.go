package install

import (
	"context"

	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/vfs"
)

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
