package mcp

import (
	"context"
	"slices"
	"sync"

	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// checkCache keeps the latest reports, so that paging through one or filtering it
// checks nothing again, and an edit has only the changed files read.
type checkCache struct {
	mu     sync.Mutex
	recent []*checked // the latest last
}

// checked is an install, or a mod over one, as it was last checked.
type checked struct {
	spec install.Spec
	mod  string

	turn   chan struct{} // a lock that a cancelled call need not wait for
	files  filememo.Store
	mount  *vfs.FS
	report *check.Report
}

func (c *checkCache) entry(spec install.Spec, mod string) *checked {
	const most = 4
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := &checked{spec: spec, mod: mod, turn: make(chan struct{}, 1)}
	if i := slices.IndexFunc(c.recent, func(e *checked) bool { return e.spec == spec && e.mod == mod }); i >= 0 {
		entry = c.recent[i]
		c.recent = slices.Delete(c.recent, i, i+1)
	}
	c.recent = append(c.recent, entry)
	c.recent = slices.Delete(c.recent, 0, max(0, len(c.recent)-most))
	return entry
}

// report checks the mod at a path, or the install if that is "". Do not change the result.
func (c *checkCache) report(ctx context.Context, spec install.Spec, mod string) (*check.Report, error) {
	e := c.entry(spec, mod)
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if e.report != nil && !e.mount.Stale(ctx) {
		return e.report, nil
	}
	options := vfs.Options{Reuse: e.mount}
	if mod != "" {
		options.With = install.Mods([]string{mod}, true)
	}
	f, err := spec.Mount(ctx, options)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	e.files.Keep(f)
	r, err := check.MountWith(ctx, spec, f, &e.files)
	if err != nil {
		return nil, err
	}
	e.mount, e.report = f, r
	return r, nil
}
