package filememo

import (
	"context"
	"maps"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/vfs"
)

// Sound reports whether e is known to pass [hpi.Entry.Verify].
func (s *Store) Sound(e *hpi.Entry) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sound[e] != nil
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
	if s.sound == nil {
		s.sound = map[*hpi.Entry]*hpi.Reader{}
	}
	s.sound[e] = r
}

func (s *Store) keepSound(f *vfs.FS) {
	mounted := map[*hpi.Reader]bool{}
	for _, source := range f.Sources() {
		mounted[source.Reader] = true
	}
	maps.DeleteFunc(s.sound, func(_ *hpi.Entry, r *hpi.Reader) bool { return !mounted[r] })
}
