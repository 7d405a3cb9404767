package change

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// SaveOptions says how files that a converter has made are written.
type SaveOptions struct {
	Overwrite bool
	// MayWrite, if set, says whether a folder above the files may be locked and written in.
	MayWrite func(dir string) bool
}

// isForMod reports whether a file on disk is part of a mod, by its format or by the folder that it lies in.
func isForMod(path string) bool {
	dir, err := filepath.Abs(filepath.Dir(path))
	return game.IsOwnFormat(path) || err == nil && game.ModAround(dir) != ""
}

// save also returns the files' paths, in the letter case that they have on disk.
func (o SaveOptions) save(ctx context.Context, files []safefile.Content) (paths, mods []string, err error) {
	if slices.ContainsFunc(files, func(f safefile.Content) bool { return isForMod(f.Path) }) {
		return saveInMods(ctx, files, o)
	}
	if !o.Overwrite {
		if err := safefile.CheckAbsent(files); err != nil {
			return nil, nil, err
		}
	}
	for _, f := range files {
		err := safefile.Write(ctx, f.Path, o.Overwrite, func(dst *safefile.File) error {
			_, err := dst.Write(f.Data)
			return err
		})
		if err != nil {
			return nil, nil, err
		}
		paths = append(paths, f.Path)
	}
	return paths, nil, nil
}

// saveInMods goes by the game, which ignores letter case: a file that is there under another spelling is the one, and gets no twin.
func saveInMods(ctx context.Context, files []safefile.Content, o SaveOptions) (paths, mods []string, err error) {
	paths = make([]string, len(files))
	members := map[string][]int{}
	edits := make([]vfs.Edit, len(files))
	for i, f := range files {
		mod, name, err := modAround(f.Path, o.MayWrite)
		if err != nil {
			return nil, nil, fmt.Errorf("cannot write %s: %w", f.Path, disk.Cause(err))
		}
		members[mod], edits[i] = append(members[mod], i), vfs.Edit{Path: name, Data: f.Data}
	}
	// Locks are taken in one order, and no mod is written until all are ready.
	mods = slices.Sorted(maps.Keys(members))
	sessions := make([]*session, len(mods))
	records := make([]*record, len(mods))
	for m, mod := range mods {
		s, folder, err := Target{Path: mod}.lockFolder(ctx)
		if err != nil {
			return nil, nil, err
		}
		defer folder.unlock()
		var own Plan
		entry := Entry{Title: "Write " + filepath.Base(files[members[mod][0]].Path)}
		for _, i := range members[mod] {
			c, err := folder.admit(edits[i], o.Overwrite)
			paths[i] = respell(files[i].Path, c.Path)
			if err != nil {
				return nil, nil, fmt.Errorf("cannot write %s: %w", paths[i], err)
			}
			own.Steps, entry.Changes = append(own.Steps, Step{Path: edits[i].Path, Data: edits[i].Data}), append(entry.Changes, c)
		}
		onDisk, _, err := folder.prepare(ctx, &own, 0)
		if err != nil {
			return nil, nil, err
		}
		sessions[m], records[m] = s, s.newRecord(entry, onDisk)
	}
	for m, s := range sessions {
		err := s.commit(ctx, records[m])
		// A build machine may have no settings folder, and nothing is replaced here unasked.
		if errors.Is(err, errUnkept) {
			mods = nil
			err = s.store.commit(ctx)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return paths, mods, nil
}

// Save writes the files. If they are for a mod, that is one change to it, made whole or not at all.
// It returns the folders whose history has the change, of which there are none if no history can be kept.
func (o SaveOptions) Save(ctx context.Context, files []safefile.Content) (mods []string, err error) {
	_, mods, err = o.save(ctx, files)
	return mods, err
}

// SaveStream writes one file, which may be too large to hold. If it is for a mod, that is done by [SaveOptions.Save], whose mods it returns.
func SaveStream(ctx context.Context, path string, o SaveOptions, fill func(io.Writer) error) (mods []string, err error) {
	if !isForMod(path) {
		return nil, safefile.Write(ctx, path, o.Overwrite, func(f *safefile.File) error {
			w := bufio.NewWriterSize(tree.Until(ctx, f), 256<<10)
			if err := fill(w); err != nil {
				return err
			}
			return w.Flush()
		})
	}
	var data bytes.Buffer
	if err := fill(tree.Until(ctx, &data)); err != nil {
		return nil, err
	}
	return o.Save(ctx, []safefile.Content{{Path: path, Data: data.Bytes()}})
}

func (s *folderStore) admit(e vfs.Edit, overwrite bool) (Change, error) {
	c := Change{Path: s.spell(e.Path), Action: Added, Size: int64(len(e.Data))}
	info, err := s.lstat(c.Path)
	switch {
	case err != nil:
		return c, nil //nolint:nilerr // What is not there is not in the way.
	case !disk.IsFile(info) && info.Mode().Type() != fs.ModeSymlink:
		return c, safefile.ErrNoFile
	case !overwrite:
		return c, safefile.ErrExists
	}
	c.Action = Changed
	return c, nil
}

// respell gives the last element of a typed path the spelling that it has in the mod.
func respell(typed, inMod string) string {
	if name := filepath.Base(inMod); name != filepath.Base(typed) && names.Equal(name, filepath.Base(typed)) {
		return filepath.Join(filepath.Dir(typed), name)
	}
	return typed
}

// modAround returns the folder whose history a file on disk belongs in, and the file's path from there.
// For one in a folder such as anims/ that is the folder above, if a change can be staged there.
func modAround(file string, mayWrite func(dir string) bool) (mod, name string, err error) {
	if file, err = disk.ResolveNew(file); err != nil {
		return "", "", err
	}
	dir := filepath.Dir(file)
	mod = game.ModAround(dir)
	if mod == "" || mayWrite != nil && !mayWrite(mod) || !canStageFor(mod, dir) {
		mod = dir
	}
	name, err = filepath.Rel(mod, file)
	return mod, names.Compose(filepath.ToSlash(name)), err
}

// canStageFor reports whether files can be written in mod and renamed into dir, which may not exist yet.
func canStageFor(mod, dir string) bool {
	if _, err := os.Stat(dir); err != nil {
		return true
	}
	return disk.Identify(mod).Volume == disk.Identify(dir).Volume && safefile.CanWriteIn(mod)
}

// owner returns the mod around the target if that is a file of the change that pick finds in the mod's history, and otherwise the target.
func (t Target) owner(ctx context.Context, pick func(journal) (*record, error)) Target {
	if info, err := os.Stat(t.Path); err == nil && info.IsDir() || t.Confine || !isForMod(t.Path) {
		return t
	}
	mod, name, err := modAround(t.Path, nil)
	if err != nil {
		return t
	}
	around := Target{Path: mod}
	j, err := around.settledJournal(ctx)
	if err != nil {
		return t
	}
	r, _ := pick(j) // the target's own history is then the one to report on
	if r == nil || !slices.ContainsFunc(r.Files, func(f onDisk) bool { return names.Equal(names.Compose(f.Name), name) }) {
		return t
	}
	return around
}
