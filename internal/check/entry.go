package check

import (
	"context"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// Install checks all that is mounted.
func Install(ctx context.Context, cat *catalog.Catalog) (*Report, error) {
	r, err := examine(ctx, cat.FS, cat.Memo, false, func() (*catalog.Catalog, error) { return cat, nil })
	if err != nil {
		return nil, err
	}
	r.subject.mods = nil // a workspace is part of the install here, and not the thing that is checked
	r.addDoubts(cat.FS)
	return r, nil
}

// examine applies every rule. It starts on the archives while load reads the catalogue.
func examine(ctx context.Context, f *vfs.FS, store *filememo.Store, modsOnly bool, load func() (*catalog.Catalog, error)) (*Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	finish := startUnpacking(ctx, f, store, modsOnly)
	cat, err := load()
	if err != nil {
		return nil, err
	}
	c := newChecker(ctx, cat)
	if modsOnly {
		c.modsOnly, c.deep = true, inMod
	}
	if err := c.run(); err != nil {
		return nil, err
	}
	if err := finish(c); err != nil {
		return nil, err
	}
	return c.report(), nil
}

// SurveyMount is [Survey] for a mount whose definitions are not yet loaded. It returns those too.
func SurveyMount(ctx context.Context, f *vfs.FS, store *filememo.Store) (*catalog.Catalog, *Report, error) {
	cat, err := catalog.LoadWith(ctx, f, store)
	if err != nil {
		return nil, nil, err
	}
	r, err := Survey(ctx, cat)
	return cat, r, err
}

// Survey is [Install] without the search for corruption, which reads every file.
// Of the binary files it decodes only those of mods.
func Survey(ctx context.Context, cat *catalog.Catalog) (*Report, error) {
	c := newChecker(ctx, cat)
	c.deep = inMod
	err := c.run()
	return c.report(), err
}

// Around is [Survey], but decodes the binary files at some paths and no others.
// Two states of an install can be compared only if each is looked at as closely.
func Around(ctx context.Context, cat *catalog.Catalog, paths []string) (*Report, error) {
	folded := make(map[string]bool, len(paths))
	for _, path := range paths {
		folded[names.Fold(path)] = true
	}
	c := newChecker(ctx, cat)
	c.deep = func(l vfs.Layer) bool { return names.Lookup(folded, l.Path()) }
	if err := c.run(); err != nil {
		return nil, err
	}
	return c.report(), nil
}

// survey is examine without the search for corruption.
func survey(ctx context.Context, f *vfs.FS, store *filememo.Store, adjust func(*checker)) (*Report, error) {
	cat, err := catalog.LoadWith(ctx, f, store)
	if err != nil {
		return nil, err
	}
	c := newChecker(ctx, cat)
	adjust(c)
	err = c.run()
	return c.report(), err
}

// Mount checks f, a mount of spec. If it has mods, the report is of what they
// cause: whatever is not found without them.
func Mount(ctx context.Context, spec install.Spec, f *vfs.FS) (*Report, error) {
	return MountWith(ctx, spec, f, new(filememo.Store))
}

// MountWith is [Mount], but reads no file again that an earlier check read into store.
func MountWith(ctx context.Context, spec install.Spec, f *vfs.FS, store *filememo.Store) (*Report, error) {
	r, err := caused(ctx, spec, f, store)
	if err != nil {
		return nil, err
	}
	r.addDoubts(f)
	return r, nil
}
