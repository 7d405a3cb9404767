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
	mu      sync.Mutex
	results map[key]result
	sound   map[*hpi.Entry]*hpi.Reader
}

type key struct {
	job  string
	file ID
}

type result struct {
	path  string
	value func() any // each job has a type of its own, which Get restores
}

// ID is equal for two layers only if they have the same bytes.
type ID struct {
	entry *hpi.Entry

	onDisk         string
	size, modified int64

	// layer ties to its own mount a file that has no other identity.
	layer vfs.Layer
}

// coarsestClock is FAT's. A file this young could change again and keep its size and time.
const coarsestClock = 2 * time.Second

// Identify returns the ID of l, without reading it.
func Identify(l vfs.Layer) ID {
	switch {
	case l.Entry() != nil:
		return ID{entry: l.Entry()}
	case l.DiskPath() != "" && time.Since(l.Modified()) > coarsestClock:
		return ID{onDisk: l.DiskPath(), size: l.Size(), modified: l.Modified().UnixNano()}
	}
	return ID{layer: l}
}

// Get returns the result of a job on l, calling compute if nobody has yet. The
// result must follow from the job and l's bytes alone, and must hold no [vfs.Layer].
func Get[V any](s *Store, job string, l vfs.Layer, compute func() V) V {
	k := key{job: job, file: Identify(l)}
	s.mu.Lock()
	r, ok := s.results[k]
	if !ok {
		if s.results == nil {
			s.results = map[key]result{}
		}
		r = result{path: l.Path(), value: sync.OnceValue(func() any { return compute() })}
		s.results[k] = r
	}
	s.mu.Unlock()
	value, _ := r.value().(V) // a nil interface is V's zero value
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
		delete(s.results, key{job: job, file: Identify(l)})
		s.mu.Unlock()
	}
	return o.value, o.err
}

// Keep forgets every file that f does not hold.
func (s *Store) Keep(f *vfs.FS) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.results, func(k key, r result) bool { return !Holds(f, r.path, k.file) })
	s.keepSound(f)
}

// Holds reports whether f has that very file among the copies of path.
func Holds(f *vfs.FS, path string, file ID) bool {
	return slices.ContainsFunc(f.Layers(path), func(l vfs.Layer) bool { return Identify(l) == file })
}
