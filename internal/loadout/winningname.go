package loadout

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/vfs"
)

// NameThatWins looks for a free file name, close to the mod's own, under which
// it wins every one of paths. If there is no such name,
// it returns the copy that beats the strongest.
func (v *Loadout) NameThatWins(ctx context.Context, mod vfs.Mod, paths []string) (string, vfs.Layer, error) {
	stem := names.Stem(mod.Name)
	if mod.Name == "" {
		stem = names.Stem(filepath.Base(mod.Path))
	}
	mod.OnTop = false
	mod.Edits = slices.Clone(mod.Edits)
	for i := range mod.Edits {
		mod.Edits[i].Modified = time.Now()
	}
	free := slices.DeleteFunc(strongerNames(v.FS.Profile(), stem), func(name string) bool {
		return slices.ContainsFunc(v.FS.Sources(), func(s *vfs.Source) bool { return !s.Mod && names.Equal(s.Name, name) })
	})
	if len(free) == 0 {
		return "", vfs.Layer{}, fmt.Errorf("the install has every name that can be made from %s", stem)
	}
	// The strongest goes first, since if that loses they all do.
	strongest := free[len(free)-1]
	for i, name := range slices.Concat([]string{strongest}, free[:len(free)-1]) {
		mod.Name = name
		trial, err := v.With(ctx, []vfs.Mod{mod}, v.Spec.Without...)
		if err != nil {
			return "", vfs.Layer{}, err
		}
		switch rival, loses := firstLoss(trial.FS, mod, paths); {
		case loses && i == 0:
			return "", rival, nil
		case !loses && i > 0:
			return name, vfs.Layer{}, nil
		}
	}
	return strongest, vfs.Layer{}, nil
}

func firstLoss(f *vfs.FS, mod vfs.Mod, paths []string) (vfs.Layer, bool) {
	for _, path := range paths {
		if l, ok := f.Winner(path); ok && (!l.Source.Mod || l.Source.Path != mod.Path) {
			return l, true
		}
	}
	return vfs.Layer{}, false
}

// strongerNames lists names made from stem, the plainest first and the strongest last.
func strongerNames(p *vfs.Profile, stem string) (list []string) {
	extensions, prefixes := []string{".ufo", ".ccx"}, []string{"", "000", "!", "!!!!"}
	if p.Engine == vfs.Kingdoms {
		extensions, prefixes = []string{".ufo"}, []string{"", "zzz", "_", "~~~~"}
	}
	for _, extension := range extensions {
		for _, prefix := range prefixes {
			list = append(list, prefix+strings.TrimPrefix(stem, prefix)+extension)
		}
	}
	return list
}
