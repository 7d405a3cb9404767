package change

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/hapi/hapi/internal/base/safefile"
)

// Entry is a change that was made.
type Entry struct {
	ID      int       `json:"id"`
	Time    time.Time `json:"time"`
	Title   string    `json:"title"`
	Changes []Change  `json:"changes"`
}

// Stamp tells the entry from any other, even one that took its ID after it was undone.
func (e Entry) Stamp() string {
	return Sum(fmt.Appendf(nil, "%d %d %q %v", e.ID, e.Time.Unix(), e.Title, e.Changes))[:16]
}

// ErrNoHistory is the error for having nothing to undo.
var ErrNoHistory = errors.New("there is no change to undo")

// History lists the changes that can be undone, the latest first.
func (t Target) History(ctx context.Context) ([]Entry, error) {
	j, err := t.journal()
	if err != nil {
		return nil, err
	}
	if pending, _ := j.ids(pendingSuffix); len(pending) > 0 {
		s, err := t.lock(ctx)
		if err != nil {
			return nil, err
		}
		defer s.store.unlock()
	}
	ids, err := j.ids(doneSuffix)
	if err != nil {
		return nil, err
	}
	entries := []Entry{}
	for _, id := range ids {
		r, err := readRecord(j.file(id, doneSuffix))
		if err != nil {
			return nil, err
		}
		entries = append(entries, r.Entry)
	}
	return entries, nil
}

// Forget drops the history of a target that is being thrown away.
func (t Target) Forget() error {
	j, err := t.journal()
	if err != nil {
		return err
	}
	return os.RemoveAll(j.dir)
}

// UndoOptions adjusts [Target.Undo].
type UndoOptions struct {
	DryRun bool
	// Only, if set, is the [Entry.Stamp] that the latest change must have.
	Only string
}

// Undone is the result of [Target.Undo].
type Undone struct {
	Entry
	// Applied is false for a dry run.
	Applied bool `json:"applied"`
}

// Undo takes back the latest change. It refuses with
// [ErrConflict] if one of that change's files has been edited since.
func (t Target) Undo(ctx context.Context, o UndoOptions) (*Undone, error) {
	j, err := t.journal()
	if err != nil {
		return nil, err
	}
	// Locking would make the folders above a mistyped path.
	if _, err := os.Stat(j.dir); err != nil {
		return nil, fmt.Errorf("%s: %w", t.Path, ErrNoHistory)
	}
	s, err := t.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer s.store.unlock()
	r, err := s.undoable(o.Only)
	if err != nil {
		return nil, err
	}
	if o.DryRun {
		return &Undone{Entry: r.Entry}, nil
	}
	if err := s.prepareUndo(r); err != nil {
		return nil, err
	}
	if err := safefile.Rename(j.file(r.ID, doneSuffix), j.file(r.ID, pendingSuffix)); err != nil {
		return nil, err
	}
	if err := s.finish(ctx); err != nil {
		return nil, err
	}
	return &Undone{Entry: r.Entry, Applied: true}, nil
}

// undoable returns the latest change, if the mod is still as that left it.
func (s *session) undoable(only string) (*record, error) {
	ids, err := s.journal.ids(doneSuffix)
	if err != nil {
		return nil, err
	}
	if len(ids) == 0 {
		return nil, fmt.Errorf("%s: %w", s.target.Path, ErrNoHistory)
	}
	r, err := readRecord(s.journal.file(ids[0], doneSuffix))
	if err != nil {
		return nil, err
	}
	if only != "" && only != r.Stamp() {
		return nil, fmt.Errorf("the latest change is now another, %q; %w", r.Title, ErrConflict)
	}
	for _, file := range r.Files {
		now, err := copyAndSum(io.Discard, s.store, file.Name)
		if err != nil {
			return nil, err
		}
		if now != file.After {
			return nil, fmt.Errorf("%s has changed since %q, and undoing that would lose the newer work; %w", cmp.Or(file.Name, s.target.Path), r.Title, ErrConflict)
		}
	}
	return r, nil
}

func (s *session) prepareUndo(r *record) error {
	name := s.journal.file(r.ID, doneSuffix)
	z, err := zip.OpenReader(name)
	if err != nil {
		return damaged(name, err)
	}
	defer z.Close()
	err = s.store.prepareUndo(r, func(i int) (io.ReadCloser, error) { return z.Open(strconv.Itoa(i)) })
	if errors.Is(err, zip.ErrChecksum) {
		return damaged(name, err)
	}
	return err
}
