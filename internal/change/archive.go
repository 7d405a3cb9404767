package change

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/archive"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/tree"
	"github.com/hapi/hapi/vfs"
)

// archiveStore is a mod that is an archive. The journal keeps the whole of the
// old one, so that undoing gives back its very bytes, signature included.
type archiveStore struct {
	target Target
	file   *safefile.File
	absent bool
	reader *hpi.Reader
	remove bool
}

func lockArchive(ctx context.Context, t Target) (store, error) {
	f, err := safefile.Begin(ctx, t.Path, true)
	if err != nil {
		return nil, err
	}
	_, err = os.Stat(t.Path)
	return &archiveStore{target: t, file: f, absent: errors.Is(err, fs.ErrNotExist)}, nil
}

func (s *archiveStore) isNew() bool { return s.absent }

func (s *archiveStore) open(string) (io.ReadCloser, error) { return os.Open(s.target.Path) }

func (s *archiveStore) openReader() (err error) {
	if s.reader == nil && !s.absent {
		s.reader, err = hpi.OpenReader(s.target.Path, hpi.WithCodePage(s.target.Spec.CodePage))
	}
	return err
}

func (s *archiveStore) closeReader() {
	if s.reader != nil {
		_ = s.reader.Close() // it was only read
		s.reader = nil
	}
}

func (s *archiveStore) unlock() {
	s.closeReader()
	s.file.Abort()
}

func (s *archiveStore) read(path string) ([]byte, error) {
	if err := s.openReader(); err != nil {
		return nil, err
	}
	if s.absent {
		return nil, fs.ErrNotExist
	}
	e := s.reader.Find(path)
	if e == nil || e.IsDir {
		return nil, fs.ErrNotExist
	}
	return tree.FromEntry(e).Read()
}

func (s *archiveStore) prepare(ctx context.Context, edits []vfs.Edit, version hpi.Version) ([]onDisk, []string, error) {
	if err := s.openReader(); err != nil {
		return nil, nil, err
	}
	format := archive.Format{CodePage: s.target.Spec.CodePage}
	if s.absent {
		format.Version = version
	}
	written, err := archive.Rewrite(ctx, s.file, s.reader, edits, format)
	if err != nil {
		return nil, nil, err
	}
	sum, err := sumOf(io.NewSectionReader(s.file, 0, math.MaxInt64))
	return []onDisk{{After: sum}}, written.Warnings, err
}

func (s *archiveStore) prepareUndo(r *record, open func(i int) (io.ReadCloser, error)) error {
	s.remove = r.MadeTarget
	if s.remove {
		return nil
	}
	old, err := open(0)
	if err != nil {
		return err
	}
	defer old.Close()
	_, err = io.Copy(s.file, old)
	return err
}

func (s *archiveStore) commit(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.closeReader() // Windows cannot replace an open file
	if s.remove {
		return s.file.Remove()
	}
	return s.file.Commit()
}
