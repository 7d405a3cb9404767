package loadout

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/vfs"
)

// AsContext returns the install as a context to save: with absolute
// paths, and with the engine that was detected if that has a name.
func (v *Loadout) AsContext() (c config.Context, err error) {
	c = v.Spec.Install.Context
	if v.FS.Dir() == "" {
		return c, fmt.Errorf("%s is an archive; give the game's folder", c.Path)
	}
	paths := []*string{&c.Path, &c.Disc}
	if info, err := os.Stat(c.Game); err == nil && !info.IsDir() {
		paths = append(paths, &c.Game)
	} else if slices.Contains(vfs.ProfileNames(), v.FS.Profile().Name) {
		c.Game = v.FS.Profile().Name
	}
	for _, p := range paths {
		if *p != "" {
			if *p, err = filepath.Abs(*p); err != nil {
				return c, err
			}
		}
	}
	return c, nil
}

// ContextOf is [Loadout.AsContext] for an install that is not open.
func ContextOf(ctx context.Context, spec install.Spec) (config.Context, error) {
	v, err := Open(ctx, Spec{Install: spec})
	if err != nil {
		return config.Context{}, err
	}
	defer v.Close()
	return v.AsContext()
}

// Remember makes current the context of entry's folder. If there is none, it adds entry under the folder's name.
func Remember(saved *config.Config, entry config.Context) (config.Named, error) {
	for _, named := range saved.List().Contexts {
		if named.Path == entry.Path {
			saved.Current = named.Alias
			return saved.Get(named.Alias)
		}
	}
	stem := cmp.Or(strings.Trim(names.ForWindows(filepath.Base(entry.Path)), ` ./\_`), "game")
	alias := stem
	for n := 2; saved.Contexts[alias].Path != ""; n++ {
		alias = stem + "-" + strconv.Itoa(n)
	}
	saved.Current = alias
	return saved.Add(alias, entry, false)
}

// Redetect sets the engine of the context called alias to what its folder's evidence points to.
func Redetect(ctx context.Context, saved *config.Config, alias string) (config.Named, error) {
	if alias == "" {
		return config.Named{}, install.ErrNone
	}
	named, err := saved.Get(alias)
	if err != nil {
		return named, err
	}
	detected, err := ContextOf(ctx, install.Spec{Context: config.Context{Path: named.Path, Disc: named.Disc}})
	if err != nil {
		return named, err
	}
	named.Game = detected.Game
	if named.Game != string(vfs.Kingdoms) {
		named.Order = ""
	}
	return saved.Add(alias, named.Context, true)
}
