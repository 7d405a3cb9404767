package change

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/config"
)

// A journal is a folder among the user's settings, with a ZIP file for each
// change to one target: a record, and the old content of each file. While a
// change or its undoing is under way the file is pending, and whoever next
// holds the target's lock looks at the mod to see which way it went.
type journal struct{ dir string }

const (
	journalVersion = 1
	recordName     = "record.json"
	doneSuffix     = ".zip"
	pendingSuffix  = ".pending"

	// The latest change is kept whatever its size.
	mostChanges = 100
	mostBytes   = 1 << 30
)

// record is the stored form of a change.
type record struct {
	Version int `json:"version"`
	Entry
	Target     string   `json:"target"`
	MadeTarget bool     `json:"made_target"`
	Files      []onDisk `json:"files"`
}

// onDisk is what a change does to a file of a folder, or to an archive. An empty sum means no file.
type onDisk struct {
	Name     string    `json:"name"`
	Before   string    `json:"before"`
	After    string    `json:"after"`
	Modified time.Time `json:"modified,omitzero"`
}

func newRecord(s *session, p *Plan, files []onDisk) *record {
	r := &record{Version: journalVersion, MadeTarget: s.store.isNew(), Files: files}
	r.Target, _ = filepath.Abs(s.target.Path) // only for a person who looks into the journal
	r.Entry = Entry{Time: time.Now().Truncate(time.Second), Title: p.Title, Changes: p.summary()}
	return r
}

func (t Target) journal() (journal, error) {
	path, err := disk.ResolveNew(t.Path)
	if err != nil {
		return journal{}, err
	}
	dir, err := config.FolderFor("journal", path)
	if err != nil {
		return journal{}, fmt.Errorf("there is no settings folder to keep the history of changes in: %w", err)
	}
	return journal{dir: dir}, nil
}

func (j journal) file(id int, suffix string) string {
	return filepath.Join(j.dir, fmt.Sprintf("%08d%s", id, suffix))
}

// ids lists the changes that are done, or pending, the latest first.
func (j journal) ids(suffix string) ([]int, error) {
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

// begin stores r as pending, with the files that it will replace.
func (j journal) begin(ctx context.Context, s store, r *record) error {
	ids, err := j.ids(doneSuffix)
	if err != nil {
		return err
	}
	r.ID = 1
	if len(ids) > 0 {
		r.ID = ids[0] + 1
	}
	return safefile.Write(ctx, j.file(r.ID, pendingSuffix), true, func(f *safefile.File) error {
		z := zip.NewWriter(f)
		for i := range r.Files {
			if r.Files[i].Before, err = keep(z, i, s, r.Files[i].Name); err != nil {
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
}

// keep copies a file into the journal, if it exists, and returns its sum.
func keep(z *zip.Writer, i int, s store, name string) (string, error) {
	w, err := z.CreateHeader(&zip.FileHeader{Name: strconv.Itoa(i), Method: zip.Store})
	if err != nil {
		return "", err
	}
	return copyAndSum(w, s, name)
}

func copyAndSum(w io.Writer, s store, name string) (string, error) {
	f, err := s.open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	defer f.Close()
	return sumOf(io.TeeReader(f, w))
}

// sumOf is [Sum] for a stream.
func sumOf(r io.Reader) (string, error) {
	h := sha256.New()
	_, err := io.Copy(h, r)
	return fmt.Sprintf("%x", h.Sum(nil)), err
}

func readRecord(name string) (*record, error) {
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
	if r.Version != journalVersion {
		return nil, fmt.Errorf("%s has format %d, from a newer hapi; upgrade to read it", name, r.Version)
	}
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
		r, err := readRecord(j.file(id, pendingSuffix))
		if err != nil {
			return err
		}
		made, err := r.isMade(s)
		if err != nil {
			return err
		}
		if made {
			err = safefile.Rename(j.file(id, pendingSuffix), j.file(id, doneSuffix))
		} else {
			err = os.Remove(j.file(id, pendingSuffix))
		}
		if err != nil {
			return err
		}
	}
	return j.trim()
}

// isMade reports whether the change is in the mod. It is there whole or not at
// all, so the first file that nobody has edited since tells.
func (r *record) isMade(s store) (bool, error) {
	for _, file := range r.Files {
		now, err := copyAndSum(io.Discard, s, file.Name)
		if err != nil {
			return false, err
		}
		if file.Before != file.After && (now == file.Before || now == file.After) {
			return now == file.After, nil
		}
	}
	return false, nil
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
			if err := os.Remove(j.file(id, doneSuffix)); err != nil {
				return err
			}
		}
	}
	if len(ids) == 0 {
		return os.RemoveAll(j.dir)
	}
	return nil
}
