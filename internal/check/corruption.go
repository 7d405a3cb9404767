package check

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// stored is a file of one of the archives under check.
type stored struct {
	source *vfs.Source
	entry  *hpi.Entry
	err    error
}

// startUnpacking verifies the files that only lists, or if that is nil all, and
// returns the analyzer that reports on them, in a pass with the same ctx.
// Most are unpacked meanwhile, on whichever core the other rules leave idle.
// Files that those rules tend to read wait for the end, so as not to be unpacked twice.
func startUnpacking(ctx context.Context, f *vfs.FS, store *filememo.Store, only map[*vfs.Source][]*hpi.Entry) analyzer {
	var now, later []stored
	archives := slices.DeleteFunc(f.Sources(), func(s *vfs.Source) bool { return s.Reader == nil || only != nil && only[s] == nil })
	for _, s := range archives {
		files := only[s]
		if only == nil {
			files = archive.Files(s.Reader)
		}
		later = slices.Grow(later, len(files))
		for _, e := range files {
			if store.Sound(e) {
				continue
			}
			// Only Verify tests version 2's checksums.
			if s.Reader.Version() == hpi.V1 && (isAsset(f.Profile(), e.Name) || slices.Contains([]string{".bos", ".cob", ".fbi", ".gui", ".ota", ".tdf"}, names.Ext(e.Name))) {
				later = append(later, stored{source: s, entry: e})
			} else {
				now = append(now, stored{source: s, entry: e})
			}
		}
	}
	verify := func(files []stored) error {
		return parallel.Each(ctx, len(files), func(i int) error {
			files[i].err = store.Verify(ctx, files[i].source.Reader, files[i].entry)
			return ctx.Err()
		})
	}
	done := make(chan error, 1)
	go func() { done <- verify(now) }()
	return func(p *pass) {
		later = slices.DeleteFunc(later, func(file stored) bool { return store.Sound(file.entry) })
		if verify(later) != nil || <-done != nil {
			return // the check is cancelled
		}
		for _, file := range slices.Concat(now, later) {
			if file.err != nil {
				corrupt(p, file)
			}
		}
		for _, s := range archives {
			readAnyway(p, s)
		}
	}
}

// readAnyway reports the files of s that were read in spite of a wrong sum, as the game reads them.
func readAnyway(p *pass, s *vfs.Source) {
	for _, err := range s.Reader.Warnings() {
		if about, ok := errors.AsType[*hpi.Error](err); ok {
			p.add(archiveCorrupt.as(Warning), s, about.Entry, 0, about.Err.Error(), "get the archive again; if the file is sound, "+hint.Repair.String()+" gives it a new sum")
		}
	}
}

func corrupt(p *pass, file stored) {
	effect := "the game stops, or reads garbage, when it loads this file: "
	if tree.FromEntry(file.entry).CopyTo(p.ctx, io.Discard) == nil {
		effect = "the file may be damaged, though the game does not test this sum: "
	}
	p.add(archiveCorrupt, file.source, file.entry.FullPath(), 0, effect+archive.Cause(file.err).Error(), "get the archive again; "+hint.Repair.String()+" saves its other files")
}
