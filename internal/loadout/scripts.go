package loadout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/vfs"
)

// Scripts returns all the compiled scripts.
func (v *Loadout) Scripts() (script.Group, error) {
	return compiledIn(v.FS, cmp.Or(v.FS.Dir(), "the install"), func(vfs.Layer) bool { return true })
}

func compiledIn(f *vfs.FS, name string, wanted func(vfs.Layer) bool) (script.Group, error) {
	files := slices.DeleteFunc(f.List(".", true), func(l vfs.Layer) bool { return !script.IsCompiled(l.Name()) || !wanted(l) })
	if len(files) == 0 {
		return script.Group{}, fmt.Errorf("%s: %w", name, errNoScripts)
	}
	return script.Group{FS: f, Files: files}, nil
}

// ScriptFinder finds the scripts that users name on disk.
type ScriptFinder struct {
	// Spec lies under the scripts that are named.
	Spec Spec
	// MayRead, if set, says whether the folder above a scripts folder may be read for its units and models.
	MayRead func(dir string) bool
}

// Each calls use with the scripts that paths name, mounting as seldom as it can. A path
// is a file, a folder of compiled scripts, a mod, or the folder of an install.
func (f ScriptFinder) Each(ctx context.Context, paths []string, use func(script.Group) error) error {
	var places []place
	for _, typed := range paths {
		p, err := f.placeOf(typed)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(places, func(other place) bool { return other.folder == p.folder && other.mod == p.mod })
		if i < 0 {
			places = append(places, p)
		} else {
			places[i].names = append(places[i].names, p.names...)
		}
	}
	// Among many mods, one that has no scripts is no mistake.
	var empty []error
	for _, p := range places {
		err := f.open(ctx, p, use)
		if errors.Is(err, errNoScripts) {
			empty = append(empty, err)
		} else if err != nil {
			return err
		}
	}
	if len(empty) == len(places) {
		return empty[0]
	}
	return nil
}

// place is files of one folder on disk, or a mod.
type place struct {
	folder, mod string
	alone       bool     // the mod is read by itself, and not over the install
	names       []string // none means every compiled script
}

func (f ScriptFinder) placeOf(typed string) (place, error) {
	info, err := os.Stat(typed)
	if err != nil {
		return place{}, fmt.Errorf("%s: %w", typed, disk.Cause(err))
	}
	path, err := filepath.Abs(typed)
	if err != nil {
		return place{}, err
	}
	if !info.IsDir() {
		if script.IsCompiled(path) || script.IsSource(path) || !isArchive(path) {
			return place{folder: filepath.Dir(path), names: []string{filepath.Base(path)}}, nil
		}
		return place{mod: path}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return place{}, err
	}
	var compiled []string
	for _, e := range entries {
		if script.IsCompiled(e.Name()) {
			compiled = append(compiled, e.Name())
		}
	}
	hasArchives := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return names.IsArchive(e.Name()) })
	if len(compiled) == 0 || hasArchives || slices.ContainsFunc(entries, os.DirEntry.IsDir) {
		// Archives with no script beside them tell the folder of an install from that of a mod.
		return place{mod: path, alone: hasArchives && len(compiled) == 0}, nil
	}
	return place{folder: path, names: compiled}, nil
}

var errNoScripts = errors.New("there is no compiled script (.cob) in it")

func (f ScriptFinder) open(ctx context.Context, p place, use func(script.Group) error) error {
	spec, prefix := f.Spec, ""
	own := vfs.Mod{Path: p.mod, OnTop: true}
	if p.folder != "" {
		own, prefix = spec.Install.Around(p.folder, p.names, f.MayRead)
	}
	spec.Mods, spec.AsIs = append([]vfs.Mod{own}, spec.Mods...), []string{own.Path}
	if p.alone {
		spec = Spec{Install: spec.Install.At(p.mod)}
	}
	v, err := Open(ctx, spec)
	if err != nil {
		return err
	}
	defer v.Close()
	// An archive that this game would not mount still has its scripts.
	if slices.ContainsFunc(v.FS.Skipped(), func(s vfs.Skipped) bool { return s.Mod && s.Path == p.mod }) && !p.alone {
		return f.open(ctx, place{mod: p.mod, alone: true}, use)
	}

	g := script.Group{FS: v.FS}
	for _, name := range p.names {
		l, err := install.OnDisk(v.FS, p.folder, prefix, name)
		if err != nil {
			return err
		}
		g.Files = append(g.Files, l)
	}
	if len(p.names) == 0 {
		g, err = compiledIn(v.FS, p.mod, func(l vfs.Layer) bool { return p.alone || l.Source.Mod && l.Source.Path == p.mod })
		if err != nil {
			return err
		}
	}
	return use(g)
}

func isArchive(path string) bool {
	r, err := hpi.OpenReader(path)
	if err == nil {
		r.Close()
	}
	return err == nil || names.IsArchive(path)
}
