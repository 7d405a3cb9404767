package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
)

// ErrNoRedo is the error for having nothing to redo.
var ErrNoRedo = errors.New("there is no undone change to make again")

// mostRedone bounds the bytes that an undo copies so that it can be redone.
const mostRedone = 256 << 20

// undone returns the journal of the undos since the last change. Each of its records has the files as they were before one.
func (j journal) undone() journal { return journal{dir: j.dir + "-undone", missing: j.missing} }

// keepForRedo stores the files that undoing r is about to replace. If it cannot, the undo goes on all the same, and ends all redoing.
func (s *session) keepForRedo(ctx context.Context, r *record) (conclude func(undone bool)) {
	j, kept := s.journal.undone(), &record{Version: recordVersion, Entry: r.Entry}
	var size int64
	for _, file := range r.Files {
		kept.Files = append(kept.Files, file.reversed())
		if info, err := s.store.lstat(file.Name); err == nil {
			size += info.Size()
		}
	}
	isKept := size <= mostRedone && j.begin(ctx, s.store, kept) == nil
	return func(undone bool) {
		settled := isKept && j.conclude(kept.ID, undone) == nil && j.trim() == nil
		if undone && !settled {
			_ = os.RemoveAll(j.dir) // what stays is refused, as the files are no longer its own
		}
	}
}

func (j journal) latestUndone() (*record, error) { return j.undone().latest() }

// Redoable returns the change that [Target.Redo] would make again, or nil.
func (t Target) Redoable(ctx context.Context) (*Entry, error) {
	j, err := t.journal(ctx)
	if err != nil {
		return nil, err
	}
	r, err := j.latestUndone()
	if r == nil {
		return nil, err
	}
	return &r.Entry, nil
}

// Redo makes the change again that was last undone, unless there has been another since, or its files have been edited.
// If only is set, it is the [Entry.Stamp] that the change must have.
func (t Target) Redo(ctx context.Context, only string) (*Entry, error) {
	t = t.owner(ctx, journal.latestUndone)
	// Locking would make the folders above a mistyped path.
	if entry, err := t.Redoable(ctx); entry == nil {
		return nil, cmp.Or(err, fmt.Errorf("%s: %w", t.Path, ErrNoRedo))
	}
	s, err := t.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer s.store.unlock()
	j := s.journal.undone()
	kept, err := t.latest(j, only)
	if err != nil {
		return nil, err
	}
	again := s.newRecord(kept.Entry, nil)
	again.isRedone = true
	for _, file := range kept.Files {
		if left, err := kept.left(s.store, file); !left {
			return nil, cmp.Or(err, fmt.Errorf("%s has changed since %q was undone; %w", cmp.Or(file.Name, t.Path), kept.Title, ErrConflict))
		}
		again.Files = append(again.Files, file.reversed())
	}
	if err := s.restoreFrom(j.file(kept.ID, doneSuffix), kept, func() error { return s.commit(ctx, again) }); err != nil {
		return nil, err
	}
	return &again.Entry, errors.Join(j.drop(kept.ID, doneSuffix), j.trim())
}
