package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/archive"
)

// File is a new archive, still under a temporary name.
type File interface {
	io.WriterAt
	Name() string
}

// Replacement is a whole new archive for a target.
type Replacement struct {
	// Title says what the change is, for the history.
	Title string
	// Write makes the archive, and may list the entries that it has edited; if it does not, [archive.Written.Replaced]
	// is filled in. It must close its sources before it returns: Windows cannot rename over an open file.
	Write func(dst File) (*archive.Written, []Change, error)
	// Source is the folder that is packed, if the archive is nothing but that.
	Source string
	// Overwrite allows a target that exists, and Force one that [Target.CheckWritable] would refuse.
	Overwrite, Force bool
	DryRun           bool
}

// Replace writes the target, an archive, through the history. It is locked from before Write is called, so two
// edits of it take turns. Edits to an archive in a game's folder are checked there, as [Run] checks a plan.
func (t Target) Replace(ctx context.Context, r Replacement) (*Result, error) {
	if r.DryRun {
		return t.previewReplacement(ctx, r)
	}
	s, file, err := t.lockArchive(ctx, r.Overwrite)
	if errors.Is(err, safefile.ErrExists) {
		return nil, cmp.Or(t.CheckReplaceable(), err) // who is told to insist should know what is there
	}
	if err != nil {
		return nil, err
	}
	defer file.unlock()
	if r.Source != "" {
		if r.Source, err = disk.ResolveNew(r.Source); err != nil {
			return nil, err
		}
	}
	repeated := s.latestPackOf(r.Source)
	if repeated == nil && !r.Force {
		if err := t.CheckReplaceable(); err != nil {
			return nil, err
		}
	}
	written, changes, err := r.Write(file.file)
	if err != nil {
		return nil, err
	}
	result, err := t.judgeReplacement(ctx, r, file.file.Name(), changes)
	if err != nil {
		return nil, err
	}
	if result.Refusal != "" {
		return nil, &RefusedError{Result: result}
	}
	if repeated != nil {
		err = s.repeat(ctx, file, repeated)
	} else {
		err = s.replace(ctx, file, r, written, changes)
	}
	if errors.Is(err, errUnkept) { // a build machine may have no settings folder
		if !file.absent && !r.Force {
			return nil, fmt.Errorf("%s could not be brought back, since %w; %s", t.Path, err, hint.Force)
		}
		err = file.commit(ctx)
	} else if changes == nil {
		written.Replaced = repeated == nil && !file.absent
	}
	result.Applied = err == nil
	return result, err
}

// latestPackOf returns the latest change if that packed source, and the archive is still its work.
func (s *session) latestPackOf(source string) *record {
	if source == "" {
		return nil
	}
	r, err := s.journal.latest()
	if err != nil || r == nil || r.Source != source {
		return nil
	}
	if left, _ := r.left(s.store, r.Files[0]); !left {
		return nil
	}
	return r
}

// stampOfNew ends the writing of the archive, and returns the stamp that the target will have.
func (s *archiveStore) stampOfNew() (string, error) {
	if err := s.file.Finish(); err != nil {
		return "", err
	}
	info, err := os.Stat(s.file.Name())
	if err != nil {
		return "", s.file.Blame(err)
	}
	return stampOf(info), nil
}

func (s *session) repeat(ctx context.Context, file *archiveStore, r *record) error {
	stamp, err := file.stampOfNew()
	if err != nil {
		return err
	}
	old, err := file.lstat("")
	if err != nil {
		return err
	}
	_ = s.journal.repeat(r, stampOf(old), stamp) // the next pack then keeps this one, as another program's
	return file.commit(ctx)
}

func (s *session) replace(ctx context.Context, file *archiveStore, r Replacement, written *archive.Written, changes []Change) (err error) {
	var whole onDisk
	if r.Source != "" {
		whole.After, err = file.stampOfNew()
	} else {
		whole, err = file.edited(written)
	}
	if err != nil {
		return err
	}
	if changes == nil {
		changes = []Change{{Path: filepath.Base(s.target.Path), Action: Changed, Size: written.FileSize}}
		if file.absent {
			changes[0].Action = Added
		}
	}
	record := s.newRecord(Entry{Title: r.Title, Changes: changes}, []onDisk{whole})
	record.Source = r.Source
	return s.commit(ctx, record)
}

func (t Target) previewReplacement(ctx context.Context, r Replacement) (*Result, error) {
	if !r.Force {
		if err := t.CheckReplaceable(); err != nil {
			return nil, err
		}
	}
	scratch, err := os.CreateTemp("", "hapi-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(scratch.Name())
	defer scratch.Close()
	_, changes, err := r.Write(scratch)
	if err != nil {
		return nil, err
	}
	return t.judgeReplacement(ctx, r, scratch.Name(), changes)
}

// judgeReplacement checks the game that loads the target, if one does, with the archive at path in its place.
func (t Target) judgeReplacement(ctx context.Context, r Replacement, path string, changes []Change) (*Result, error) {
	result := &Result{Target: t.Path, Title: r.Title, Changes: changes, Findings: []check.Finding{}}
	if len(changes) == 0 {
		return result, nil
	}
	spec, inGame := t.Game()
	if !inGame {
		return result, nil
	}
	plain, err := loadout.Open(ctx, loadout.Spec{Install: spec})
	if err != nil {
		return nil, err
	}
	defer plain.Close()
	after := t.Mod()
	after.Path = path
	if err := result.judge(ctx, plain, t.Mod(), after, nil); err != nil {
		return nil, err
	}
	result.refuseIfHarmful(r.Force)
	return result, nil
}
