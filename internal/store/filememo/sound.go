package filememo

import (
	"context"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/vfs"
)

// Sound reports whether e is known to pass [hpi.Entry.Verify].
func (s *Store) Sound(e *hpi.Entry) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.entries[e]
	return r != nil && r.sound
}

// Verify is [hpi.Entry.Verify] for an entry of r, and remembers a pass.
func (s *Store) Verify(ctx context.Context, r *hpi.Reader, e *hpi.Entry) error {
	_, err := e.Verify(ctx)
	if err == nil {
		s.markSound(r, e)
	}
	return err
}

// WasRead notes that l has been read to its end. In version 1 that tests every sum.
func (s *Store) WasRead(l vfs.Layer) {
	if l.Entry() != nil && l.Source.Reader.Version() == hpi.V1 {
		s.markSound(l.Source.Reader, l.Entry())
	}
}

func (s *Store) markSound(r *hpi.Reader, e *hpi.Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.entryRecord(r, e).sound = true
}
