package build

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/project"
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
		read := map[string]project.Stamp{}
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
	files   map[string]project.Stamp
	problem string
}

func (s snapshot) equal(other snapshot) bool {
	return s.problem == other.problem && maps.Equal(s.files, other.files)
}

// look takes a snapshot, and watches the folders that it finds.
func (b *Builder) look(ctx context.Context, w *fsnotify.Watcher) snapshot {
	file, err := project.Load(b.mod())
	if err != nil {
		return snapshot{problem: err.Error()}
	}
	leftOut, err := project.LeftOut(b.mod(), file, b.sources())
	if err != nil {
		return snapshot{problem: err.Error()}
	}
	scanned, err := disk.Scan(ctx, b.dir, disk.Options{Confine: b.options.Confine, Skip: leftOut})
	if err != nil {
		return snapshot{problem: err.Error()}
	}
	_ = w.Add(b.dir) // the patrol covers a folder that cannot be watched
	s := snapshot{files: map[string]project.Stamp{}, problem: fmt.Sprint(scanned.Problems)}
	scanned.Root.Walk(".", func(_ string, n *disk.Node) {
		if n.IsDir {
			_ = w.Add(n.Path)
		} else {
			s.files[n.Path] = project.Stamp{Size: n.Size, Modified: n.Modified.UnixNano()}
		}
	})
	return s
}

// filesRead returns what the last build's products came from, which may lie outside the tree, and watches it.
func (b *Builder) filesRead(w *fsnotify.Watcher) map[string]project.Stamp {
	read, folders := b.latest.Trees[len(b.latest.Trees)-1].Read(), map[string]bool{}
	for onDisk := range read {
		folders[filepath.Dir(onDisk)] = true
	}
	for dir := range folders {
		_ = w.Add(dir) // as in look
	}
	return read
}

func unchanged(files map[string]project.Stamp) bool {
	for onDisk, was := range files {
		if project.StampOf(onDisk) != was {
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
