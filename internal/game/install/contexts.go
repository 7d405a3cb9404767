package install

import (
	"cmp"
	"context"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/vfs"
)

// UseHere makes current the context that holds the working folder. If there is
// none, it adds the folder under alias, or else under the folder's name.
func (s Spec) UseHere(ctx context.Context, saved *config.Config, alias string) (config.Named, error) {
	here, err := disk.Resolve(".")
	if err != nil {
		return config.Named{}, err
	}
	saved.Current = saved.Holding(here)
	if saved.Current != "" {
		return saved.Get(saved.Current)
	}
	s.Path = here
	entry, _, err := s.Saveable(ctx)
	if err != nil {
		return config.Named{}, err
	}
	return saved.Add(cmp.Or(alias, filepath.Base(here)), entry, false)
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
		return config.Named{}, ErrNone
	}
	named, err := saved.Get(alias)
	if err != nil {
		return named, err
	}
	detected, _, err := Spec{Context: config.Context{Path: named.Path, Disc: named.Disc}}.Saveable(ctx)
	if err != nil {
		return named, err
	}
	named.Game = detected.Game
	if named.Game != string(vfs.Kingdoms) {
		named.Order = ""
	}
	return saved.Add(alias, named.Context, true)
}
