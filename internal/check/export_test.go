package check

import (
	"context"

	"github.com/hapi/hapi/internal/game/catalog"
)

// EachAlone returns what the analyzers find, each in a check of its own.
func EachAlone(ctx context.Context, cat *catalog.Catalog) (findings []Finding, _ error) {
	for _, a := range allAnalyzers {
		r, err := newPass(ctx, cat).run(a)
		if err != nil {
			return nil, err
		}
		findings = append(findings, r.Findings...)
	}
	return findings, nil
}
