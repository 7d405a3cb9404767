// Package install holds the operations on a whole install: finding it, and
// saying what it loads and why.
package install

import (
	"cmp"
	"os"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/vfs"
)

// Spec says which install to mount, and how.
type Spec struct {
	config.Context
	CodePage *charmap.Charmap
	Confine  bool
	// Crusades picks Kingdoms' second balance of units.
	Crusades bool
	// Mod is an archive or folder to treat as installed, or empty.
	Mod string
}

// ErrNone is the error for having no install to work on.
var ErrNone = hint.Sentinel("no install given; %s, or %s", hint.NameInstall, hint.SaveInstall)

// Resolve completes what the user gave. Path may be a folder or a context's
// alias; if empty it comes from HAPI_CONTEXT, or else the current context.
func (s Spec) Resolve() (Spec, error) {
	if _, err := os.Stat(s.Path); err == nil {
		return s, nil
	}
	saved, err := config.Load()
	if err != nil {
		return s, err
	}
	name := cmp.Or(s.Path, saved.Active())
	c, err := saved.Get(name)
	switch _, statErr := os.Stat(name); {
	case name == "":
		return s, ErrNone
	case err == nil:
		s.Context = config.Context{Path: c.Path, Game: cmp.Or(s.Game, c.Game), Order: cmp.Or(s.Order, c.Order), Disc: cmp.Or(s.Disc, c.Disc)}
	case statErr == nil || s.Path != "":
		s.Path = name
	default:
		return s, err
	}
	return s, nil
}

// At returns another install or lone archive, whose names and links are read in the same way.
func (s Spec) At(path string) Spec {
	return Spec{Context: config.Context{Path: path}, CodePage: s.CodePage, Confine: s.Confine, Crusades: s.Crusades}
}

// Mods turns paths into mods to mount. See [vfs.Mod.Force].
func Mods(paths []string, force bool) []vfs.Mod {
	mods := make([]vfs.Mod, len(paths))
	for i, path := range paths {
		mods[i] = vfs.Mod{Path: path, Force: force}
	}
	return mods
}
