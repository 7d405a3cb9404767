// Package filememo remembers what was worked out from a file for as long as the
// file stays as it is, however often its install is mounted again.
package filememo

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/vfs"
)

// Store holds the results. The zero value is ready, and it is safe for concurrent use.
type Store struct {
	mu sync.Mutex
	// An install has far more entries than files on disk, and their key is the smaller.
	entries map[*hpi.Entry]*record
	others  map[ID]*record
	indexes sync.Map
	// sifted is how many of the others were left when all were last looked up.
	sifted int
}

// record is all that is known of one file.
type record struct {
	// archive is set for an entry, and path for any other file.
	archive *hpi.Reader
	path    string
	// sound is set once an entry has passed its tests.
	sound bool
	jobs  *result
}

// result is one of a list, since a file has few.
type result struct {
	job   string
	once  sync.Once
	value any // each job has a type of its own, which Get restores
	next  *result
}

// ID is equal for two layers only if they have the same bytes.
type ID struct {
	entry *hpi.Entry

	onDisk         string
	size, modified int64

	// layer ties to its own mount a file that has no other identity.
	layer vfs.Layer
}

// IsYoung reports whether a file with that time could change again and keep it. FAT's clock is the coarsest.
func IsYoung(modified time.Time) bool { return time.Since(modified) <= 2*time.Second }

// Identify returns the ID of l, without reading it.
func Identify(l vfs.Layer) ID {
	switch {
	case l.Entry() != nil:
		return ID{entry: l.Entry()}
	case l.DiskPath() != "" && !IsYoung(l.Modified()):
		return ID{onDisk: l.DiskPath(), size: l.Size(), modified: l.Modified().UnixNano()}
	}
	return ID{layer: l}
}

// entryRecord and recordOf find or start a file's record. They need the lock.
func (s *Store) entryRecord(archive *hpi.Reader, e *hpi.Entry) *record {
	r := s.entries[e]
	if r == nil {
		if s.entries == nil {
			s.entries = map[*hpi.Entry]*record{}
		}
		r = &record{archive: archive}
		s.entries[e] = r
	}
	return r
}

func (s *Store) recordOf(l vfs.Layer) *record {
	if l.Entry() != nil {
		return s.entryRecord(l.Source.Reader, l.Entry())
	}
	id := Identify(l)
	r := s.others[id]
	if r == nil {
		if s.others == nil {
			s.others = map[ID]*record{}
		}
		r = &record{path: l.Path()}
		s.others[id] = r
	}
	return r
}

// link returns the pointer to a job's result, which is nil if the job is new.
func (r *record) link(job string) **result {
	link := &r.jobs
	for *link != nil && (*link).job != job {
		link = &(*link).next
	}
	return link
}

// Get returns the result of a job on l, calling compute if nobody has yet. The
// result must follow from the job and l's bytes alone, and must hold no [vfs.Layer].
func Get[V any](s *Store, job string, l vfs.Layer, compute func() V) V {
	s.mu.Lock()
	link := s.recordOf(l).link(job)
	if *link == nil {
		*link = &result{job: job}
	}
	r := *link
	s.mu.Unlock()
	r.once.Do(func() { r.value = compute() })
	value, _ := r.value.(V) // a nil interface is V's zero value
	return value
}

// Try is [Get] for a job that can fail. A failure is not remembered, since its
// cause may pass, as when another program has the file open.
func Try[V any](s *Store, job string, l vfs.Layer, compute func() (V, error)) (V, error) {
	type outcome struct {
		value V
		err   error
	}
	o := Get(s, job, l, func() outcome {
		value, err := compute()
		return outcome{value: value, err: err}
	})
	if o.err != nil {
		s.mu.Lock()
		if link := s.recordOf(l).link(job); *link != nil {
			*link = (*link).next
		}
		s.mu.Unlock()
	}
	return o.value, o.err
}

// Keep forgets the files that f does not hold. Looking up thousands of loose ones
// would slow every save, so among so many the old ones stay until there are an eighth more.
// A file that comes back with its size and time then counts as unchanged, like one that is overwritten so.
func (s *Store) Keep(f *vfs.FS) {
	s.mu.Lock()
	defer s.mu.Unlock()
	mounted := map[*hpi.Reader]bool{}
	for _, source := range f.Sources() {
		mounted[source.Reader] = true
	}
	maps.DeleteFunc(s.entries, func(_ *hpi.Entry, r *record) bool { return !mounted[r.archive] })
	const many = 1000
	sift := len(s.others) < many || len(s.others) > s.sifted+s.sifted/8
	maps.DeleteFunc(s.others, func(id ID, r *record) bool { return (sift || id.onDisk == "") && !Holds(f, r.path, id) })
	if sift {
		s.sifted = len(s.others)
	}
}

// Holds reports whether f has that very file among the copies of path.
func Holds(f *vfs.FS, path string, file ID) bool {
	return slices.ContainsFunc(f.Layers(path), func(l vfs.Layer) bool { return Identify(l) == file })
}
