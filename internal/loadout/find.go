package loadout

import (
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

// Find is [catalog.Catalog.Locate], but reads the definitions only if no file has the name.
func (v *Loadout) Find(typed string, extensions ...string) (vfs.Layer, error) {
	l, notFound := install.Locate(v.FS, typed, extensions...)
	if notFound == nil || len(extensions) == 0 {
		return l, notFound
	}
	c, err := v.Catalog()
	if err != nil {
		return l, err
	}
	return c.Locate(typed, extensions...)
}
