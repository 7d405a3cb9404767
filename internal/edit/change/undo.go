package change

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/safefile"
)

// ErrNoHistory is the error for having nothing to undo.
var ErrNoHistory = errors.New("there is no change to undo")

// History lists the changes that can be undone, the latest first.
func (t Target) History(ctx context.Context) ([]Entry, error) {
	j, err := t.owner(ctx, journal.latest).settledJournal(ctx)
	if err != nil {
		return nil, err
	}
	return j.entries()
}

// settledJournal is for reading. It locks the target only if a change was cut short.
func (t Target) settledJournal(ctx context.Context) (journal, error) {
	j, err := t.journal(ctx)
	if err != nil {
		return j, err
	}
	if pending, _ := j.ids(pendingSuffix); len(pending) > 0 {
		s, err := t.lock(ctx)
		if err != nil {
			return j, err
		}
		s.store.unlock()
	}
	return j, nil
}

func (j journal) entries() ([]Entry, error) {
	ids, err := j.ids(doneSuffix)
	if err != nil {
		return nil, err
	}
	entries := []Entry{}
	for _, id := range ids {
		r, err := j.read(id, doneSuffix)
		if err != nil {
			return nil, err
		}
		entries = append(entries, r.Entry)
		if r.MadeTarget {
			break // any earlier ones are of another mod that had this path
		}
	}
	return entries, nil
}

// Forget drops the history of a target that is being thrown away.
func (t Target) Forget(ctx context.Context) error {
	j, err := t.journal(ctx)
	if err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(j.dir), os.RemoveAll(j.undone().dir))
}

// UndoOptions adjusts [Target.Undo].
type UndoOptions struct {
	DryRun bool
	// Force brings back the old files even over newer work.
	Force bool
	// Only, if set, is the [Entry.Stamp] that the latest change must have.
	Only string
}

// Undone is the result of [Target.Undo].
type Undone struct {
	Entry
	// Applied is false for a dry run.
	Applied bool `json:"applied"`
	// Back holds the moves that undo the entry's, and Notes says where those are not their plain reverse.
	Back  []Move   `json:"moves_back,omitempty"`
	Notes []string `json:"notes,omitempty"`
}

// Undo takes back the latest change. It refuses with [ErrConflict] if one of that change's files has been
// edited since. The target may also be a file that the latest change to the mod around it has saved.
func (t Target) Undo(ctx context.Context, o UndoOptions) (*Undone, error) {
	t = t.owner(ctx, journal.latest)
	j, err := t.settledJournal(ctx)
	if err != nil {
		return nil, err
	}
	// Locking would make the folders above a mistyped path, and write in a game that is only to be looked at.
	r, err := t.latest(j, o.Only)
	if err != nil {
		return nil, err
	}
	if len(r.Moves) > 0 && o.DryRun {
		return t.planMovesBack(ctx, r)
	}
	s, err := t.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer s.store.unlock()
	if r, err = t.latest(j, o.Only); err != nil {
		return nil, err
	}
	if len(r.Moves) > 0 && !o.DryRun {
		return s.undoMoves(ctx, r)
	}
	if err := s.checkUndoable(r, o.Force); err != nil {
		return nil, err
	}
	if o.DryRun {
		return &Undone{Entry: r.Entry}, nil
	}
	conclude := s.keepForRedo(ctx, r)
	err = s.takeBack(r, func() error {
		return s.restoreFrom(j.file(r.ID, pendingSuffix), r, func() error { return s.store.commit(ctx) })
	})
	conclude(err == nil)
	return &Undone{Entry: r.Entry, Applied: true}, err
}

func (t Target) latest(j journal, only string) (*record, error) {
	r, err := j.latest()
	switch {
	case err != nil:
		return nil, err
	case r == nil:
		return nil, fmt.Errorf("%s: %w", t.Path, ErrNoHistory)
	case only != "" && only != r.Stamp():
		return nil, fmt.Errorf("the latest change is now another, %q; %w", r.Title, ErrConflict)
	}
	return r, nil
}

func (t Target) planMovesBack(ctx context.Context, r *record) (*Undone, error) {
	u := &Undone{Entry: r.Entry}
	u.Back, u.Notes = t.movesBack(ctx, r.Moves)
	return u, t.CheckMoves(u.Back)
}

func (s *session) undoMoves(ctx context.Context, r *record) (*Undone, error) {
	folder, ok := s.store.(*folderStore)
	if !ok {
		return nil, fmt.Errorf("%s is no longer a folder; %w", s.target.Path, ErrConflict)
	}
	u, err := s.target.planMovesBack(ctx, r)
	if err != nil {
		return nil, err
	}
	folder.edits, u.Applied = editsOf(ctx, u.Back), true
	return u, s.takeBack(r, func() error { return folder.commit(ctx) })
}

// checkUndoable refuses unless the mod is still as r left it.
func (s *session) checkUndoable(r *record, force bool) error {
	_, isArchive := s.store.(*archiveStore)
	if isArchive != (len(r.Files) == 1 && r.Files[0].Name == "") {
		return fmt.Errorf("%s is not the mod that %q changed; %w", s.target.Path, r.Title, ErrConflict)
	}
	var doubt error
	for _, file := range r.Files {
		left, err := r.left(s.store, file)
		if err != nil {
			return err
		}
		if left {
			continue
		}
		doubt = fmt.Errorf("%s has changed since %q, and undoing that would lose the newer work", cmp.Or(file.Name, s.target.Path), r.Title)
		if _, err := s.store.lstat(file.Name); err != nil {
			doubt = fmt.Errorf("%s has been moved or deleted since %q; put it back first", cmp.Or(file.Name, s.target.Path), r.Title)
		}
		if file.Kept != whole {
			return fmt.Errorf("%w; %w", doubt, ErrConflict)
		}
	}
	switch {
	case doubt != nil:
	case !isArchive && s.isAnotherFolder(r):
		doubt = fmt.Errorf("%s has been deleted since %q, or is another folder of that name", s.target.Path, r.Title)
	case r.MadeTarget && r.Repeats > 0:
		doubt = fmt.Errorf("%s has held nothing but packs of %s, and the earlier ones are not kept, so undoing would only delete it", s.target.Path, r.Source)
	}
	if doubt != nil && !force {
		return fmt.Errorf("%w; %w; %s", doubt, ErrConflict, hint.Force)
	}
	return nil
}

// isAnotherFolder tells a mod that was deleted from one in which r only removed files, so that none is left to know it by.
func (s *session) isAnotherFolder(r *record) bool {
	if slices.ContainsFunc(r.Files, func(f onDisk) bool { return f.After != "" }) {
		return false
	}
	return s.store.isNew() || r.Folder != "" && r.Folder != disk.Identify(s.target.Path).Folder
}

// takeBack runs undo with r pending, and drops r if that works.
func (s *session) takeBack(r *record, undo func() error) error {
	j := s.journal
	if err := safefile.Rename(j.file(r.ID, doneSuffix), j.file(r.ID, pendingSuffix)); err != nil {
		return err
	}
	err := undo()
	if j.conclude(r.ID, err != nil) == nil { // or else the next lock does it, and reports a failure
		_ = j.trim()
	}
	return err
}

// restoreFrom gets the files ready that a journal's file has kept for r, and then calls commit.
func (s *session) restoreFrom(kept string, r *record, commit func() error) error {
	done := names.WithExt(kept, doneSuffix)
	z, err := zip.OpenReader(kept)
	if err != nil {
		return damaged(done, err)
	}
	defer z.Close()
	err = s.store.prepareUndo(r, func(i int, w io.Writer) error { return restore(w, &z.Reader, i, s.store, r.Files[i]) })
	if err == nil {
		err = commit()
	}
	for _, cause := range []error{zip.ErrChecksum, errWrongSum} {
		if errors.Is(err, cause) {
			return damaged(done, cause)
		}
	}
	return err
}
