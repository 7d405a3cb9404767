// Package addon turns an install's add-ons on and off, by moving them between
// the game's folder and a subfolder that the game does not look in.
package addon

import (
	"path"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/vfs"
)

// AddOn is an archive that did not come with the game.
type AddOn struct {
	Name    string `json:"name"`
	Enabled bool   `json:"enabled"`
	// Problem says why the game does not mount an enabled one, or why a disabled one cannot be read.
	Problem string `json:"problem,omitempty"`
	Size    int64  `json:"size"`
	Files   int    `json:"files"`
	Units   int    `json:"units"`
	Maps    int    `json:"maps"`
}

// Listed is the result of [List].
type Listed struct {
	Install string  `json:"install"`
	AddOns  []AddOn `json:"mods"`
	// Base names the game's own archives, which cannot be turned off.
	Base []string `json:"base_game"`
}

// located is an add-on on disk.
type located struct {
	name, path string
	enabled    bool
	problem    string
	reader     *hpi.Reader // nil unless it is mounted
}

// locate finds the add-ons, by name, and the names of the base game's archives.
func locate(f *vfs.FS) (found []located, base []string) {
	for _, s := range f.Sources() {
		switch {
		case install.IsBase(f.Profile(), s):
			base = append(base, s.Name)
		case s.Reader != nil && !s.Mod && names.Plain(s.Name):
			found = append(found, located{name: s.Name, path: s.Path, enabled: true, reader: s.Reader})
		}
	}
	for _, s := range f.Skipped() {
		switch {
		case s.Mod:
		case install.IsDisabled(s.Name):
			found = append(found, located{name: path.Base(s.Name), path: s.Path})
		case install.NamedAsBase(f.Profile(), s.Name):
		case names.Plain(s.Name) && (names.IsGameArchive(s.Name) || !s.Stray):
			found = append(found, located{name: s.Name, path: s.Path, enabled: true, problem: s.Reason})
		}
	}
	slices.SortStableFunc(found, func(a, b located) int { return names.Compare(a.name, b.name) })
	return found, base
}

// List describes the add-ons, enabled or not.
func List(f *vfs.FS) *Listed {
	found, base := locate(f)
	list := &Listed{Install: f.Dir(), AddOns: []AddOn{}, Base: append([]string{}, base...)}
	for _, l := range found {
		list.AddOns = append(list.AddOns, l.describe(f.Profile()))
	}
	return list
}

func (l located) describe(p *vfs.Profile) AddOn {
	a := AddOn{Name: l.name, Enabled: l.enabled, Problem: l.problem}
	r := l.reader
	if r == nil {
		var err error
		if r, err = archive.Open(l.path, nil); err != nil {
			if a.Problem == "" {
				a.Problem = "it does not open as an archive"
			}
			return a
		}
		defer r.Close()
	}
	a.Size = r.Size()
	for _, e := range archive.Files(r) {
		a.Files++
		switch {
		case game.Units.Holds(p, e.FullPath()):
			a.Units++
		case game.Maps.Holds(p, e.FullPath()) || p.Engine == vfs.Kingdoms && game.KingdomsMaps.Holds(p, e.FullPath()):
			a.Maps++
		}
	}
	return a
}
