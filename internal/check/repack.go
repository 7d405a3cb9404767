package check

import (
	"context"
	"fmt"

	"golang.org/x/text/encoding/charmap"

	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/config"
	"github.com/hapi/hapi/vfs"
)

// Clashes words the clashes between the definitions in an archive that several sources were joined into.
func Clashes(ctx context.Context, path string, page *charmap.Charmap) ([]string, error) {
	f, err := install.Spec{Context: config.Context{Path: path}, CodePage: page}.Mount(ctx, vfs.Options{})
	if err != nil {
		return nil, err
	}
	defer f.Close()
	cat, err := catalog.Load(ctx, f)
	if err != nil {
		return nil, err
	}
	return clashesIn(ctx, cat)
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
