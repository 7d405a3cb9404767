package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/vfs"
)

// Target is a mod that takes changes: a folder or an archive, made if absent.
type Target struct {
	Path string
	// Spec is the install that it lies over. Its Path is empty if there is none.
	Spec install.Spec
	// Name is what it is called among the install's sources, if not what [vfs.Mod] would call it.
	Name string
	// OnTop says that it wins over everything, as a workspace does, and not by its name.
	OnTop bool
	// Without names archives of the install that it is to replace.
	Without []string
	// Confine refuses symbolic links that lead out of it.
	Confine bool
}

// IsArchive reports whether the target is an archive. One that does not exist yet goes by its name.
func (t Target) IsArchive() bool {
	if info, err := os.Stat(t.Path); err == nil {
		return !info.IsDir()
	}
	return names.IsArchive(filepath.Base(t.Path))
}

// Mod returns the target as it is mounted where it will really land.
func (t Target) Mod() vfs.Mod {
	name := t.Name
	if t.IsArchive() {
		name = cmp.Or(name, filepath.Base(t.Path))
	}
	return vfs.Mod{Path: t.Path, Name: name, OnTop: t.OnTop, Force: true, Confine: t.Confine, Edits: []vfs.Edit{}}
}

// Mount mounts the install with the target on top, as a change reads them.
func (t Target) Mount(ctx context.Context) (*vfs.FS, error) { return t.mount(ctx, vfs.Options{}) }

func (t Target) mount(ctx context.Context, options vfs.Options) (*vfs.FS, error) {
	mod := t.Mod()
	mod.OnTop = true
	options.With, options.Without = []vfs.Mod{mod}, t.Without
	f, err := t.Spec.Mount(ctx, options)
	if err != nil {
		return nil, err
	}
	if _, err := sourceAt(f, t.Path); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Files returns the target's own files in f, a result of [Target.Mount].
func (t Target) Files(f *vfs.FS) []vfs.Layer {
	return slices.DeleteFunc(f.List(".", true), func(l vfs.Layer) bool { return !t.owns(l.Source) })
}

func (t Target) owns(s *vfs.Source) bool { return s != nil && s.Mod && s.Path == t.Path }

// sourceAt returns the mod of f that is at path, or says why it is not mounted.
func sourceAt(f *vfs.FS, path string) (*vfs.Source, error) {
	for _, s := range f.Sources() {
		if s.Mod && s.Path == path {
			return s, nil
		}
	}
	for _, s := range f.Skipped() {
		if s.Path == path {
			return nil, fmt.Errorf("%s: %s", path, s.Reason)
		}
	}
	return nil, fmt.Errorf("%s does not mount", path)
}

// store is a target that is locked. Its files on disk are those of a folder, or the one archive.
type store interface {
	// read returns the mod's own copy of a file, or [fs.ErrNotExist].
	read(path string) ([]byte, error)
	// prepare gets the edits ready, and says what they will do on disk.
	prepare(ctx context.Context, edits []vfs.Edit, version hpi.Version) (files []onDisk, warnings []string, err error)
	// prepareUndo gets ready to bring back files, whose old contents open gives.
	prepareUndo(e *record, open func(i int) (io.ReadCloser, error)) error
	commit(ctx context.Context) error
	// open opens a file on disk.
	open(name string) (io.ReadCloser, error)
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
	j, err := t.journal()
	if err != nil {
		return nil, err
	}
	s := &session{target: t, journal: j}
	if t.IsArchive() {
		s.store, err = lockArchive(ctx, t)
	} else {
		s.store, err = lockFolder(ctx, t.Path)
	}
	if err != nil {
		return nil, err
	}
	if err := j.settle(s.store); err != nil {
		s.store.unlock()
		return nil, err
	}
	return s, nil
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
	files, warnings, err := s.store.prepare(ctx, p.edits(), version)
	if err != nil {
		return nil, err
	}
	if err := s.journal.begin(ctx, s.store, newRecord(s, p, files)); err != nil {
		return nil, err
	}
	return warnings, s.finish(ctx)
}

// finish commits, and has the journal find out whether that worked.
func (s *session) finish(ctx context.Context) error {
	err := s.store.commit(ctx)
	_ = s.journal.settle(s.store) // the next lock does it again, and reports a failure
	return err
}

func (s *session) expect(step Step) error {
	sum := ""
	data, err := s.store.read(step.Path)
	if err == nil {
		sum = Sum(data)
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
