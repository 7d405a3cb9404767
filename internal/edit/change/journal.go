package change

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/store/config"
)

// A journal is a folder among the user's settings, with a ZIP file for each
// change to one target: a record, and the old content of each file. While a
// change or its undoing is under way the file is pending, and whoever next
// holds the target's lock looks at the mod to see which way it went.
type journal struct {
	dir string
	// missing says why there is no settings folder, if there is none. The journal is then empty.
	missing error
}

const (
	recordName    = "record.json"
	doneSuffix    = ".zip"
	pendingSuffix = ".pending"
	repeatsSuffix = ".repeats"

	// The latest change is kept whatever its size.
	mostChanges = 100
	mostBytes   = 1 << 30
)

// errUnkept matches a failure to put a change in the history.
var errUnkept = errors.New("the history of changes cannot be kept")

func (t Target) journal(ctx context.Context) (journal, error) {
	path, err := disk.ResolveNew(t.Path)
	if err != nil {
		return journal{}, err
	}
	dir, err := config.FolderFor("journal", path)
	if err != nil {
		return journal{missing: err}, nil //nolint:nilerr // Only writing needs the folder.
	}
	j := journal{dir: dir}
	return j, j.takeInAddOnHistory(ctx, path)
}

func (j journal) file(id int, suffix string) string {
	return filepath.Join(j.dir, fmt.Sprintf("%08d%s", id, suffix))
}

// ids lists the changes that are done, or pending, the latest first.
func (j journal) ids(suffix string) ([]int, error) {
	if info, err := os.Stat(j.dir); err != nil || !info.IsDir() {
		return nil, nil //nolint:nilerr // There is no history yet; writing one says what is in the way.
	}
	entries, err := os.ReadDir(j.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var ids []int
	for _, e := range entries {
		if id, err := strconv.Atoi(strings.TrimSuffix(e.Name(), suffix)); err == nil {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	slices.Reverse(ids)
	return ids, nil
}

// latest returns the latest change that is done, or nil.
func (j journal) latest() (*record, error) {
	ids, err := j.ids(doneSuffix)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	return j.read(ids[0], doneSuffix)
}

// begin stores r as pending, with the files that it will replace.
func (j journal) begin(ctx context.Context, s store, r *record) error {
	if j.missing != nil {
		return fmt.Errorf("%w, as there is no settings folder: %w", errUnkept, j.missing)
	}
	ids, err := j.ids(doneSuffix)
	if err != nil {
		return err
	}
	r.ID = 1
	if len(ids) > 0 {
		r.ID = ids[0] + 1
	}
	_ = os.Remove(j.file(r.ID, repeatsSuffix)) // a kill may have left that of an undone change
	err = safefile.Write(ctx, j.file(r.ID, pendingSuffix), true, func(f *safefile.File) error {
		z := newJournalWriter(f)
		for i := range r.Files {
			if err := keep(ctx, z, i, s, &r.Files[i]); err != nil {
				return err
			}
		}
		w, err := z.Create(recordName)
		if err != nil {
			return err
		}
		if err := json.NewEncoder(w).Encode(r); err != nil {
			return err
		}
		return z.Close()
	})
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("%w: %w", errUnkept, err)
	}
	return err
}

// end marks a pending change as done. One that has changed nothing leaves no trace.
func (j journal) end(r *record) error {
	changed := len(r.Moves) > 0 || slices.ContainsFunc(r.Files, func(f onDisk) bool { return f.Before != f.After || f.Was != "" })
	if changed && !r.isRedone {
		_ = os.RemoveAll(j.undone().dir) // what stays is refused, unless its files are untouched
	}
	if err := j.conclude(r.ID, changed); err != nil {
		return err
	}
	return j.trim()
}

// conclude keeps a pending change as done, or drops it.
func (j journal) conclude(id int, made bool) error {
	if made {
		return safefile.Rename(j.file(id, pendingSuffix), j.file(id, doneSuffix))
	}
	return j.drop(id, pendingSuffix)
}

func (j journal) drop(id int, suffix string) error {
	if err := safefile.Remove(j.file(id, suffix)); err != nil {
		return err
	}
	_ = os.Remove(j.file(id, repeatsSuffix)) // most changes have none
	return nil
}

func (j journal) read(id int, suffix string) (*record, error) {
	name := j.file(id, suffix)
	z, err := zip.OpenReader(name)
	if err != nil {
		return nil, damaged(name, err)
	}
	defer z.Close()
	data, err := fs.ReadFile(z, recordName)
	if err != nil {
		return nil, damaged(name, err)
	}
	r := new(record)
	if err := json.Unmarshal(data, r); err != nil {
		return nil, damaged(name, err)
	}
	if r.Version > recordVersion {
		return nil, fmt.Errorf("%s has format %d, from a newer hapi; upgrade to read it", name, r.Version)
	}
	j.readRepeats(r)
	return r, nil
}

func damaged(name string, err error) error {
	return fmt.Errorf("the history's file %s cannot be read: %w; remove it to go on without that change", name, disk.Cause(err))
}

// settle keeps each pending change that is in the mod, and drops the others.
func (j journal) settle(s store) error {
	pending, err := j.ids(pendingSuffix)
	if err != nil || len(pending) == 0 {
		return err
	}
	for _, id := range pending {
		r, err := j.read(id, pendingSuffix)
		if err != nil {
			return err
		}
		made, err := r.isMade(s)
		if err != nil {
			return err
		}
		if err := j.conclude(id, made); err != nil {
			return err
		}
	}
	return j.trim()
}

// trim forgets the oldest changes.
func (j journal) trim() error {
	ids, err := j.ids(doneSuffix)
	if err != nil {
		return err
	}
	var size int64
	for i, id := range ids {
		info, err := os.Stat(j.file(id, doneSuffix))
		if err != nil {
			return err
		}
		size += info.Size()
		if i >= mostChanges || i > 0 && size > mostBytes {
			if err := j.drop(id, doneSuffix); err != nil {
				return err
			}
		}
	}
	if len(ids) == 0 {
		return os.RemoveAll(j.dir)
	}
	return nil
}
