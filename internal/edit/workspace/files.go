package workspace

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/edit/change"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/project"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// apply makes one change, which one undo takes back. It refuses one after which the workspace would not open.
func (w *Workspace) apply(ctx context.Context, title string, steps ...change.Step) error {
	for _, step := range steps {
		if names.Equal(step.Path, project.FileName) && !step.Remove {
			// The mod has no folder, so that a mistake is named by its line alone.
			if _, err := project.Load(vfs.Mod{Edits: []vfs.Edit{{Path: step.Path, Data: step.Data}}}); err != nil {
				return err
			}
		}
	}
	return w.Target().Apply(ctx, &change.Plan{Title: title, Steps: steps})
}

// Added is the result of [Workspace.Add].
type Added struct {
	Stored []string
	// Refused has an error for each of the other files.
	Refused []error
}

// Add stores those of the files that it can, whose paths are as the user has typed them.
// Unless overwrite is set, it refuses to replace one.
func (w *Workspace) Add(ctx context.Context, v *loadout.Loadout, files []safefile.Content, overwrite bool) (*Added, error) {
	added := new(Added)
	var steps []change.Step
	taken := map[string]bool{}
	for _, file := range files {
		step, err := adding(v, file, overwrite)
		if err == nil && taken[names.Fold(step.Path)] {
			err = fmt.Errorf("%s is among the files twice, since the game ignores letter case", step.Path)
		}
		if err != nil {
			added.Refused = append(added.Refused, err)
			continue
		}
		taken[names.Fold(step.Path)] = true
		added.Stored = append(added.Stored, step.Path)
		if step.Expect != safefile.Sum(step.Data) || goesByDate(v) {
			steps = append(steps, step)
		}
	}
	title := "Add " + words.Count(len(steps), "file")
	if len(steps) == 1 {
		title = "Add " + steps[0].Path
	}
	return added, w.apply(ctx, title, steps...)
}

// adding returns the step that stores one file. A copy with the same bytes is never in its way.
func adding(v *loadout.Loadout, file safefile.Content, overwrite bool) (change.Step, error) {
	f := v.Written
	name, err := CleanPath(f, file.Path)
	if err != nil {
		return change.Step{}, err
	}
	if err := refuseMade(v, name); err != nil {
		return change.Step{}, err
	}
	if isFolder(f, name) {
		return change.Step{}, fmt.Errorf("%s is a folder, so no file can have that name", name)
	}
	step, err := Replace(f, name, file.Data)
	if err == nil && !overwrite && step.Expect != "" && step.Expect != safefile.Sum(file.Data) {
		err = fmt.Errorf("the workspace already has %s; %w", name, change.ErrConflict)
	}
	return step, err
}

// goesByDate reports whether a file must be written even if it is unchanged, so that it is the newest.
func goesByDate(v *loadout.Loadout) bool { return v.FS.Profile().Engine == vfs.Kingdoms }

func isFolder(f *vfs.FS, name string) bool {
	info, err := fs.Stat(f, name)
	return err == nil && info.IsDir()
}

// Copy gives the workspace one of the install's files, and with a script's source the script.
func (w *Workspace) Copy(ctx context.Context, v *loadout.Loadout, l vfs.Layer) error {
	layers := []vfs.Layer{l}
	if compiled, ok := scriptOfInstall(v, l.Path()); ok {
		layers = append(layers, compiled)
	}
	var files []safefile.Content
	for _, l := range layers {
		data, err := tree.Read(l)
		if err != nil {
			return err
		}
		files = append(files, safefile.Content{Path: l.Path(), Data: data})
	}
	added, err := w.Add(ctx, v, files, false)
	if err == nil && len(added.Refused) > 0 {
		return added.Refused[0]
	}
	return err
}

// Revert deletes the workspace's copy, so that the install's shows again. Given
// a [Version], it refuses to delete any other.
func (w *Workspace) Revert(ctx context.Context, v *loadout.Loadout, typed, version string) error {
	f := v.Written
	name, err := CleanPath(f, typed)
	if err != nil {
		return err
	}
	step, err := Replace(f, name, nil)
	switch {
	case err != nil:
		return err
	case step.Expect == "":
		return cmp.Or(refuseMade(v, name), fmt.Errorf("the workspace has no %s", name))
	case version != "" && version != step.Expect:
		return fmt.Errorf("%s has changed since that page was shown, so it was not reverted; %w", name, change.ErrConflict)
	}
	step.Remove = true
	return w.apply(ctx, "Revert "+name, step)
}

// Move renames a file or a folder of the workspace. A file that is moved to a folder goes into it.
func (w *Workspace) Move(ctx context.Context, v *loadout.Loadout, from, to string) error {
	return w.relocate(ctx, v, from, to, false)
}

// Duplicate is [Workspace.Move], but leaves the original.
func (w *Workspace) Duplicate(ctx context.Context, v *loadout.Loadout, from, to string) error {
	return w.relocate(ctx, v, from, to, true)
}

func (w *Workspace) relocate(ctx context.Context, v *loadout.Loadout, typedFrom, typedTo string, keep bool) error {
	f := v.Written
	from, err := CleanPath(f, strings.TrimRight(typedFrom, `/\`))
	if err != nil {
		return err
	}
	to, err := destination(f, from, typedTo)
	if err != nil {
		return err
	}
	var steps []change.Step
	depth := strings.Count(from, "/") + 1
	for _, c := range Changes(f) {
		parts := strings.Split(c.File.Path(), "/")
		if len(parts) < depth || !names.Equal(path.Join(parts[:depth]...), from) {
			continue
		}
		data, err := tree.Read(c.File)
		if err != nil {
			return err
		}
		name := path.Join(to, path.Join(parts[depth:]...))
		if err := refuseMade(v, name); err != nil {
			return err
		}
		if !keep && names.Equal(name, c.File.Path()) && path.Base(name) != c.File.Name() {
			steps = append(steps, change.Step{Path: name, Expect: safefile.Sum(data), Data: data, Respell: true})
			continue
		}
		if l, _ := f.Winner(name); Holds(l) {
			return fmt.Errorf("the workspace already has %s, in this or another letter case; %w", name, change.ErrConflict)
		}
		steps = append(steps, change.Step{Path: name, Data: data})
		if !keep {
			steps = append(steps, change.Step{Path: c.File.Path(), Expect: safefile.Sum(data), Remove: true})
		}
	}
	switch {
	case len(steps) == 0:
		return cmp.Or(refuseMade(v, from), fmt.Errorf("the workspace has no %s", from))
	case keep:
		return w.apply(ctx, "Duplicate "+from+" as "+to, steps...)
	}
	return w.apply(ctx, "Move "+from+" to "+to, steps...)
}

// destination reads where the file or folder from is to go.
func destination(f *vfs.FS, from, typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	bare := strings.TrimRight(typed, `/\`)
	to, err := CleanPath(f, bare)
	if err != nil {
		return "", err
	}
	if _, isFile := f.Winner(from); isFile && (bare != typed || isFolder(f, to)) {
		return to + "/" + path.Base(from), nil
	}
	return to, nil
}
