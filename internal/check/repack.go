package check

import (
	"context"
	"fmt"

	"github.com/hapi/hapi/internal/archive"
	"github.com/hapi/hapi/internal/catalog"
	"github.com/hapi/hapi/internal/config"
	"github.com/hapi/hapi/internal/install"
	"github.com/hapi/hapi/vfs"
)

// Repack is [archive.Repack]. Joining the files of several sources settles no
// clash between their definitions, so it warns of each that the result has.
func Repack(ctx context.Context, sources []string, o archive.RepackOptions) (*archive.Repacked, error) {
	r, err := archive.Repack(ctx, sources, o)
	if err != nil || len(sources) < 2 {
		return r, err
	}
	f, err := install.Spec{Context: config.Context{Path: r.Target}, CodePage: o.CodePage}.Mount(ctx, vfs.Options{})
	if err != nil {
		return nil, err
	}
	defer f.Close()
	cat, err := catalog.Load(ctx, f)
	if err != nil {
		return nil, err
	}
	clashes, err := clashesIn(ctx, cat)
	if err != nil {
		return nil, err
	}
	const most = 20
	r.Warnings = append(r.Warnings, clashes[:min(most, len(clashes))]...)
	if len(clashes) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the archive keeps the clashes between its sources' definitions (%d); `hapi merge` ends them", len(clashes)))
	}
	return r, nil
}

func clashesIn(ctx context.Context, cat *catalog.Catalog) (clashes []string, _ error) {
	c := newChecker(ctx, cat)
	c.quick = true
	if err := c.run(); err != nil {
		return nil, err
	}
	for _, f := range c.report().Findings {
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
