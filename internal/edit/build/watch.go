package build

import (
	"context"
	"maps"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/hapi/hapi/internal/game/script"
)

const (
	// quiet is how long the tree must rest before a build, since an editor's save is several events.
	quiet = 15 * time.Millisecond
	// patrol is how often the tree is looked at with no event. None comes from
	// behind a link, from a folder that was moved back, or from some shared drives.
	patrol = time.Second
)

// Watch builds now, and again after each change to the sources, until ctx ends. report hears of each build.
func (b *Builder) Watch(ctx context.Context, report func(*Result, error)) error {
	w, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer w.Close()
	now := b.look(ctx, w)
	for {
		result, err := b.Build(ctx)
		if ctx.Err() != nil {
			return nil
		}
		read := map[string]stamp{}
		if err == nil {
			read = b.filesRead(w)
		}
		report(result, err)
		for built := now; now.equal(built) && unchanged(read); now = b.look(ctx, w) {
			if !pause(ctx, w) {
				return nil
			}
		}
	}
}

// snapshot is the tree's files by their paths on disk, or why it cannot be read.
type snapshot struct {
	files   map[string]stamp
	problem string
}

func (s snapshot) equal(other snapshot) bool {
	return s.problem == other.problem && maps.Equal(s.files, other.files)
}

// look takes a snapshot, and watches the folders that it finds.
func (b *Builder) look(ctx context.Context, w *fsnotify.Watcher) snapshot {
	s, err := b.scan(ctx)
	if err != nil {
		return snapshot{problem: err.Error()}
	}
	for _, dir := range s.folders {
		_ = w.Add(dir) // the patrol covers one that cannot be watched
	}
	return snapshot{files: s.stamps}
}

// filesRead returns what the last build's products came from, which may lie outside the tree, and watches it.
func (b *Builder) filesRead(w *fsnotify.Watcher) map[string]stamp {
	read, folders := map[string]stamp{}, map[string]bool{}
	for _, p := range b.products {
		for onDisk, was := range p.read {
			if !strings.HasPrefix(onDisk, script.InInstall) {
				read[onDisk], folders[filepath.Dir(onDisk)] = was, true
			}
		}
	}
	for dir := range folders {
		_ = w.Add(dir) // as in look
	}
	return read
}

func unchanged(files map[string]stamp) bool {
	for onDisk, was := range files {
		if stampOf(onDisk) != was {
			return false
		}
	}
	return true
}

// pause waits until it is worth looking at the tree again. It returns false if ctx ends first.
func pause(ctx context.Context, w *fsnotify.Watcher) bool {
	due := time.After(patrol)
	var rested <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return false
		case <-due:
			return true
		case <-rested:
			return true
		case <-w.Errors: //nolint:errcheck // events were lost, and a look makes up for them
			rested = time.After(quiet)
		case <-w.Events:
			rested = time.After(quiet)
		}
	}
}
