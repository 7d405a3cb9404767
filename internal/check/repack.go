package check

import (
	"context"
	"fmt"

	"github.com/hapi/hapi/internal/game/catalog"
)

// Clashes words the clashes between the definitions in an archive that several sources were joined into.
func Clashes(ctx context.Context, cat *catalog.Catalog) (clashes []string, _ error) {
	p := newPass(ctx, cat)
	p.quick = true
	r, err := p.run(allAnalyzers...)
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
