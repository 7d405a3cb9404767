package change

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/safefile"
)

// store is a target that is locked. Its files on disk are those of a folder, or the one archive, whose name is empty.
type store interface {
	// read returns the mod's own copy of a file, or [fs.ErrNotExist].
	read(path string) ([]byte, error)
	// prepare gets a plan ready, and says what it will do on disk.
	prepare(ctx context.Context, p *Plan, version hpi.Version) (files []onDisk, warnings []string, err error)
	// prepareUndo gets ready to bring back the files of r, whose old contents restore writes.
	prepareUndo(r *record, restore func(i int, w io.Writer) error) error
	commit(ctx context.Context) error
	open(name string) (*os.File, error)
	lstat(name string) (fs.FileInfo, error)
	// isNew reports whether the target was absent.
	isNew() bool
	unlock()
}

// session is a target that is locked, with its journal up to date.
type session struct {
	target  Target
	store   store
	journal journal
}

func (t Target) lock(ctx context.Context) (*session, error) {
	if t.IsArchive() {
		s, _, err := t.lockArchive(ctx, true)
		return s, err
	}
	s, _, err := t.lockFolder(ctx)
	return s, err
}

// begin makes a session of a store, or unlocks it.
func (t Target) begin(ctx context.Context, st store) (*session, error) {
	j, err := t.journal(ctx)
	if err == nil {
		err = j.settle(st)
	}
	if err != nil {
		st.unlock()
		return nil, err
	}
	return &session{target: t, store: st, journal: j}, nil
}

// Apply makes a plan's change, or refuses with [ErrConflict] if a file is not as
// it expects. It neither mounts nor checks the install, and so takes only a
// folder, which [Protect] must have allowed; [Run] does all of that.
func (t Target) Apply(ctx context.Context, p *Plan) error {
	if t.IsArchive() {
		return fmt.Errorf("%s is not a folder", t.Path)
	}
	s, err := t.lock(ctx)
	if err != nil {
		return err
	}
	defer s.store.unlock()
	_, err = s.apply(ctx, p, 0)
	return err
}

func (s *session) apply(ctx context.Context, p *Plan, version hpi.Version) (warnings []string, err error) {
	if len(p.Steps) == 0 {
		return nil, nil
	}
	if err := p.check(); err != nil {
		return nil, err
	}
	for _, step := range p.Steps {
		if err := s.expect(step); err != nil {
			return nil, err
		}
	}
	files, warnings, err := s.store.prepare(ctx, p, version)
	if err != nil {
		return nil, err
	}
	return warnings, s.commit(ctx, s.newRecord(Entry{Title: p.Title, Changes: p.summary(), Replaces: s.target.Without}, files))
}

// commit puts in place what the store has ready, and r in the history.
func (s *session) commit(ctx context.Context, r *record) error {
	if err := s.journal.begin(ctx, s.store, r); err != nil {
		return err
	}
	if err := s.store.commit(ctx); err != nil {
		_ = s.journal.settle(s.store) // the next lock does it again, and reports a failure
		return err
	}
	_ = s.journal.end(r) // likewise
	return nil
}

func (s *session) expect(step Step) error {
	sum := ""
	data, err := s.store.read(step.Path)
	if err == nil {
		sum = safefile.Sum(data)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", step.Path, disk.Cause(err))
	}
	switch {
	case sum == step.Expect:
		return nil
	case step.Expect == "":
		return fmt.Errorf("the mod already has %s; %w", step.Path, ErrConflict)
	}
	return fmt.Errorf("%s has changed since it was read; %w", step.Path, ErrConflict)
}
