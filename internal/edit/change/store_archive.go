package change

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/tree"
)

// archiveStore is a mod that is an archive. The journal goes by the file and not by
// its entries, so that undoing gives back its very bytes, signature included.
type archiveStore struct {
	target Target
	file   *safefile.File
	absent bool
	reader *hpi.Reader
	remove bool
}

func (t Target) lockArchive(ctx context.Context, overwrite bool) (*session, *archiveStore, error) {
	f, err := safefile.Begin(ctx, t.Path, overwrite)
	if err != nil {
		return nil, nil, err
	}
	_, err = os.Stat(t.Path)
	st := &archiveStore{target: t, file: f, absent: errors.Is(err, fs.ErrNotExist)}
	s, err := t.begin(ctx, st)
	return s, st, err
}

func (s *archiveStore) isNew() bool                       { return s.absent }
func (s *archiveStore) open(string) (*os.File, error)     { return disk.Open(s.target.Path) }
func (s *archiveStore) lstat(string) (fs.FileInfo, error) { return os.Stat(s.target.Path) }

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

func (s *archiveStore) prepare(ctx context.Context, p *Plan, version hpi.Version) ([]onDisk, []string, error) {
	if err := s.openReader(); err != nil {
		return nil, nil, err
	}
	format := archive.Format{CodePage: s.target.Spec.CodePage}
	if s.absent {
		format.Version = version
	}
	written, err := archive.Rewrite(ctx, s.file, s.reader, p.edits(), format)
	if err != nil {
		return nil, nil, err
	}
	file, err := s.edited(written)
	return []onDisk{file}, written.Warnings, err
}

// edited describes the new file as a later version of the old one.
func (s *archiveStore) edited(written *archive.Written) (file onDisk, err error) {
	file = onDisk{next: io.NewSectionReader(s.file, 0, written.FileSize), enciphered: written.Enciphered}
	file.After, err = safefile.SumOf(io.NewSectionReader(s.file, 0, written.FileSize))
	return file, err
}

func (s *archiveStore) prepareUndo(r *record, restore func(i int, w io.Writer) error) error {
	s.remove = r.MadeTarget
	if s.remove {
		return nil
	}
	if err := restore(0, s.file); err != nil {
		return err
	}
	if err := s.file.Finish(); err != nil {
		return err
	}
	return s.file.Blame(os.Chtimes(s.file.Name(), time.Time{}, r.Files[0].Modified))
}

func (s *archiveStore) commit(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.closeReader() // Windows cannot replace an open file
	switch {
	case s.remove && s.absent:
		return nil
	case s.remove:
		return s.file.Remove()
	}
	return s.file.Commit()
}
