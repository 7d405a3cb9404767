// Package workspace is a mod in the making: a plain folder that is laid over an
// install. Nothing here writes outside that folder, whatever its links say.
package workspace

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// SourceName is what the workspace is called among an install's sources.
const SourceName = "(workspace)"

// Workspace is safe for concurrent use. Its methods take v, a loadout with
// [Workspace.Mod], and refuse to change a file that is no longer as v shows it.
type Workspace struct {
	Dir  string
	Spec install.Spec
}

// Open makes dir if need be. An empty dir means the install's own workspace
// among the user's settings.
func Open(dir string, spec install.Spec) (*Workspace, error) {
	game, err := disk.Resolve(cmp.Or(spec.Mod, spec.Path))
	if err != nil {
		return nil, err
	}
	if dir == "" {
		if dir, err = defaultFolder(cmp.Or(spec.Mod, spec.Path), game); err != nil {
			return nil, fmt.Errorf("%w; %s", err, hint.NameWorkspace)
		}
	}
	if dir, err = disk.ResolveNew(dir); err != nil {
		return nil, err
	}
	if err := change.Protect(spec, dir); err != nil {
		return nil, fmt.Errorf("the workspace %w; %s", err, hint.NameWorkspace)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("the workspace %s cannot be made: %w; %s", dir, disk.Cause(err), hint.NameWorkspace)
	}
	return &Workspace{Dir: dir, Spec: spec}, nil
}

// defaultFolder names the workspace after the install's resolved path. The first
// release left a final junction in that path, and a workspace that it made stays in use.
func defaultFolder(typed, resolved string) (string, error) {
	absolute, _ := filepath.Abs(typed) // it has just been resolved
	if former, err := filepath.EvalSymlinks(absolute); err == nil && former != resolved {
		dir, err := config.FolderFor("workspaces", former)
		if _, statErr := os.Stat(dir); err == nil && statErr == nil {
			return dir, nil
		}
	}
	return config.FolderFor("workspaces", resolved)
}

// Mod returns the workspace as it is laid over the install.
func (w *Workspace) Mod() vfs.Mod {
	return vfs.Mod{Path: w.Dir, Name: SourceName, OnTop: true, Confine: true}
}

// Target returns the workspace as the target of changes, which also has its history.
func (w *Workspace) Target() change.Target {
	return change.Target{Path: w.Dir, Spec: w.Spec, Name: SourceName, OnTop: true, Confine: true}
}

// Holds reports whether l is a workspace's copy.
func Holds(l vfs.Layer) bool { return isWorkspace(l.Source) }

func isWorkspace(s *vfs.Source) bool { return s != nil && s.Mod && s.Name == SourceName }

// Change is a file of the workspace.
type Change struct {
	File vfs.Layer
	// Replaces is the install's copy; its Source is nil if there is none.
	Replaces vfs.Layer
}

// Changes lists the workspace's files in f, a mount with [Workspace.Mod].
func Changes(f *vfs.FS) (changes []Change) {
	for _, l := range f.List(".", true) {
		if !Holds(l) {
			break // the workspace is listed first
		}
		c := Change{File: l}
		if layers := f.Layers(l.Path()); len(layers) > 1 {
			c.Replaces = layers[1]
		}
		changes = append(changes, c)
	}
	return changes
}

// Version identifies the content of a file, so that a page can say which one it showed.
func Version(l vfs.Layer) (string, error) {
	data, err := tree.Read(l)
	return safefile.Sum(data), err
}

// Replace returns the step that gives the workspace data at path, in place of any copy that it has in f.
func Replace(f *vfs.FS, path string, data []byte) (step change.Step, err error) {
	step = change.Step{Path: path, Data: data}
	if l, _ := f.Winner(path); Holds(l) {
		step.Expect, err = Version(l)
	}
	return step, err
}

// CleanPath reads a path as a user types it. The spaces around each name are
// dropped, unless the install has a file with just those.
func CleanPath(f *vfs.FS, typed string) (string, error) {
	if _, exists := f.Winner(names.Clean(typed)); exists {
		return change.CleanPath(typed)
	}
	parts := strings.Split(strings.ReplaceAll(typed, `\`, "/"), "/")
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	return change.CleanPath(strings.Join(parts, "/"))
}
