package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/store/filememo"
	"github.com/hapi/hapi/vfs"
)

// Install checks all that is mounted.
func Install(ctx context.Context, cat *catalog.Catalog) (*Report, error) {
	r, err := Full(ctx, cat.FS, cat.Memo, func() (*catalog.Catalog, error) { return cat, nil })
	if err != nil {
		return nil, err
	}
	r.subject.mods = nil // a workspace is part of the install here, and not the thing that is checked
	return r, nil
}

// Full applies every rule to every file. It starts on the archives while load reads the catalogue.
func Full(ctx context.Context, f *vfs.FS, store *filememo.Store, load func() (*catalog.Catalog, error)) (*Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	corruption := startUnpacking(ctx, f, store, nil)
	cat, err := load()
	if err != nil {
		return nil, err
	}
	return newPass(ctx, cat).complete(allAnalyzers, corruption)
}

// complete applies analyzers, and last the one for the files that were unpacked meanwhile.
func (p *pass) complete(analyzers []analyzer, corruption analyzer) (*Report, error) {
	flawedFiles.of(p) // first only for speed: the analyzers then find the files unpacked
	r, err := p.run(append(slices.Clip(analyzers), corruption)...)
	if err != nil {
		return nil, err
	}
	r.AddDoubts(p.FS)
	return r, nil
}

// Survey is [Install] without decoding binary files, and without the search for corruption or stale scripts.
func Survey(ctx context.Context, cat *catalog.Catalog) (*Report, error) {
	return survey(ctx, cat, false)
}

func survey(ctx context.Context, cat *catalog.Catalog, quick bool) (*Report, error) {
	p := newPass(ctx, cat)
	p.quick, p.deep = quick, func(vfs.Layer) bool { return false }
	p.sameSources = !quick
	return p.run(allAnalyzers...)
}

// Gates is the part of [Survey] that finds what keeps a unit out of the game, or off a menu.
func Gates(ctx context.Context, cat *catalog.Catalog) (*Report, error) {
	return newPass(ctx, cat).run(gateAnalyzers...)
}

// Packed reports those findings on an archive, just packed, that need no install. If files were left out of it,
// source is the folder that it was made from, and otherwise nil.
func Packed(ctx context.Context, archive *catalog.Catalog, source *vfs.FS) ([]Finding, error) {
	r, err := survey(ctx, archive, true)
	if err != nil {
		return nil, err
	}
	r.Ignore(archiveSkipped.ID) // the writer has warned of a missing trailer, and the name may yet change
	if source != nil {
		r.restale(ctx, archive.FS, source)
	}
	return r.Findings, nil
}

// Clashes words the clashes between the definitions in an archive that several sources were joined into.
func Clashes(ctx context.Context, cat *catalog.Catalog) (clashes []string, _ error) {
	r, err := survey(ctx, cat, true)
	if err != nil {
		return nil, err
	}
	for _, f := range r.Findings {
		if f.Rule == buildSlot.ID || (f.Rule == weaponID.ID || f.Rule == orderDiffers.ID) && f.About.Other.Name != "" {
			clashes = append(clashes, f.Path+": "+f.Message)
		}
	}
	for _, d := range cat.Winners(catalog.Feature) {
		for _, hidden := range d.Hides {
			if hidden.Doc != d.Doc && !hidden.SameAs(d) {
				clashes = append(clashes, fmt.Sprintf("%s: the feature %s loses to a different one in %s", hidden.Doc.File.Path(), d.Name, d.Doc.File.Path()))
			}
		}
	}
	return clashes, nil
}

// Empty returns the report on a mount that no rule was applied to.
func Empty(f *vfs.FS) *Report { return &Report{Findings: []Finding{}, subject: subjectOf(f)} }
