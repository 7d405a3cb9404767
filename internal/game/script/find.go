package script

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
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/vfs"
)

// Group is scripts, and the install that they lie in or over. Closing FS ends it.
type Group struct {
	FS    *vfs.FS
	Files []vfs.Layer
}

// AllIn returns the compiled scripts of an install.
func AllIn(f *vfs.FS) (Group, error) {
	return compiledIn(f, cmp.Or(f.Dir(), "the install"), func(vfs.Layer) bool { return true })
}

func compiledIn(f *vfs.FS, name string, wanted func(vfs.Layer) bool) (Group, error) {
	files := slices.DeleteFunc(f.List(".", true), func(l vfs.Layer) bool { return !IsCompiled(l.Name()) || !wanted(l) })
	if len(files) == 0 {
		return Group{}, fmt.Errorf("%s: %w", name, errNoScripts)
	}
	return Group{FS: f, Files: files}, nil
}

// Finder finds the scripts that users name on disk.
type Finder struct {
	// Spec is the install, whose Path may be empty.
	Spec install.Spec
	// Mods lie in the install, under the scripts that are named.
	Mods []vfs.Mod
	// MayRead, if set, says whether the folder above a scripts folder may be read for its units and models.
	MayRead func(dir string) bool
}

// Each calls use with the scripts that paths name, mounting as seldom as it can. A path
// is a file, a folder of compiled scripts, a mod, or the folder of an install.
func (f Finder) Each(ctx context.Context, paths []string, use func(Group) error) error {
	var places []place
	add := func(p place) {
		i := slices.IndexFunc(places, func(other place) bool { return other.folder == p.folder && other.mod == p.mod })
		if i < 0 {
			places = append(places, p)
		} else {
			places[i].names = append(places[i].names, p.names...)
		}
	}
	for _, typed := range paths {
		p, err := f.placeOf(typed)
		if err != nil {
			return err
		}
		add(p)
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

func (f Finder) placeOf(typed string) (place, error) {
	info, err := os.Stat(typed)
	if err != nil {
		return place{}, fmt.Errorf("%s: %w", typed, disk.Cause(err))
	}
	path, err := filepath.Abs(typed)
	if err != nil {
		return place{}, err
	}
	if !info.IsDir() {
		if IsCompiled(path) || IsSource(path) || !isArchive(path) {
			return place{folder: filepath.Dir(path), names: []string{filepath.Base(path)}}, nil
		}
		return place{mod: path}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return place{}, err
	}
	p := place{folder: path}
	for _, e := range entries {
		if e.IsDir() || names.IsArchive(e.Name()) {
			return place{mod: path, alone: holdsArchives(entries)}, nil
		}
		if IsCompiled(e.Name()) {
			p.names = append(p.names, e.Name())
		}
	}
	if len(p.names) == 0 {
		return place{mod: path}, nil
	}
	return p, nil
}

var errNoScripts = errors.New("there is no compiled script (.cob) in it")

func (f Finder) open(ctx context.Context, p place, use func(Group) error) error {
	spec, prefix := f.Spec, ""
	var options vfs.Options
	switch {
	case p.folder != "":
		var mod vfs.Mod
		mod, prefix = f.around(p)
		options.With = append([]vfs.Mod{mod}, f.Mods...)
	case p.alone:
		spec = install.Spec{CodePage: spec.CodePage, Confine: spec.Confine}
		spec.Path = p.mod
	default:
		options.With = append([]vfs.Mod{{Path: p.mod, OnTop: true}}, f.Mods...)
	}
	mounted, err := spec.Mount(ctx, options)
	if err != nil {
		return err
	}
	defer mounted.Close()
	// An archive that this game would not mount still has its scripts.
	if slices.ContainsFunc(mounted.Skipped(), func(s vfs.Skipped) bool { return s.Mod && s.Path == p.mod }) && !p.alone {
		return f.open(ctx, place{mod: p.mod, alone: true}, use)
	}

	g := Group{FS: mounted}
	for _, name := range p.names {
		l, err := f.locate(mounted, p, prefix, name)
		if err != nil {
			return err
		}
		g.Files = append(g.Files, l)
	}
	if len(p.names) == 0 {
		g, err = compiledIn(mounted, p.mod, func(l vfs.Layer) bool { return p.alone || l.Source.Mod && l.Source.Path == p.mod })
		if err != nil {
			return err
		}
	}
	return use(g)
}

func (f Finder) locate(mounted *vfs.FS, p place, prefix, name string) (vfs.Layer, error) {
	onDisk := filepath.Join(p.folder, name)
	for _, l := range mounted.Layers(prefix + names.Compose(name)) {
		if l.Source.Mod && l.Name() == names.Compose(name) {
			return l, nil
		}
	}
	if l, ok := mounted.Winner(prefix + names.Compose(name)); ok && l.Source.Mod {
		return l, nil // Windows found it under another letter case
	}
	return vfs.Layer{}, fmt.Errorf("%s cannot be read", onDisk)
}

// around returns the mod that files on disk are part of, and their folder in it. For a
// scripts folder that is the folder above. Otherwise it is the files and their namesakes.
func (f Finder) around(p place) (mod vfs.Mod, prefix string) {
	above, folder := filepath.Dir(p.folder), filepath.Base(p.folder)
	if names.Equal(folder, game.Scripts.Stock()) && (f.MayRead == nil || f.MayRead(above)) {
		named, _ := vfs.LoadProfile(f.Spec.Game) // mounting reports a wrong name
		return vfs.Mod{Path: above, Name: filepath.Base(above), OnTop: true, Folders: game.AllFolderNames(named)}, folder + "/"
	}
	mod = vfs.Mod{Path: p.folder, Name: folder, OnTop: true}
	for _, name := range p.names {
		name = names.Compose(name)
		mod.Folders = append(mod.Folders, name, names.Stem(name)+".bos", names.Stem(name)+".3do")
	}
	return mod, ""
}

func isArchive(path string) bool {
	r, err := hpi.OpenReader(path)
	if err == nil {
		r.Close()
	}
	return err == nil || names.IsArchive(path)
}

// holdsArchives tells the folder of an install from that of a mod.
func holdsArchives(entries []os.DirEntry) bool {
	has := func(match func(name string) bool) bool {
		return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return match(e.Name()) })
	}
	return has(names.IsArchive) && !has(IsCompiled)
}
