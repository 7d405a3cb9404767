package check

import (
	"context"

	"github.com/hapi/hapi/internal/game/catalog"
)

// Alone is what one analyzer has found with no other before it.
type Alone struct {
	Name, Doc string
	*Report
}

// EachAlone applies each analyzer in a check of its own.
func EachAlone(ctx context.Context, cat *catalog.Catalog) (list []Alone, _ error) {
	for _, a := range allAnalyzers {
		c := newChecker(ctx, cat)
		if err := c.apply([]analyzer{a}); err != nil {
			return nil, err
		}
		list = append(list, Alone{Name: a.name, Doc: a.doc, Report: c.report()})
	}
	return list, nil
}
