package cli

import (
	"fmt"

	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/extract"
)

const defaultExtractTarget = "extracted"

func init() {
	prints(op.Extract, func(a *app, in op.ExtractIn, r *extract.Extracted) {
		for _, path := range r.OnDisk {
			if in.Verbose && path != "" {
				a.linef("%s", path)
			}
		}
		a.printExtracted(r)
	})
	prepares(op.Extract, func(a *app, _ *op.ExtractIn) { a.collect.tightly() })
}

// complain reports an extraction's warnings and failures.
func (a *app) complain(result *extract.Extracted) *extract.Extracted {
	a.warn(result.Warnings...)
	a.fail(result.Failures)
	return result
}

func (a *app) printExtracted(r *extract.Extracted) {
	a.linef("Extracted %s (%s) to %s%s%s", words.Count(r.Written, "file"), words.Size(r.Bytes), r.Target,
		when(r.Skipped > 0, fmt.Sprintf("; skipped %d existing (--force replaces them)", r.Skipped)),
		when(len(r.Failures) > 0, fmt.Sprintf("; %d failed", len(r.Failures))))
}
