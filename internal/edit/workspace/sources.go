package workspace

// The workspace as a source tree.

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Live returns the install with the workspace on top, and its sources read as a build reads them.
func (w *Workspace) Live() *loadout.Live {
	return &loadout.Live{Spec: w.Spec, Mods: []vfs.Mod{w.Mod()}, Sources: project.Options{Strict: true}}
}

// ProjectProblem says what is wrong with the workspace's hapi.toml. While there is something, only [Workspace.OpenAsIs] opens it.
func (w *Workspace) ProjectProblem() error {
	_, err := project.Load(w.Mod())
	return err
}

// OpenAsIs opens the install with the workspace on top, and none of its sources converted.
func (w *Workspace) OpenAsIs(ctx context.Context) (*loadout.Loadout, error) {
	return loadout.Open(ctx, loadout.Spec{Install: w.Spec, Mods: []vfs.Mod{w.Mod()}, AsIs: []string{w.Dir}})
}

// openWith opens the install of v with only mod in it, as the folder is now.
func openWith(ctx context.Context, v *loadout.Loadout, mod vfs.Mod, o project.Options) (*loadout.Loadout, error) {
	o.Strict = true
	return v.Derive(ctx, loadout.Spec{Install: v.Spec.Install, Mods: []vfs.Mod{mod}, Profile: v.FS.Profile(), Sources: o})
}

// treeIn returns the workspace among the trees of v, or nil.
func treeIn(v *loadout.Loadout) *project.Tree {
	for _, s := range v.FS.Sources() {
		if isWorkspace(s) {
			return v.TreeOf(s)
		}
	}
	return nil
}

// ArchiveName returns the name that the workspace's hapi.toml gives its archive, or "".
func ArchiveName(v *loadout.Loadout) string {
	if t := treeIn(v); t != nil {
		return t.File.ArchiveName()
	}
	return ""
}

// MadeFrom returns the workspace's source that the file at path is made from, or "".
func MadeFrom(v *loadout.Loadout, path string) string {
	if t := treeIn(v); t != nil {
		return t.MadeFrom(path)
	}
	return ""
}

// IsLeftOut reports whether a file in the workspace's folder is no part of the mod, as a backup is.
func IsLeftOut(v *loadout.Loadout, path string) bool {
	return holdsPath(v.Written, path) && !holdsPath(v.FS, path)
}

// refuseMade is the error for writing a file that its source would at once replace.
func refuseMade(v *loadout.Loadout, path string) error {
	if source := MadeFrom(v, path); source != "" {
		return fmt.Errorf("%s is made from %s; change that", path, source)
	}
	return nil
}

// scriptOfInstall returns the install's script for a source that is new to the workspace.
// It has to come along, since a source is compiled in the manner of the script beside it.
func scriptOfInstall(v *loadout.Loadout, source string) (vfs.Layer, bool) {
	l, ok := v.FS.Winner(names.WithExt(source, ".cob"))
	return l, ok && script.IsSource(source) && !Holds(l) && !holdsPath(v.Written, source)
}

// scriptsAfter returns the compiled scripts that have to be written with a saved source or header, for it to count.
// Without hapi.toml nothing says whether a source or the script beside it is the newer, so the two are kept in step.
func (w *Workspace) scriptsAfter(ctx context.Context, v *loadout.Loadout, saved change.Step) (steps []change.Step, _ error) {
	t := treeIn(v)
	if t == nil || !script.IsSource(saved.Path) && names.Ext(saved.Path) != ".h" {
		return nil, nil
	}
	mod, own := w.Mod(), ""
	mod.Edits = []vfs.Edit{{Path: saved.Path, Data: saved.Data}}
	if script.IsSource(saved.Path) {
		own = names.WithExt(saved.Path, ".cob")
	}
	if l, ok := scriptOfInstall(v, saved.Path); ok {
		data, err := script.ReadLayer(l)
		if err != nil {
			return nil, err
		}
		mod.Edits, steps = append(mod.Edits, vfs.Edit{Path: l.Path(), Data: data}), []change.Step{{Path: l.Path(), Data: data}}
	}
	if t.File != nil {
		return steps, nil
	}
	before, err := openWith(ctx, v, w.Mod(), project.Options{Recompile: true})
	if err != nil {
		return nil, err
	}
	after, err := openWith(ctx, v, mod, project.Options{Recompile: true})
	if err != nil {
		return nil, err
	}
	for _, c := range Changes(after.Written) {
		path := c.File.Path()
		// A script that its source did not give before stays, until that very source is saved.
		if !script.IsCompiled(path) || !names.Equal(path, own) && recompiled(before, path) != nil {
			continue
		}
		if data := recompiled(after, path); data != nil {
			step, err := Replace(v.Written, path, data)
			if err != nil {
				return nil, err
			}
			steps = append(slices.DeleteFunc(steps, func(s change.Step) bool { return names.Equal(s.Path, path) }), step)
		}
	}
	return steps, nil
}

// recompiled returns the script that a source gives in place of the one at path, or nil if that stays.
func recompiled(v *loadout.Loadout, path string) []byte {
	written, isWritten := v.Written.Winner(path)
	made, isMade := v.FS.Winner(path)
	if !isWritten || !isMade || !Holds(made) {
		return nil
	}
	old, _ := tree.Read(written) // one that does not read is replaced
	data, err := tree.Read(made)
	if err != nil || bytes.Equal(old, data) {
		return nil
	}
	return data
}
