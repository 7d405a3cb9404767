package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/hapi/hapi/internal/script"
)

// quiet is how long the tree must rest before a build, since an editor's save is several events.
const quiet = 15 * time.Millisecond

// Watch builds now, and again after each change to the sources, until ctx ends. report hears of each build.
func (b *Builder) Watch(ctx context.Context, report func(*Result, error)) error {
	w, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer w.Close()
	for {
		if _, err := b.watchFolders(ctx, w); err != nil {
			return err
		}
		result, buildErr := b.Build(ctx)
		if ctx.Err() != nil {
			return nil
		}
		report(result, buildErr)
		// What was saved in a folder before it was watched has sent no event.
		if more, err := b.watchFolders(ctx, w); err != nil {
			return err
		} else if more {
			continue
		}
		if err := b.awaitChange(ctx, w); err != nil || ctx.Err() != nil {
			return err
		}
	}
}

// watchFolders watches the tree's folders and those of its includes, and reports whether any is new.
func (b *Builder) watchFolders(ctx context.Context, w *fsnotify.Watcher) (more bool, err error) {
	folders := map[string]bool{b.dir: true}
	s := b.sources
	if s == nil {
		s, _ = b.scan(ctx) // the build says what is wrong
	}
	if s != nil {
		for _, dir := range s.folders {
			folders[dir] = true
		}
	}
	for _, p := range b.products {
		for onDisk := range p.read {
			if !strings.HasPrefix(onDisk, script.InInstall) {
				folders[filepath.Dir(onDisk)] = true
			}
		}
	}
	before := w.WatchList()
	for _, dir := range before {
		delete(folders, dir)
	}
	for dir := range folders {
		if err := w.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return false, fmt.Errorf("cannot watch %s: %w", dir, err)
		}
	}
	return len(w.WatchList()) > len(before), nil
}

func (b *Builder) awaitChange(ctx context.Context, w *fsnotify.Watcher) error {
	var rested <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-rested:
			return nil
		case err := <-w.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return err
			}
			rested = time.After(quiet)
		case e := <-w.Events:
			if name := filepath.Base(e.Name); e.Name != b.target && (name[0] != '.' || name == IgnoreFile) {
				rested = time.After(quiet)
			}
		}
	}
}
