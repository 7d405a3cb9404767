// Package extract writes a set of files into a folder, and nowhere else.
package extract

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"runtime"
	"sync/atomic"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/store/tree"
)

// Options adjusts [To].
type Options struct {
	// Source names the file system in errors.
	Source string
	// Force replaces files that exist; otherwise they are skipped.
	Force bool
	// WindowsNames applies Windows' rules for names on any system.
	WindowsNames bool
	Progress     tree.Progress
}

// Extracted is the result of [To].
type Extracted struct {
	Target   string         `json:"target"`
	Written  int            `json:"written"`
	Bytes    int64          `json:"bytes"`
	Skipped  int            `json:"skipped"`
	Failures []tree.Failure `json:"failures"`
	Warnings []string       `json:"warnings"`
	// OnDisk gives each file's path below Target, or "" if it failed.
	OnDisk []string `json:"-"`
}

// To writes the listing below target, and nowhere else whatever links are
// there. A file appears whole or not at all, and one that fails does not stop
// the rest. Names that exist there in another letter case are reused.
func To(ctx context.Context, l tree.Listing, target string, options Options) (*Extracted, error) {
	if err := os.MkdirAll(target, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(target)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	drafts := safefile.OpenDrafts(root)
	if drafts != nil {
		defer drafts.Close()
	}
	result := &Extracted{Target: target, Warnings: []string{}, OnDisk: make([]string, len(l.Files))}
	for _, name := range l.Hidden {
		result.Warnings = append(result.Warnings, name+" is stored more than once; only the copy that the game reads is extracted")
	}
	layout := newLayout(root, drafts, options.WindowsNames || runtime.GOOS == "windows", &result.Warnings)
	errs := make([]error, len(l.Files))
	var total int64
	for i, f := range l.Files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if f.Unsafe {
			errs[i] = tree.ErrUnsafe
			continue
		}
		dir := layout.folder(path.Dir(f.Path))
		if errs[i] = dir.err; dir.err != nil {
			continue
		}
		name, exists := layout.claim(dir, f.Path)
		result.OnDisk[i] = names.Join(dir.path, name)
		if exists && !options.Force {
			result.Skipped++
			continue
		}
		dir.files, total = append(dir.files, i), total+f.Size
	}
	for _, name := range l.Folders {
		layout.folder(name)
	}
	type task struct {
		dir *outFolder
		i   int
	}
	var tasks []task
	for _, dir := range layout.order {
		dir.users.Store(int64(len(dir.files)))
		for _, i := range dir.files {
			tasks = append(tasks, task{dir, i})
		}
	}
	var done atomic.Int64
	err = parallel.Each(ctx, len(tasks), func(k int) error {
		t := tasks[k]
		errs[t.i] = t.dir.write(ctx, root, l.Files[t.i], path.Base(result.OnDisk[t.i]))
		if options.Progress != nil {
			options.Progress(done.Add(l.Files[t.i].Size), total)
		}
		return ctx.Err()
	})
	for _, dir := range layout.order {
		dir.close()
	}
	// What is whole is kept after Ctrl-C too, so that the next run goes on from there.
	layout.publish(result.OnDisk, errs)
	if err != nil {
		return nil, err
	}
	for _, name := range l.Folders {
		if dir := layout.folder(name); dir.err != nil {
			result.Warnings = append(result.Warnings, fmt.Sprintf("folder %s: %v", name, disk.Cause(dir.err)))
		}
	}
	for _, t := range tasks {
		if errs[t.i] == nil {
			result.Written++
			result.Bytes += l.Files[t.i].Size
		}
	}
	for i, failure := range errs {
		if _, named := errors.AsType[*hpi.Error](failure); failure != nil && !named {
			errs[i] = &hpi.Error{Archive: options.Source, Entry: l.Files[i].Path, Err: disk.Cause(failure)}
		}
		if failure != nil {
			result.OnDisk[i] = ""
		}
	}
	result.Failures = tree.Failures(errs, func(i int) string { return l.Files[i].Path })
	return result, nil
}

func (o *outFolder) close() {
	if o.handle != nil {
		o.handle.Close()
		o.handle = nil
	}
}

// write leaves no half file under the real name, which the next run would skip.
func (o *outFolder) write(ctx context.Context, root *os.Root, f tree.File, name string) error {
	o.opened.Do(func() { o.handle, o.openErr = safefile.OpenDir(root, o.at()) })
	defer func() {
		if o.users.Add(-1) == 0 {
			o.close()
		}
	}()
	fill := func(w io.Writer) error { return f.CopyTo(ctx, w) }
	switch {
	case o.openErr != nil:
		return o.openErr
	case o.drafted:
		return o.handle.Create(name, f.Modified, fill)
	}
	return o.handle.Put(name, f.Modified, fill)
}
