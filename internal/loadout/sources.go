package loadout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// caches holds what the loadouts of one install share.
type caches struct {
	files      filememo.Store
	converters memo.Map[string, *project.Converter]
}

// mounted is a spec's files, with the sources of its mods converted.
type mounted struct {
	// mods are those of written with the edits of trees.
	mods               []vfs.Mod
	written, converted *vfs.FS
	trees              []*project.Tree
}

// isTree reports whether a mod is a folder whose sources are to be converted.
func (s Spec) isTree(mod vfs.Mod) bool {
	if mod.Path == "" || slices.Contains(s.AsIs, mod.Path) {
		return false
	}
	if info, err := os.Stat(mod.Path); err == nil {
		return info.IsDir()
	}
	return !names.IsArchive(mod.Path) // a change is about to make it
}

// open mounts the spec as it is written, and then again if the sources of its mods make that differ.
func (s Spec) open(ctx context.Context, shared *caches, reuse *vfs.FS, unchanged bool) (m mounted, err error) {
	if err := s.settle(ctx); err != nil {
		return m, err
	}
	s.Mods = slices.Clone(s.Mods)
	if s.Install.Mod != "" {
		s.Mods, s.Install.Mod = slices.Insert(s.Mods, 0, vfs.Mod{Path: s.Install.Mod, Force: true}), ""
	}
	files, err := s.loadProjects()
	if err != nil {
		return m, err
	}
	if m.written, err = s.mount(ctx, reuse, unchanged); err != nil {
		return m, err
	}
	m.mods, m.converted = slices.Clone(s.Mods), m.written
	differs := false
	for i, mod := range s.Mods {
		file, isTree := files[i]
		if !isTree {
			continue
		}
		t, err := s.convert(ctx, shared, m.written, mod, file)
		if err != nil {
			return m, errors.Join(err, m.written.Close())
		}
		m.trees = append(m.trees, t)
		if len(t.Edits) > 0 {
			m.mods[i].Edits, differs = slices.Concat(mod.Edits, t.Edits), true
		}
	}
	if differs {
		s.Mods, s.Profile = m.mods, m.written.Profile()
		m.converted, err = s.mount(ctx, m.written, true)
	}
	return m, err
}

// loadProjects returns the hapi.toml, or nil, of each mod that is a tree, and takes the names and the engine from them.
func (s *Spec) loadProjects() (map[int]*project.File, error) {
	files := map[int]*project.File{}
	for i, mod := range s.Mods {
		if !s.isTree(mod) {
			continue
		}
		mod.Confine = mod.Confine || s.Install.Confine
		file, err := project.Load(mod)
		if err != nil {
			return nil, err
		}
		mod.Name = cmp.Or(mod.Name, file.ArchiveName())
		if mod.OnTop {
			mod.Replaces = file.ArchiveName() // whatever it is called there, as a workspace is
		}
		s.Mods[i], files[i] = mod, file
		if s.Install.Path == "" && s.Profile == nil {
			if s.Profile, err = file.Profile(); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func (s Spec) convert(ctx context.Context, shared *caches, whole *vfs.FS, mod vfs.Mod, file *project.File) (_ *project.Tree, err error) {
	in := project.Input{Mod: mod, File: file, Whole: whole, Memo: &shared.files, Options: s.Sources}
	alone := mod
	alone.OnTop = true
	if in.Own, err = (Spec{Install: s.Install.At(""), Mods: []vfs.Mod{alone}, Profile: whole.Profile()}).mount(ctx, whole, true); err != nil {
		return nil, err
	}
	in.Bare = func() (*vfs.FS, error) {
		empty := vfs.Mod{Name: cmp.Or(mod.Name, filepath.Base(archive.DefaultTarget(mod.Path))), Replaces: mod.Replaces, Edits: []vfs.Edit{}}
		return Spec{Install: s.Install, Mods: []vfs.Mod{empty}, Profile: whole.Profile()}.mount(ctx, whole, true)
	}
	return shared.converters.Get(mod.Path, func() *project.Converter { return new(project.Converter) }).Convert(ctx, in)
}

// TreeOf returns the converted folder that a source is, or nil.
func (v *Loadout) TreeOf(s *vfs.Source) *project.Tree {
	for _, t := range v.Trees {
		if t.Holds(s) {
			return t
		}
	}
	return nil
}

// IsShipped is that of [catalog.Sources].
func (v *Loadout) IsShipped(l vfs.Layer) bool {
	t := v.TreeOf(l.Source)
	return t == nil || t.IsShipped(l.Path())
}

// SourceOf is that of [catalog.Sources].
func (v *Loadout) SourceOf(l vfs.Layer) string {
	if t := v.TreeOf(l.Source); t != nil {
		return t.SourceOf(l.Path())
	}
	return ""
}

// withSources makes a check of the mount one of the mods as they ship: it adds what is
// wrong with their sources, and takes out what the rules have said of those files.
func (v *Loadout) withSources(r *check.Report) *check.Report {
	findings, changed := r.Findings, false
	for _, s := range v.FS.Sources() {
		t := v.TreeOf(s)
		if t == nil {
			continue
		}
		isOfSource := func(f check.Finding) bool { return f.Source == s.Name && !t.IsShipped(f.Path) }
		if own := t.Findings(s); len(own) > 0 || slices.ContainsFunc(findings, isOfSource) {
			findings, changed = append(slices.DeleteFunc(slices.Clone(findings), isOfSource), own...), true
		}
	}
	if !changed {
		return r
	}
	return r.With(findings)
}

// SourceReport has only what is wrong with the mods' sources.
func (v *Loadout) SourceReport() *check.Report { return v.withSources(check.Empty(v.FS)) }

// SourceFault says why the mods are not as their sources say, or is empty.
func (v *Loadout) SourceFault() string {
	r := v.SourceReport()
	i := slices.IndexFunc(r.Findings, func(f check.Finding) bool { return f.Severity == check.Error })
	if i < 0 {
		return ""
	}
	return fmt.Sprintf("A source with an error is not in play. %s: %s", r.Findings[i].Where(), r.Findings[i].Message)
}

// lessAccepted leaves out the findings that a mod's hapi.toml accepts, and counts them.
func (v *Loadout) lessAccepted(r *check.Report) *check.Report {
	if !slices.ContainsFunc(v.Trees, func(t *project.Tree) bool { return t.File != nil }) {
		return r
	}
	less := r.With(slices.DeleteFunc(slices.Clone(r.Findings), func(f check.Finding) bool {
		return slices.ContainsFunc(v.Trees, func(t *project.Tree) bool { return t.Accepts(f) })
	}))
	less.Accepted += len(r.Findings) - len(less.Findings)
	return less
}
