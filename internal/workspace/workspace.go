// Package workspace is a mod in the making: a plain folder that is laid over an
// install. Nothing here writes outside that folder, whatever its links say.
package workspace

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/remedy"
	"github.com/hapi/hapi/internal/config"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/vfs"
)

// SourceName is what the workspace is called among an install's sources.
const SourceName = "(workspace)"

// Workspace is safe for concurrent use.
type Workspace struct {
	Dir  string
	Spec install.Spec
	mu   sync.Mutex
}

// Open makes dir if need be. An empty dir means the install's own workspace
// among the user's settings.
func Open(dir string, spec install.Spec) (*Workspace, error) {
	game, err := disk.Resolve(spec.Path)
	if err != nil {
		return nil, err
	}
	if dir == "" {
		settings, err := config.Path()
		if err != nil {
			return nil, fmt.Errorf("%w; %s", err, remedy.NameWorkspace)
		}
		dir = filepath.Join(filepath.Dir(settings), "workspaces", fmt.Sprintf("%s-%.4x", names.ForWindows(filepath.Base(game)), sha256.Sum256([]byte(game))))
	}
	if dir, err = disk.ResolveNew(dir); err != nil {
		return nil, err
	}
	if disk.Inside(game, dir) || disk.Inside(dir, game) {
		return nil, fmt.Errorf("the workspace %s overlaps the install, which is never written; %s", dir, remedy.NameWorkspace)
	}
	return &Workspace{Dir: dir, Spec: spec}, os.MkdirAll(dir, 0o777)
}

// Mod returns the workspace as it is laid over the install.
func (w *Workspace) Mod() vfs.Mod {
	return vfs.Mod{Path: w.Dir, Name: SourceName, OnTop: true, Confine: true}
}

// Holds reports whether l is a workspace's copy.
func Holds(l vfs.Layer) bool { return l.Source != nil && l.Source.Mod && l.Source.Name == SourceName }

// checkName refuses what would not be the same file once it is on disk.
func checkName(typed string) (string, error) {
	name := names.Compose(strings.ReplaceAll(typed, `\`, "/"))
	for part := range strings.SplitSeq(name, "/") {
		if !names.Plain(part) || names.Litter(part) || part != names.Printable(part) || runtime.GOOS == "windows" && part != names.ForWindows(part) {
			return "", fmt.Errorf("%q cannot be a path in the workspace; write one like units/mytank.fbi", typed)
		}
	}
	return name, nil
}

// within runs do with the workspace locked, and with the path as the disk already spells it.
func (w *Workspace) within(typed string, do func(root *os.Root, name string) error) error {
	name, err := checkName(typed)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	root, err := os.OpenRoot(w.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	spelled := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(root.FS(), spelled) // a folder that is not there yet has no spellings
		for _, e := range entries {
			if names.Equal(names.Compose(e.Name()), names.Compose(part)) {
				part = e.Name()
			}
		}
		spelled = names.Join(spelled, part)
	}
	return do(root, spelled)
}

func replace(root *os.Root, name string, fill func(io.Writer) error) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	temp := names.Join(path.Dir(name), names.TempPrefix+rand.Text())
	f, err := root.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err = cmp.Or(fill(f), f.Sync(), f.Close()); err == nil {
		err = root.Rename(temp, name)
	}
	if err != nil {
		prune(root, temp)
	}
	return err
}

// prune removes a file, and the folders that it leaves empty.
func prune(root *os.Root, name string) {
	for name != "." && root.Remove(name) == nil {
		name = path.Dir(name)
	}
}

// ErrConflict matches a refusal to overwrite the user's work.
var ErrConflict = errors.New("nothing was overwritten")

// Put stores a file. Unless overwrite is set, it refuses to replace one.
func (w *Workspace) Put(ctx context.Context, name string, f tree.File, overwrite bool) error {
	return w.within(name, func(root *os.Root, name string) error {
		if _, err := root.Lstat(name); err == nil && !overwrite {
			return fmt.Errorf("the workspace already has %s; %w", name, ErrConflict)
		}
		return replace(root, name, func(to io.Writer) error { return f.CopyTo(ctx, to) })
	})
}

// Revert deletes the workspace's copy, so that the install's shows again.
func (w *Workspace) Revert(name string) error {
	return w.within(name, func(root *os.Root, name string) error {
		if err := root.Remove(name); err != nil {
			return err
		}
		prune(root, path.Dir(name))
		return nil
	})
}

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
		changes = append(changes, Change{l, append(f.Layers(l.Path()), vfs.Layer{})[1]})
	}
	return changes
}
