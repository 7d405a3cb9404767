package install

import (
	"context"

	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/vfs"
)

// These mount for the commands and tools that do not open a loadout.

// Saveable is [Spec.AsContext], and also says why the install may be misread.
func (s Spec) Saveable(ctx context.Context) (config.Context, []Doubt, error) {
	f, err := s.Mount(ctx, vfs.Options{})
	if err != nil {
		return s.Context, nil, err
	}
	defer f.Close()
	c, err := s.AsContext(f)
	return c, Doubts(f), err
}

// Doubts is [Doubts] for a path that may also be a mod's, which has none.
func (s Spec) Doubts(ctx context.Context) []Doubt {
	if LikenessOf(s.Path) != IsGame {
		return nil
	}
	_, doubts, _ := s.Saveable(ctx) // whatever mounts it next will say why it cannot
	return doubts
}
